// Ties the shots in the panel to the teams on the table.

import { byId } from "../page.js";
import * as board from "./board.js";

let firer = null;

export function aim(game, row) {
  const offer = game.offers[row?.dataset.shot];
  document.querySelectorAll("[data-shot]").forEach((each) => each.classList.toggle("aimed", each === row));
  if (!offer) return;
  firer = offer.subject;
  const own = Object.values(game.teams).filter((team) => team.platoon === firer && team.at);
  board.flag("picked", own.map((team) => team.id));
  board.flag("targeted", offer.teams);
  board.drawLines("sight", offer.teams.map((id) => [own[0].at, game.teams[id].at]));
}

// Shows what a tapped piece is, and finds a shot by it or at it.
export function inspect(game, id) {
  byId("info").textContent = board.piece(id).querySelector("title").textContent;
  board.flag("held", [id]);
  const rows = [...document.querySelectorAll("[data-shot]")];
  const involved = rows.filter((row) => {
    const { subject, teams } = game.offers[row.dataset.shot];
    return subject === game.teams[id]?.platoon || teams.includes(id);
  });
  const row = involved.find((each) => game.offers[each.dataset.shot].subject === firer) ?? involved[0];
  aim(game, row);
  row?.scrollIntoView({ block: "nearest" });
}
