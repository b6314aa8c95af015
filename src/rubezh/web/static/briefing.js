// The briefing of a battle: that in the address, or a campaign's, which is `#LINK/TURN/NAME`.

import { byId, copyAndTell, listProblems, showProblems, showRuleText } from "./page.js";
import { call, hostKey, playAddress, startGame, upload } from "./secrets.js";

const [link, turn, ...path] = location.hash.slice(1).split("/");
const pending = path.join("/");
const TYPED = `rubezh.result.${location.hash || location.search.replace(/[?&]lang=\w+/, "")}`;
const typed = () => new URLSearchParams(new FormData(byId("result")));
let battle = null;
let posts = {};

function askOfBattle(panel, more = []) {
  return upload("", `panel/${panel}`, `${new URLSearchParams([...new URLSearchParams(location.search), ...more])}`, {});
}

async function show() {
  const unit = byId("unit").value;
  const answer = await (link ? call(link, "panel/war/briefing", { query: { turn, battle: pending, unit } }) : askOfBattle("briefing", [["unit", unit]]));
  if (unit !== byId("unit").value) return;
  showProblems(answer.problems);
  for (const id of ["print", "to-result", "unit"]) byId(id).hidden = Boolean(answer.problems);
  if (answer.problems) return;
  [byId("sheet").innerHTML, battle] = [answer.html, answer.battle];
  document.querySelector("[data-for=host]").hidden = Boolean(link) || !hostKey();
  for (const [name, value] of new URLSearchParams(localStorage.getItem(TYPED) ?? "")) {
    if (byId("result").elements[name]) byId("result").elements[name].value = value;
  }
  showLosses();
}

const tallies = () => [...byId("result").querySelectorAll("[data-costs]")];

function showLosses() {
  for (const tally of tallies()) {
    const counts = [...tally.querySelectorAll("input")];
    const teams = counts.reduce((sum, count) => sum + Number(count.value), 0);
    tally.querySelector("output").value = counts.every((count) => count.validity.valid) ? tally.dataset.costs.split(" ")[teams] : "—";
  }
}

// A result can publish the turn at once, and a player cannot take that back.
function isSure() {
  const losses = tallies().map((tally) => `${tally.dataset.army} — ${tally.querySelector(".lost").textContent}`);
  return confirm([byId("result").querySelector(":checked").dataset.says, ...losses, "", byId("result").dataset.sure].join("\n"));
}

async function sendToCampaign() {
  const body = { do: "result", turn, battle: pending, red: {}, blue: {} };
  for (const [name, value] of typed()) {
    const [, side, arm] = name.split(".");
    if (arm) body[side][arm] = value || 0;
    else body[name] = value;
  }
  const answer = await call(link, "api/campaign/battle", { body });
  if (answer.problems) return answer;
  localStorage.removeItem(TYPED);
  location.assign(byId("back").href);
  return answer;
}

async function showReport() {
  const answer = await askOfBattle("briefing/result", typed());
  [byId("report").innerHTML, posts] = [answer.html ?? "", answer.posts];
  if (answer.html) byId("report").scrollIntoView();
  return answer;
}

function play(way) {
  const players = { red: { blue: { player: "strong" } }, blue: { red: { player: "strong" } } };
  const mode = way === "companion" ? way : "screen";
  return startGame({ battle, mode, shared: ["screen", "companion"].includes(way), unit: byId("unit").value, ...players[way] });
}

addEventListener("click", async (event) => {
  const control = event.target.closest("button, [data-rule]");
  const data = control?.dataset ?? {};
  if (control?.id === "print") print();
  if (control?.id === "to-result") byId("result").scrollIntoView();
  if (data.copy) copyAndTell(posts[data.copy]);
  if (data.play && event.detail < 2) showProblems((await play(data.play)) ?? []);
  if (data.rule) {
    event.preventDefault();
    showRuleText(await (link ? call(link, `panel/war/rule/${data.rule}`) : askOfBattle(`rule/${data.rule}`)));
  }
});
byId("sheet").addEventListener("input", () => {
  localStorage.setItem(TYPED, typed());
  showLosses();
});
byId("sheet").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (link && !isSure()) return;
  const button = byId("result").querySelector("button");
  button.disabled = true;
  listProblems(byId("result-problems"), (await (link ? sendToCampaign() : showReport())).problems);
  button.disabled = false;
});
byId("unit").addEventListener("change", () => {
  localStorage.setItem("rubezh.unit", byId("unit").value);
  show();
});

byId("unit").value = localStorage.getItem("rubezh.unit") ?? "in";
byId("back").href = link ? playAddress(link, "war") : `battle${location.search}`;
byId("back").querySelector(`[data-for=${link ? "war" : "battle"}]`).hidden = false;
document.querySelector(".language").hash = location.hash;
show();
