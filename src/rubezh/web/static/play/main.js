// The game page. The server holds every rule and word; this shows its frames and sends actions.

import { listen } from "../live.js";
import { byId, showRuleText, toast } from "../page.js";
import { hostKey, playAddress } from "../secrets.js";
import { aim, inspect } from "./aiming.js";
import * as board from "./board.js";
import * as drafts from "./draft.js";
import { setUpHandling } from "./handling.js";
import { showHint } from "./hints.js";
import { showInvitations } from "./invitations.js";
import { actionOf, showOffline, showPanel, showProblems } from "./panel.js";
import { ask, link } from "./seat.js";
import { settle } from "./slips.js";

const PAUSE_MS = 900;
const PAUSE_FOR_DICE_MS = 2000;
const MOST_FRAMES_PLAYED = 60;
let game = null;
let lookingBack = false;
let showing = 0; // a newer request to show something ends the one before
let nextFrameAt = 0;
let sending = false;
let told = null;
let isOver = false;

function show(next) {
  const before = game;
  game = next;
  const sameStep = ["turn", "step", "to_act"].every((key) => before?.[key] === game[key]);
  if (before && !(sameStep && before.prompt.title === game.prompt.title)) settle();
  if (!game.handover) byId("handover").close();
  else if (!before?.handover || before.side !== game.side) {
    byId("handover").innerHTML = game.handover;
    byId("handover").showModal();
  }
  byId("game").className = game.mode;
  byId("stage").hidden = !game.board;
  if (game.board) board.show(game, before);
  showPanel(game.panel, sameStep);
  drafts.follow(game);
  byId("invite").hidden = !hostKey();
  offerAnotherGame();
  offerWayBack();
  if (game.frame === game.last_frame) isOver = Boolean(game.result);
  byId("now").textContent = byId("now").dataset[isOver ? "over" : "playing"];
  byId("history").hidden = !lookingBack && game.frame === game.last_frame;
  Object.assign(byId("frame"), { max: game.last_frame, value: game.frame });
  document.title = `${game.prompt.title} · ${game.mission}`;
  const rolled = game.log.some((event) => event.frame === game.frame && event.roll);
  nextFrameAt = performance.now() + (!before ? 0 : rolled ? PAUSE_FOR_DICE_MS : PAUSE_MS);
}

function offerAnotherGame() {
  if (!byId("again") || !hostKey()) return;
  const address = new URL(byId("again").href);
  for (const [key, value] of new URLSearchParams(location.search)) address.searchParams.set(key, value);
  Object.assign(byId("again"), { href: address, hidden: false });
}

function offerWayBack() {
  const war = localStorage.getItem(`rubezh.war-of.${link}`);
  if (war && byId("to-war")) Object.assign(byId("to-war"), { href: playAddress(war, "war"), hidden: false });
}

function showGone() {
  showing++;
  byId("game").className = "";
  byId("panel").replaceChildren();
  for (const id of ["stage", "history"]) byId(id).hidden = true;
  for (const id of ["handover", "invitations"]) byId(id).close();
}

async function fetchFrame(frame = "") {
  const answer = await ask("panel/game", { query: { frame } });
  const cause = answer.problems?.[0].cause;
  showOffline(cause === "offline");
  if (cause === "bad_link") showGone();
  if (cause && cause !== "offline") showProblems(answer.problems);
  return answer;
}

async function showFrame(frame) {
  const mine = ++showing;
  const answer = await fetchFrame(frame);
  if (mine === showing && !answer.problems) show(answer);
  return answer;
}

// Plays the frames that are new, one by one.
async function catchUp() {
  const mine = ++showing;
  do {
    const answer = await fetchFrame(game.frame + 1);
    if (answer.problems || mine !== showing) return;
    if (answer.last_frame - answer.frame > MOST_FRAMES_PLAYED) return showFrame();
    await new Promise((resume) => setTimeout(resume, nextFrameAt - performance.now()));
    if (mine !== showing) return;
    show(answer);
  } while (game.frame < game.last_frame || game.revision < told);
}

// Gives whether it is worth listening on.
async function heard(revision) {
  if (revision === null) {
    const answer = await (game ? fetchFrame(game.frame) : showFrame());
    if (answer.problems) return answer.problems[0].cause !== "bad_link";
    revision = answer.revision;
  }
  told = revision;
  showOffline(false);
  if (game) drafts.reconnected();
  if (game && revision !== game.revision && !lookingBack && !sending) catchUp();
  return true;
}

