// Fills the panel from the scenario. A fieldset's `data-path` is its entry's place in the data.

import { byId } from "../page.js";
import { inLanguage } from "../shelf.js";
import { look } from "./grid.js";
import { armiesOf, sideName } from "./pieces.js";

export const at = (data, path) => path.split(".").filter(Boolean).reduce((inner, step) => inner?.[step], data);

function fill(fieldset, entry, path) {
  fieldset.dataset.path = path;
  for (const input of fieldset.querySelectorAll("[data-key]")) {
    input[input.type === "checkbox" ? "checked" : "value"] = at(entry, input.dataset.key) ?? "";
  }
}

function entryForm(template, entry, path, side) {
  const fieldset = byId(template).content.firstElementChild.cloneNode(true);
  fill(fieldset, entry, path);
  fieldset.querySelector("path").setAttribute("d", look.sides[side].mark);
  fieldset.querySelector("path").setAttribute("fill", look.sides[side].colour);
  return fieldset;
}

function listSides(select, sides, chosen) {
  select.replaceChildren(...sides.map((side, number) => new Option(sideName(side, number), number)));
  select.value = Math.min(chosen, sides.length - 1);
}

export function fillForms(scenario, hex, isOnMap) {
  const { sides, map } = scenario;
  fill(byId("war"), scenario, "");
  byId("sides").replaceChildren(...sides.map((side, number) => entryForm("side-form", side, `sides.${number}`, number)));
  for (const button of byId("sides").querySelectorAll("button")) button.disabled = sides.length <= byId("sides").dataset.least;
  document.querySelector("[data-do=addSide]").disabled = sides.length >= look.sides.length;

  const here = armiesOf(scenario).filter(({ army }) => army.hex === hex);
  byId("armies").replaceChildren(...here.map(({ army, side, index }) => {
    const fieldset = entryForm("army-form", army, `sides.${side}.armies.${index}`, side);
    fieldset.querySelector(".position").value = hex;
    fieldset.querySelector(".allegiance").dataset.side = side;
    return fieldset;
  }));
  fill(byId("place"), map.places.find((place) => place.hex === hex) ?? {}, "");
  byId("no-hex").hidden = hex !== null;
  byId("on-hex").hidden = !isOnMap;
}

// All that follows a name as it is typed. No field that is typed in is touched.
export function fillNames(scenario) {
  const { sides } = scenario;
  for (const fieldset of document.querySelectorAll(".entry")) {
    fieldset.querySelector("h2").textContent = sideName(at(scenario, fieldset.dataset.path), Number(fieldset.dataset.path.split(".").pop()));
  }
  for (const select of document.querySelectorAll(".allegiance")) listSides(select, sides, select.dataset.side);
  listSides(byId("recruiter"), sides, Number(byId("recruiter").value));
  [...byId("owners").children].slice(0, -1).forEach((brush, number) => {
    brush.hidden = number >= sides.length;
    if (!brush.hidden) brush.querySelector("b").textContent = sideName(sides[number], number);
    else if (brush.control.checked) byId("owners").lastElementChild.control.checked = true;
  });
  byId("roll").replaceChildren(byId("roll").firstElementChild, ...sides.map((side, number) => {
    const group = Object.assign(document.createElement("optgroup"), { label: sideName(side, number) });
    group.append(...side.armies.map((army) => new Option(`${inLanguage(army.name)} · ${army.hex}`, army.hex)));
    return group;
  }));
  byId("roll").selectedIndex = 0;
}

export function markFields(problems, hex) {
  const place = ({ path = [], hex: where }) => (path[1] === "places" && where === hex ? ["place", ...path.slice(3)] : path).join(".");
  const faulty = problems.map(place);
  for (const input of document.querySelectorAll("[data-key], .position")) {
    const { id, dataset } = input.closest("fieldset");
    const path = [id === "place" ? id : dataset.path, input.dataset.key ?? "hex"].filter(Boolean).join(".");
    input.setAttribute("aria-invalid", faulty.some((each) => each === path || each === path.replace(/\.(en|ru)$/, "")));
  }
}
