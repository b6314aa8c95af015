// Changes to a scenario's data. Whether the result can be played is for the server to say.

import { named } from "../shelf.js";
import { Grid, look } from "./grid.js";

// A key such as `name.en` leads into the entry. A blank takes the key away.
export function setField(entry, key, value) {
  const [outer, inner] = key.split(".");
  if (inner) {
    setField((entry[outer] ??= {}), inner, value);
    if (!Object.keys(entry[outer]).length) delete entry[outer];
  } else if (value === "") delete entry[key];
  else entry[key] = value;
}

export function setPlaceField(map, hex, key, value) {
  const place = map.places.find((each) => each.hex === hex) ?? map.places[map.places.push({ hex }) - 1];
  setField(place, key, value);
  map.places = map.places.filter((each) => Object.keys(each).length > 1);
}

export function paint(lines, cells, mark) {
  for (const [x, y] of cells) lines[y] = lines[y].slice(0, x) + mark + lines[y].slice(x + 1);
}

export function addArmy({ armies }, hex, pattern) {
  const lang = document.documentElement.lang;
  let number = armies.length + 1;
  while (armies.some(({ name }) => name?.[lang] === named(pattern, number))) number++;
  armies.push({ name: { [lang]: named(pattern, number) }, hex, infantry: 6 });
}

export function addSide({ sides }) {
  const unused = [...look.sides.slice(sides.length), ...look.sides].find(({ id }) => !sides.some((side) => side.id === id));
  sides.push({ id: unused.id, armies: [] });
}

// Owners are the numbers of sides, so those after it move up.
export function removeSide({ sides, map }, index) {
  const renumbered = (mark) => (mark - 1 === index ? look.nobody : mark - (mark - 1 > index));
  sides.splice(index, 1);
  map.owners = map.owners.map((row) => row.replace(/\d/g, renumbered));
}

// The scenario on other ground. Its own owners and places stay where there are hexes for them,
// and go before the new map's.
export function onMap(scenario, map) {
  const [{ owners }, grid] = [scenario.map, new Grid(map)];
  const places = scenario.map.places.filter(({ hex }) => grid.cellOf(hex));
  const drawn = map.places.filter(({ hex }) => !places.some((own) => own.hex === hex));
  const fitted = map.owners.map((row, y) => (owners[y] ?? "").padEnd(row.length, look.nobody).slice(0, row.length));
  return { ...scenario, map: { ...map, owners: fitted, places: [...places, ...drawn] } };
}
