"""Start a campaign, and run it from a seat. The commands and the JSON API call these methods."""

import logging
import time
from functools import partial
from typing import Any

from rubezh.app import table_battles, war_reports
from rubezh.app.briefings import Briefing, checked_unit
from rubezh.app.language import speaker_for, worded
from rubezh.app.plans import forecasts, hint_json, lines_json, read_plan
from rubezh.app.sheet_campaigns import ArmySheets
from rubezh.app.stored import Request
from rubezh.app.war_actions import picture_for_orders, understood, with_computers
from rubezh.campaign.amending import ids_after_amendment
from rubezh.campaign.game import start
from rubezh.campaign.scenario import UMPIRE
from rubezh.campaign.state import Action
from rubezh.campaign.view import Picture, view_of
from rubezh.core.refusals import BadInputError, refusal
from rubezh.core.text import Text
from rubezh.files.order_text import ReadLine
from rubezh.files.requests import read_request
from rubezh.files.war_requests import (
    BattleAct,
    Draft,
    Plan,
    Reseat,
    WarAct,
    read_new_war,
)
from rubezh.games import drafts, lobby
from rubezh.games.lobby import Listing
from rubezh.games.seats import bots_advice
from rubezh.link.campaign_battles import conversion_of
from rubezh.present.language import Speaker
from rubezh.present.war_json import Json, view_json
from rubezh.present.war_words import WarWords

KIND = "campaign"


