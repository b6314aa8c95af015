// The page that starts a campaign.

import { handToEditor, isTiledMap } from "../handed_map.js";
import { byId, showProblems } from "../page.js";
import { call, hostKey, playAddress, upload } from "../secrets.js";

const LESSON = "first-war";
const asked = new URLSearchParams(location.search);
const own = { editor: JSON.parse(localStorage.getItem("rubezh.scenario")) };
const part = () => document.querySelector("[name=part]:checked").value;
let scenario = null;
let rules;
let asking = 0;

function showPart() {
  document.querySelectorAll("[data-part]").forEach((hint) => (hint.hidden = hint.dataset.part !== part()));
  const computer = byId("scenario").value === LESSON ? "greedy" : "strong"; // a first war should be there to win
  document.querySelectorAll("[data-side]").forEach((select, n) => (select.value = n && part() === "play" ? computer : "human"));
}

// Gives whether it could be read, and is still the last one asked for.
async function showScenario(request) {
  const mine = ++asking;
  byId("start").disabled = true;
  const { data, about, players, problems } = await request;
  if (mine !== asking) return false;
  byId("start").disabled = false;
  showProblems(problems);
  if (problems) return false;
  [scenario, byId("about").innerHTML, byId("players").innerHTML] = [data, about, players];
  showPart();
  return true;
}

function choose(name) {
  Object.assign(byId("scenario").querySelector(`[value="${name}"]`), { hidden: false, selected: true });
  scenario = own[name] ?? name;
  showScenario(call("", "panel/scenario", { body: scenario }));
}

const OPENED = {
  async "scenario-file"(file) {
    if (isTiledMap(file)) return handToEditor(file);
    if (!(await showScenario(upload("", "panel/scenario", file)))) return;
    own.file = scenario;
    Object.assign(byId("scenario").querySelector("[value=file]"), { hidden: false, selected: true, textContent: file.name });
  },
  async "rules-file"(file) {
    const { data, problems } = await upload("", "panel/file/rulesets", file);
    showProblems(problems ?? []);
    if (data) [rules, byId("rules").textContent] = [data, file.name];
  },
  async "game-file"(file) {
    const { problems } = await upload(hostKey(), "api/import", file);
    problems ? showProblems(problems) : location.assign(`./?lang=${document.documentElement.lang}`);
  },
};

addEventListener("change", async ({ target }) => {
  if (target.id === "scenario") choose(target.value);
  if (target.name === "part") showPart();
  if (!target.files?.length) return;
  await OPENED[target.id](target.files[0]);
  target.value = "";
});
addEventListener("click", ({ target }) => byId(target.dataset.opens)?.click());
byId("start").addEventListener("click", async ({ target }) => {
  const players = Object.fromEntries([...document.querySelectorAll("[data-side]")].map((select) => [select.dataset.side, select.value]));
  target.disabled = true;
  const { links, problems } = await call(hostKey(), "api/campaigns", { body: { scenario, players, rules, umpired: part() === "umpire", tables: byId("tables").checked } });
  target.disabled = false;
  if (problems) return showProblems(problems);
  location.assign(playAddress(part() === "umpire" ? links.umpire : Object.values(links)[0], "war"));
});

const fromLab = asked.get("rules") === "lab" && JSON.parse(localStorage.getItem("rubezh.rules"));
if (fromLab) [rules, byId("rules").textContent] = [fromLab.data, fromLab.summary];

// An umpire who goes to the editor for a map is still the umpire on coming back.
addEventListener("pagehide", () => sessionStorage.setItem("rubezh.part", part()));
const fromEditor = asked.get("scenario") === "editor";
const umpires = (asked.get("part") ?? (fromEditor && sessionStorage.getItem("rubezh.part"))) === "umpire";
document.querySelector("[name=part][value=umpire]").checked = umpires;
if (!umpires) document.querySelector("[name=part][value=play]").checked = true;
if (own.editor) byId("scenario").querySelector("[value=editor]").hidden = false;
choose(fromEditor && own.editor ? "editor" : umpires ? "four-crowns" : LESSON);
