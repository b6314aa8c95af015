// What a tap, a drag or a key does on the map, by the tool in hand.

import { byId } from "../page.js";
import { paint } from "./changes.js";
import { watchGestures } from "./gestures.js";
import { armiesOf } from "./pieces.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 };
const STROKE_STEP = 4; // units of the map, so that a fast stroke leaves no gaps

// `page` can `choose` a hex, `describe` one, `place` an army on one, and be told that the map has `changed`.
export function setUpTools(draft, board, picture, page) {
  const fields = byId("editor").elements;
  const tool = () => draft.data.tool;
  let cursor = [0, 0];

  function dab(cell) {
    const [layer, mark] = fields.brush.value.split(" ");
    if (cell) paint(draft.data.scenario.map[layer], board.grid.around(board.grid.centre(cell), fields.reach.valueAsNumber), mark);
    board.redraw();
  }

  function stroke(from) {
    draft.remember("scenario");
    dab(board.grid.cellAt(from));
    return (to) => {
      const steps = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / STROKE_STEP);
      for (let n = 1; n <= steps; n++) dab(board.grid.cellAt(from.map((at, axis) => at + ((to[axis] - at) * n) / steps)));
      from = to;
    };
  }

  function carry(from) {
    const start = board.grid.cellAt(from);
    const army = start && armiesOf(draft.data.scenario).find((each) => each.army.hex === board.grid.label(start))?.army;
    if (!army) return null;
    draft.remember("scenario");
    draft.data.tool = "hex";
    return (to) => {
      const cell = board.grid.cellAt(to);
      if (!cell || (army.hex === board.grid.label(cell) && army.hex === draft.data.hex)) return;
      army.hex = board.grid.label(cell);
      page.choose(army.hex);
    };
  }

  function slide(from) {
    draft.remember("picture");
    return (to) => {
      picture.move(to[0] - from[0], to[1] - from[1]);
      from = to;
    };
  }

  const movesPicture = () => tool() === "picture" && picture.isShown;
  const grab = (point) => (tool() === "paint" ? stroke : movesPicture() ? slide : carry)(point);

  function tap(point) {
    const cell = board.grid.cellAt(point);
    if (!cell || movesPicture()) return;
    cursor = cell;
    if (page.place(board.grid.label(cell))) return;
    if (tool() !== "paint") return page.choose(board.grid.label(cell));
    stroke(point);
    page.changed();
    page.describe(cell);
  }

  function step([dx, dy], isDrag) {
    if (movesPicture()) {
      slide([0, 0])(isDrag ? [10 * dx, 10 * dy] : [dx, dy]);
      return draft.save();
    }
    const next = [cursor[0] + dx, cursor[1] + dy];
    if (!board.grid.has(next)) return;
    if (isDrag) {
      grab(board.grid.centre(cursor))?.(board.grid.centre(next));
      page.changed();
    }
    cursor = next;
    board.reveal(cursor);
    page.describe(cursor, true);
  }

  watchGestures(board, { tap, grab, release: page.changed, hover: (point) => page.describe(board.grid.cellAt(point)) });
  board.element.addEventListener("focus", () => {
    cursor = board.grid.cellOf(draft.data.hex) ?? (board.grid.has(cursor) ? cursor : [0, 0]);
    if (board.element.matches(":focus-visible")) page.describe(cursor, true);
  });
  board.element.addEventListener("keydown", (event) => {
    if (event.target !== board.element || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) step(ARROWS[event.key], event.shiftKey);
    else if (event.key in ZOOMS) board.zoom(ZOOMS[event.key], board.grid.centre(cursor));
    else if (event.key === "Enter" || event.key === " ") tap(board.grid.centre(cursor));
    else return;
    event.preventDefault();
  });
}
