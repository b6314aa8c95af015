// The lab page. The server holds every rule and word; this sends the form and shows the findings.

import { keepAddress } from "./address.js";
import { listProblems, markProblems, setUpFields } from "./fields.js";
import { copyPicture, saveFile, saveRules, startWith } from "./lab_files.js";
import { byId, copyAndTell, showRuleText } from "./page.js";
import { ask, follow } from "./server.js";

const form = byId("lab");
const value = (name) => form.elements[name].value;
const fields = () => new URLSearchParams([...new FormData(form)].filter(([, text]) => text.trim()));
const updateAddress = keepAddress(fields);
const RULE_FIELDS = '[name^="battle."], [name^="costs."], [name^="table."], #rules, #changes, #name';
const PATIENCE_MS = 5000; // a new worker takes longer to load the charts than an old one to finish
let done = 0;
let stalled = false;
let stopped = false;

// A study whose progress cannot be saved is asked for in one go.
const asked = () => new URLSearchParams([...fields(), ...(stalled ? [["unsliced", "yes"]] : [])]);
const update = follow("lab", byId("findings"), asked, show, PATIENCE_MS);

function showSections() {
  const study = value("study");
  for (const section of form.querySelectorAll("[data-for]")) section.hidden = !section.dataset.for.split(" ").includes(study);
  const hasBattle = (study === "sweep" && !value("scenario")) || (study === "compare" && value("own"));
  byId("red").hidden = byId("field").hidden = !hasBattle;
  byId("blue").hidden = !hasBattle && !(study === "best" && value("enemy"));
  byId("blue").querySelector(".stance").hidden = !hasBattle;
  for (const button of form.querySelectorAll("[data-toggles]")) {
    const settings = Object.entries(JSON.parse(button.dataset.toggles));
    button.setAttribute("aria-pressed", settings.every(([name, wanted]) => value(name) === String(wanted)));
  }
}

function showStopped(isStopped) {
  const hadFocus = byId("running").contains(document.activeElement);
  stopped = byId("stop").hidden = isStopped;
  byId("go-on").hidden = !isStopped;
  if (hadFocus) byId(isStopped ? "go-on" : "stop").focus();
}

function showProgress([now, total]) {
  [stalled, done] = [now <= done, now];
  Object.assign(byId("running").querySelector("progress"), { max: total, value: now });
  byId("glance").textContent = byId("running").querySelector("span").textContent = `${now} / ${total}`;
  byId("findings").replaceChildren();
  if (!stopped) update();
}

function show({ progress, problems = [], html = "", sentence, pictures, defaults = {}, battle }) {
  listProblems(byId("problems"), problems);
  markProblems(form, problems);
  byId("command").hidden = !(byId("command").firstChild.textContent = problems[0]?.command ?? "");
  byId("running").hidden = !progress;
  if (progress) return showProgress(progress);
  byId("glance").textContent = sentence ?? byId("problems").firstChild.textContent;
  byId("findings").innerHTML = html;
  byId("findings").querySelectorAll("img").forEach((image, n) => (image.src = pictures[n]));
  for (const [name, usual] of Object.entries(defaults)) byId(name)?.setAttribute("placeholder", usual);
  if (problems.length) return;
  for (const link of document.querySelectorAll('nav [href^="battle?"], nav [href^="rulebook?"]')) {
    link.search = value("lang") ? `${battle}&lang=${value("lang")}` : battle;
  }
}

function changed() {
  [done, stalled] = [0, false];
  showStopped(false);
  showSections();
  updateAddress();
  byId("rules-problems").replaceChildren();
  update();
}

function setFields(settings, prefix = "") {
  for (const [name, text] of Object.entries(settings)) {
    byId(prefix + name).value = text;
    if (text) byId(prefix + name).closest("details")?.setAttribute("open", "");
  }
  changed();
}

function toggle(button) {
  const settings = JSON.parse(button.dataset.toggles);
  if (button.getAttribute("aria-pressed") === "true") for (const name in settings) settings[name] = "";
  setFields(settings);
}

// What can be varied depends on what is swept, and the server lists that.
function changeSubject() {
  const kept = [...fields()].filter(([name]) => !/^(vary|values|measure)\b/.test(name));
  location.assign(`?${new URLSearchParams(kept)}`);
}

// The next answer may be seconds away, and the last study's would pass for it.
function clearFindings() {
  for (const id of ["findings", "problems", "glance"]) byId(id).replaceChildren();
  byId("running").hidden = byId("command").hidden = true;
}

form.addEventListener("input", ({ target }) => {
  if (target.name === "study") clearFindings();
  if (target.name === "scenario") return changeSubject();
  if (target.dataset.resets) byId(target.dataset.resets).value = "";
  if (target.name) changed();
});
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("click", async (event) => {
  const control = event.target.closest("button, [data-rule]");
  const { file, part, rule, sets, prefix, starts, toggles, copies } = control?.dataset ?? {};
  if (file) saveFile(fields(), file, part);
  if (sets) setFields(JSON.parse(sets), prefix);
  if (toggles) toggle(control);
  if (starts) startWith(fields(), starts);
  if (copies !== undefined) copyPicture(control.closest("figure").querySelector("img"), value("study"));
  if (rule) {
    event.preventDefault();
    const { battle, problems } = await ask("lab/rules", fields());
    showRuleText(await ask(`rule/${rule}`, problems ? "" : battle));
  }
});
byId("stop").addEventListener("click", () => showStopped(true));
byId("go-on").addEventListener("click", () => {
  showStopped(false);
  update();
});
byId("glance").addEventListener("click", () => byId("findings").parentElement.scrollIntoView());
byId("copy-command").addEventListener("click", () => copyAndTell(byId("command").firstChild.textContent));
byId("save").addEventListener("click", () => saveRules(fields()));
byId("reset").addEventListener("click", () => {
  history.pushState(null, "", location.href); // so that Back undoes it
  setFields(Object.fromEntries([...form.querySelectorAll(RULE_FIELDS)].map(({ id }) => [id, ""])));
});
byId("open").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  const { problems } = await ask("file/rulesets", file, { name: file.name });
  if (problems) listProblems(byId("rules-problems"), problems);
  else setFields({ changes: await file.text() });
  target.value = "";
});

setUpFields(form);
form.querySelector(".bans").open = Boolean(form.querySelector(".bans :checked"));
form.querySelectorAll(".power").forEach((power) => (power.hidden = true));
changed();
