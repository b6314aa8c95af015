// Saves a campaign's armies as a spreadsheet, and takes the umpire's edited one back.

import { download, toast } from "../page.js";
import { link, war } from "../war/war.js";
import { setUpSheetDialog, showSheetProblems } from "./dialog.js";

async function save(format) {
  const query = new URLSearchParams({ lang: document.documentElement.lang, format });
  const response = await fetch(`api/campaign/armies?${query}`, { headers: { authorization: `Bearer ${link}` } }).catch(() => null);
  if (response?.ok) download(await response.blob(), `turn-${war.view.turn}-${war.view.reader}-armies.${format}`);
  else toast(response ? (await response.json()).problems[0].message : document.body.dataset.offline);
}

async function take({ check }, button, { send, read }) {
  const { problems } = await send("api/campaign/armies", { check, reason: button.form.elements.reason.value });
  if (problems?.[0].cause === "differences_moved") await read();
  showSheetProblems(problems);
  if (problems) return false;
  toast(button.dataset.done);
  war.refresh({ latest: true });
  return true;
}

addEventListener("click", ({ target }) => target.dataset.export && save(target.dataset.export));
setUpSheetDialog({ panel: "panel/sheet/desk", secret: link, take });
