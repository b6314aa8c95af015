// The home page: the host's games, or a word to a visitor.

import { byId, showProblems, showTimes, toast } from "./page.js";
import { call, hostKey, playAddress, saveFrom, startGame, upload } from "./secrets.js";

async function showGames() {
  const { html, problems } = hostKey() ? await call(hostKey(), "panel/games") : {};
  if (!html) return showVisitor(problems?.[0]);
  const campaigns = await call(hostKey(), "panel/campaigns");
  byId("games").innerHTML = (campaigns.html ?? "") + html;
  const hasGames = Boolean(document.querySelector(".games"));
  document.querySelector("[data-backup]").parentElement.hidden = !hasGames;
  document.querySelector("[data-restore]").parentElement.hidden = hasGames;
  document.querySelectorAll(".for-host").forEach((way) => (way.hidden = false));
  for (const link of document.querySelectorAll("[data-link]")) link.href = playAddress(link.dataset.link, link.dataset.page);
  showTimes();
}

function showVisitor(problem) {
  if (problem && problem.cause !== "not_the_host") return showProblems([problem]);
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
  } else if ("backup" in target.dataset) {
    problems = await saveFrom(hostKey(), "api/backup");
  } else if ("restore" in target.dataset) {
    byId("backup-file").click();
  } else if (target.dataset.delete && confirm(byId("games").dataset.sure)) {
    ({ problems } = await call(hostKey(), `api/games/${target.dataset.delete}`, { method: "DELETE" }));
    showGames();
  }
  if (problems) toast(problems[0].message);
});
byId("games").addEventListener("change", async ({ target }) => {
  if (!target.files?.length) return;
  const { problems } = await upload(hostKey(), "api/restore", target.files[0]);
  target.value = "";
  showProblems(problems ?? []);
  if (!problems) showGames();
});
addEventListener("pageshow", showGames);
