// Takes red or blue from a spreadsheet. The sheet stays in the dialog, for the other side.

import { byId } from "../page.js";
import { setUpSheetDialog } from "./dialog.js";

const form = byId("battle");
let side = null;

function take({ armies }, button) {
  for (const field of form.querySelectorAll(`[name^="${side}.operations."]`)) field.value = "";
  for (const [key, value] of Object.entries(armies[button.value])) {
    const fields = [...form.querySelectorAll(`[name="${side}.${key}"]`)];
    if (fields[0].type === "radio") fields.find((field) => field.value === value).checked = true;
    else fields[0].value = value;
    if (fields[0].type === "hidden") fields[0].dispatchEvent(new Event("change"));
  }
  byId(`${side}.infantry`).dispatchEvent(new Event("input", { bubbles: true }));
  return true;
}

setUpSheetDialog({ panel: "panel/sheet/battle", keepsSheet: true, take, opened: (button) => (side = button.dataset.spreadsheet) });
