// The page that starts a game: a mission and its terrain, the companies, and who plays.

import { Draft, stored } from "./draft.js";
import { byId, listProblems } from "./page.js";
import { hostKey, startGame } from "./secrets.js";
import { follow } from "./server.js";
import { Shelf, inLanguage, named, openFile, setUpForm } from "./shelf.js";
import { showTable, showTerrain } from "./terrain.js";

const SIDES = ["red", "blue"];
const FIRST = "shipped:crossroads";
const form = document.querySelector("form.setup");
const [missions, companies] = [new Shelf("missions"), new Shelf("companies")];
const defaults = {
  mission: FIRST,
  edits: {}, // by the mission's key, so that looking at another one loses nothing
  files: { missions: {}, companies: {} },
  players: { screen: "computer", companion: "shared" },
  side: "red",
  bot: "strong",
  red: "",
  blue: "",
  unit: null,
  rules: null,
};
const draft = new Draft("new", defaults, redraw);
let suggested = {}; // the shipped company that the mission gives each side
let mode = new URLSearchParams(location.search).get("mode") === "companion" ? "companion" : "screen";

const missionKey = () => (missions.get(draft.data.mission) ? draft.data.mission : FIRST);
const mission = () => draft.data.edits[missionKey()] ?? missions.get(missionKey());
const company = (key) => (key === "builder" ? stored("company")?.company : companies.get(key));
const missionAsked = () => ({ mission: mission(), rules: draft.data.rules, unit: draft.data.unit });
const updateMap = follow("mission", byId("orders"), () => JSON.stringify(missionAsked()), showMission);

function showMission({ map, html, companies: names, roles, rules, problems }) {
  if (map) {
    showTable(map);
    byId("orders").innerHTML = html;
    byId("rules").textContent = named(byId("rules").dataset.text, rules);
    for (const each of form.querySelectorAll("[data-role]")) each.textContent = roles[each.dataset.role];
    const isNew = SIDES.some((side) => names[side] !== suggested[side]);
    suggested = names;
    if (isNew) showCompanies();
  }
  listProblems(byId("map-problems"), problems);
  const paths = problems.map(({ path = [] }) => `${path.join(".")}.`);
  for (const each of form.querySelectorAll("[data-path]")) {
    each.classList.toggle("faulty", paths.some((path) => path.startsWith(`${each.dataset.path}.`)));
  }
}

function label(option, data) {
  option.parentElement.hidden = option.disabled = !data;
  option.textContent = inLanguage(data?.name);
}

function showCompanies() {
  for (const side of SIDES) {
    const [select, chosen, usual] = [form.elements[side], draft.data[side], `shipped:${suggested[side]}`];
    companies.fill(select);
    [...select.options].find((option) => option.value === usual)?.remove();
    label(select.options[0], companies.get(usual));
    label(select.options[1], company("builder"));
    select.value = company(chosen) && chosen !== usual ? chosen : "";
  }
}

function showChoices() {
  const { data } = draft;
  const fields = form.elements;
  for (const shelf of [missions, companies]) shelf.sources.file = new Map(Object.entries(data.files[shelf.kind]));
  missions.fill(byId("mission"));
  byId("mission").value = missionKey();
  showCompanies();
  const unit = data.unit ?? mission().unit ?? "in";
  for (const [name, value] of Object.entries({ mode, unit, players: data.players[mode], side: data.side, bot: data.bot })) {
    fields[name].value = value;
  }
  byId("against-computer").hidden = mode === "companion";
  byId("computer").hidden = data.players[mode] !== "computer";
  byId("standard-rules").hidden = !data.rules;
  byId("store").hidden = !missions.isHost;
  byId("discard").hidden = !missionKey().startsWith("saved:");
}

function showEdited() {
  const isEdited = missionKey() in draft.data.edits;
  byId("edited").hidden = !isEdited;
  byId("reset").disabled = !isEdited;
  byId("undo").disabled = !draft.canUndo;
}

const remember = () => draft.remember("mission", "edits");

function edit(changes) {
  draft.data.edits[missionKey()] = { ...mission(), ...structuredClone(changes) };
  draft.save();
  showEdited();
  listProblems(byId("problems"));
  updateMap();
}

function redraw() {
  showChoices();
  showEdited();
  byId("name").value = inLanguage(mission().name);
  showTerrain(mission().terrain ?? [], { before: remember, after: (terrain) => edit({ terrain }) });
  listProblems(byId("problems"));
  updateMap();
}

function keep(changes) {
  Object.assign(draft.data, changes);
  draft.save();
  redraw();
}

