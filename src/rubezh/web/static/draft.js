// What the user has set on a page, kept in the browser through reloads and changes of language.

const MOST_UNDONE = 50;

export function stored(page) {
  try {
    return JSON.parse(localStorage.getItem(`rubezh.draft.${page}`));
  } catch {
    return null;
  }
}

export class Draft {
  #page;
  #earlier = [];

  // `redraw` is called when the whole of `data` is replaced.
  constructor(page, defaults, redraw) {
    this.#page = page;
    this.data = { ...defaults, ...stored(page) };
    this.redraw = redraw;
    // Otherwise a second tab would write its old copy over this one's work.
    addEventListener("storage", ({ key }) => {
      if (key !== `rubezh.draft.${page}`) return;
      this.data = { ...defaults, ...stored(page) };
      this.#earlier = [];
      redraw();
    });
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  save() {
    localStorage.setItem(`rubezh.draft.${this.#page}`, JSON.stringify(this.data));
  }

  // Call before changing these keys of the data.
  remember(...keys) {
    const kept = structuredClone(Object.fromEntries(keys.map((key) => [key, this.data[key]])));
    this.#earlier = [...this.#earlier.slice(1 - MOST_UNDONE), kept];
  }

  undo() {
    Object.assign(this.data, this.#earlier.pop());
    this.save();
    this.redraw();
  }
}
