// What leaves the lab page: a study's files and pictures, and the ruleset.

import { listProblems } from "./fields.js";
import { byId, download, downloadYaml, toast } from "./page.js";
import { ask } from "./server.js";

const lang = document.documentElement.lang;

export async function saveFile(fields, format, part = "") {
  const query = new URLSearchParams({ format, part, lang });
  const response = await fetch(`panel/lab/file?${query}`, { method: "POST", body: fields }).catch(() => null);
  if (!response) return toast(document.body.dataset.offline);
  if (!response.ok) return toast((await response.json()).problems[0].message);
  download(await response.blob(), `${[fields.get("study"), part].filter(Boolean).join("-")}.${format}`);
}

// Over plain HTTP a browser offers no clipboard for pictures, so there the picture is saved.
export async function copyPicture(image, study) {
  const canvas = Object.assign(document.createElement("canvas"), { width: image.naturalWidth, height: image.naturalHeight });
  canvas.getContext("2d").drawImage(image, 0, 0);
  const picture = new Promise((resolve) => canvas.toBlob(resolve));
  try {
    await navigator.clipboard.write([new ClipboardItem({ "image/png": picture })]);
    toast(document.body.dataset.copied);
  } catch {
    download(await picture, `${study}.png`);
  }
}

async function checkedRules(fields) {
  const answer = await ask("lab/rules", fields);
  listProblems(byId("rules-problems"), answer.problems ?? []);
  return answer.problems ? null : answer;
}

export async function saveRules(fields) {
  const rules = await checkedRules(fields);
  if (rules) downloadYaml(rules.text, fields.get("name") ?? "rules");
}

export async function startWith(fields, page) {
  const rules = await checkedRules(fields);
  if (!rules) return;
  localStorage.setItem("rubezh.rules", JSON.stringify({ data: rules.data, summary: rules.summary }));
  location.assign(`${page}?${page === "battle" ? rules.battle : "rules=lab"}&lang=${lang}`);
}
