// The dialog that takes a spreadsheet, as a file or as pasted cells, and shows how it was read.

import { byId, listProblems } from "../page.js";
import { upload } from "../secrets.js";

const [dialog, input, cells, form] = ["", "-file", "-cells", "-answer"].map((part) => byId(`spreadsheet${part}`));
const TYPING_MS = 250;

export const showSheetProblems = (problems) => listProblems(byId("spreadsheet-problems"), problems);

// `page` has its `panel`, and may have a `secret`, and `before` for what it sends ahead of the sheet.
// `opened` gets the button that opens the dialog. `take` gets the panel's answer, the form's button
// and a way to send the sheet elsewhere, and gives whether the dialog is done with.
export function setUpSheetDialog(page) {
  let sheet = null;
  let answer = null;
  let asking = 0;
  let timer = null;

  function send(path, options = {}) {
    const query = { ...sheet.options, ...options };
    return upload(page.secret ?? "", path, new Blob([page.before?.() ?? "", sheet.content]), query);
  }

  function clear() {
    asking += 1;
    clearTimeout(timer);
    byId("spreadsheet-name").textContent = sheet?.options.name ?? "";
    form.replaceChildren();
    form.ariaBusy = false;
    showSheetProblems([]);
  }

  async function read() {
    clear();
    if (!sheet) return;
    const mine = asking;
    form.ariaBusy = true;
    const latest = await send(page.panel);
    if (mine !== asking) return;
    answer = latest;
    form.ariaBusy = false;
    form.innerHTML = answer.html ?? "";
    showSheetProblems(answer.problems);
  }

  // The bytes are kept, as a browser will not send a file that has been saved again since.
  async function choose(file) {
    if (!file) return;
    sheet = { content: await file.arrayBuffer(), options: { name: file.name } };
    cells.value = input.value = "";
    read();
  }

  byId("spreadsheet-open").addEventListener("click", () => input.click());
  input.addEventListener("change", () => choose(input.files[0]));
  dialog.addEventListener("dragover", (event) => event.preventDefault());
  dialog.addEventListener("drop", (event) => {
    if (event.dataTransfer.files.length) event.preventDefault();
    choose(event.dataTransfer.files[0]);
  });
  dialog.addEventListener("paste", ({ target }) => target.matches("input") || cells.focus());
  dialog.addEventListener("keydown", (event) => event.stopPropagation()); // Ctrl+Z is not the page's
  cells.addEventListener("input", () => {
    sheet = cells.value.trim() ? { content: cells.value, options: { encoding: "utf-8" } } : null;
    clear();
    timer = setTimeout(read, TYPING_MS);
  });
  form.addEventListener("click", ({ target: { dataset } }) => {
    if (dataset.tab) sheet.options.tab = dataset.tab;
    if (dataset.ignore) sheet.options.ignore = [sheet.options.ignore ?? [], dataset.ignore].flat().join("\n");
    if (dataset.tab || dataset.ignore) read();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    event.submitter.disabled = true;
    const isDone = await page.take(answer, event.submitter, { send, read });
    event.submitter.disabled = false;
    if (!isDone) return;
    dialog.close();
    if (!page.keepsSheet) [sheet, cells.value] = [null, ""];
  });
  addEventListener("click", ({ target }) => {
    if (!target.matches("[data-spreadsheet]")) return;
    page.opened?.(target);
    dialog.showModal();
    if (!page.keepsSheet) read(); // the answer depends on the page, which may have changed
  });
}
