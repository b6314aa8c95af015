// The builder's fields, made from templates and bound to data in the shape of a company file.

import { byId } from "./page.js";
import { inLanguage } from "./shelf.js";

const root = byId("company");
const types = JSON.parse(root.dataset.types);
const unfolded = new WeakSet();
let company = null;
let listener = null;

export const newPlatoon = () => ({
  teams: [{ type: byId("company-form").content.querySelector("[data-platoons]").dataset.type }],
});

// `told.before()` comes before each change that can be undone, and `told.after()` after any change.
export function showCompany(data, told) {
  [company, listener] = [data, told];
  draw();
}

function draw() {
  const form = made("company-form", company, []);
  const platoons = form.querySelector("[data-platoons]");
  form.querySelectorAll("[data-teams]").forEach((list) => fillTeams(list, company, []));
  fillList(platoons, company.platoons, ["platoons"], platoonForm, newPlatoon);
  root.replaceChildren(form);
}

const at = (path) => root.querySelector(`[data-path="${CSS.escape(path.join("."))}"]`);

// A button that changes the company's shape. `change` gives the path of what to focus then.
function onPress(button, change) {
  button?.addEventListener("click", () => {
    listener.before();
    const path = change();
    draw();
    const place = at(path);
    const again = ["up", "down"].includes(button.dataset.do) && place.querySelector(`[data-do=${button.dataset.do}]:enabled`);
    (again || place.querySelector(":scope > .add") || place.querySelector("input, select")).focus();
    listener.after();
  });
}

function made(template, data, path) {
  const form = byId(template).content.firstElementChild.cloneNode(true);
  form.dataset.path = path.join(".");
  if (form.dataset.place) {
    const number = path.at(-1) + 1;
    form.dataset.place = Number.isInteger(number) ? form.dataset.place.replace("{number}", number) : "";
    form.setAttribute("aria-label", form.dataset.place);
    form.querySelector(".heading span")?.replaceChildren(form.dataset.place);
  }
  form.querySelectorAll("[data-key]").forEach((field) => bind(field, data, path));
  return form;
}

function bind(field, data, path) {
  const { key, default: usual = "" } = field.dataset;
  const isTick = field.type === "checkbox";
  let typing = false;
  field.dataset.path = [...path, key].join(".");
  if (isTick) field.checked = Boolean(data[key]);
  else field.value = key in data ? inLanguage(data[key]) : usual;
  field.addEventListener("blur", () => (typing = false));
  field.addEventListener("input", () => {
    if (!typing) listener.before();
    typing = field.type === "text";
    // Many phones offer only a comma for decimals.
    const text = field.inputMode === "decimal" ? field.value.replace(",", ".") : field.value;
    data[key] = isTick ? field.checked : text;
    if (!data[key]) delete data[key];
    listener.after();
  });
}

// `tidy` follows a removal, and may give another path to focus.
function fillList(list, entries, path, entryForm, newEntry, tidy = () => null) {
  list.dataset.path = path.join(".");
  onPress(list.querySelector(":scope > .add"), () => [...path, entries.push(newEntry()) - 1]);
  entries.forEach((entry, index) => {
    const form = entryForm(entry, [...path, index]);
    const button = (action) => form.querySelector(`:scope > :is(.heading, .line, details) [data-do=${action}]`);
    for (const [action, to] of [["up", index - 1], ["down", index + 1]]) {
      button(action).disabled = !(to in entries);
      onPress(button(action), () => {
        entries.splice(to, 0, ...entries.splice(index, 1));
        return [...path, to];
      });
    }
    onPress(button("copy"), () => {
      entries.splice(index + 1, 0, structuredClone(entry));
      return [...path, index + 1];
    });
    onPress(button("remove"), () => {
      entries.splice(index, 1);
      return tidy() ?? path;
    });
    list.querySelector(":scope > .entries").append(form);
  });
}

