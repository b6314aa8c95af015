// The host's dialog of links and QR codes.

import { byId, copyAndTell, toast } from "../page.js";
import { call, hostKey, isOnThisComputer } from "../secrets.js";

const dialog = byId("invitations");
let game = null;

// With `share`, it first opens the server to the local network.
export async function showInvitations(shown, share) {
  game = shown;
  const here = new URL(".", location).href;
  if (share && isOnThisComputer()) await setSharing("POST");
  const { html, problems } = await call(hostKey(), `panel/invitations/${game.game}`, { query: { here } });
  if (problems) return toast(problems[0].message);
  dialog.innerHTML = html;
  const seats = [...dialog.querySelectorAll("[data-seat]")];
  const other = game.sides.length === 1 && seats.find(({ dataset }) => ![game.side, "both"].includes(dataset.seat));
  (other || seats[0]).open = true;
  if (!dialog.open) dialog.showModal();
}

async function setSharing(method) {
  const { problems } = await call(hostKey(), "api/sharing", { method });
  if (problems) toast(problems[0].message);
}

dialog.addEventListener("click", async ({ target: { dataset } }) => {
  if (dataset.copy) copyAndTell(dataset.copy);
  if (!dataset.sharing) return;
  await setSharing(dataset.sharing);
  showInvitations(game, false);
});
