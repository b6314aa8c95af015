// Spots that the player is trying out. They move at once; the server's verdict follows.

import { byId, toast } from "../page.js";
import * as board from "./board.js";
import { showProblems } from "./panel.js";
import { ask, link } from "./seat.js";

const KEPT = `rubezh.draft.${link}`;
const OPENS_ITSELF = ["objective", "deploy", "arrive"];
const SHORTER_INCHES = 0.5;
const MOST_TRIES = 24;
let game = null;
let checking = false;
let outdated = false;
let heading = null; // the tap for which a shorter move is being sought
export let settled = Promise.resolve();
// { do, subject, stage, spots: {id: spot}, held: id, touched, faults, targets }
export let draft = JSON.parse(sessionStorage.getItem(KEPT));

const stageOf = ({ turn, step, to_act }) => `${turn}/${step}/${to_act}`;
const offerIndex = () => game.offers.findIndex((offer) => offer.do === draft.do && offer.subject === draft.subject);
const spotOf = ({ id, at, facing, in: carrier }) => ({ id, at, facing, in: carrier });
const known = (id) => game.teams[id] ?? game.objectives[id];
const footing = (id) => known(known(id).in ?? id);
const byPlatoon = () => document.querySelector("[name=grip]:checked").value === "all";
export const isLive = () => game.frame === game.last_frame;

// Where every piece is drawn just now.
export const everySpot = () => Object.values({ ...game.objectives, ...game.teams, ...(isLive() && draft?.spots) });
export const action = () => ({ do: draft.do, subject: draft.subject, spots: Object.values(draft.spots) });

export function gripped(alone = false) {
  const standing = Object.values(draft.spots).filter((spot) => spot.at);
  return byPlatoon() && !alone ? standing : standing.filter((spot) => spot.id === draft.held);
}

export function centreOf(spots) {
  return [0, 1].map((axis) => spots.reduce((sum, spot) => sum + spot.at[axis], 0) / spots.length);
}

// Carries the draft over to a newly shown game, if it is still on offer there.
export function follow(shown) {
  game = shown;
  if (game.mode !== "screen") return;
  if (draft && isLive() && (draft.stage !== stageOf(game) || offerIndex() < 0)) draft = null;
  for (const id of draft && isLive() ? Object.keys(draft.spots) : []) {
    if (!game.offers[offerIndex()].teams.includes(id)) delete draft.spots[id];
  }
  const first = game.offers.find((offer) => OPENS_ITSELF.includes(offer.do));
  if (!draft && first && isLive()) open(first);
  changed(false);
}

// A piece is `held` if the player has a finger on it, and then the table must not shift.
export async function open(offer, held) {
  close();
  document.querySelector("[name=grip][value=all]").checked = true;
  const spots = offer.do === "move" ? offer.teams.map((id) => [id, spotOf(game.teams[id])]) : [];
  draft = { do: offer.do, subject: offer.subject, stage: stageOf(game), spots: Object.fromEntries(spots), held };
  const opened = draft;
  changed(false);
  if (offer.do !== "move") await suggest();
  if (!held && draft === opened) board.bringIntoView(Object.values(draft.spots).map((spot) => spot.at ?? game.teams[spot.in]?.at));
}

// Called once the server has taken it, with the game not yet shown again.
export function forget(taken) {
  if (draft === taken) draft = null;
}

export function propose({ do: deed, subject, spots }) {
  const offer = game.offers.find((each) => each.do === deed && each.subject === subject);
  const staying = deed === "move" ? offer.teams.map((id) => game.teams[id]) : [];
  const all = [...staying, ...spots].map((spot) => [spot.id, spotOf({ at: null, facing: 0, in: null, ...spot })]);
  restore({ do: deed, subject, stage: stageOf(game), spots: Object.fromEntries(all), touched: true });
  board.bringIntoView(spots.map((spot) => spot.at ?? game.teams[spot.in]?.at));
}

export function restore(earlier) {
  close();
  draft = earlier;
  follow(game);
}

export function cancel() {
  showProblems([]);
  close();
}

function close() {
  for (const id of draft && isLive() && offerIndex() >= 0 ? game.offers[offerIndex()].teams : []) board.put(known(id));
  draft = null;
  changed(false);
}

export async function suggest(mounted) {
  const asked = draft;
  const standing = Object.values(draft.spots).filter((spot) => spot.at);
  const near = draft.touched && standing.length ? centreOf(standing) : null;
  const body = { revision: game.revision, do: draft.do, subject: draft.subject, mounted, near };
  const { spots, problems } = await ask("api/game/suggest", { body });
  if (draft !== asked) return;
  if (!spots?.length) return toast(problems?.[0].message ?? byId("draft").dataset.noRoom);
  draft.spots = { ...(draft.do === "move" && draft.spots), ...Object.fromEntries(spots.map((spot) => [spot.id, spot])) };
  changed(mounted !== undefined);
}

export function setRide(id, choice) {
  const beside = draft.spots[draft.spots[id]?.in] ?? footing(id);
  const [x, y] = beside.at ?? everySpot().find((spot) => spot.at && spot.id in draft.spots)?.at ?? [3, 3];
  const at = known(id).at ?? [x + 2.5, y];
  if (choice === "rear") delete draft.spots[id];
  else draft.spots[id] = { id, at: choice ? null : at, facing: beside.facing, in: choice || null };
  draft.held = id;
  changed();
}

export function hold(id) {
  draft.held = id;
  changed(false);
}

function shifted(spots, [x, y]) {
  return Object.fromEntries(spots.map(({ id, at }) => [id, { ...draft.spots[id], at: [at[0] + x, at[1] + y] }]));
}

