// The home page: the host's games, or a word to a visitor.

import { byId, toast } from "./page.js";
import { call, hostKey, playAddress, startGame } from "./secrets.js";

async function showGames() {
  const { html, problems } = hostKey() ? await call(hostKey(), "panel/games") : {};
  if (!html) return showVisitor(problems?.[0]);
  byId("games").innerHTML = html;
  document.querySelectorAll(".for-host").forEach((way) => (way.hidden = false));
  for (const link of document.querySelectorAll("[data-link]")) link.href = playAddress(link.dataset.link);
  for (const time of document.querySelectorAll("time")) {
    const style = { dateStyle: "medium", timeStyle: "short" };
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, style);
  }
}

function showVisitor(problem) {
  if (problem && problem.cause !== "not_the_host") {
    return byId("problems").replaceChildren(Object.assign(document.createElement("li"), { textContent: problem.message }));
  }
  const last = localStorage.getItem("rubezh.last");
  byId("guest").hidden = false;
  if (last) Object.assign(byId("last-game"), { hidden: false, href: playAddress(last) });
}

byId("games").addEventListener("click", async ({ target }) => {
  let problems = null;
  if ("lesson" in target.dataset) {
    target.disabled = true;
    problems = await startGame({ mission: "lesson", blue: { player: "greedy" } });
    target.disabled = false;
  } else if (target.dataset.delete && confirm(byId("games").dataset.sure)) {
    ({ problems } = await call(hostKey(), `api/games/${target.dataset.delete}`, { method: "DELETE" }));
    showGames();
  }
  if (problems) toast(problems[0].message);
});
addEventListener("pageshow", showGames);
