// Plays a turn's scenes over the map as it was before that turn.

import { byId } from "../page.js";
import * as chart from "./chart.js";

const SCENE_MS = 1500;
const MOVE_MS = 650;
let stop = null;

export const isPlaying = () => stop !== null;
export const skip = () => stop?.();

function slide(from, to) {
  const counter = [...byId("layers").querySelectorAll(`[data-hex="${from}"]`)].find((each) => !each.dataset.pushed) ?? byId("layers").querySelector(`[data-hex="${from}"]`);
  if (!counter) return;
  const place = (label) => ({ transform: `translate(${chart.centre(label).join("px,")}px)` });
  const duration = matchMedia("(prefers-reduced-motion)").matches ? 0 : MOVE_MS - 150;
  counter.animate([place(from), place(to)], { duration, fill: "forwards" });
  // Whoever stood there first is the next to leave it.
  Object.assign(counter.dataset, { hex: to, pushed: "yes" });
}

export async function play(scenes) {
  skip();
  const button = byId("play");
  let isOver = false;
  let resume = () => {};
  const mine = (stop = () => ((isOver = true), resume()));
  button.textContent = button.dataset.stop;
  byId("arrows").replaceChildren();
  for (const { caption, marks, hex, start } of scenes) {
    if (isOver) break;
    byId("caption").textContent = caption;
    byId("marks").innerHTML = marks;
    chart.bringIntoView(hex);
    if (start) slide(start, hex);
    await new Promise((next) => setTimeout((resume = next), start ? MOVE_MS : SCENE_MS));
  }
  if (stop !== mine) return;
  stop = null;
  button.textContent = button.dataset.play;
  byId("caption").textContent = "";
  byId("marks").replaceChildren();
}
