// Turns fingers and the mouse into taps and drags. Whatever no tool wants moves the map.

const SLACK = 6; // pixels that a tap may slip
const middle = ([a, b]) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
const gap = ([a, b]) => Math.hypot(a[0] - b[0], a[1] - b[1]);

// `grab` gives a function to call with each later point of a drag, if a tool wants it.
export function watchGestures(board, { tap, grab, release, hover }) {
  const { element } = board;
  const pointers = new Map();
  let start = null; // where a press began, until it proves to be more than a tap
  let drag = null;

  function letGo() {
    if (drag) release();
    start = drag = null;
  }

  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, [event.clientX, event.clientY]);
    letGo();
    if (pointers.size === 1 && event.button === 0) start = [event.clientX, event.clientY];
  });

  element.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    const [here, last, before] = [[clientX, clientY], pointers.get(pointerId), [...pointers.values()]];
    if (!last) return hover(board.pointAt(here));
    if (start && gap([start, here]) < SLACK) return;
    pointers.set(pointerId, here);
    if (start) [drag, start] = [grab(board.pointAt(start)), null];
    if (drag) return drag(board.pointAt(here));
    board.pan((here[0] - last[0]) / pointers.size, (here[1] - last[1]) / pointers.size);
    const after = [...pointers.values()];
    if (pointers.size === 2 && gap(before)) board.zoom(gap(after) / gap(before), board.pointAt(middle(after)));
  });

  for (const type of ["pointerup", "pointercancel"]) {
    element.addEventListener(type, ({ pointerId }) => {
      if (!pointers.delete(pointerId)) return;
      if (start && type === "pointerup") tap(board.pointAt(start));
      letGo();
    });
  }

  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    board.zoom(Math.exp(-pixels / 400), board.pointAt([event.clientX, event.clientY]));
  }, { passive: false });
}
