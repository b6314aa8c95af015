// The drawn map: where its hexes are, and panning and zooming it.
// Panning only slides the picture, so the browser need not draw a large map again.

import { byId } from "../page.js";

const SIDE = 10;
const TAP_PX = 6;
const LABELS_FROM = 2.3;
const MOST_SCALE = 9;
const holder = byId("map");
const svg = holder.firstElementChild;
const pointers = new Map();
let grid = null;
let box = null;
let gaps = new Set(); // the labels that no hex has
let view = null; // the picture's offset in pixels, its pixels a unit, and whether all of it is seen
let isTap = false;
let labelTimer = null;

const isFlat = () => grid.layout.startsWith("flat");
const labelOf = (...cell) => cell.map((n) => `${n + 1}`.padStart(grid.digits, "0")).join("");
const cellOf = (label) => [label.slice(0, grid.digits) - 1, label.slice(grid.digits) - 1];

export function centre(label) {
  const [line, along] = isFlat() ? cellOf(label) : cellOf(label).reverse();
  const shifted = line % 2 === +grid.layout.endsWith("odd");
  const point = [1.5 * SIDE * line, Math.sqrt(3) * SIDE * (along + shifted / 2)];
  return isFlat() ? point : point.reverse();
}

export function outline(label, radius = SIDE) {
  const [x, y] = centre(label);
  const corners = [0, 1, 2, 3, 4, 5].map((n) => ((n + (isFlat() ? 0 : 0.5)) * Math.PI) / 3);
  return `M${corners.map((angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)]).join(" ")}z`;
}

export const firstHex = () => labelsIn([0, 0], [Infinity, Infinity])[0];

// The next hex that way, over any gap.
export function beside(label, [right, down]) {
  let [column, row] = cellOf(label);
  do [column, row] = [column + right, row + down];
  while (gaps.has(labelOf(column, row)));
  return column >= 0 && row >= 0 && column < grid.columns && row < grid.rows ? labelOf(column, row) : label;
}

const unitsAt = (x, y) => [(x - view.x) / view.scale + box[0], (y - view.y) / view.scale + box[1]];

function labelsIn([left, top], [right, bottom]) {
  const pitch = isFlat() ? [1.5, Math.sqrt(3)] : [Math.sqrt(3), 1.5];
  const span = (from, to, axis, count) => {
    const first = Math.max(Math.floor(from / SIDE / pitch[axis]) - 1, 0);
    const end = Math.min(Math.ceil(to / SIDE / pitch[axis]) + 1, count);
    return Array.from({ length: end - first }, (_, n) => first + n);
  };
  return span(left, right, 0, grid.columns).flatMap((column) => span(top, bottom, 1, grid.rows).map((row) => labelOf(column, row))).filter((label) => !gaps.has(label));
}

function hexAt(point) {
  const gap = (label) => Math.hypot(...centre(label).map((value, axis) => value - point[axis]));
  return labelsIn(point, point).filter((label) => gap(label) < SIDE).sort((a, b) => gap(a) - gap(b))[0];
}

function drawLabels() {
  const shown = view.scale < LABELS_FROM ? [] : labelsIn(unitsAt(0, 0), unitsAt(holder.clientWidth, holder.clientHeight));
  byId("labels").innerHTML = shown.map((label) => `<text x="${centre(label)[0]}" y="${centre(label)[1] - 5.5}">${label}</text>`).join("");
}

const fitted = () => Math.min(holder.clientWidth / box[2], holder.clientHeight / box[3], 5);

function look({ x, y, scale }) {
  const [width, height] = [box[2] * scale, box[3] * scale];
  const within = (offset, room, size) => (size <= room ? (room - size) / 2 : Math.min(Math.max(offset, room - size), 0));
  if (scale !== view?.scale) Object.assign(svg.style, { width: `${width}px`, height: `${height}px` });
  view = { x: within(x, holder.clientWidth, width), y: within(y, holder.clientHeight, height), scale, isWhole: scale <= fitted() };
  svg.style.transform = `translate(${Math.round(view.x)}px, ${Math.round(view.y)}px)`;
  clearTimeout(labelTimer);
  labelTimer = setTimeout(drawLabels, 120);
}

export function zoom(factor, x = holder.clientWidth / 2, y = holder.clientHeight / 2) {
  const scale = Math.min(Math.max(view.scale * factor, fitted()), MOST_SCALE);
  look({ x: x - ((x - view.x) * scale) / view.scale, y: y - ((y - view.y) * scale) / view.scale, scale });
}

export function bringIntoView(label) {
  const [x, y] = centre(label).map((value, axis) => (value - box[axis]) * view.scale);
  const margin = 2 * SIDE * view.scale;
  const isSeen = (at, room) => at > margin && at < room - margin;
  if (isSeen(x + view.x, holder.clientWidth) && isSeen(y + view.y, holder.clientHeight)) return;
  look({ ...view, x: holder.clientWidth / 2 - x, y: holder.clientHeight / 2 - y });
}

// `missing` comes only with new ground.
export function setGrid(map, extent, missing) {
  if (missing) gaps = new Set(missing);
  [grid, box] = [map, extent];
  svg.setAttribute("viewBox", extent.join(" "));
  if (!view) look({ x: 0, y: 0, scale: fitted() });
}

export function setUpChart(tapped) {
  const inHolder = ({ clientX, clientY }) => {
    const { left, top } = holder.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  holder.addEventListener("pointerdown", (event) => {
    if (event.button || !view) return;
    pointers.set(event.pointerId, event);
    isTap = pointers.size === 1;
    holder.setPointerCapture(event.pointerId);
  });
  holder.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last || (isTap &&= apart(event, last) < TAP_PX)) return;
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((finger) => finger !== event);
    if (other) zoom(apart(event, other) / apart(last, other) || 1, ...inHolder(other));
    else look({ ...view, x: view.x + event.clientX - last.clientX, y: view.y + event.clientY - last.clientY });
  });
  holder.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && isTap) tapped(hexAt(unitsAt(...inHolder(event))));
  });
  holder.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  holder.addEventListener("wheel", (event) => {
    event.preventDefault();
    if (view) zoom(Math.exp(-Math.max(Math.min(event.deltaY, 100), -100) / 400), ...inHolder(event));
  }, { passive: false });
  // A map that was seen whole stays whole when its frame shrinks.
  new ResizeObserver(() => view && zoom(view.isWhole ? 0 : 1)).observe(holder);
  // Fronts and ramparts run where the numbers are, so the numbers go on top.
  byId("layers").after(byId("labels"));
}
