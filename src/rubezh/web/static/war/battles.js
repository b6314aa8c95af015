// The battles that a turn waits for, and the computer's advice.

import { byId, showProblems, showRuleText } from "../page.js";
import { playAddress } from "../secrets.js";
import { give } from "./orders.js";
import { ask, isUmpire, link, war, whileBusy } from "./war.js";

let advised = [];

// The table's page finds its way back by this.
function tableAddress(seat) {
  localStorage.setItem(`rubezh.war-of.${seat}`, link);
  return playAddress(seat);
}

export function linkBattles() {
  for (const way of document.querySelectorAll("[data-table]")) way.href = tableAddress(way.dataset.table);
  for (const way of document.querySelectorAll("[data-briefing]")) {
    way.href = playAddress(`${link}/${war.view.turn}/${way.closest("[data-battle]").dataset.battle}`, "briefing");
  }
}

const decide = (names, way) => whileBusy(async () => {
  const { turn, battles } = war.view;
  let answer = {};
  for (const name of names) {
    const wish = way === "agree" ? { do: "result", ...battles.find((each) => each.name === name).claim } : { do: way };
    answer = await ask("api/campaign/battle", { body: { ...wish, turn, battle: name } });
    if (answer.problems) break;
  }
  showProblems(answer.problems ?? []);
  const seats = Object.values(answer.battles?.find((each) => each.name === names[0])?.game?.links ?? {});
  const goes = way === "companion" || (way === "screen" && !isUmpire());
  if (goes && seats.length) location.assign(tableAddress(seats[0]));
  await war.refresh({ latest: true });
});

async function advise(button) {
  button.disabled = true;
  const answer = await ask("panel/war/hint", { query: { side: button.dataset.advise } });
  button.disabled = false;
  advised = answer.orders;
  showRuleText(answer);
}

addEventListener("click", ({ target, detail }) => {
  const { way, sure, advise: side } = target.dataset;
  if (side !== undefined) advise(target);
  if (target.id === "follow") {
    give(...advised);
    byId("rule").close();
  }
  if (detail > 1 || byId("war").ariaBusy) return;
  if (way && (!sure || confirm(sure))) decide([target.closest("[data-battle]").dataset.battle], way);
  if (target.id === "roll-all") decide(war.view.battles.filter((each) => each.way === "open" && each.awaited.includes(war.view.reader)).map((each) => each.name), "dice");
});
