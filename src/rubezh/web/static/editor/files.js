// Where a draft comes from and goes to. Each gives the server's answer, which may be `problems`.

import { downloadYaml } from "../page.js";
import { ask } from "../server.js";
import { isFromTiled, openTiled, pickFiles } from "./tiled.js";

export const startFrom = (options) => ask("editor/start", JSON.stringify(options));

// Never answers, if no file is chosen.
export async function openFile(current) {
  const files = await pickFiles();
  return (await isFromTiled(files)) ? openTiled(files, current) : ask("editor/open", files[0], { name: files[0].name });
}

export async function download(scenario) {
  const answer = await ask("editor/finish", JSON.stringify(scenario));
  if (answer.problems) return answer;
  downloadYaml(answer.text, answer.title);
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