function platoonForm(platoon, path) {
  if (platoon.parts) return partsForm(platoon, path);
  const form = made(path.includes("parts") ? "part-form" : "platoon-form", platoon, path);
  fillTeams(form.querySelector("[data-teams]"), platoon, path);
  onPress(form.querySelector("[data-do=split]"), () => {
    const { name, ...first } = platoon;
    company.platoons[path[1]] = { ...(name && { name }), parts: [first, newPlatoon()] };
    return [...path, "parts", 1];
  });
  return form;
}

function partsForm(platoon, path) {
  const form = made("parts-form", platoon, path);
  function joinLastPart() {
    if (platoon.parts.length > 1) return null;
    company.platoons[path[1]] = { ...platoon.parts[0], ...(platoon.name && { name: platoon.name }) };
    return path;
  }
  fillList(form.querySelector("[data-parts]"), platoon.parts, [...path, "parts"], platoonForm, newPlatoon, joinLastPart);
  return form;
}

function fillTeams(list, owner, ownerPath) {
  const { teams: key, type } = list.dataset;
  const path = [...ownerPath, key];
  const speltOut = (team) => (typeof team === "string" ? { type: team } : team);
  if (!("single" in list.dataset)) {
    owner[key] = (owner[key] ?? []).map(speltOut);
    return fillList(list, owner[key], path, teamForm, () => ({ type }));
  }
  list.dataset.path = path.join(".");
  const add = list.querySelector(".add");
  if (!owner[key]) {
    return onPress(add, () => {
      owner[key] = { type };
      return path;
    });
  }
  const form = teamForm((owner[key] = speltOut(owner[key])), path);
  [add, ...form.querySelectorAll(".stepper, .actions")].forEach((unused) => unused.remove());
  onPress(form.querySelector("[data-do=remove]"), () => {
    delete owner[key];
    return path;
  });
  return list.querySelector(".entries").append(form);
}

function teamForm(team, path) {
  const form = made("team-form", team, path);
  const [fold, count] = [form.querySelector("details"), form.querySelector("[data-key=count]")];
  function showStandard() {
    for (const field of fold.querySelectorAll("input")) field.placeholder = types[team.type ?? ""]?.[field.dataset.key] ?? "";
    fold.classList.toggle("changed", Object.keys(team).some((key) => key !== "type" && key !== "count"));
  }
  showStandard();
  form.addEventListener("input", showStandard);
  fold.open = unfolded.has(team);
  fold.addEventListener("toggle", () => (fold.open ? unfolded.add(team) : unfolded.delete(team)));
  for (const [action, step] of [["fewer", -1], ["more", 1]]) {
    form.querySelector(`[data-do=${action}]`).addEventListener("click", () => {
      count.value = Math.max(1, (parseInt(count.value, 10) || 1) + step);
      count.dispatchEvent(new Event("input"));
      count.dispatchEvent(new Event("blur"));
    });
  }
  return form;
}

// Writes each problem beside its field. Gives them again, each with its place named and its element.
export function markProblems(problems) {
  root.querySelectorAll(".problems").forEach((list) => list.replaceChildren());
  root.querySelectorAll("[aria-invalid]").forEach((field) => field.removeAttribute("aria-invalid"));
  return problems.map(({ path = [], message, rule }) => {
    const text = rule ? `${message} [${rule}]` : message;
    const element = path.map((_, dropped) => at(path.slice(0, path.length - dropped))).find(Boolean);
    if (!element) return { message: text };
    const places = [];
    if (element.dataset.key) {
      element.setAttribute("aria-invalid", "true");
      element.closest("details")?.setAttribute("open", "");
      places.push(element.getAttribute("aria-label") ?? element.closest("label").querySelector("span").textContent);
    }
    const item = Object.assign(document.createElement("li"), { textContent: text });
    element.closest("[data-place]").querySelector(":scope > .problems").append(item);
    for (let each = element; each !== root; each = each.parentElement) places.unshift(each.dataset.place);
    const place = [...new Set(places)].filter(Boolean).join(" › ");
    return { message: place ? `${place}: ${text}` : text, element };
  });
}
