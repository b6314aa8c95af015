// The battle page. The server holds every rule and word; this sends the form and shows the answers.

import { copy } from "./clipboard.js";
import { listProblems, markProblems, setUpFields } from "./fields.js";
import { ask, follow } from "./server.js";

const byId = (id) => document.getElementById(id);
const form = byId("battle");
const rolled = form.elements.rolled;
let posts = {};
let kind = null;
let rollNumber = 0;
let toastTimer = null;
let addressTimer = null;

function fields() {
  return new URLSearchParams([...new FormData(form)].filter(([, value]) => value.trim()));
}

function updateAddress() {
  for (const link of document.querySelectorAll("[data-keeps-battle]")) {
    const query = fields();
    if (link.hreflang) query.set("lang", link.hreflang);
    link.setAttribute("href", `${link.getAttribute("href").split("?")[0]}?${query}`);
  }
  // Browsers refuse a page that rewrites its address as fast as a held key repeats.
  const write = () => history.replaceState(null, "", `?${fields()}`);
  if (addressTimer) return;
  write();
  addressTimer = setTimeout(() => {
    addressTimer = null;
    write();
  }, 350);
}

function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), 1500 + 40 * text.length);
}

async function copyAndTell(text) {
  toast((await copy(text)) ? form.dataset.copied : form.dataset.notCopied);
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
  byId("need-fold").hidden = answer.kind !== "active";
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
}

const updateOdds = follow("odds", byId("odds"), fields, showOdds);
const followNeed = follow("need", byId("need-answer"), fields, showNeed);
const updateNeed = () => byId("need-fold").open && followNeed();

function forgetRoll() {
  rollNumber += 1;
  rolled.value = "";
  byId("report").hidden = true;
}

async function roll() {
  const number = ++rollNumber;
  const answer = await ask("roll", fields());
  if (number !== rollNumber) return;
  if (answer.problems) {
    forgetRoll();
    showProblems(answer.problems);
    form.querySelector("[aria-invalid]")?.focus();
    return;
  }
  posts = answer.posts;
  rolled.value = answer.seed;
  const report = Object.assign(byId("report"), { innerHTML: answer.html, hidden: false });
  updateAddress();
  report.focus({ preventScroll: true });
  report.scrollIntoView();
}

function rollAnew() {
  rolled.value = "";
  roll();
}

async function showRule(id) {
  const answer = await ask(`rule/${id}`, fields());
  if (answer.problems) return toast(answer.problems[0].message);
  byId("rule").firstElementChild.innerHTML = answer.html;
  byId("rule").showModal();
}

async function saveFile() {
  const answer = await ask("save", fields());
  listProblems(byId("file-problems"), answer.problems ?? []);
  if (answer.problems) return;
  const href = URL.createObjectURL(new Blob([answer.text], { type: "application/yaml" }));
  Object.assign(document.createElement("a"), { href, download: "battle.yaml" }).click();
}

async function openFile() {
  const [file] = byId("file").files;
  const answer = await ask("open", file, { name: file.name });
  byId("file").value = "";
  listProblems(byId("file-problems"), answer.problems ?? []);
  if (answer.problems) return;
  const lang = form.elements.lang.value;
  location.assign(`?${answer.query}${lang ? `&lang=${encodeURIComponent(lang)}` : ""}`);
}

async function showEveryNumber() {
  const answer = await ask("ruleset", fields());
  if (answer.problems) return showProblems(answer.problems);
  Object.assign(byId("changes"), { value: answer.text, rows: 22 });
  byId("changes").dispatchEvent(new Event("input", { bubbles: true }));
}

form.addEventListener("input", ({ target }) => {
  if (!target.name) return;
  if (target.name !== "need") {
    forgetRoll();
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
byId("save").addEventListener("click", saveFile);
byId("open").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", openFile);
byId("all-numbers").addEventListener("click", showEveryNumber);
byId("rule").addEventListener("click", ({ target }) => target === byId("rule") && target.close());

setUpFields(form);
await updateOdds();
if (rolled.value) roll();
