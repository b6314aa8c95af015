// Part of the ground, drawn once at one scale. After that only hexes that change are drawn again.

import { look } from "./grid.js";

const SIGNS_FROM = 0.6; // screen pixels to a unit of the map
const LABELS_FROM = 2.8;
const signs = Object.fromEntries(Object.entries(look.terrain).map(([letter, { sign }]) => [letter, new Path2D(`M0 0${sign}`)]));

function hatching(pen) {
  const tile = new OffscreenCanvas(8, 8).getContext("2d");
  tile.fillStyle = look.void;
  tile.fillRect(0, 0, 8, 8);
  tile.fillStyle = look.hatching;
  for (let n = 0; n < 8; n++) tile.fillRect(n, 7 - n, 1, 1);
  return pen.createPattern(tile.canvas, "repeat");
}

export class Sheet {
  #drawn = { rows: [], owners: [] };

  constructor(grid, box, scale, density = 1) {
    Object.assign(this, { grid, box, scale, pixels: scale * density });
    this.canvas = document.createElement("canvas");
    this.canvas.width = Math.ceil(box.width * this.pixels);
    this.canvas.height = Math.ceil(box.height * this.pixels);
    this.pen = this.canvas.getContext("2d");
    Object.assign(this.pen, { font: "2.8px system-ui, sans-serif", textAlign: "center" });
    this.hexagon = new Path2D(`M0 0${grid.hexagon}`);
    this.void = hatching(this.pen);
  }

  update({ rows, owners }) {
    const old = this.#drawn;
    if (rows.every((row, y) => row === old.rows[y] && owners[y] === old.owners[y])) return;
    for (const [x, y] of this.grid.within(this.box)) {
      if (rows[y][x] !== old.rows[y]?.[x] || owners[y][x] !== old.owners[y][x]) this.#hex([x, y], rows[y][x], owners[y][x]);
    }
    this.#drawn = { rows: [...rows], owners: [...owners] };
  }

  copyTo(pen) {
    pen.drawImage(this.canvas, this.box.left, this.box.top, this.canvas.width / this.pixels, this.canvas.height / this.pixels);
  }

  #hex(cell, letter, owner) {
    const { pen, pixels, hexagon } = this;
    const [x, y] = this.grid.centre(cell);
    const kind = look.terrain[letter];
    pen.setTransform(pixels, 0, 0, pixels, (x - this.box.left) * pixels, (y - this.box.top) * pixels);
    if (!kind) this.void.setTransform(pen.getTransform().inverse());
    pen.fillStyle = kind?.colour ?? this.void;
    pen.fill(hexagon);
    if (kind && owner !== look.nobody) {
      pen.fillStyle = `${look.sides[owner - 1].colour}26`;
      pen.fill(hexagon);
    }
    Object.assign(pen, { lineWidth: 0.3, strokeStyle: kind ? "#a59c80" : look.void });
    pen.stroke(hexagon);
    if (kind?.sign && this.scale >= SIGNS_FROM) {
      Object.assign(pen, { lineWidth: 0.5, strokeStyle: `${look.ink}59` });
      pen.stroke(signs[letter]);
    }
    if (kind && this.scale >= LABELS_FROM) {
      pen.fillStyle = look.faint;
      pen.fillText(this.grid.label(cell), 0, -5.5);
    }
  }
}
