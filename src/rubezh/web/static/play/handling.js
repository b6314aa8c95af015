// Mouse, fingers and keys on the table.

import { byId } from "../page.js";
import * as board from "./board.js";
import * as drafts from "./draft.js";

const TAP_PX = 6;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const holder = byId("board");
const pointers = new Map();
let gesture = null;

const pointOf = (event) => board.pointAt(event.clientX, event.clientY);
const drafting = () => drafts.draft && drafts.isLive();

function dragging(event) {
  const [spots, from] = [drafts.gripped(event.shiftKey), pointOf(event)];
  return (now) => drafts.shift(spots, pointOf(now).map((value, axis) => value - from[axis]));
}

function turning(event) {
  const spots = drafts.gripped();
  const [x, y] = drafts.centreOf(spots);
  const bearing = ([px, py]) => (Math.atan2(px - x, py - y) * 180) / Math.PI;
  const from = bearing(pointOf(event));
  return (now) => drafts.turn(spots, Math.round((bearing(pointOf(now)) - from) / 5) * 5);
}

const panning = (now, last) => board.pan(now.clientX - last.clientX, now.clientY - last.clientY);

function pinch(now, last, other) {
  const span = (finger) => Math.hypot(finger.clientX - other.clientX, finger.clientY - other.clientY);
  board.zoom(span(now) / span(last) || 1, pointOf(other));
}

function press(event, drafted) {
  const key = event.code;
  if (key in ARROWS) drafts.shift(drafts.gripped(), ARROWS[key].map((unit) => unit * (event.shiftKey ? 2 : 0.5)));
  else if (key === "KeyQ" || key === "KeyE") byId("draft").querySelectorAll("[data-turn]")[+(key === "KeyE")].click();
  else if (key === "Escape") drafts.cancel();
  else if (key === "Enter" && event.target === holder) byId("confirm").click();
  else if (key === "KeyN") {
    const ids = Object.values(drafted.spots).filter((spot) => spot.at).map((spot) => spot.id);
    document.querySelector("[name=grip][value=one]").checked = true;
    drafts.hold(ids[(ids.indexOf(drafted.held) + 1) % ids.length]);
  } else return;
  event.preventDefault();
}

// `grab` opens a draft for a piece if it can, and `inspect` is told of a tap on one.
export function setUpHandling({ grab, inspect, isOwn }) {
  holder.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    pointers.set(event.pointerId, event);
    const id = pointers.size === 1 && board.pieceAt(event, drafts.everySpot());
    const onKnob = event.target.matches(".knob");
    const held = !onKnob && id && grab(id);
    const follow = onKnob ? turning(event) : held ? dragging(event) : panning;
    gesture = { start: event, id, held, follow, isTap: pointers.size === 1 && !onKnob };
    holder.setPointerCapture(event.pointerId);
  });
  holder.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((finger) => finger !== event);
    if (other) return pinch(event, last, other);
    gesture.isTap &&= Math.hypot(event.clientX - gesture.start.clientX, event.clientY - gesture.start.clientY) < TAP_PX;
    if (!gesture.isTap && (drafting() || gesture.follow === panning)) gesture.follow(event, last);
  });
  holder.addEventListener("pointerup", (event) => {
    if (!pointers.delete(event.pointerId) || !gesture.isTap || gesture.held) return;
    if (drafting() && !isOwn(gesture.id)) drafts.headFor(pointOf(event));
    else if (gesture.id) inspect(gesture.id);
  });
  holder.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  holder.addEventListener("wheel", (event) => {
    event.preventDefault();
    board.zoom(Math.exp(-Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY), 100) / 400), pointOf(event));
  }, { passive: false });
  addEventListener("keydown", (event) => {
    const isBusy = event.target.closest("input, select, dialog") || event.ctrlKey || event.metaKey || event.altKey;
    if (drafting() && !isBusy) press(event, drafts.draft);
  });
  byId("stage").addEventListener("click", ({ target }) => {
    if (target.dataset.zoom) board.zoom(+target.dataset.zoom);
    if (target.dataset.turn) drafts.turn(drafts.gripped(), +target.dataset.turn);
    if (target.name === "grip") drafts.hold(drafts.draft.held);
    if (target.id === "cancel") drafts.cancel();
    if (target.id === "whole") board.showWhole();
  });
}