class Campaigns(ArmySheets):
    """The campaigns under `home`. Each side has a link, and so has the umpire."""

    @worded
    def create(self, options: Request, *, lang: str | None = None) -> Json:
        """Starts a campaign, and gives its entry in the list, with its secret links."""
        setup, schedule, players = read_new_war(options)
        seats = lobby.seats_for(players)
        game = lobby.create(self.store, KIND, partial(start, setup, schedule), players, seats).id
        self._let_bots_move(game)
        return self.entry(game, lang=lang)

    @worded
    def all(self, *, lang: str | None = None) -> list[Json]:
        """Every campaign, the last played first."""
        return [
            _listing(speaker_for(lang), e) for e in lobby.listings(self.store) if e.kind == KIND
        ]

    def entry(self, game: str, *, lang: str | None = None) -> Json:
        return _listing(speaker_for(lang), lobby.listings(self.store, game)[0])

    @worded
    def view(self, link: str, *, lang: str | None = None) -> Json:
        """The war as the seat knows it. The umpire is given every link, too."""
        seat, view = self.seats.view(link, KIND)
        shown, words = view_json(speaker_for(lang), view), WarWords(speaker_for(lang), view.picture)
        shown["battles"] = list(table_battles.battles_json(self.seats, seat, words, view))
        shown |= {"game": seat.game.id, "revision": seat.revision, "players": seat.game.players}
        if seat.is_umpire:
            links = self.entry(seat.game.id)["links"]
            return shown | {"links": links, "late_bots": list(view.schedule.late_bots)}
        return shown | {"draft": drafts.read(self.store, seat, view.picture.turn)}

    @worded
    def read(
        self, link: str, request: Request, *, amending: bool = False, lang: str | None = None
    ) -> Json:
        """How orders would be read, and the odds of their attacks. Nothing is sent."""
        seat, state = self.seats.state(link, KIND)
        picture = picture_for_orders(seat, state, amending)
        return _reading(speaker_for(lang), picture, read_plan(picture, read_request(Plan, request)))

    @worded
    def draft(self, link: str, request: Request, *, lang: str | None = None) -> Json:
        """As `read`, but a side's orders are also kept until it sends them."""
        seat, state = self.seats.state(link, KIND)
        wish, picture = read_request(Draft, request), picture_for_orders(seat, state)
        if wish.turn != picture.turn:
            raise refusal("other_turn", ("turn",), given=wish.turn, turn=picture.turn)
        lines = read_plan(picture, wish)
        drafts.keep(self.store, seat, wish.turn, list(wish.orders))
        return _reading(speaker_for(lang), picture, lines)

    @worded
    def act(self, link: str, request: Request, *, lang: str | None = None) -> Json:
        """Gives how each order was read, and the new view. A bad order leaves the rest standing."""
        seat, state = self.seats.state(link, KIND)
        picture, lines, action = understood(seat, state, read_request(WarAct, request))
        if action:
            with self.store.writing():
                if action.do == "amend":
                    self._amend(link, action)
                else:
                    self.seats.act(link, None, action)
                if action.do == "orders" and not any(line.problem for line in lines):
                    drafts.discard(self.store, seat)
            self._let_bots_move(seat.game.id)
        return {
            "taken": action is not None,
            "lines": lines_json(WarWords(speaker_for(lang), picture), lines),
            "view": self.view(link, lang=lang),
        }

    def _amend(self, link: str, action: Action) -> None:
        seat, before = self.seats.state(link, KIND)
        self.seats.act(link, None, action)
        ids = ids_after_amendment(before, self.seats.state(link, KIND)[1])
        drafts.renumber(self.store, seat.game.id, before.sheet.start.forces, ids)

    @worded
    def battle(self, link: str, request: Request, *, lang: str | None = None) -> Json:
        """C15: chooses how a pending battle is fought, starts its game, or enters its result."""
        game = self.seats.seat(link).game.id
        self._let_bots_move(
            table_battles.decide(self.seats, link, read_request(BattleAct, request)) or game
        )
        return self.view(link, lang=lang)

    @worded
    def briefing(
        self, link: str, battle: str = "", *, unit: str = "in", lang: str | None = None
    ) -> Briefing:
        """A pending battle's, by its name or hex."""
        _, view = self.seats.view(link, KIND)
        made = conversion_of(view.picture.atlas, table_battles.named(view, battle))
        return Briefing(made, checked_unit(unit))

    @worded
    def hint(self, link: str, side: str | None = None, *, lang: str | None = None) -> Json:
        """The orders that the `strong` bot would give, and why. The umpire names a `side`."""
        seat, state = self.seats.state(link, KIND)
        side = war_reports.reader_of(seat, state, side)
        if side not in state.setup.atlas.sides:
            raise refusal(
                "unknown_choice", ("side",), given="", choices=list(state.setup.atlas.sides)
            )
        if state.sheet.start.result:
            raise refusal("war_over")
        view = view_of(state, side)
        advice = bots_advice(seat.game, side, "strong", view)
        return hint_json(WarWords(speaker_for(lang), view.picture), advice)

    @worded
    def report(
        self,
        link: str,
        turn: int | None = None,
        reader: str | None = None,
        format: str = "json",
        *,
        preview: bool = False,
        lang: str | None = None,
    ) -> Any:
        """By default the last turn's, for the seat. `messages` is the chat form, in parts."""
        found = war_reports.dispatch_for(self.seats, link, turn, reader, preview)
        return war_reports.in_format(speaker_for(lang), found, format, preview)

    @worded
    def map(
        self,
        link: str,
        turn: int | None = None,
        reader: str | None = None,
        format: str = "png",
        *,
        lang: str | None = None,
    ) -> bytes:
        """As a `png` or `svg`: now, or at the end of a turn. Turn 0 is the start."""
        picture = war_reports.picture_for(self.seats, link, turn, reader)
        return war_reports.map_in_format(speaker_for(lang), picture, format)

    @worded
    def reseat(self, link: str, request: Request, *, lang: str | None = None) -> Json:
        """The umpire hands a side to a bot, or makes it a new link. Its old link stops working."""
        seat, state = self.seats.state(link, KIND)
        seat.as_umpire()
        wish = read_request(Reseat, request)
        if wish.side not in state.setup.atlas.sides:
            raise refusal(
                "unknown_choice", ("side",), given=wish.side, choices=list(state.setup.atlas.sides)
            )
        with self.store.writing():
            lobby.reseat(self.store, seat.game.id, wish.side, wish.player)
            tables = table_battles.reseat_at_tables(self.seats, link, wish.side, wish.player)
            self._note_computers(link)
        for game in (*tables, seat.game.id):
            self._let_bots_move(game)
        return self.view(link, lang=lang)

    def _note_computers(self, link: str) -> None:
        seat, state = self.seats.state(link, KIND)
        if not (world := state.sheet.start).result:
            schedule = with_computers(seat.game, state.schedule)
            action = Action("schedule", world.turn, schedule=schedule, now=int(time.time()))
            self.seats.act(link, None, action)

    def meet_deadlines(self) -> list[str]:
        """Publishes each turn whose deadline has passed, and gives those games' ids."""
        due = lobby.overdue(self.store, int(time.time()))
        for game in due:
            try:
                self._meet_deadline(game)
            except Exception:  # one game's fault must not hold up the others
                logging.getLogger("rubezh").exception("Campaign %s missed its deadline", game)
        return due

    def _meet_deadline(self, game: str) -> None:
        link = self.entry(game)["links"][UMPIRE]
        _, state = self.seats.state(link, KIND)
        if not state.schedule.deadline or state.schedule.deadline > time.time():
            return  # another process has just met it
        try:
            self.act(link, {"do": "publish", "turn": state.sheet.start.turn})
        except BadInputError as error:
            if error.problems[0].cause not in ("other_turn", "war_over"):
                raise


def _reading(say: Speaker, picture: Picture, lines: list[ReadLine]) -> Json:
    words = WarWords(say, picture)
    orders = [line.order for line in lines if line.order]
    return {"lines": lines_json(words, lines), "odds": list(forecasts(words, orders))}


def _listing(say: Speaker, listing: Listing) -> Json:
    summary = listing.summary
    return {
        "id": listing.id,
        "scenario": say.text(Text(**summary["scenario"])),
        "sides": {side: say.text(Text(**name)) or side for side, name in summary["sides"].items()},
        "players": listing.players,
        **{key: summary[key] for key in ("turn", "waiting_for", "winner")},
        "played_at": listing.played_at,
        "links": {sides[0]: link for link, sides in listing.links.items()},
    }
