// Typed orders, and the umpire's forms.

import { byId, showProblems } from "../page.js";
import { give } from "./orders.js";
import { act, ask, link, oneAtATime, war } from "./war.js";

const readers = new Map();
const keptAs = (form) => `rubezh.typed.${link}.${form.dataset.do}`;
const typed = (form) => ({ text: form.elements.text.value, side: form.elements.side?.value });

async function read(form) {
  localStorage.setItem(keptAs(form), form.elements.text.value);
  const answer = form.elements.text.value.trim() ? await ask(`panel/war/${form.dataset.purpose}`, { body: typed(form) }) : { html: "", lines: [] };
  const reading = form.querySelector(".reading");
  if (answer.problems) reading.textContent = answer.problems[0].message;
  else reading.innerHTML = answer.html;
  return answer.lines ?? [];
}

// Leaves only what still needs putting right, under the headings of its sides.
function keepRefused(form, lines) {
  const isHeading = (line) => !line.problem && !line.order && !line.holds && line.salt === null;
  const heads = (line, n) => isHeading(line) && lines.slice(n).some((later) => later.problem && later.side === line.side);
  form.elements.text.value = lines.filter((line, n) => line.problem || heads(line, n)).map((line) => line.text).join("\n");
  read(form);
}

export function setUpTools() {
  for (const form of byId("tools").querySelectorAll("[data-purpose]")) {
    readers.set(form, oneAtATime(() => read(form)));
    form.elements.text.value = localStorage.getItem(keptAs(form)) ?? "";
    if (form.elements.text.value) read(form);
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
    const lines = await read(form);
    give(...lines.flatMap((line) => line.order ?? []));
    byId("salt").value = lines.findLast((line) => line.salt)?.salt ?? byId("salt").value;
    if (lines.length) keepRefused(form, lines);
  },
  async orders(form) {
    const { text, side, reason } = form.elements;
    if (!text.value.trim()) return text.focus();
    const answer = await act({ do: form.dataset.do, text: text.value, side: side.value, reason: reason.value }, form.dataset.done);
    if (!answer) return;
    reason.value = "";
    keepRefused(form, answer.lines);
  },
  amend: (form) => SUBMITS.orders(form),
  schedule(form) {
    const data = new FormData(form);
    const deadline = data.get("deadline") && new Date(data.get("deadline")).toISOString();
    const settings = { deadline, every_hours: data.get("every_hours") || 0, when_all_in: data.has("when_all_in"), late_bots: data.getAll("late_bots") };
    act({ do: "schedule", ...settings }, form.dataset.done);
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

byId("side").addEventListener("input", ({ target }) => readers.get(target.form)?.());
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
