// The scenario editor. Its draft has the scenario, the tool in hand and the chosen hex.

import { Draft } from "../draft.js";
import { takeMap } from "../handed_map.js";
import { byId, listProblems, toast } from "../page.js";
import { follow } from "../server.js";
import { setUpForm } from "../shelf.js";
import { setUpRecruits } from "../spreadsheet/editor.js";
import { Board } from "./board.js";
import * as changes from "./changes.js";
import * as files from "./files.js";
import { at, fillForms, fillNames, markFields } from "./forms.js";
import { drawPieces } from "./pieces.js";
import { Picture } from "./picture.js";
import { openTiled } from "./tiled.js";
import { setUpTools } from "./tools.js";

const form = byId("editor");
const fields = form.elements;
const draft = new Draft("editor", { scenario: null, picture: null, tool: "start", hex: null }, changed);
const board = new Board((pen) => picture.draw(pen));
const picture = new Picture(draft, board);
const recruits = setUpRecruits(draft, changed);
const scenario = () => draft.data.scenario;
const check = follow("editor/check", byId("problems"), () => JSON.stringify(scenario()), showProblems);
let problems = [];
let typedIn = null; // all that is typed in one visit to a field is undone together

function caption(cell) {
  const brush = form.querySelector(`[name=brush][value="rows ${scenario().map.rows[cell[1]][cell[0]]}"]`);
  return `${board.grid.label(cell)} · ${brush.parentElement.textContent.trim()}`;
}

function describe(cell, withCursor = false) {
  byId("readout").textContent = cell ? caption(cell) : "";
  if (withCursor) byId("cursor").setAttribute("d", board.grid.outline(cell));
}

function showMap() {
  board.show(scenario().map);
  drawPieces(board.grid, scenario());
  fillNames(scenario());
  form.querySelector("[data-do=undo]").disabled = !draft.canUndo;
}

function showAll() {
  const { tool, hex } = draft.data;
  fields.tool.value = board.element.dataset.mode = tool;
  for (const pane of form.querySelectorAll("[data-tool]")) pane.hidden = pane.dataset.tool !== tool;
  if (!scenario()) return;
  board.show(scenario().map);
  const cell = board.grid.cellOf(hex);
  typedIn = null;
  fillForms(scenario(), hex, Boolean(cell));
  byId("place").firstElementChild.textContent = cell ? caption(cell) : "";
  describe(tool === "hex" ? cell : null, true);
  markFields(problems, hex);
  picture.show();
  recruits.show();
  showMap();
}

function changed() {
  showAll();
  draft.save();
  check();
}

function choose(hex) {
  Object.assign(draft.data, { hex, tool: "hex" });
  showAll();
  draft.save();
}

function goTo({ hex, path = [] }) {
  if (typeof hex === "string") choose(hex);
  else if (path[2] === "armies") choose(draft.data.hex);
  else draft.data.tool = path[0] === "sides" ? "sides" : "war";
  showAll();
  if (path[2] === "armies") byId("recruiter").value = path[1];
  if (board.grid.cellOf(hex)) board.reveal(board.grid.cellOf(hex));
  form.querySelector("[data-tool]:not([hidden]) [aria-invalid=true]")?.focus();
}

function showProblems(answer) {
  problems = answer.problems ?? [];
  byId("problems").replaceChildren(...problems.map((problem) => {
    const item = document.createElement("li");
    item.append(Object.assign(document.createElement("button"), { type: "button", textContent: problem.message, onclick: () => goTo(problem) }));
    return item;
  }));
  byId("faults").setAttribute("d", problems.map(({ hex }) => board.grid.outline(board.grid.cellOf(hex))).join(""));
  markFields(problems, draft.data.hex);
}

function change(act) {
  draft.remember("scenario", "hex");
  act(scenario());
  changed();
}

async function begin(request) {
  const answer = await request;
  listProblems(byId("start-problems"), answer.problems);
  if (answer.problems) return byId("start-problems").scrollIntoView({ block: "nearest" });
  if (scenario()) {
    draft.remember("scenario", "hex");
    toast(form.dataset.replaced);
  }
  Object.assign(draft.data, { scenario: answer.draft, hex: null, tool: answer.tool ?? draft.data.tool });
  changed();
  board.fit();
}

