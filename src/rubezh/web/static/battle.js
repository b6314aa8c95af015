// The battle page. The server holds every rule and word; this sends the form and shows the answers.

import { keepAddress } from "./address.js";
import { listProblems, markProblems, setUpFields } from "./fields.js";
import { byId, copyAndTell, downloadYaml, showRuleText } from "./page.js";
import { ask, follow } from "./server.js";

const form = byId("battle");
const rolled = form.elements.rolled;
let posts = {};
let kind = null;
let rollNumber = 0;

function fields() {
  return new URLSearchParams([...new FormData(form)].filter(([, value]) => value.trim()));
}

const updateAddress = keepAddress(fields);

function goTo(query) {
  const lang = form.elements.lang.value;
  if (lang) query.set("lang", lang);
  location.assign(`?${query}`);
}

function clear() {
  const kept = [...fields()].filter(([name]) => ["rules", "changes", "luck"].includes(name));
  goTo(new URLSearchParams([["red.stance", "attack"], ...kept]));
}

function swapSides() {
  const other = (name) => name.replace(/^(red|blue)/, (side) => (side === "red" ? "blue" : "red"));
  const kept = [...fields()].filter(([name]) => name !== "rolled");
  goTo(new URLSearchParams(kept.map(([name, value]) => [other(name), value])));
}

function showProblems(problems) {
  listProblems(byId("problems"), problems);
  markProblems(form, problems);
}

function offerLuckTables(names) {
  const select = form.elements.luck;
  const chosen = select.value;
  select.querySelectorAll("[data-own]").forEach((option) => option.remove());
  for (const name of names) {
    const option = new Option(name, name);
    option.dataset.own = "";
    select.add(option);
  }
  select.value = chosen;
}

function showOdds(answer) {
  const panel = byId("odds");
  const opened = [...panel.querySelectorAll("details[open]")].map((details) => details.id);
  showProblems(answer.problems ?? []);
  panel.innerHTML = answer.html ?? "";
  byId("brief").innerHTML = answer.brief ?? "";
  byId("need-fold").hidden = byId("to-table").hidden = answer.kind !== "active";
  for (const power of form.querySelectorAll("[data-power]")) {
    power.textContent = answer.power?.[power.dataset.power] ?? "–";
  }
  if (answer.problems) {
    byId("brief").textContent = byId("problems").firstChild.textContent;
    return;
  }
  opened.forEach((id) => byId(id)?.setAttribute("open", ""));
  offerLuckTables(answer.luck);
  if (answer.kind === "passive" && kind !== "passive") {
    form.querySelectorAll(".operations").forEach((fold) => (fold.open = true));
  }
  kind = answer.kind;
}

function showNeed(answer) {
  byId("need-answer").innerHTML = answer.html ?? '<ul class="problems"></ul>';
  if (answer.problems) listProblems(byId("need-answer").firstChild, answer.problems);
  if (byId("need-fold").contains(document.activeElement)) {
    byId("need-fold").scrollIntoView({ block: "nearest" });
  }
}

const updateOdds = follow("odds", byId("odds"), fields, showOdds);
const followNeed = follow("need", byId("need-answer"), fields, showNeed);
const updateNeed = () => byId("need-fold").open && followNeed();

function forgetRoll() {
  rollNumber += 1;
  rolled.value = "";
  byId("report").hidden = true;
}

async function showRoll(query) {
  const number = ++rollNumber;
  const answer = await ask("roll", query);
  if (number !== rollNumber) return;
  byId("report").hidden = Boolean(answer.problems);
  if (answer.problems) return showProblems(answer.problems);
  posts = answer.posts;
  rolled.value = answer.seed;
  byId("report").innerHTML = answer.html;
  updateAddress();
}

async function rollAndLook(query) {
  await showRoll(query);
  if (byId("report").hidden) return form.querySelector("[aria-invalid]")?.focus();
  byId("report").focus({ preventScroll: true });
  byId("report").scrollIntoView();
}

function rollAnew() {
  const query = fields();
  query.delete("rolled");
  rollAndLook(query);
}

async function showRule(id) {
  showRuleText(await ask(`rule/${id}`, fields()));
}

async function saveFile() {
  const answer = await ask("save", fields());
  listProblems(byId("file-problems"), answer.problems ?? []);
  if (answer.problems) return;
  downloadYaml(answer.text, "battle");
}

async function openFile() {
  const [file] = byId("file").files;
  const answer = await ask("open", file, { name: file.name });
  byId("file").value = "";
  listProblems(byId("file-problems"), answer.problems ?? []);
  if (answer.problems) return;
  goTo(new URLSearchParams(answer.query));
}

function showRuleControls() {
  const changes = byId("changes").value;
  byId("all-numbers").hidden = Boolean(changes.trim());
  byId("rules").closest(".choice").hidden = /^extends:/im.test(changes);
}

async function showEveryNumber() {
  const answer = await ask("ruleset", fields());
  if (answer.problems) return showProblems(answer.problems);
  Object.assign(byId("changes"), { value: answer.text, rows: 22 });
  byId("changes").dispatchEvent(new Event("input", { bubbles: true }));
}

form.addEventListener("input", ({ target }) => {
  if (!target.name) return;
  if (target.name !== "need" && target.name !== "seed") {
    // A name changes no die, so the roll stays.
    if (target.name.endsWith(".name") && rolled.value) showRoll(fields());
    else forgetRoll();
    showRuleControls();
    byId("file-problems").replaceChildren();
    updateOdds();
  }
  updateNeed();
  updateAddress();
});
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("click", (event) => {
  const { copy: format, rule } = event.target.closest("[data-copy], [data-rule]")?.dataset ?? {};
  if (format) copyAndTell(posts[format]);
  if (rule) {
    event.preventDefault();
    showRule(rule);
  }
});
byId("seed").addEventListener("keydown", (event) => event.key === "Enter" && rollAnew());
byId("roll").addEventListener("click", rollAnew);
byId("need-fold").addEventListener("toggle", updateNeed);
byId("copy-link").addEventListener("click", () => copyAndTell(new URL(`?${fields()}`, location).href));
byId("brief").addEventListener("click", () => byId("odds").parentElement.scrollIntoView());
byId("clear").addEventListener("click", clear);
byId("swap").addEventListener("click", swapSides);
byId("save").addEventListener("click", saveFile);
byId("open").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", openFile);
byId("all-numbers").addEventListener("click", showEveryNumber);

setUpFields(form);
showRuleControls();
await updateOdds();
if (rolled.value) rollAndLook(fields());
