// The page on which a player checks a report's dice.

import { byId, showProblems, showRuleText } from "../page.js";
import { upload } from "../secrets.js";

const form = byId("check");
let edits = 0;

// A verdict holds only for the text and the hash that it was given.
function forget() {
  byId("verdict").replaceChildren();
  showProblems([]);
  return ++edits;
}

form.addEventListener("input", forget);
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const asked = forget();
  // The hash is often pasted with the sentence that it was posted in.
  const typed = form.elements.hash.value;
  const hash = typed.match(/[0-9a-f]{64}/i)?.[0] ?? typed;
  const { html = "", problems = [] } = await upload("", "panel/verify", new Blob([form.elements.report.value]), { hash });
  if (asked !== edits) return;
  showProblems(problems);
  byId("verdict").innerHTML = html;
  byId("verdict").scrollIntoView({ block: "nearest" });
});
byId("verdict").addEventListener("click", async (event) => {
  const { rule } = event.target.dataset;
  if (!rule) return;
  event.preventDefault();
  showRuleText(await upload("", `panel/rule/${rule}`, "", {}));
});
byId("open").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", async ({ target }) => {
  if (!target.files.length) return;
  form.elements.report.value = await target.files[0].text();
  target.value = ""; // so that the same file can be opened again once it has changed
  forget();
});
