// The company builder: a draft, its live roster, and the ways to open and keep it.

import { markProblems, newPlatoon, showCompany } from "./company_form.js";
import { Draft } from "./draft.js";
import { byId, listProblems } from "./page.js";
import { ask, follow } from "./server.js";
import { Shelf, openFile, setUpForm } from "./shelf.js";

const form = document.querySelector("form.setup");
const shelf = new Shelf("companies");
const FIRST = "shipped:rifle";
const defaults = { source: FIRST, company: structuredClone(shelf.get(FIRST)), unsaved: false, unit: "in" };
const draft = new Draft("company", defaults, redraw);

const request = () => JSON.stringify({ company: draft.data.company, unit: draft.data.unit });
const updateRoster = follow("roster", byId("roster"), request, showRoster);
const remember = () => draft.remember("company", "source", "unsaved");

function showRoster({ html, problems = [] }) {
  if (html) byId("roster").innerHTML = html;
  byId("roster").classList.toggle("outdated", !html);
  const placed = markProblems(problems);
  listProblems(byId("problems"), placed);
  placed.forEach(({ element }, index) => byId("problems").children[index].addEventListener("click", () => goTo(element)));
  return placed;
}

function goTo(element) {
  (element ?? byId("problems")).scrollIntoView({ block: "center" });
  element?.focus({ preventScroll: true });
}

// Whether the company can be used. If not, takes the user to the first mistake.
async function isSound() {
  const [first] = showRoster(await ask("roster", request()));
  if (first) goTo(first.element);
  return !first;
}

function showSources() {
  const { source, unsaved } = draft.data;
  shelf.fill(byId("source"));
  // Once it is changed, the company that it came from can be chosen afresh.
  byId("source").value = shelf.get(source) && !unsaved ? source : "";
  byId("store").hidden = !shelf.isHost;
  byId("discard").hidden = !(source.startsWith("saved:") && shelf.get(source));
  byId("undo").disabled = !draft.canUndo;
}

function keep(changes) {
  Object.assign(draft.data, changes);
  draft.save();
  showSources();
}

function edited() {
  keep({ unsaved: true });
  listProblems(byId("file-problems"));
  updateRoster();
}

function redraw() {
  showCompany(draft.data.company, { before: remember, after: edited });
  form.elements.unit.value = draft.data.unit;
  showSources();
  updateRoster();
}

function startFrom(source, company) {
  if (draft.data.unsaved && !confirm(byId("source").dataset.sure)) return showSources();
  remember();
  keep({ source, company: structuredClone(company), unsaved: false });
  listProblems(byId("file-problems"));
  return redraw();
}

byId("source").addEventListener("change", ({ target }) => {
  startFrom(target.value, shelf.get(target.value) ?? { name: target.dataset.newName, platoons: [newPlatoon()] });
});
byId("open").addEventListener("click", async () => {
  const { data, problems } = await openFile("companies");
  listProblems(byId("file-problems"), problems);
  if (data) startFrom("", data);
});
byId("download").addEventListener("click", async () => {
  if (!(await isSound())) return;
  const problems = await shelf.download(draft.data.company);
  listProblems(byId("file-problems"), problems);
  if (!problems) keep({ unsaved: false, source: draft.data.unsaved ? "" : draft.data.source });
});
byId("store").addEventListener("click", async () => {
  if (!(await isSound())) return;
  const { key, problems } = await shelf.store(draft.data.company);
  listProblems(byId("file-problems"), problems);
  if (key) keep({ source: key, unsaved: false });
});
byId("discard").addEventListener("click", async () => {
  listProblems(byId("file-problems"), await shelf.discard(draft.data.source));
  keep(shelf.get(draft.data.source) ? {} : { source: "", unsaved: true });
});
byId("undo").addEventListener("click", () => draft.undo());
byId("print").addEventListener("click", async () => (await isSound()) && print());
byId("to-roster").addEventListener("click", () => form.querySelector(".sheet").scrollIntoView());
form.addEventListener("change", ({ target }) => {
  if (target.name !== "unit") return;
  keep({ unit: target.value });
  updateRoster();
});

setUpForm(form);
redraw();
await shelf.loadLibrary();
showSources();
