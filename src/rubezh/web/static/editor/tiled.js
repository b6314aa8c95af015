// Opens a Tiled map: the user gives its tiles a terrain, and the server makes a draft of it.

import { byId, listProblems } from "../page.js";
import { ask, follow } from "../server.js";
import { onMap } from "./changes.js";

const MEMORY = "rubezh.tiles";
const dialog = byId("tiled");
const selects = () => [...byId("tiled-rows").querySelectorAll("select")];
const isPicture = (file) => file.type.startsWith("image/");
const refresh = follow("editor/tiled", dialog, () => JSON.stringify({ files: texts, tiles: matching() }), show);
let texts = {};
let pictures = new Map(); // these never leave the browser
let chosen = {};
let draft = null;
let accept = null;

// Never answers, if no file is chosen.
export function pickFiles() {
  const input = byId("map-files");
  return new Promise((resolve) => {
    input.onchange = () => {
      resolve([...input.files]);
      input.value = "";
    };
    input.click();
  });
}

export async function isFromTiled(files) {
  if (files.length > 1 || /\.(tm[xj]|ts[xj]|xml)$/i.test(files[0].name)) return true;
  return /\.json$/i.test(files[0].name) && /"tilewidth"\s*:/.test(await files[0].text());
}

// Gives a `draft` to replace the `current` scenario, or `problems`. Never, if the user cancels.
export async function openTiled(files, current) {
  [texts, pictures, chosen] = [{}, new Map(), {}];
  const answer = await add(files);
  if (answer.problems) return answer;
  // The same name means that this is the same map, drawn further.
  byId("tiled-keep").checked = Object.values(current?.name ?? {}).includes(answer.title);
  dialog.showModal();
  byId("tiled-form").scrollTop = 0;
  await new Promise((resolve) => (accept = resolve));
  return { draft: current && byId("tiled-keep").checked ? onMap(current, draft.map) : draft, tool: "hex" };
}

function remembered() {
  try {
    return { ...JSON.parse(localStorage.getItem(MEMORY)) };
  } catch {
    return {};
  }
}

const matching = () => Object.fromEntries(selects().filter(({ value }) => value).map(({ dataset, value }) => [dataset.tile, value]));

async function add(files) {
  const sent = files.filter((file) => !isPicture(file) || (!Object.keys(texts).length && files.every(isPicture)));
  const all = { ...texts, ...Object.fromEntries(await Promise.all(sent.map(async (file) => [file.name, await file.text()]))) };
  const answer = await ask("editor/tiled", JSON.stringify({ files: all }));
  if (answer.problems) return answer;
  texts = all;
  for (const file of files.filter(isPicture)) pictures.set(file.name.toLowerCase(), createImageBitmap(file).catch(() => null));
  byId("tiled-rows").innerHTML = answer.rows;
  byId("tiled-lit").removeAttribute("d");
  const known = { ...remembered(), ...chosen };
  for (const select of selects()) {
    const { tile, stated, suggestion } = select.dataset;
    select.value = known[tile] ?? (stated || suggestion);
    select.selectedIndex = Math.max(0, select.selectedIndex);
    select.parentElement.classList.toggle("guess", Boolean(suggestion) && !(tile in known));
  }
  byId("tiled-rows").querySelectorAll("canvas").forEach(drawTile);
  show(answer);
  // A request still in flight is about other files.
  if (dialog.ariaBusy === "true" || selects().some(({ dataset, value }) => value !== dataset.stated)) update();
  return answer;
}

async function drawTile(canvas) {
  const picture = await pictures.get(canvas.dataset.image.toLowerCase());
  if (!picture) return;
  const [x, y, width, height] = JSON.parse(canvas.dataset.box) ?? [0, 0, picture.width, picture.height];
  const [pen, scale] = [canvas.getContext("2d"), canvas.width / Math.max(width, height)];
  pen.imageSmoothingEnabled = scale < 1;
  pen.drawImage(picture, x, y, width, height, 0, 0, width * scale, height * scale);
  canvas.hidden = false;
}

function update() {
  byId("tiled-use").disabled = true;
  refresh();
}

function show(answer) {
  draft = answer.draft;
  // After a failed request it stays pressable, to try again.
  byId("tiled-use").disabled = !draft && !answer.problems;
  byId("tiled-status").textContent = answer.problems?.[0].message ?? answer.status;
  if (answer.problems) return;
  byId("tiled-title").textContent = answer.title;
  byId("tiled-size").textContent = answer.size;
  byId("tiled-map").setAttribute("viewBox", answer.box);
  byId("tiled-ground").innerHTML = answer.ground;
  byId("tiled-rest").hidden = answer.wanted.length < 2;
  listProblems(byId("tiled-notes"), answer.notes);
  for (const select of selects()) select.setAttribute("aria-invalid", answer.wanted.includes(select.dataset.tile));
}

function choose(select, terrain) {
  select.value = chosen[select.dataset.tile] = terrain;
  select.parentElement.classList.remove("guess");
}

// What only repeats the tileset is not kept, so that a later change to the tileset counts.
function remember(list) {
  const known = remembered();
  for (const { dataset, value } of list) {
    if (value === dataset.stated) delete known[dataset.tile];
    else known[dataset.tile] = value;
  }
  localStorage.setItem(MEMORY, JSON.stringify(known));
}

function light({ target }) {
  const row = target.closest("li");
  if (row) byId("tiled-lit").setAttribute("d", row.querySelector(".where path").getAttribute("d"));
}

// Pressed again, a hex with several tiles goes on to the next.
function findTile({ clientX, clientY }) {
  const point = new DOMPoint(clientX, clientY).matrixTransform(byId("tiled-map").getScreenCTM().inverse());
  const here = selects().filter((select) => select.parentElement.querySelector(".where path").isPointInStroke(point));
  here[(here.indexOf(document.activeElement) + 1) % here.length]?.focus();
}

byId("tiled-rows").addEventListener("focusin", light);
byId("tiled-rows").addEventListener("pointerover", light);
byId("tiled-map").addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus
byId("tiled-map").addEventListener("click", findTile);
byId("tiled-rows").addEventListener("change", ({ target }) => {
  choose(target, target.value);
  remember([target]);
  update();
});
byId("tiled-rest").addEventListener("change", ({ target }) => {
  for (const select of selects().filter(({ value }) => !value)) choose(select, target.value);
  target.value = "";
  update();
});
byId("tiled-add").addEventListener("click", async () => {
  const { problems } = await add(await pickFiles());
  if (problems) byId("tiled-status").textContent = problems[0].message;
});
byId("tiled-cancel").addEventListener("click", () => dialog.close());
byId("tiled-use").addEventListener("click", () => {
  if (!draft) return update();
  remember(selects());
  dialog.close();
  accept();
});
