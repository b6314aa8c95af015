// The game master's own map, to trace. It is kept in this browser's database, and never sent.

import { byId, toast } from "../page.js";

const LONGEST_SIDE = 3000; // pixels

function inStore(mode, act) {
  return new Promise((resolve) => {
    const opening = indexedDB.open("rubezh.editor");
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onsuccess = () => {
      const request = act(opening.result.transaction("files", mode).objectStore("files"));
      request.onsuccess = request.onerror = () => resolve(request.result);
    };
    opening.onerror = () => resolve(undefined);
  });
}

async function decoded(file) {
  const whole = await createImageBitmap(file);
  const shrink = LONGEST_SIDE / Math.max(whole.width, whole.height);
  return shrink < 1 ? createImageBitmap(whole, { resizeWidth: Math.ceil(whole.width * shrink), resizeQuality: "high" }) : whole;
}

// The draft's `picture` has its middle in the map's units, and its size in percent of the map's.
export class Picture {
  #bitmap = null;
  #fields = byId("editor").elements;

  constructor(draft, board) {
    Object.assign(this, { draft, board });
    byId("picture-file").addEventListener("change", ({ target }) => this.#open(target));
    byId("picture-tools").addEventListener("input", ({ target }) => this.#set(target));
    byId("picture-tools").addEventListener("focusin", () => draft.remember("picture"));
  }

  get isShown() {
    return Boolean(this.#bitmap && this.draft.data.picture);
  }

  async restore() {
    const file = await inStore("readonly", (files) => files.get("picture"));
    if (file) this.#bitmap = await decoded(file);
    this.show();
  }

  remove() {
    this.#bitmap = null;
    inStore("readwrite", (files) => files.delete("picture"));
    this.show();
  }

  move(dx, dy) {
    this.draft.data.picture.x += dx;
    this.draft.data.picture.y += dy;
    this.board.redraw();
  }

  show(except = null) {
    byId("picture-tools").disabled = document.querySelector("[data-do=removePicture]").disabled = !this.isShown;
    const { width, height, opacity } = this.draft.data.picture ?? { width: 100, height: 100, opacity: 1 };
    for (const [name, value] of Object.entries({ width, height, opacity, size: width })) {
      if (name !== except) this.#fields[name].value = Number(value.toFixed(2));
    }
    this.board.redraw();
  }

  // Multiplied, so that the hexes show through even at full strength.
  draw(pen) {
    if (!this.isShown) return;
    const [picture, { box }] = [this.draft.data.picture, this.board.grid];
    const [width, height] = [(picture.width * box.width) / 100, (picture.height * box.height) / 100];
    pen.save();
    Object.assign(pen, { globalAlpha: picture.opacity, globalCompositeOperation: "multiply" });
    pen.drawImage(this.#bitmap, picture.x - width / 2, picture.y - height / 2, width, height);
    pen.restore();
  }

  async #open(input) {
    const [file] = input.files;
    input.value = "";
    try {
      this.#bitmap = await decoded(file);
    } catch {
      return toast(byId("editor").dataset.badPicture);
    }
    const { left, top, width, height } = this.board.grid.box;
    const wider = this.#bitmap.width / this.#bitmap.height / (width / height);
    const size = { width: 100 * Math.min(1, wider), height: 100 * Math.min(1, 1 / wider) };
    this.draft.data.picture = { x: left + width / 2, y: top + height / 2, ...size, opacity: 0.6 };
    this.draft.save();
    await inStore("readwrite", (files) => files.put(file, "picture"));
    this.show();
  }

  #set({ name, valueAsNumber: value }) {
    const { picture } = this.draft.data;
    if (!(value > 0) && name !== "opacity") return;
    Object.assign(picture, name === "size" ? { width: value, height: (picture.height * value) / picture.width } : { [name]: value });
    this.draft.save();
    this.show(name);
  }
}
