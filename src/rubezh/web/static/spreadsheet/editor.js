// Brings a sheet's armies into the editor. Those with no side or hex wait in the draft for a click.

import { sideName } from "../editor/pieces.js";
import { byId } from "../page.js";
import { inLanguage, named } from "../shelf.js";
import { setUpSheetDialog } from "./dialog.js";

const banner = byId("placing");
const select = banner.querySelector("select");

// `cap` is the most armies of a side that names no number.
function enlist(side, army, cap = Number(byId("side-form").content.querySelector("[data-key=max_armies]").placeholder)) {
  side.armies.push(army);
  const standing = side.armies.filter(({ turn }) => !turn).length;
  if (standing > (side.max_armies ?? cap)) side.max_armies = standing;
}

// Gives `show`, for when the draft is redrawn, and `place`, which says if it used a tap on a hex.
export function setUpRecruits(draft, changed) {
  const waiting = () => draft.data.recruits ?? [];
  const isPlacing = () => waiting().length > 0 && draft.data.tool === "hex";
  let shown = null;

  function change(act) {
    draft.data.recruits = waiting();
    draft.remember("scenario", "recruits");
    act(draft.data.scenario.sides);
    changed();
    return true;
  }

  function before() {
    const { map, sides } = draft.data.scenario;
    const places = map.places.map(({ hex, name }) => ({ hex, name }));
    return `${JSON.stringify({ name: "", map: { ...map, places }, sides: sides.map(({ id, name }) => ({ id, name })) })}\n`;
  }

  const take = ({ recruits, names }, button) => change((sides) => {
    sides.forEach((side, number) => {
      if (names[number] && !inLanguage(side.name)) side.name = { [document.documentElement.lang]: names[number] };
      if (button.form.elements.replace.checked && recruits.some((each) => (each.side ?? number) === number)) side.armies = [];
    });
    const isReady = ({ side, army }) => side !== null && army.hex;
    for (const { side, army } of recruits.filter(isReady)) enlist(sides[side], army);
    Object.assign(draft.data, { recruits: recruits.filter((each) => !isReady(each)), tool: "hex", hex: null });
  });

  function show() {
    banner.hidden = !isPlacing();
    if (banner.hidden) return;
    const [next, { sides }] = [waiting()[0], draft.data.scenario];
    const chosen = Math.min((next === shown ? null : next.side) ?? Number(select.value), sides.length - 1);
    shown = next;
    banner.querySelector("b").textContent = named(banner.dataset.next, inLanguage(next.army.name)) + (next.army.hex ? ` (${next.army.hex})` : "");
    banner.querySelector("span").textContent = named(banner.dataset.left, waiting().length);
    select.replaceChildren(...sides.map((side, number) => new Option(sideName(side, number), number)));
    select.value = chosen;
  }

  const place = (hex) => isPlacing() && change((sides) => enlist(sides[select.value], { ...waiting().shift().army, hex }));

  banner.addEventListener("click", ({ target }) => target.dataset.drop && change(() => waiting().splice(0, Number(target.dataset.drop))));
  setUpSheetDialog({ panel: "panel/sheet/editor", before, take });
  return { show, place };
}
