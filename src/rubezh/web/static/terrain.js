// The mission's map, and setting out its terrain. Outlines are in the mission's unit; the SVG is in inches.

import { bearing, centre, distance, moved, newOutline, radius, transformed } from "./outlines.js";
import { byId } from "./page.js";

const TURN = Math.PI / 12;
const GROWTH = 1.1;
const LEAST_RADIUS_INCHES = 0.5;
const HANDLE_GAP_PX = 22;
const LEAST_DRAG_PX = 3;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
// By place on the keyboard, so that they work in any alphabet.
const KEYS = {
  KeyQ: "left", KeyE: "right", Equal: "larger", NumpadAdd: "larger", Minus: "smaller",
  NumpadSubtract: "smaller", Delete: "remove", Backspace: "remove",
};

const svg = byId("map");
const shape = (selector) => byId("shapes").content.querySelector(selector).cloneNode(true);
const isEditing = () => byId("editing").open;
const elements = () => [...byId("terrain").children];
let table = null;
let pieces = [];
let chosen = -1;
let drag = null;
let listener = null;

// `told.before()` comes before each change, and `told.after(pieces)` after it.
export function showTerrain(terrain, told) {
  [pieces, listener] = [structuredClone(terrain), told];
  if (!(chosen in pieces)) chosen = -1;
  draw();
}

export function showTable(map) {
  table = map;
  svg.setAttribute("viewBox", map.view_box);
  byId("under").innerHTML = map.under;
  byId("over").innerHTML = map.over;
  draw();
}

const size = () => [table.width * table.per_inch, table.depth * table.per_inch];
const onTable = (point) => point.map((value, axis) => Math.min(Math.max(value, 0), size()[axis]));
const inSvg = ([x, y]) => [x / table.per_inch, table.depth - y / table.per_inch];
const pixel = () => table.per_inch / svg.getScreenCTM().a;