// Gives whether the server took it. What was typed or drafted stays if it did not.
async function send(path, body, draft) {
  if (sending) return false;
  sending = true;
  byId("game").setAttribute("aria-busy", "true");
  const { problems } = await ask(`api/game/${path}`, { body: { ...body, revision: game.revision } });
  showProblems(problems ?? []);
  lookingBack = false;
  if (problems?.[0].cause === "bad_link") showGone();
  if (!problems) drafts.forget(draft);
  if (!problems) await showFrame(game.frame + 1);
  sending = false;
  byId("game").removeAttribute("aria-busy");
  drafts.follow(game);
  if (game.frame < game.last_frame || game.revision < told || problems?.[0].cause === "stale") catchUp();
  return !problems;
}

const confirmDraft = () => send("act", drafts.action(), drafts.draft);

async function act(action) {
  await drafts.settled;
  const { step, side } = game;
  const { touched, faults, do: deed } = drafts.draft ?? {};
  // Ending a step takes the draft that is on the table with it. “For me” puts a bad one right.
  if (touched && ((action.do === "pass" && deed === "move") || (action.do === "auto" && !faults?.length))) {
    const goesOn = () => (action.do === "auto" ? game.side === side && byId("auto") : game.step === step && game.to_act === side);
    if (!(await confirmDraft()) || !goesOn()) return;
  }
  await send("act", action);
}

// Turning to another platoon confirms what was done with the last.
function pick(offer, held) {
  const last = drafts.draft;
  if (last?.do === offer.do && last.subject === offer.subject) return true;
  if (last?.touched && last.faults?.length) return void toast(last.faults[0].message);
  if (sending) return false;
  showProblems([]);
  const sent = last?.touched && last.do === "move" && confirmDraft();
  drafts.open(offer, held);
  if (sent) sent.then((taken) => taken || drafts.restore(last));
  return true;
}

function grab(id) {
  if (!drafts.isLive()) return false;
  const offer = game.offers.find((each) => each.do === "move" && each.teams.includes(id));
  if (!drafts.draft?.spots[id] && !(offer && pick(offer, id))) return false;
  drafts.hold(id);
  return true;
}

function lookAt(frame) {
  lookingBack = frame !== undefined;
  showFrame(frame);
}

const BUTTONS = {
  confirm: () => drafts.settled.then(() => drafts.draft && confirmDraft()),
  hint: () => showHint(game),
  undo: () => send("undo", {}),
  now: () => lookAt(undefined),
  replay: () => lookAt(0),
  "look-back": () => lookAt(Math.max(game.frame - 1, 0)),
  invite: () => showInvitations(game, true),
};

byId("game").addEventListener("click", async (event) => {
  const control = event.target.closest("button, [data-rule]");
  if (!control) return;
  const { act: action, sure, rule, frame, mounted } = control.dataset;
  BUTTONS[control.id]?.();
  if (action && (!sure || confirm(sure))) act(JSON.parse(action));
  if (frame) lookAt(game.frame + +frame);
  if (mounted) drafts.suggest(mounted === "true");
  if (control.matches("[data-offer] > .pick") && pick(game.offers[control.parentElement.dataset.offer])) byId("board").focus();
  if (rule) {
    event.preventDefault();
    showRuleText(await ask(`panel/game/rule/${rule}`));
  }
});
byId("game").addEventListener("submit", (event) => {
  if (!event.target.dataset.do) return;
  event.preventDefault();
  act(actionOf(event.target));
});
byId("game").addEventListener("input", ({ target }) => {
  if (target.id === "frame") lookAt(target.value);
  if (target.dataset.ride) drafts.setRide(target.dataset.ride, target.value);
});
for (const type of ["pointerover", "focusin"]) {
  byId("panel").addEventListener(type, ({ target }) => target.closest("[data-shot]") && aim(game, target.closest("[data-shot]")));
}
addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const isTaken = event.target.closest("input, select, dialog") || event.altKey || event.metaKey || (drafts.draft && drafts.isLive());
  if (step && !isTaken && !byId("history").hidden) lookAt(Math.max(game.frame + step, 0));
});
setUpHandling({ grab, inspect: (id) => inspect(game, id), isOwn: (id) => game.teams[id]?.side === game.side });
document.querySelector(".language").hash = link;

if (await heard(null)) {
  localStorage.setItem("rubezh.last", link);
  listen(link, heard);
  const awaitsFriend = game?.sides.length === 1 && Object.values(game.players).every((player) => player === "human");
  if (awaitsFriend && !game.battle?.in_campaign && hostKey() && !game.last_frame) showInvitations(game, false);
}
