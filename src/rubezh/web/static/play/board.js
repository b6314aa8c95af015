// The drawn table: where things are on it, its zoom, and its passing marks.

import { byId } from "../page.js";

const SVG = "http://www.w3.org/2000/svg";
const MOST_ZOOM = 8;
const GLIDE_MS = 600;
const FINGER_PX = 16;
const ROOM_INCHES = 3;
const holder = byId("board");
let depth = 0;
let whole = null;
let shown = null;

const svg = () => holder.firstElementChild;
const place = ([x, y]) => `translate(${x} ${depth - y})`;
export const piece = (id) => holder.querySelector(`[data-piece="${id}"]`);
export const pixelsPerInch = () => svg().getScreenCTM().a;

export function pointAt(clientX, clientY) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg().getScreenCTM().inverse());
  return [x, depth - y];
}

// The piece under a pointer, or else the nearest within a finger's width.
export function pieceAt(event, spots) {
  const touched = event.target.closest(".base")?.closest("[data-piece]").dataset.piece;
  const [x, y] = pointAt(event.clientX, event.clientY);
  const gap = ({ at }) => Math.hypot(at[0] - x, at[1] - y) * pixelsPerInch();
  const near = spots.filter((spot) => spot.at && gap(spot) < FINGER_PX).sort((a, b) => gap(a) - gap(b));
  return touched ?? near[0]?.id;
}

export function put({ id, at, facing }) {
  const element = piece(id);
  element.setAttribute("visibility", at ? "visible" : "hidden");
  if (!at) return;
  element.setAttribute("transform", place(at));
  element.querySelector(".turned").setAttribute("transform", `rotate(${facing})`);
}

export function flag(name, ids, key = "piece") {
  holder.querySelectorAll(`.${name}`).forEach((element) => element.classList.remove(name));
  for (const id of ids) holder.querySelector(`[data-${key}="${id}"]`)?.classList.add(name);
}

function draw(parent, tag, attributes) {
  const element = parent.appendChild(document.createElementNS(SVG, tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

export function drawLines(kind, pairs) {
  holder.querySelectorAll(`line.${kind}`).forEach((line) => line.remove());
  for (const [[x1, y1], [x2, y2]] of pairs.filter(([from, to]) => from && to)) {
    draw(svg().querySelector(".lines"), "line", { class: kind, x1, y1: depth - y1, x2, y2: depth - y2 });
  }
}

export function drawKnob(at) {
  const knob = holder.querySelector(".knob") ?? draw(svg(), "circle", { class: "knob" });
  knob.setAttribute("r", at ? 8 / pixelsPerInch() : 0);
  if (at) knob.setAttribute("transform", place(at));
}

export function show(game, before) {
  depth = game.table[1];
  holder.innerHTML = game.board;
  const { x, y, width, height } = svg().viewBox.baseVal;
  whole = { x, y, width, height };
  frame(shown ?? whole);
  if (before && before.frame !== game.frame) showWhatHappened(game, before);
}

function showWhatHappened(game, before) {
  const wasAt = (id) => before.teams[before.teams[id]?.in ?? id]?.at;
  const css = ([x, y]) => ({ transform: `translate(${x}px, ${depth - y}px)` });
  const glides = game.to_act !== game.side || before.to_act !== game.side || before.frame > game.frame;
  const trails = [];
  const arrivals = [];
  for (const { id, at, place: where } of Object.values(game.teams)) {
    const from = wasAt(id);
    if (from && at && `${from}` !== `${at}`) {
      trails.push([from, at]);
      if (glides && !matchMedia("(prefers-reduced-motion)").matches) {
        piece(id).animate([css(from), css(at)], { duration: GLIDE_MS, easing: "ease-in-out" });
      }
    } else if (at && !from) {
      arrivals.push(at);
    } else if (from && where === "destroyed") {
      draw(svg().querySelector(".lines"), "path", { class: "wreck", transform: place(from), d: "M-.8-.8l1.6 1.6m0-1.6l-1.6 1.6" });
    }
  }
  drawLines("trail", trails);
  const shots = game.log.filter((event) => event.frame === game.frame && event.kind === "fired");
  const firers = (platoon) => Object.values(game.teams).filter((team) => team.platoon === platoon && team.rate);
  const fire = shots.flatMap(({ facts }) => firers(facts.platoon).map(({ at }) => [at, wasAt(facts.aim)]));
  drawLines("shot", fire);
  bringIntoView([...fire.flat(), ...(glides ? [...trails.flat(), ...arrivals] : [])]);
}

function frame({ x, y, width, height }) {
  const within = (value, least, span) => Math.min(Math.max(value, least), least + span);
  shown = { x: within(x, whole.x, whole.width - width), y: within(y, whole.y, whole.height - height), width, height };
  svg().setAttribute("viewBox", `${shown.x} ${shown.y} ${width} ${height}`);
  holder.classList.toggle("close-up", pixelsPerInch() > 24);
}

export function zoom(factor, about = [shown.x + shown.width / 2, depth - shown.y - shown.height / 2]) {
  const width = Math.min(Math.max(shown.width / factor, whole.width / MOST_ZOOM), whole.width);
  const [x, y, ratio] = [about[0], depth - about[1], width / shown.width];
  frame({ x: x - (x - shown.x) * ratio, y: y - (y - shown.y) * ratio, width, height: shown.height * ratio });
}

export const showWhole = () => frame(whole);

// Pans to the points unless all are in view, and zooms out if they do not fit.
export function bringIntoView(points) {
  const known = points.filter(Boolean);
  const [xs, ys] = [known.map(([x]) => x), known.map(([, y]) => depth - y)];
  const inView = (values, least, span) => values.every((value) => value > least + 1 && value < least + span - 1);
  if (inView(xs, shown.x, shown.width) && inView(ys, shown.y, shown.height)) return;
  const span = (values) => Math.max(...values) - Math.min(...values) + 2 * ROOM_INCHES;
  const middle = (values) => (Math.max(...values) + Math.min(...values)) / 2;
  const growth = Math.min(Math.max(1, span(xs) / shown.width, span(ys) / shown.height), whole.width / shown.width);
  const [width, height] = [shown.width * growth, shown.height * growth];
  frame({ x: middle(xs) - width / 2, y: middle(ys) - height / 2, width, height });
}

export function pan(pixelsRight, pixelsDown) {
  const scale = pixelsPerInch();
  frame({ ...shown, x: shown.x - pixelsRight / scale, y: shown.y - pixelsDown / scale });
}