function underPointer({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
  return [x * table.per_inch, (table.depth - y) * table.per_inch];
}

// Elements are kept where they can be, as replacing one ends its focus and its touch.
function draw() {
  if (!table) return;
  if (elements().map((each) => each.dataset.kind).join() !== pieces.map((each) => each.kind).join()) {
    byId("terrain").replaceChildren(...pieces.map(({ kind }) => shape(`[data-kind=${kind}]`)));
  }
  elements().forEach((element, index) => {
    const { outline } = pieces[index];
    element.dataset.path = `terrain.${index}`;
    element.classList.toggle("chosen", index === chosen);
    if (isEditing()) element.setAttribute("tabindex", "0");
    else element.removeAttribute("tabindex");
    element.querySelector("polygon").setAttribute("points", outline.map(inSvg).join(" "));
    element.querySelector("text").setAttribute("transform", `translate(${inSvg(centre(outline))})`);
  });
  svg.classList.toggle("editing", isEditing());
  byId("piece-tools").disabled = chosen < 0;
  drawHandles();
}

function drawHandles() {
  const [handles, outline] = [byId("handles"), pieces[chosen]?.outline];
  if (!outline) return handles.replaceChildren();
  if (handles.children.length !== outline.length + 2) {
    const kinds = [...outline.map(() => "corner"), "turn", "resize"];
    handles.replaceChildren(...kinds.map((kind) => shape(`[data-handle=${kind}]`)));
  }
  const [x, y] = centre(outline);
  const away = radius(outline) + HANDLE_GAP_PX * pixel();
  // Towards the middle of the table, so that neither is ever off the map.
  const [across, up] = [x, y].map((value, axis) => (value > size()[axis] / 2 ? -away : away));
  return [...outline, [x, y + up], [x + across, y]].forEach((point, index) => {
    const handle = handles.children[index];
    handle.setAttribute("transform", `translate(${inSvg(point)}) scale(${pixel() / table.per_inch})`);
    // On a small piece the corners give way, so that a finger can still drag the whole.
    if (index in outline) handle.firstElementChild.setAttribute("r", Math.min(16, (0.4 * distance(point, [x, y])) / pixel()));
  });
}

function choose(index) {
  chosen = index;
  draw();
}

function change(edit) {
  listener.before();
  edit();
  draw();
  listener.after(pieces);
}

// The centre, or the corner, stays on the table, where it can be reached again.
function shifted(outline, step, corner) {
  const from = outline[corner] ?? centre(outline);
  const to = onTable(from.map((value, axis) => value + step[axis]));
  const all = moved(outline, [to[0] - from[0], to[1] - from[1]]);
  return corner in outline ? outline.with(corner, all[corner]) : all;
}

function resized(outline, factor) {
  const [least, most] = [LEAST_RADIUS_INCHES * table.per_inch, Math.max(...size())];
  return transformed(outline, 0, Math.min(Math.max(factor * radius(outline), least), most) / (radius(outline) || 1));
}

const reshape = (how) => change(() => (pieces[chosen].outline = how(pieces[chosen].outline)));

const ACTIONS = {
  left: () => reshape((outline) => transformed(outline, TURN, 1)),
  right: () => reshape((outline) => transformed(outline, -TURN, 1)),
  larger: () => reshape((outline) => resized(outline, GROWTH)),
  smaller: () => reshape((outline) => resized(outline, 1 / GROWTH)),
  clear: () => change(() => ([pieces, chosen] = [[], -1])),
  remove() {
    change(() => ([pieces, chosen] = [pieces.toSpliced(chosen, 1), -1]));
    byId("terrain-tools").querySelector("button").focus({ preventScroll: true });
  },
};

// In the emptiest place near the middle of what is in view, so that it hides nothing.
function add(kind) {
  const { left, top, width, height } = byId("map-frame").getBoundingClientRect();
  const middleOf = ({ x, y, width: wide, height: high }) => underPointer({ clientX: x + wide / 2, clientY: y + high / 2 });
  const objectives = [...byId("over").querySelectorAll(".base")].map((each) => middleOf(each.getBoundingClientRect()));
  const taken = [...pieces.map(({ outline }) => centre(outline)), ...objectives];
  const room = (point) => Math.min(...taken.map((other) => distance(point, other)));
  const shares = [0.5, 0.4, 0.6, 0.3, 0.7];
  const spots = shares.flatMap((x) => shares.map((y) => onTable(underPointer({ clientX: left + x * width, clientY: top + y * height }))));
  const spot = spots.reduce((best, each) => (room(each) > room(best) ? each : best));
  change(() => (chosen = pieces.push({ kind, outline: moved(newOutline(kind, table.per_inch), spot.map(Math.round)) }) - 1));
  elements()[chosen].focus({ preventScroll: true });
  byId("map-frame").scrollIntoView({ block: "nearest" });
}

function dragged(to) {
  const { outline, from, handle, corner } = drag;
  const middle = centre(outline);
  if (handle === "turn") return transformed(outline, bearing(middle, to) - bearing(middle, from), 1);
  if (handle === "resize") return resized(outline, 1 + (distance(middle, to) - distance(middle, from)) / radius(outline));
  return shifted(outline, [to[0] - from[0], to[1] - from[1]], corner);
}

const cornerOf = (target) => [...byId("handles").children].indexOf(target.closest("[data-handle=corner]"));

svg.addEventListener("pointerdown", (event) => {
  if (!isEditing() || !event.isPrimary || event.button) return;
  const handle = event.target.closest(".handle")?.dataset.handle;
  if (!handle) choose(elements().indexOf(event.target.closest(".terrain")));
  if (chosen < 0) return;
  drag = { outline: pieces[chosen].outline, from: underPointer(event), handle, corner: cornerOf(event.target) };
  event.preventDefault();
  svg.setPointerCapture(event.pointerId);
  elements()[chosen].focus({ preventScroll: true });
});
// A finger on a piece drags it, and elsewhere scrolls. Browsers ignore touch-action inside an SVG.
svg.addEventListener("touchstart", (event) => drag && event.preventDefault(), { passive: false });
svg.addEventListener("pointermove", (event) => {
  if (!drag || !event.isPrimary || chosen < 0) return;
  const to = underPointer(event);
  if (!drag.began && distance(drag.from, to) < LEAST_DRAG_PX * pixel()) return;
  if (!drag.began) listener.before();
  drag.began = true;
  pieces[chosen].outline = dragged(to);
  draw();
  listener.after(pieces);
});
for (const end of ["pointerup", "pointercancel"]) svg.addEventListener(end, () => (drag = null));

// Not on the SVG itself: a focus listener there would make it a tab stop.
byId("map-frame").addEventListener("focusin", ({ target }) => target.matches(".terrain") && choose(elements().indexOf(target)));
svg.addEventListener("keydown", (event) => {
  if (chosen < 0 || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in ARROWS) {
    const step = ARROWS[event.key].map((way) => way * table.per_inch * (event.shiftKey ? 0.1 : 1));
    reshape((outline) => shifted(outline, step, cornerOf(event.target)));
  } else if (event.code in KEYS) ACTIONS[KEYS[event.code]]();
  else if (event.key === "Enter") byId("handles").firstElementChild.focus();
  else if (event.key === "Escape") elements()[chosen].focus();
  else return;
  event.preventDefault();
});

byId("terrain-tools").addEventListener("click", ({ target }) => {
  const { add: kind, do: action } = target.closest("button")?.dataset ?? {};
  if (table && kind) add(kind);
  else if (table && action) ACTIONS[action]();
});

function zoom(isIn) {
  const frame = byId("map-frame");
  frame.style.height = isIn ? `${frame.offsetHeight}px` : "";
  frame.classList.toggle("zoomed", isIn);
  byId("zoom").setAttribute("aria-pressed", isIn);
  draw();
  if (!isIn) return;
  const [view, sought] = [frame, elements()[chosen] ?? svg].map((each) => each.getBoundingClientRect());
  frame.scrollBy(sought.x - view.x + (sought.width - view.width) / 2, sought.y - view.y + (sought.height - view.height) / 2);
}

byId("zoom").addEventListener("click", () => zoom(!byId("map-frame").classList.contains("zoomed")));
byId("editing").addEventListener("toggle", () => {
  zoom(false);
  choose(-1);
});
new ResizeObserver(draw).observe(byId("map-frame"));
