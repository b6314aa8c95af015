// What the parts of the campaign's page share: the seat, and the war as it was last shown.

import { byId, showProblems } from "../page.js";
import { call } from "../secrets.js";

export const link = location.hash.slice(1);
export const ask = (path, options) => call(link, path, options);
export const war = { view: null, at: 0, reader: "", refresh: null, missed: null };
export const isUmpire = () => war.view.reader === "umpire";
export const isNow = () => war.at === war.view.turn - 1;

// Word of a change is put off until the job is done: `war.missed` is then its revision.
export async function whileBusy(job) {
  byId("war").setAttribute("aria-busy", "true");
  try {
    return await job();
  } finally {
    byId("war").removeAttribute("aria-busy");
    if (war.missed !== null && war.missed !== war.view.revision) war.refresh();
    war.missed = null;
  }
}

// Gives the server's answer if it took the action. What was typed stays if it did not.
// `taken` gets the answer before the page is redrawn, by when the next turn may have begun.
export const act = (body, taken) => whileBusy(async () => {
  const turn = war.view.turn - (body.do === "amend");
  const answer = await ask("api/campaign/act", { body: { turn, ...body } });
  const refused = answer.taken ? [] : answer.lines?.flatMap((line) => line.problem ?? []);
  showProblems(answer.problems ?? (body.text ? refused.slice(0, 1) : refused)); // typed lines show their own
  if (answer.taken) taken?.(answer);
  await war.refresh({ latest: answer.taken });
  return answer.taken ? answer : null;
});

// Runs one request at a time, and again afterwards if it was asked for meanwhile.
export function oneAtATime(job) {
  let running = null;
  let again = false;
  return function run() {
    if (running) return (again = true), running;
    running = (async () => {
      do {
        again = false;
        await job();
      } while (again);
      running = null;
    })();
    return running;
  };
}
