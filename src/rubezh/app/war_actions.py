"""Turns what a seat asks of a campaign into the game's action."""

import time
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from rubezh.app.plans import read_plan
from rubezh.bots.players import BOTS
from rubezh.campaign.edits import Edit, edited
from rubezh.campaign.game import CLOSING
from rubezh.campaign.scenario import spellings
from rubezh.campaign.state import Action, Schedule, State
from rubezh.campaign.view import Picture, late_sides, picture_of, view_of
from rubezh.core.names import plain_name
from rubezh.core.refusals import refusal, within
from rubezh.files.order_text import ReadLine
from rubezh.files.war_requests import WarAct, computers_of, read_time
from rubezh.games.seats import Record, Seat, bots_advice


class Understood(NamedTuple):
    """`lines` were read against `picture`. With no `action`, nothing is to be taken."""

    picture: Picture
    lines: list[ReadLine]
    action: Action | None


def understood(seat: Seat, state: State, wish: WarAct) -> Understood:
    if not seat.is_umpire and (wish.do not in ("orders", "salt") or wish.edits):
        raise refusal("umpire_only")
    amending = wish.do == "amend"
    picture = picture_for_orders(seat, state, amending)
    edits = tuple(_with_ids(picture, wish.edits))
    if edits and (wish.orders or wish.text):
        picture = picture_for_orders(seat, state, amending, edits)
    lines = read_plan(picture, wish)
    action = _action(wish, lines, wish.side if seat.is_umpire else seat.sides[0], edits)
    if wish.do == "schedule":
        action = replace(action, schedule=_schedule(seat.game, state, wish))
    if amending:  # it may revive a war whose seats have changed since its end
        action = replace(action, schedule=with_computers(seat.game, state.schedule))
    if wish.do in CLOSING:
        action = _with_late_bots(seat.game, state, action)
    # An amendment is published at once, so it is taken whole or not at all.
    stands_in_part = not amending and (action.orders or action.sides or action.salts)
    is_taken = stands_in_part or not any(line.problem for line in lines)
    return Understood(picture, lines, action if is_taken else None)


def picture_for_orders(
    seat: Seat, state: State, amending: bool = False, edits: Iterable[Edit] = ()
) -> Picture:
    """The war that orders are read against: for an amendment, as the last turn began."""
    if amending and not (seat.is_umpire and state.last):
        raise refusal("only_last_turn" if seat.is_umpire else "umpire_only")
    world = state.last.sheet.start if amending and state.last else state.sheet.start
    for number, edit in enumerate(edits):
        with within("edits", number):
            world, _ = edited(state.setup, world, edit, "")
    return picture_of(state.setup, world, seat.sides[0])


def with_computers(game: Record, schedule: Schedule) -> Schedule:
    """C15 asks only people about their battles."""
    return replace(schedule, computers=computers_of(game.players))


def _with_ids(picture: Picture, edits: Iterable[Edit]) -> Iterable[Edit]:
    """An edit may name its army by id, by hex, or by a name that only one army has."""
    for edit in edits:
        named = [
            force.id
            for force in picture.forces.values()
            if edit.army in (force.id, force.hex) or plain_name(edit.army) in spellings(force.name)
        ]
        yield replace(edit, army=named[0]) if len(named) == 1 else edit


def _action(wish: WarAct, lines: list[ReadLine], side: str, edits: tuple[Edit, ...]) -> Action:
    if wish.salt and not side:
        raise refusal("missing", ("side",))
    salts = {side: wish.salt} if wish.salt else {}
    salts |= {line.side: line.salt for line in lines if line.salt and not line.problem}
    orders = tuple(line.order for line in lines if line.order)
    holding = [line.side for line in lines if line.holds and not line.problem]
    if wish.do == "orders" and side and not lines:
        holding.append(side)
    do = wish.do
    if do in ("orders", "salt"):
        do = "orders" if orders or holding else "salt" if lines else do
    now = int(time.time())
    return Action(
        do, wish.turn, orders, wish.add, tuple(holding), salts, edits, wish.reason, now=now
    )


def _schedule(game: Record, state: State, wish: WarAct) -> Schedule:
    was, sides = state.schedule, list(state.setup.atlas.sides)
    for side in set(wish.late_bots or ()) - set(sides):
        raise refusal("unknown_choice", ("late_bots",), given=side, choices=sides)
    deadline = was.deadline if wish.deadline is None else read_time(wish.deadline)
    if deadline and deadline != was.deadline and deadline <= time.time():
        raise refusal("time_past", ("deadline",), given=wish.deadline)
    return Schedule(
        was.when_all_in if wish.when_all_in is None else wish.when_all_in,
        deadline,
        was.every_hours if wish.every_hours is None else wish.every_hours or None,
        was.late_bots if wish.late_bots is None else wish.late_bots,
        was.tables if wish.tables is None else wish.tables,
        computers_of(game.players),
    )


def _with_late_bots(game: Record, state: State, action: Action) -> Action:
    """C22: a bot gives the orders of each late side left to one. A preview has fixed them."""
    stand_ins = {}
    for side in () if state.is_frozen else late_sides(state):
        name = game.players[side] if game.players[side] in BOTS else "greedy"
        if game.players[side] in BOTS or side in state.schedule.late_bots:
            stand_ins[side] = bots_advice(game, side, name, view_of(state, side)).action.orders
    return replace(action, stand_ins=stand_ins)
