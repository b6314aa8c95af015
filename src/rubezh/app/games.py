"""Start a table game, and play it from a seat. The JSON API calls these same methods."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from sqlite3 import Connection

from rubezh.app.language import speaker_for, worded
from rubezh.app.stored import Request, Stored
from rubezh.core.names import ENEMY
from rubezh.core.refusals import refusal
from rubezh.core.text import Text
from rubezh.files.requests import Act, Check, Suggest, Undo, read_new_game, read_request
from rubezh.files.setups import checked_start
from rubezh.games import bouts, lobby
from rubezh.games.bouts import Bout
from rubezh.games.lobby import Listing
from rubezh.games.seats import bots_advice
from rubezh.present.language import Speaker
from rubezh.present.play_json import Json, sight_json, spot_json
from rubezh.present.table_reasons import reason_text
from rubezh.present.violations import Ruler, violation_dict
from rubezh.table.footprints import Footprints
from rubezh.table.play.actions import Action, IllegalActionError, Offer, illegal
from rubezh.table.play.game import PLACING, offer_for, spot_faults
from rubezh.table.play.landing import spotted
from rubezh.table.play.suggestions import suggestion
from rubezh.table.play.view import View


class Games(Stored):
    """The table games under `home`."""

    @worded
    def create(self, options: Request, *, lang: str | None = None) -> Json:
        """Starts a game, and gives its entry in the list, with its secret links."""
        match, players, shared, terms = read_new_game(options)

        def keep_terms(db: Connection, game: str) -> None:
            if terms:
                bouts.add(db, Bout(game, terms))

        begin, seats = partial(checked_start, match), lobby.seats_for(players, shared)
        game = lobby.create(self.store, "table", begin, players, seats, keep_terms).id
        self._let_bots_move(game)
        return _listing_json(speaker_for(lang), lobby.listings(self.store, game)[0])

    @worded
    def all(self, *, lang: str | None = None) -> list[Json]:
        """Every game, the last played first."""
        return [
            _listing_json(speaker_for(lang), each)
            for each in lobby.listings(self.store)
            if each.kind == "table"
        ]

    @worded
    def view(self, link: str, frame: int | None = None, *, lang: str | None = None) -> Json:
        """What the seat sees now, or saw at an earlier frame."""
        return sight_json(speaker_for(lang), self.seats.sight(link, frame))

    @worded
    def act(self, link: str, action: Request, *, lang: str | None = None) -> Json:
        """Takes an action, saves it, and gives the new view."""
        seat, view = self.seats.view(link)
        act = read_request(Act, action)
        with _faults_worded(view, lang):
            self.seats.act(link, act.revision, act)
        self._let_bots_move(seat.game.id)
        return self.view(link, lang=lang)

    @worded
    def undo(self, link: str, request: Request, *, lang: str | None = None) -> Json:
        """Takes back the seat's last action."""
        self.seats.seat(link)  # a stranger's request is not read
        self.seats.undo(link, read_request(Undo, request).revision)
        return self.view(link, lang=lang)

    @worded
    def check(self, link: str, action: Request, *, lang: str | None = None) -> Json:
        """Whether an action's spots are legal, without taking it."""
        seat, view = self.seats.view(link)
        seat.at((check := read_request(Check, action)).revision)
        with _faults_worded(view, lang):
            offer = _placing_offer(view, check)
            ruler = _ruler(view, lang)
            faults = [violation_dict(ruler, each) for each in spot_faults(view.board, offer, check)]
            return {
                "legal": not faults,
                "violations": faults,
                "targets": _targets(view, offer, check),
            }

    @worded
    def suggest(self, link: str, request: Request, *, lang: str | None = None) -> Json:
        """Spots for an offer to start from. There are none if no room was found."""
        seat, view = self.seats.view(link)
        seat.at((wish := read_request(Suggest, request)).revision)
        with _faults_worded(view, lang):
            offer = _placing_offer(view, Action(wish.do, wish.subject))
            spots = suggestion(view.board, offer, wish.mounted, wish.near)
        return {"spots": [spot_json(spot) for spot in spots or ()]}

    @worded
    def hint(self, link: str, *, lang: str | None = None) -> Json:
        """What the `strong` bot would do from this seat, and why. Nothing is done."""
        seat, view = self.seats.view(link)
        if view.task is None or view.task.side != view.side:
            raise refusal("nothing_to_decide")
        action, reasons = bots_advice(seat.game, view.side, "strong", view)
        said = (reason_text(speaker_for(lang), view.board, each) for each in reasons)
        taken = seat.game.kind.dump_action(action) | {"revision": seat.revision}
        return {"action": taken, "text": " ".join(said)}


def _placing_offer(view: View, action: Action) -> Offer:
    if action.do not in PLACING or view.board.setup.companion:
        raise illegal("S2", "not_now")
    return offer_for(view.offers, action)


def _targets(view: View, offer: Offer, check: Check) -> list[str]:
    """The enemy teams that one team would have in range and in sight."""
    spots = [spot for spot in check.spots if spot.id == check.look_from and spot.at]
    if not spots or offer.do == "objective":
        return []
    (team,) = spotted(view.board, offer, spots, "D7")
    base = Footprints([team], view.board.rules)
    _, seen = view.board.survey.lines_of_fire(view.side, base, [team.range])
    return [view.board.survey.sides[ENEMY[view.side]].ids[number] for number in seen.tolist()]


def _ruler(view: View, lang: str | None) -> Ruler:
    return Ruler(speaker_for(lang), view.board.setup.unit, view.board.setup.rules)


@contextmanager
def _faults_worded(view: View, lang: str | None) -> Iterator[None]:
    try:
        yield
    except IllegalActionError as error:
        error.problems = [violation_dict(_ruler(view, lang), each) for each in error.violations]
        error.message = "\n".join("{message} [{rule}]".format(**each) for each in error.problems)
        raise


def _listing_json(say: Speaker, listing: Listing) -> Json:
    summary = listing.summary
    return {
        "id": listing.id,
        "mission": say.text(Text(**summary["mission"])),
        "companies": {side: say.text(Text(**name)) for side, name in summary["companies"].items()},
        "players": listing.players,
        "mode": "companion" if summary["companion"] else "screen",
        **{key: summary[key] for key in ("turn", "to_act", "winner")},
        "played_at": listing.played_at,
        "links": {
            "both" if len(sides) > 1 else sides[0]: link for link, sides in listing.links.items()
        },
    }
