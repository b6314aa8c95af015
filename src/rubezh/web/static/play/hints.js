// The computer's advice. A move is laid out as a draft, and anything else is offered as a button.

import { byId, toast } from "../page.js";
import * as drafts from "./draft.js";
import { ask } from "./seat.js";

export async function showHint(game) {
  const button = byId("hint");
  button.disabled = true;
  const { action, text, problems } = await ask("api/game/hint");
  button.disabled = false;
  if (problems) return toast(problems[0].message);
  if (action.revision !== game.revision || !button.isConnected) return;
  const [words, accept] = byId("advice").children;
  Object.assign(byId("advice"), { hidden: false });
  words.textContent = text;
  accept.hidden = Boolean(action.spots);
  accept.dataset.act = JSON.stringify(action);
  action.spots ? drafts.propose(action) : drafts.cancel();
}
