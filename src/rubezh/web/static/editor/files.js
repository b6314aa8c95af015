// Where a draft comes from and goes to. Each gives the server's answer, which may be `problems`.

import { byId } from "../page.js";
import { ask } from "../server.js";

export const startFrom = (options) => ask("editor/start", JSON.stringify(options));

// Never answers, if no file is chosen.
export function openFile() {
  const input = byId("file");
  return new Promise((resolve) => {
    input.onchange = async () => {
      const [file] = input.files;
      resolve(await ask("editor/open", file, { name: file.name }));
      input.value = "";
    };
    input.click();
  });
}

export async function download(scenario) {
  const answer = await ask("editor/finish", JSON.stringify(scenario));
  if (answer.problems) return answer;
  const href = URL.createObjectURL(new Blob([answer.text], { type: "application/yaml" }));
  const stem = answer.title.match(/[\p{L}\p{N}]+/gu)?.join("-").toLowerCase() ?? "scenario";
  Object.assign(document.createElement("a"), { href, download: `${stem}.yaml` }).click();
  return answer;
}

export async function play(scenario) {
  const answer = await ask("editor/finish", JSON.stringify(scenario));
  if (answer.problems) return answer;
  localStorage.setItem("rubezh.scenario", JSON.stringify(answer.data));
  const lang = new URLSearchParams(location.search).get("lang");
  location.assign(`new-war?${new URLSearchParams({ scenario: "editor", ...(lang && { lang }) })}`);
  return answer;
}
