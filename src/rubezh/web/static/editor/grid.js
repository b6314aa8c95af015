// Where each hex is drawn. A cell is a column and a row, from 0.

import { byId } from "../page.js";

export const look = JSON.parse(byId("editor").dataset.look);

export class Grid {
  constructor({ layout, rows }) {
    Object.assign(this, look.layouts[layout]);
    this.columns = rows[0].length;
    this.rows = rows.length;
    this.key = `${layout} ${this.columns} ${this.rows}`;
    this.digits = Math.max(2, String(Math.max(this.columns, this.rows)).length);
    const [first, across, down] = [this.centres[0][0], this.centres[2][0], this.centres[0][2]];
    this.step = [(across[0] - first[0]) / 2, (down[1] - first[1]) / 2];
    const ends = [1, 2].map((back) => this.centre([Math.max(0, this.columns - back), Math.max(0, this.rows - back)]));
    const [width, height] = [0, 1].map((axis) => Math.max(...ends.map((end) => end[axis])) + 2 * look.margin);
    this.box = { left: -look.margin, top: -look.margin, width: width + look.margin / 2, height: height + look.margin / 2 };
  }

  centre([x, y]) {
    const [left, top] = this.centres[x % 2][y % 2];
    return [left + (x - (x % 2)) * this.step[0], top + (y - (y % 2)) * this.step[1]];
  }

  label(cell) {
    return cell.map((n) => String(n + 1).padStart(this.digits, "0")).join("");
  }

  has([x, y]) {
    return x >= 0 && y >= 0 && x < this.columns && y < this.rows;
  }

  cellOf(label) {
    const cell = [label?.slice(0, this.digits), label?.slice(this.digits)].map((part) => parseInt(part, 10) - 1);
    return this.has(cell) && this.label(cell) === label ? cell : null;
  }

  // Every cell that shows in a box, and a few more.
  *within({ left, top, width, height }) {
    const span = (from, length, step, count) => [Math.max(0, Math.floor(from / step) - 1), Math.min(count - 1, (from + length) / step + 1)];
    const [[x1, x2], [y1, y2]] = [span(left, width, this.step[0], this.columns), span(top, height, this.step[1], this.rows)];
    for (let y = y1; y <= y2; y++) for (let x = x1; x <= x2; x++) yield [x, y];
  }

  // The cells within about `hexes` of a point, nearest first.
  around([x, y], hexes) {
    const reach = hexes * Math.max(...this.step);
    const away = (cell) => Math.hypot(this.centre(cell)[0] - x, this.centre(cell)[1] - y);
    const near = [...this.within({ left: x - reach, top: y - reach, width: 2 * reach, height: 2 * reach })];
    return near.filter((cell) => away(cell) <= reach + 0.1).sort((a, b) => away(a) - away(b));
  }

  cellAt(point) {
    return this.around(point, 0.58)[0] ?? null;
  }

  outline(cell, shape = this.hexagon) {
    return cell ? `M${this.centre(cell).join(" ")}${shape}` : "";
  }
}
