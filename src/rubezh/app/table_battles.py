"""C15 from a seat at a campaign: its pending battles, their table games and their results."""

import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from sqlite3 import Connection

from rubezh.campaign.pending import Pending
from rubezh.campaign.scenario import UMPIRE
from rubezh.campaign.state import Action
from rubezh.campaign.view import View
from rubezh.core.names import SIDES
from rubezh.core.refusals import refusal
from rubezh.files.tallies import checked_tally
from rubezh.files.war_requests import BattleAct
from rubezh.games import bouts, lobby
from rubezh.games.bouts import Bout
from rubezh.games.lobby import HUMAN, Listing
from rubezh.games.seats import Seat, Seats
from rubezh.games.store import new_secret
from rubezh.link.campaign_battles import colours, conversion_of
from rubezh.link.losses import result_of
from rubezh.present.pending_json import pending_json
from rubezh.present.war_json import Json
from rubezh.present.war_words import WarWords
from rubezh.table.play.game import start


def named(view: View, name: str) -> Pending:
    """By its name or its hex. It need not be named if only one is waiting."""
    waiting = [each for each in view.battles if each.is_waiting]
    found = [each for each in waiting if name in ("", each.name, each.hex)]
    if len(found) == 1:
        return found[0]
    if not waiting:
        raise refusal("battle_not_waiting", ("battle",))
    hexes = ", ".join(each.hex for each in waiting)
    raise refusal("which_battle", ("battle",), hexes=hexes)


def decide(seats: Seats, link: str, wish: BattleAct) -> str | None:
    """Gives the id of the table game that it starts, if it starts one."""
    seat, view = seats.view(link, "campaign")
    if wish.turn != view.picture.turn:
        raise refusal("other_turn", ("turn",), given=wish.turn, turn=view.picture.turn)
    battle = named(view, wish.battle)
    made = conversion_of(view.picture.atlas, battle)
    action = Action("table", wish.turn, battle=battle.name, now=int(time.time()))
    if wish.do in ("dice", "table"):
        seats.act(link, None, replace(action, do=wish.do))
        return None
    if wish.do != "screen" and not _can_vouch(seat, battle):
        raise refusal("real_table_needs_umpire")
    if wish.do == "result":
        claim = checked_tally(wish, made.ledgers)
        result = made.terms.carried_back(result_of(made.ledgers, claim))
        seats.act(link, seat.revision, replace(action, do="result", claim=claim, result=result))
        return None
    return _open_table(seats, link, seat, view, battle, wish.do == "companion")


def _can_vouch(seat: Seat, battle: Pending) -> bool:
    """The computer cannot watch a real table. That harms nobody only if one person plays alone."""
    players = seat.game.players
    watched = all(any(players[side] == HUMAN for side in party.sides) for party in battle.parties)
    return watched or seat.is_umpire or _is_alone(seat)


def _is_alone(seat: Seat) -> bool:
    people = {side for side, player in seat.game.players.items() if player == HUMAN}
    return people <= {UMPIRE, *seat.sides}


def _open_table(
    seats: Seats, link: str, seat: Seat, view: View, battle: Pending, companion: bool
) -> str:
    """One that was opened the other way is replaced, until an opponent or its first turn begins."""
    earlier = _table_games(seats, seat, view).get(battle.ticket)
    if earlier and earlier.summary["companion"] == companion:
        return earlier.id
    if earlier and not earlier.summary["to_act"]:
        raise refusal("already_on_table")
    made, ticket = conversion_of(view.picture.atlas, battle), new_secret()
    players: dict[str, str] = {}
    for colour, party in colours(battle).items():
        among = [seat.game.players[side] for side in party.sides]
        players[colour] = HUMAN if companion or HUMAN in among else among[0]
    opponents = [colour for colour in SIDES if colour not in _colours_held(seat, battle)]

    def tie_to_the_war(db: Connection, game: str) -> None:
        if earlier and bouts.is_begun(db, earlier.id, opponents):
            raise refusal("already_on_table")
        opening = Action("open", view.picture.turn, battle=battle.name, ticket=ticket)
        seats.act(link, seat.revision, opening)
        bouts.add(db, Bout(game, made.terms, seat.game.id, ticket))
        if earlier:
            lobby.remove(db, earlier.id)

    begin = partial(start, made.setup(companion), made.rosters)
    sitting = lobby.seats_for(players, shared=True)
    return lobby.create(seats.store, "table", begin, players, sitting, tie_to_the_war).id


def _table_games(seats: Seats, seat: Seat, view: View) -> dict[str, Listing]:
    """Those of the seat's pending battles, by ticket."""
    with seats.store.reading() as db:
        games = bouts.games_of(db, seat.game.id)
    tickets = (each.ticket for each in view.battles if each.ticket in games)
    return {t: each for t in tickets for each in lobby.listings(seats.store, games[t])}


def battles_json(seats: Seats, seat: Seat, words: WarWords, view: View) -> Iterator[Json]:
    games = _table_games(seats, seat, view) if view.battles else {}
    for battle in view.battles:
        game = games.get(battle.ticket)
        yield pending_json(words, battle, view.schedule.computers) | {
            "may_enter": _takes_part(seat, battle) and _can_vouch(seat, battle),
            "game": game
            and {
                "id": game.id,
                "mode": "companion" if game.summary["companion"] else "screen",
                "turn": game.summary["turn"],
                "links": _links(seat, battle, game),
            },
        }


def _takes_part(seat: Seat, battle: Pending) -> bool:
    return seat.sides[0] in (UMPIRE, *battle.sides)


def _colours_held(seat: Seat, battle: Pending) -> set[str]:
    """A side has its own. The umpire, or one who plays alone, has both."""
    own = {colour for colour, party in colours(battle).items() if seat.sides[0] in party.sides}
    return set(SIDES if seat.is_umpire or (own and _is_alone(seat)) else own)


def _links(seat: Seat, battle: Pending, game: Listing) -> dict[str, str]:
    held = _colours_held(seat, battle)
    return {
        "both" if len(sides) == len(SIDES) else sides[0]: link
        for link, sides in game.links.items()
        if held.issuperset(sides)
    }


def reseat_at_tables(seats: Seats, link: str, side: str, player: str) -> list[str]:
    """Whoever loses a side loses its seats at the tables too. Its partners get the new links.

    Gives the tables' games.
    """
    seat, view = seats.view(link, "campaign")
    games = _table_games(seats, seat, view)
    for battle in (each for each in view.battles if each.ticket in games):
        game = games[battle.ticket]
        for colour, party in colours(battle).items():
            if side in party.sides:
                is_manned = any(seat.game.players[each] == HUMAN for each in party.sides)
                stays = is_manned or game.summary["companion"]
                lobby.reseat(seats.store, game.id, colour, HUMAN if stays else player)
    return [game.id for game in games.values()]
