// Saves a campaign's armies as a spreadsheet, and takes the umpire's edited one back.

import { toast } from "../page.js";
import { saveFrom } from "../secrets.js";
import { link, war } from "../war/war.js";
import { setUpSheetDialog, showSheetProblems } from "./dialog.js";

async function save(format) {
  const problems = await saveFrom(link, "api/campaign/armies", { format }, `turn-${war.view.turn}-${war.view.reader}-armies.${format}`);
  if (problems) toast(problems[0].message);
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
