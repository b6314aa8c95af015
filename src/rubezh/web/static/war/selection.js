// The chosen hex, and what a click on another does.

import { byId, toast } from "../page.js";
import * as chart from "./chart.js";
import { aim, fillForm } from "./orders.js";
import { ask, isNow, war } from "./war.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
let chosen = null;
let cursor = null;
let awaitsHex = false;

const armyAt = (label) => Object.entries(war.view.armies).find(([, army]) => army.hex === label);

function showReach(labels) {
  byId("reach").innerHTML = labels.length ? `<path d="${labels.map((label) => chart.outline(label, 9)).join("")}"/>` : "";
}

export async function choose(label) {
  chosen = cursor = label;
  const reach = (label && war.view.phase === "open" && armyAt(label)?.[1].reach) || [];
  awaitsHex = reach.length > 0;
  showReach(reach);
  byId("cursor").setAttribute("d", label ? chart.outline(label) : "");
  if (!label) return byId("selection").replaceChildren();
  const { html = "", problems } = await ask(`panel/war/hex/${label}`);
  if (chosen !== label) return;
  byId("selection").innerHTML = html;
  if (problems && problems[0].cause !== "no_such_hex") toast(problems[0].message);
  fillForm();
  // A card taller than the panel is shown from its heading.
  byId("selection").scrollIntoView({ block: byId("selection").offsetHeight > byId("side").clientHeight ? "start" : "nearest" });
}

export function tap(label) {
  if (!isNow() || war.reader) return;
  const [id, own] = armyAt(chosen) ?? [];
  const other = armyAt(label)?.[1] ?? war.view.sightings.find((seen) => seen.hex === label);
  const deed = byId("order")?.elements.do.value;
  const isAsked = ["move", "attack"].includes(deed) && !byId("order").querySelector(":enabled > * > [name=to]").value;
  if (!label || label === chosen) return choose(null);
  const isOwn = other?.side === war.view.reader;
  // A click on another own army chooses it, unless the form is waiting for a hex.
  if (!own?.reach?.includes(label) || !(isAsked || (awaitsHex && !isOwn))) return choose(label);
  const isEnemy = other && war.view.sides[other.side].team !== war.view.sides[own.side].team;
  const isNear = Math.hypot(...chart.centre(label).map((value, axis) => value - chart.centre(chosen)[axis])) < 18;
  const attacks = isAsked ? deed === "attack" : isEnemy && isNear;
  aim(id, attacks ? "attack" : "move", label, isOwn && !attacks);
  awaitsHex = false;
  showReach([]);
}

byId("side").addEventListener("click", ({ target }) => target.id === "unselect" && choose(null));
byId("map").addEventListener("keydown", (event) => {
  const { key } = event;
  if (key in ARROWS) {
    const own = Object.values(war.view.armies).find((army) => army.reach);
    cursor = cursor ? chart.beside(cursor, ARROWS[key]) : (own?.hex ?? chart.firstHex());
    byId("cursor").setAttribute("d", chart.outline(cursor));
    byId("caption").textContent = cursor;
    chart.bringIntoView(cursor);
  } else if (key === "Enter") tap(cursor);
  else if (key === "Escape") choose(null);
  else if ("+=-".includes(key)) chart.zoom(key === "-" ? 0.667 : 1.5);
  else return;
  event.preventDefault();
});
byId("map").addEventListener("blur", () => byId("caption").textContent === cursor && byId("caption").replaceChildren());
