// The places and armies on the map.

import { byId } from "../page.js";
import { inLanguage } from "../shelf.js";
import { look } from "./grid.js";

const NAME_LENGTH = 9;
const arms = [...byId("army-form").content.querySelectorAll("[data-unit]")].map((input) => input.dataset.key);

export const sideName = (side, number) => inLanguage(side.name) || side.id || String(number + 1);

// Each with the number of its side and its own. Those that start on the map come first.
export function armiesOf(scenario) {
  const all = scenario.sides.flatMap(({ armies }, side) => armies.map((army, index) => ({ army, side, index })));
  return all.sort((a, b) => (a.army.turn || 0) - (b.army.turn || 0));
}

function shape(kind, [x, y]) {
  const element = byId("shapes").content.querySelector(`.${kind}`).cloneNode(true);
  element.setAttribute("transform", `translate(${x} ${y})`);
  return element;
}

function placeSign(grid, place, cell) {
  const element = shape("place", grid.centre(cell));
  const [rampart, name] = element.children;
  rampart.setAttribute("d", `M0 0${grid.rampart}`);
  rampart.setAttribute("stroke-width", Math.min(place.fortification || 0, 4) * 0.55 || 0);
  name.textContent = inLanguage(place.name);
  return element;
}

function objectiveSign(grid, place, [x, y], owners) {
  const element = shape("objective", grid.centre([x, y]));
  element.firstChild.setAttribute("fill", look.sides[owners[y][x] - 1]?.colour ?? look.faint);
  element.lastChild.textContent = place.points;
  return element;
}

function counter({ army, side }, [x, y], depth) {
  const element = shape("counter", [x - 1.2 * depth, y - 1.2 * depth]);
  const [body, mark, size, name] = element.children;
  const title = inLanguage(army.name);
  element.classList.toggle("to-come", Boolean(army.turn));
  element.dataset.hex = army.hex;
  body.setAttribute("fill", look.sides[side].colour);
  mark.setAttribute("d", look.sides[side].mark);
  size.textContent = arms.reduce((sum, arm) => sum + (Number(army[arm]) || 0), 0);
  name.textContent = title.length > NAME_LENGTH ? `${title.slice(0, NAME_LENGTH - 1)}…` : title;
  return element;
}

export function drawPieces(grid, scenario) {
  const [under, counters, over, depths] = [[], [], [], new Map()];
  for (const place of scenario.map.places) {
    const cell = grid.cellOf(place.hex);
    under.push(placeSign(grid, place, cell));
    if (place.points) over.push(objectiveSign(grid, place, cell, scenario.map.owners));
  }
  for (const entry of armiesOf(scenario)) {
    const [cell, depth] = [grid.cellOf(entry.army.hex), depths.get(entry.army.hex) ?? 0];
    depths.set(entry.army.hex, Math.min(depth + 1, 2));
    if (cell) counters.unshift(counter(entry, grid.centre(cell), depth));
  }
  byId("pieces").replaceChildren(...under, ...counters, ...over);
}
