// A campaign's page, for a side or the umpire. The server holds every rule and word.

import { listen } from "../live.js";
import { byId, copyAndTell, showProblems, showRuleText, showTimes, toast } from "../page.js";
import { call, hostKey, isOnThisComputer, saveFrom } from "../secrets.js";
import { linkBattles } from "./battles.js";
import * as chart from "./chart.js";
import { setAsideOldText, setUpTools, showDeadline } from "./forms.js";
import { followWar } from "./orders.js";
import { isPlaying, play, skip } from "./playback.js";
import { choose, tap } from "./selection.js";
import { act, ask, isNow, isUmpire, link, war } from "./war.js";

let shown = null;
let groundKey = "";
let asking = 0;

const fetchPanel = (at = "") =>
  ask("panel/war", { query: { at, reader: war.reader, ground: groundKey, here: new URL(".", location).href, local: isOnThisComputer() || "" } });

function redraw(id, html) {
  const open = new Map([...byId(id).querySelectorAll("details[id]")].map((fold) => [fold.id, fold.open]));
  byId(id).innerHTML = html;
  for (const [fold, isOpen] of open) if (byId(fold) && fold !== "brief") byId(fold).open = isOpen;
}

function showMap(panel) {
  chart.setGrid(panel.view.map, panel.extent, panel.gaps);
  if (panel.ground) [byId("ground").innerHTML, groundKey] = [panel.ground, panel.ground_key];
  byId("layers").innerHTML = panel.layers;
  byId("arrows").innerHTML = panel.arrows;
}

function show(panel) {
  const before = war.view;
  Object.assign(war, { view: panel.view, at: panel.at });
  shown = panel;
  if (!before) {
    byId("tools").innerHTML = panel.tools;
    setUpTools();
  }
  byId("war").dataset.phase = war.view.phase;
  showMap(panel);
  redraw("status", panel.status);
  redraw("report", panel.report);
  showTimes();
  linkBattles();
  showDeadline();
  if (before?.turn !== war.view.turn) setAsideOldText();
  if (byId("share")) byId("share").hidden = !hostKey() || !isOnThisComputer();
  if (byId("again")) byId("again").hidden = !hostKey();
  if (byId("amending")) byId("amending").hidden = war.view.turn === 1;
  if (before?.turn !== war.view.turn || before.last_edition !== war.view.last_edition || !isNow() || war.reader) choose(null);
  if (!isUmpire()) followWar();
  byId("stage").dataset.result = war.view.result?.text ?? "";
  if (war.view.result && !before?.result) byId("side").scrollTo(0, 0);
  if (war.view.phase !== before?.phase) document.querySelector(".battles article")?.scrollIntoView({ block: "nearest" });
  Object.assign(byId("at"), { max: panel.furthest, value: panel.at, disabled: !panel.furthest });
  const label = byId("at-label");
  label.textContent = panel.at ? label.dataset.after.replace("{turn}", panel.at) : label.dataset.start;
  byId("play").disabled = !panel.scenes.length;
  document.title = `${war.view.scenario} · ${war.view.sides[war.view.reader]?.name ?? ""}`.replace(/ · $/, "");
}

async function playTurn() {
  const [panel, earlier] = [shown, await fetchPanel(shown.at - 1)];
  if (earlier.problems || shown !== panel) return;
  showMap(earlier);
  await play(panel.scenes);
  if (!isPlaying()) show(shown);
}

// It stays on the turn that the player is looking back at, unless `latest` or `at` says otherwise.
war.refresh = async ({ at, latest } = {}) => {
  const mine = ++asking;
  const isBehind = shown && !latest && shown.at < shown.furthest;
  const panel = await fetchPanel(at ?? (isBehind ? shown.at : ""));
  const cause = panel.problems?.[0].cause;
  byId("offline").hidden = cause !== "offline";
  if (cause && cause !== "offline") showProblems(panel.problems);
  if (cause === "bad_link") byId("war").classList.add("gone");
  if (cause || mine !== asking) return cause;
  const isNews = shown && panel.view.turn > war.view.turn && !isBehind;
  if (isPlaying() && !isNews && panel.at === shown.at && panel.reader === shown.reader) return void (shown = panel);
  skip();
  show(panel);
  if (isNews && panel.scenes.length && !isUmpire()) playTurn();
};

// Gives whether it is worth listening on.
async function heard(revision) {
  if (revision === war.view?.revision) return true;
  if (revision !== null && byId("war").ariaBusy) {
    war.missed = revision;
    return true;
  }
  return (await war.refresh()) !== "bad_link";
}

async function save({ save: what, format = "", name }) {
  const query = { format, reader: shown.reader, turn: what === "map" && isNow() ? "" : shown.at };
  const problems = await saveFrom(link, `api/campaign/${what}`, query, name ?? `turn-${shown.at}-${shown.reader}-${what}.${format}`);
  if (problems) toast(problems[0].message);
}

async function reseat(button) {
  if (button.dataset.sure && !confirm(button.dataset.sure)) return;
  const body = { side: button.closest("[data-seat]").dataset.seat, player: button.dataset.player };
  const { site } = byId("seats").dataset;
  const { problems = [], links } = await ask("api/campaign/seats", { body });
  showProblems(problems);
  if (links?.[body.side]) copyAndTell(`${site}war#${links[body.side]}`);
  war.refresh();
}

async function share(button) {
  const { problems } = await call(hostKey(), "api/sharing", { method: "POST" });
  toast(problems?.[0].message ?? button.dataset.done);
  war.refresh();
}

// A tap ends the playback and still counts. The counter under it may have further to go this turn.
function tapDuringPlayback(label) {
  const army = war.view.armies[byId("layers").querySelector(`[data-hex="${label}"]`)?.dataset.army];
  skip();
  tap(army?.hex ?? label);
}

byId("war").addEventListener("click", async (event) => {
  const control = event.target.closest("button, [data-rule]");
  const data = control?.dataset ?? {};
  const isRepeat = event.detail > 1 || byId("war").ariaBusy;
  const reason = data.why && !isRepeat ? prompt(data.why) : "";
  if (data.act && !isRepeat && reason !== null && (!data.sure || confirm(data.sure))) act({ do: data.act, reason });
  if (data.zoom) chart.zoom(+data.zoom);
  if (data.copy) copyAndTell(data.copy);
  if (data.post) copyAndTell(shown.posts[data.post]);
  if (data.save) save(data);
  if (data.player) reseat(control);
  if (control?.id === "share") share(control);
  if (control?.id === "play") isPlaying() ? skip() : playTurn();
  if (data.reader) {
    war.reader = data.reader === war.view.reader ? "" : data.reader;
    war.refresh({ at: shown.at });
  }
  if (data.rule) {
    event.preventDefault();
    showRuleText(await ask(`panel/war/rule/${data.rule}`));
  }
});
byId("at").addEventListener("input", ({ target }) => war.refresh({ at: target.value }));
chart.setUpChart((label) => (isPlaying() ? tapDuringPlayback(label) : tap(label)));
document.querySelector(".language").hash = link;

if (await heard(null)) listen(link, heard);