export function shift(spots, way) {
  Object.assign(draft.spots, shifted(spots, way));
  changed();
}

export function turn(spots, degrees) {
  const [cx, cy] = centreOf(spots);
  const [sin, cos] = [Math.sin, Math.cos].map((f) => f((degrees * Math.PI) / 180));
  for (const { id, at: [x, y], facing } of spots) {
    const at = [cx + (x - cx) * cos + (y - cy) * sin, cy - (x - cx) * sin + (y - cy) * cos];
    draft.spots[id] = { ...draft.spots[id], at, facing: (facing + degrees + 360) % 360 };
  }
  changed();
}

// A move goes as far towards the point as the slowest team may.
export function headFor(point) {
  const moves = draft.do === "move";
  const spots = gripped().map((spot) => (moves ? { ...spot, at: known(spot.id).at ?? spot.at } : spot));
  if (!spots.length) return;
  const way = centreOf(spots).map((value, axis) => point[axis] - value);
  const most = moves ? Math.min(...spots.map(({ id }) => game.teams[id].move)) : Infinity;
  const length = Math.hypot(...way);
  const along = (inches) => way.map((value) => (value * inches) / (length || 1));
  shift(spots, along(Math.min(length, most)));
  if (moves) settled = stopShort(spots, along, Math.min(length, most));
}

// Settles for the longest move on the way that the server allows. With none, the fault stays on show.
async function stopShort(spots, along, farthest) {
  const mine = (heading = {});
  const asked = draft;
  const step = Math.max(SHORTER_INCHES, farthest / MOST_TRIES);
  for (let inches = farthest; inches > 0; inches = (Math.ceil(inches / step - 1e-6) - 1) * step) {
    const tried = Object.values({ ...asked.spots, ...shifted(spots, along(inches)) });
    const { legal, problems } = await ask("api/game/check", { body: { ...action(), spots: tried, revision: game.revision } });
    if (problems || heading !== mine || draft !== asked) return;
    if (legal) return inches < farthest ? shift(spots, along(inches)) : undefined;
  }
}

function changed(byPlayer = true) {
  if (draft && byPlayer) {
    draft.touched = true;
    heading = null;
    showProblems([]);
  }
  sessionStorage.setItem(KEPT, JSON.stringify(draft));
  show();
  if (draft && isLive()) check();
}

// A verdict that the server could not give is asked for again.
export function reconnected() {
  if (draft?.faults?.[0]?.cause === "offline" && isLive()) check();
}

async function check() {
  if (checking) return void (outdated = true);
  if (!Object.keys(draft.spots).length || byId("game").ariaBusy) return;
  [checking, outdated] = [true, false];
  const asked = draft;
  const answer = await ask("api/game/check", { body: { ...action(), revision: game.revision, look_from: draft.held } });
  checking = false;
  if (draft === asked && answer.problems?.[0].cause !== "stale") {
    Object.assign(draft, { faults: answer.violations ?? answer.problems, targets: answer.targets });
    show();
  }
  if (outdated && draft && isLive()) check();
}

function show() {
  const active = draft && isLive() ? draft : null;
  const index = active ? offerIndex() : -1;
  const ids = game.offers[index]?.teams ?? [];
  const faults = active?.faults ?? [];
  if (active && !active.spots[active.held]?.at) active.held = ids.find((id) => active.spots[id]?.at);
  const held = active?.spots[active.held];

  byId("draft").hidden = !active;
  byId("info").hidden = Boolean(active);
  for (const id of ids) board.put(active.spots[id] ?? { id });
  board.flag("picked", ids);
  board.flag("held", held ? [held.id] : []);
  board.flag("open", [index], "site");
  board.flag("stepping", held ? [held.id] : [], "stride");
  board.flag("faulty", faults.flatMap((fault) => fault.ids?.slice(0, 1) ?? []).filter((id) => ids.includes(id)));
  board.drawLines("sight", (active?.targets ?? []).map((id) => [held?.at, game.teams[id].at]));
  board.drawKnob(held && active.do !== "objective" && knobOf(gripped()));
  byId("grip").hidden = ids.length < 2;
  for (const row of document.querySelectorAll("[data-offer]")) row.classList.toggle("picked", +row.dataset.offer === index);
  for (const select of document.querySelectorAll(".picked [data-ride]")) {
    const spot = active.spots[select.dataset.ride];
    select.value = spot ? (spot.in ?? "") : "rear";
  }
  if (active) showVerdict(active, faults);
}

function knobOf(spots) {
  const [x, y] = centreOf(spots);
  const angle = (spots[0].facing * Math.PI) / 180;
  const ahead = ({ at }) => (at[0] - x) * Math.sin(angle) + (at[1] - y) * Math.cos(angle);
  const out = Math.max(...spots.map(ahead)) + 1.4 + 18 / board.pixelsPerInch();
  return [x + out * Math.sin(angle), y + out * Math.cos(angle)];
}

function showVerdict({ touched, do: deed }, [fault, ...more]) {
  const verdict = byId("verdict");
  verdict.className = fault ? "illegal" : "";
  const others = more.length ? `. ${verdict.dataset.more.replace("{count}", more.length)}` : "";
  verdict.textContent = fault ? ` ${fault.message}${others}` : verdict.dataset[touched ? "legal" : "untouched"];
  if (fault?.rule) {
    const rule = Object.assign(document.createElement("a"), { className: "rule-id", href: "rulebook", textContent: fault.rule });
    rule.dataset.rule = fault.rule;
    verdict.prepend(rule);
  }
  byId("confirm").disabled = deed === "move" && !touched;
}