async function finish(request) {
  const answer = await request;
  showProblems(answer);
  byId("problems").querySelector("button")?.focus();
}

const size = () => ({ columns: fields.columns.value, rows: fields.rows.value, sides: fields.side_count.value });
const numbersOf = (control) => control.closest("fieldset").dataset.path.match(/\d+/g).map(Number);
const takeArmy = (control, [side, index] = numbersOf(control)) => scenario().sides[side].armies.splice(index, 1)[0];

function generate() {
  const seed = fields.seed.value || (fields.seed.placeholder = String(crypto.getRandomValues(new Uint16Array(1))[0]));
  begin(files.startFrom({ ...size(), seed }));
}

const actions = {
  shipped: () => begin(files.startFrom({ shipped: fields.shipped.value })),
  blank: () => begin(files.startFrom({ ...size(), layout: fields.layout.value })),
  open: () => begin(files.openFile(scenario())),
  openTiled: () => begin(files.openFile(scenario())),
  generate,
  closer: () => board.zoom(1.5),
  farther: () => board.zoom(1 / 1.5),
  fit: () => board.fit(),
  addArmy: () => change(({ sides }) => changes.addArmy(sides[byId("recruiter").value], draft.data.hex, form.dataset.army)),
  removeArmy: (button) => change(() => takeArmy(button)),
  addSide: () => change(changes.addSide),
  removeSide: (button) => change((data) => changes.removeSide(data, numbersOf(button)[0])),
  openPicture: () => byId("picture-file").click(),
  removePicture: () => picture.remove(),
  undo: () => draft.canUndo && draft.undo(),
  save: () => finish(files.download(scenario())),
  play: () => finish(files.play(scenario())),
};

form.addEventListener("click", ({ target }) => {
  actions[target.dataset.do]?.(target);
  // A button that removed itself would leave the keyboard at the top of the page.
  if (target.dataset.do && !target.isConnected) form.querySelector("[name=tool]:checked").focus();
});

form.addEventListener("focusin", () => (typedIn = null));
form.addEventListener("input", ({ target }) => {
  const { key } = target.dataset;
  if (!key && !target.matches(".position")) return;
  if (typedIn !== target) draft.remember("scenario", "hex");
  typedIn = target;
  const fieldset = target.closest("fieldset");
  const entry = at(scenario(), fieldset.dataset.path);
  const value = target.type === "checkbox" ? target.checked : target.value;
  if (!key) entry.hex = value.trim();
  else if (fieldset.id === "place") changes.setPlaceField(entry.map, draft.data.hex, key, value);
  else changes.setField(entry, key, value);
  showMap();
  draft.save();
  check();
});

form.addEventListener("change", ({ target }) => {
  if (target.name === "tool") {
    draft.data.tool = target.value;
    showAll();
    draft.save();
  } else if (target.id === "roll") {
    const hex = target.value;
    goTo({ hex });
    target.value = hex;
  } else if (target.matches(".allegiance")) {
    change(({ sides }) => sides[target.value].armies.push(takeArmy(target)));
    byId("armies").querySelector(`.allegiance[data-side="${target.value}"]`)?.focus();
  }
});

addEventListener("keydown", (event) => {
  // By the key's position, so that it works on a Russian layout too.
  if (event.code !== "KeyZ" || !(event.ctrlKey || event.metaKey) || event.shiftKey) return;
  if (event.target.matches("textarea, input:not([type])")) return;
  event.preventDefault();
  actions.undo();
});

setUpForm(form);
setUpTools(draft, board, picture, { choose, describe, changed, place: recruits.place });
showAll();
if (scenario()) check();
else await begin(files.startFrom({ shipped: fields.shipped.value }));
if (scenario()) picture.restore();
const handed = takeMap();
if (handed) {
  draft.data.tool = "start"; // where a refusal shows
  showAll();
  begin(openTiled([handed], scenario()));
}