// The mode is in the address, where the home page's links put it, and follows a change of language.
function keepMode() {
  const language = document.querySelector(".language");
  const withMode = (address) => {
    const url = new URL(address);
    if (mode === "companion") url.searchParams.set("mode", mode);
    else url.searchParams.delete("mode");
    return url;
  };
  history.replaceState(null, "", withMode(location.href));
  language.href = withMode(language.href);
}

function options() {
  const { players, side: human, bot } = draft.data;
  const entrant = (side) => ({
    company: company(form.elements[side].value),
    player: players[mode] === "computer" && side !== human ? bot : "human",
  });
  return { ...missionAsked(), mode, shared: players[mode] === "shared", red: entrant("red"), blue: entrant("blue") };
}

// Gives the key of the file's entry, if it could be read.
async function openInto(kind, problemList) {
  const { data, file, problems } = await openFile(kind);
  listProblems(problemList, problems);
  if (data) draft.data.files[kind][file] = data;
  return data && `file:${file}`;
}

function forgetEdits(key) {
  remember();
  delete draft.data.edits[key];
}

form.addEventListener("change", ({ target: { name, value } }) => {
  if (name === "mode") {
    mode = value;
    keepMode();
    showChoices();
  } else if (name === "players") keep({ players: { ...draft.data.players, [mode]: value } });
  else if (name) keep({ [name]: value });
});
byId("mission").addEventListener("change", ({ target }) => {
  listProblems(byId("file-problems"));
  keep({ mission: target.value });
});
byId("name").addEventListener("focus", ({ target }) => target.addEventListener("beforeinput", remember, { once: true }));
byId("name").addEventListener("input", ({ target }) => edit({ name: target.value }));
byId("undo").addEventListener("click", () => draft.undo());
byId("reset").addEventListener("click", () => {
  forgetEdits(missionKey());
  keep();
});
byId("open").addEventListener("click", async () => {
  const key = await openInto("missions", byId("file-problems"));
  if (key in draft.data.edits) forgetEdits(key);
  if (key) keep({ mission: key });
});
for (const button of form.querySelectorAll("[data-open]")) {
  button.addEventListener("click", async () => {
    const key = await openInto("companies", byId("company-problems"));
    if (key) keep({ [button.dataset.open]: key });
  });
}
byId("open-rules").addEventListener("click", async () => {
  const { data, problems } = await openFile("rulesets");
  listProblems(byId("rules-problems"), problems);
  if (data) keep({ rules: data });
});
byId("standard-rules").addEventListener("click", () => keep({ rules: null }));

function showRefusal(problems) {
  // A mistake in the mission already shows under the map, with its place in plain words.
  if (!byId("map-problems").children.length) listProblems(byId("map-problems"), problems);
  byId("map-problems").scrollIntoView({ block: "center" });
}

byId("download").addEventListener("click", async () => {
  const problems = await missions.download(mission());
  if (problems) showRefusal(problems);
});
byId("store").addEventListener("click", async () => {
  const { key, problems } = await missions.store(mission());
  if (problems) showRefusal(problems);
  if (!key) return;
  // The changes now live in the library, and the mission that they were made to is itself again.
  forgetEdits(missionKey());
  delete draft.data.edits[key];
  keep({ mission: key });
});
byId("discard").addEventListener("click", async () => {
  const key = missionKey();
  listProblems(byId("file-problems"), await missions.discard(key));
  if (!missions.get(key)) delete draft.data.edits[key];
  keep();
});
byId("start").addEventListener("click", async ({ target }) => {
  target.disabled = true;
  const problems = await startGame(options());
  target.disabled = !problems;
  if (!problems) return;
  if (problems[0].path?.[0] === "mission") return showRefusal(problems);
  listProblems(byId("problems"), problems);
  byId("problems").scrollIntoView({ block: "center" });
});

async function load() {
  byId("start").disabled = true;
  const [problems] = await Promise.all([missions.loadLibrary(), companies.loadLibrary()]);
  const isGuest = !hostKey() || problems?.[0].cause === "not_the_host";
  draft.data = { ...defaults, ...stored("new") };
  byId("guest").hidden = !isGuest;
  byId("start").disabled = false;
  redraw();
  if (!isGuest) listProblems(byId("problems"), problems);
}

// Taken once, so that a reload does not undo a return to the standard rules.
function takeRulesFromLab() {
  const url = new URL(location.href);
  const fromLab = url.searchParams.get("rules") === "lab" && JSON.parse(localStorage.getItem("rubezh.rules"));
  if (!fromLab) return;
  draft.data.rules = fromLab.data;
  draft.save();
  url.searchParams.delete("rules");
  history.replaceState(null, "", url);
}

takeRulesFromLab();
setUpForm(form, () => draft.data.rules);
keepMode();
// Also on coming Back from the builder or from a game, when the page is not loaded anew.
addEventListener("pageshow", load);
