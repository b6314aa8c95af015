// What every page has: a toast, a list of problems, and a dialog for a rule's text.

import { copy } from "./clipboard.js";

export const byId = (id) => document.getElementById(id);
let toastTimer = null;

export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), 1500 + 40 * text.length);
}

export async function copyAndTell(text) {
  const { copied, notCopied } = document.body.dataset;
  toast((await copy(text)) ? copied : notCopied);
}

export function showRuleText(answer) {
  if (answer.problems) return toast(answer.problems[0].message);
  byId("rule").firstElementChild.innerHTML = answer.html;
  byId("rule").showModal();
}

export function listProblems(list, problems = []) {
  list.replaceChildren(...problems.map(({ message }) => Object.assign(document.createElement("li"), { textContent: message })));
}

export const showProblems = (problems) => listProblems(byId("problems"), problems);

export function showTimes() {
  for (const time of document.querySelectorAll("time")) {
    const style = { dateStyle: "medium", timeStyle: "short" };
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, style);
  }
}

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function downloadYaml(text, title) {
  const stem = title.match(/[\p{L}\p{N}]+/gu)?.join("-").toLowerCase() ?? "rubezh";
  download(new Blob([text], { type: "application/yaml" }), `${stem}.yaml`);
}

// A click beside a dialog closes it.
addEventListener("click", ({ target, clientX: x, clientY: y }) => {
  if (!(target instanceof HTMLDialogElement) || "stays" in target.dataset) return;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  if (x < left || x > right || y < top || y > bottom) target.close();
});
