// The panel beside the table: redrawn by the server, without losing what the player has typed.

import { byId, listProblems } from "../page.js";

const panel = byId("panel");
const fields = () => [...panel.querySelectorAll("form [name]")];
const nameOf = (field) => (field.type === "checkbox" ? `${field.name}=${field.value}` : field.name);

export function showPanel(html, sameStep) {
  const folds = new Map([...panel.querySelectorAll("details[id][data-toggled]")].map((fold) => [fold.id, fold.open]));
  const typed = new Map(sameStep ? fields().map((field) => [nameOf(field), field]) : []);
  const focused = panel.contains(document.activeElement) && document.activeElement.id;
  const dialog = panel.querySelector("dialog[open]")?.id;
  panel.innerHTML = html;
  for (const [id, open] of folds) {
    if (byId(id)) Object.assign(byId(id), { open }).dataset.toggled = "";
  }
  for (const field of fields().filter((each) => typed.has(nameOf(each)))) {
    const { value, checked } = typed.get(nameOf(field));
    Object.assign(field, field.type === "checkbox" ? { checked } : { value });
  }
  if (dialog) byId(dialog)?.showModal();
  if (focused) byId(focused)?.focus({ preventScroll: true });
  if (!sameStep) byId("side").scrollTo(0, 0);
}

export function showProblems(problems) {
  const text = ({ message, rule, path }) => (rule && !path ? `${message} [${rule}]` : message);
  listProblems(byId("problems"), problems.slice(0, 4).map((problem) => ({ message: text(problem) })));
  byId("problems").dataset.cause = problems[0]?.cause ?? "";
}

export function showOffline(isOffline) {
  byId("offline").hidden = !isOffline;
  if (!isOffline && byId("problems").dataset.cause === "offline") showProblems([]);
}

export function actionOf(form) {
  const data = new FormData(form);
  // A die has one digit, so “356” and “3, 5, 6” are the same.
  if (data.has("faces")) return { do: "roll", faces: data.get("faces").match(/[^\s,;.]/g) ?? [] };
  return { do: form.dataset.do, choices: [...data].map(([id, to]) => ({ id, to })) };
}

panel.addEventListener("click", ({ target }) => {
  target.closest("summary")?.parentElement.setAttribute("data-toggled", "");
  byId(target.closest("[data-opens]")?.dataset.opens)?.showModal();
});
