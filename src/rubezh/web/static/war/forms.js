// Typed orders, and the umpire's forms.

import { byId, showProblems, toast } from "../page.js";
import { give } from "./orders.js";
import { act, ask, link, oneAtATime, war } from "./war.js";

const readers = new Map();
const keptAs = (form) => `rubezh.typed.${link}.${form.dataset.do}`;
const typed = (form) => ({ text: form.elements.text.value, side: form.elements.side?.value });
const isHeading = (line) => !line.problem && !line.order && !line.holds && line.salt === null;

async function read(form) {
  localStorage.setItem(keptAs(form), form.elements.text.value);
  const answer = form.elements.text.value.trim() ? await ask(`panel/war/${form.dataset.purpose}`, { body: typed(form) }) : { html: "", lines: [] };
  const reading = form.querySelector(".reading");
  if (answer.problems) reading.textContent = answer.problems[0].message;
  else reading.innerHTML = answer.html;
  return answer.lines ?? [];
}

// Leaves only what still needs putting right, under the headings of its sides, unless more was typed since.
function keepRefused(form, sent, lines) {
  if (form.elements.text.value !== sent) return;
  const heads = (line, n) => isHeading(line) && lines.slice(n).some((later) => later.problem && later.side === line.side);
  form.elements.text.value = lines.filter((line, n) => line.problem || heads(line, n)).map((line) => line.text).join("\n");
  readers.get(form)();
}

function showLeftOver(form, text) {
  localStorage.setItem(`${keptAs(form)}.left`, text);
  form.querySelector(".left-over").hidden = !text;
  form.querySelector(".left-over pre").textContent = text;
}

// What was typed for an earlier turn is kept, but apart, so that it is not taken for this turn's.
export function setAsideOldText() {
  for (const [form, reread] of readers) {
    const { text } = form.elements;
    const isOld = +(localStorage.getItem(`${keptAs(form)}.turn`) ?? war.view.turn) !== war.view.turn;
    localStorage.setItem(`${keptAs(form)}.turn`, war.view.turn);
    showLeftOver(form, `${localStorage.getItem(`${keptAs(form)}.left`) ?? ""}\n${isOld ? text.value : ""}`.trim());
    if (isOld) text.value = "";
    reread();
  }
}

function tellTaken(form, lines) {
  const refused = lines.filter((line) => line.problem).length;
  const taken = lines.filter((line) => !line.problem && !isHeading(line)).length;
  toast(refused ? form.dataset.partly.replace("{taken}", taken).replace("{refused}", refused) : form.dataset.done);
}

export function setUpTools() {
  for (const form of byId("tools").querySelectorAll("[data-purpose]")) {
    readers.set(form, oneAtATime(() => read(form)));
    form.elements.text.value = localStorage.getItem(keptAs(form)) ?? "";
  }
}

export function showDeadline() {
  const field = byId("tools").querySelector("[name=deadline]");
  if (!field || field.dataset.shown === `${war.view.deadline}`) return;
  const time = new Date(war.view.deadline);
  field.value = war.view.deadline ? new Date(time - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16) : "";
  field.dataset.shown = war.view.deadline;
}

const SUBMITS = {
  async draft(form) {
    const sent = form.elements.text.value;
    const lines = await read(form);
    give(...lines.flatMap((line) => line.order ?? []));
    byId("salt").value = lines.findLast((line) => line.salt)?.salt ?? byId("salt").value;
    if (lines.length) keepRefused(form, sent, lines);
  },
  async orders(form) {
    const { text, side, reason } = form.elements;
    if (!text.value.trim()) return text.focus();
    const sent = text.value;
    await act({ do: form.dataset.do, text: sent, side: side.value, reason: reason.value }, ({ lines }) => {
      reason.value = "";
      tellTaken(form, lines);
      keepRefused(form, sent, lines);
    });
  },
  amend: (form) => SUBMITS.orders(form),
  schedule(form) {
    const data = new FormData(form);
    const deadline = data.get("deadline") && new Date(data.get("deadline")).toISOString();
    const settings = { deadline, every_hours: data.get("every_hours") || 0, when_all_in: data.has("when_all_in"), tables: data.has("tables"), late_bots: data.getAll("late_bots") };
    act({ do: "schedule", ...settings }, () => toast(form.dataset.done));
  },
};

// Only what was changed is sent, so that the rest is not logged as changed.
function editOf(form, button) {
  const { edit: deed, army, hex } = form.dataset;
  if (button?.value === "remove") return { do: "remove", army };
  const isChanged = (field) => (field.options ? !field.selectedOptions[0].defaultSelected : field.value !== field.defaultValue);
  const fields = [...form.elements].filter((field) => field.name && !["reason", "amends"].includes(field.name) && (deed === "add" || isChanged(field)));
  const values = fields.map((field) => [field.name, field.type === "number" ? field.value || 0 : field.value]);
  return { do: deed, ...(army ? { army } : { hex }), ...Object.fromEntries(values) };
}

byId("side").addEventListener("input", ({ target }) => {
  showProblems([]);
  readers.get(target.form)?.();
});
byId("side").addEventListener("click", ({ target: { form, dataset } }) => {
  if (!dataset.leftOver) return;
  const { text } = form.elements;
  if (dataset.leftOver === "restore") text.value = `${text.value}\n${form.querySelector(".left-over pre").textContent}`.trim();
  showLeftOver(form, "");
  readers.get(form)();
});
byId("side").addEventListener("submit", async (event) => {
  const form = event.target;
  event.preventDefault();
  showProblems([]);
  if (byId("war").ariaBusy) return;
  if (form.dataset.do) return SUBMITS[form.dataset.do](form);
  if (!form.dataset.edit) return;
  const body = { do: form.elements.amends?.checked ? "amend" : "edit", edits: [editOf(form, event.submitter)], reason: form.elements.reason.value };
  if (await act(body)) byId("unselect")?.click();
});
