// The view of the map. While it moves it only copies sheets; at rest it draws a sharp one.

import { byId } from "../page.js";
import { Grid, look } from "./grid.js";
import { Sheet } from "./sheet.js";

const OVERVIEW_PIXELS = 1600;
const REST_MS = 150;
const CLOSEST = 12;

export class Board {
  element = byId("board");
  #centre = [0, 0];
  #scale = 1;
  #isFitted = true;
  #frame = null;
  #rest = null;
  #overview = null;
  #sharp = null;
  #map = null;

  // `overlay` draws on the ground, in the map's units.
  constructor(overlay) {
    this.overlay = overlay;
    new ResizeObserver(() => this.grid && (this.#isFitted ? this.fit() : this.#moved())).observe(this.element);
  }

  show(map) {
    this.#map = map;
    const grid = new Grid(map);
    if (grid.key !== this.grid?.key) {
      this.grid = grid;
      this.#overview = new Sheet(grid, grid.box, Math.min(2.5, OVERVIEW_PIXELS / Math.max(grid.box.width, grid.box.height)));
      this.#sharp = null;
      this.fit();
    }
    this.redraw();
  }

  get view() {
    const [width, height] = [this.element.clientWidth / this.#scale, this.element.clientHeight / this.#scale];
    return { left: this.#centre[0] - width / 2, top: this.#centre[1] - height / 2, width, height };
  }

  get #widest() {
    const { width, height } = this.grid.box;
    return Math.min(this.element.clientWidth / width, this.element.clientHeight / height, CLOSEST) || 1;
  }

  pointAt([x, y]) {
    const [{ left, top }, view] = [this.element.getBoundingClientRect(), this.view];
    return [view.left + (x - left - this.element.clientLeft) / this.#scale, view.top + (y - top - this.element.clientTop) / this.#scale];
  }

  fit() {
    const { left, top, width, height } = this.grid.box;
    this.#scale = this.#widest;
    this.#centre = [left + width / 2, top + height / 2];
    this.#moved();
    this.#isFitted = true;
  }

  pan(dx, dy) {
    this.#centre = [this.#centre[0] - dx / this.#scale, this.#centre[1] - dy / this.#scale];
    this.#moved();
  }

  zoom(factor, about = this.#centre) {
    const scale = Math.min(CLOSEST, Math.max(this.#widest / 2, this.#scale * factor));
    this.#centre = about.map((at, axis) => at + ((this.#centre[axis] - at) * this.#scale) / scale);
    this.#scale = scale;
    this.#moved();
  }

  reveal(cell) {
    const [[x, y], { left, top, width, height }] = [this.grid.centre(cell), this.view];
    if (Math.min(x - left, y - top, left + width - x, top + height - y) > look.margin / 2) return;
    this.#centre = [x, y];
    this.#moved();
  }

  redraw() {
    this.#frame ??= requestAnimationFrame(() => this.#draw());
  }

  #moved() {
    const { left, top, width, height } = this.grid.box;
    const between = (at, from, length) => Math.min(from + length, Math.max(from, at));
    this.#centre = [between(this.#centre[0], left, width), between(this.#centre[1], top, height)];
    this.#isFitted = false;
    byId("marks").setAttribute("viewBox", Object.values(this.view).join(" "));
    clearTimeout(this.#rest);
    this.#rest = setTimeout(() => {
      this.#sharp = this.element.clientHeight ? new Sheet(this.grid, this.view, this.#scale, devicePixelRatio) : null;
      this.redraw();
    }, REST_MS);
    this.redraw();
  }

  #draw() {
    this.#frame = null;
    const [canvas, view, pixels] = [byId("ground"), this.view, this.#scale * devicePixelRatio];
    const [width, height] = [view.width, view.height].map((length) => Math.round(length * pixels));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = canvas.getContext("2d");
    pen.setTransform(pixels, 0, 0, pixels, -view.left * pixels, -view.top * pixels);
    pen.fillStyle = look.paper;
    for (const sheet of [this.#overview, this.#sharp].filter(Boolean)) {
      const box = sheet === this.#overview ? view : sheet.box;
      pen.fillRect(box.left, box.top, box.width, box.height);
      sheet.update(this.#map);
      sheet.copyTo(pen);
    }
    this.overlay(pen);
  }
}
