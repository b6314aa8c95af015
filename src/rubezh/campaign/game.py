"""The campaign around its turns, in the shape of `core.game.Game`: orders, closing and amending."""

from dataclasses import replace

from rubezh.campaign.amending import amended
from rubezh.campaign.closing import (
    battle_decided,
    carried_on,
    noted,
    published,
    with_edits,
    with_orders,
)
from rubezh.campaign.commitment import whole_chain
from rubezh.campaign.records import Sheet
from rubezh.campaign.scenario import UMPIRE
from rubezh.campaign.state import Action, Schedule, State
from rubezh.campaign.turn import first_world
from rubezh.campaign.view import View, late_sides, view_of
from rubezh.campaign.world import Setup
from rubezh.core.events import Event
from rubezh.core.fields import is_one_line
from rubezh.core.game import Outcome
from rubezh.core.keyed import Dice
from rubezh.core.refusals import refusal

CLOSING = ("close", "battles", "preview", "publish")
_ABOUT_A_BATTLE = ("dice", "table", "open", "result")


def start(setup: Setup, schedule: Schedule, dice: Dice) -> Outcome[State]:
    return Outcome(State(setup, Sheet(first_world(setup)), whole_chain(dice, 1)[0], schedule), [])


def _check(state: State, side: str, action: Action) -> None:
    known = state.setup.atlas.sides
    named = {
        "side": () if side == UMPIRE else (side,),
        "sides": action.sides,
        "salts": action.salts,
        "schedule": action.schedule.late_bots if action.schedule else (),
    }
    for key, sides in named.items():
        if strange := [each for each in sides if each not in known]:
            raise refusal("unknown_choice", (key,), given=strange[0], choices=list(known))
    # Salts are hashed a line each, and one that cannot be encoded would stop the turn for good.
    if not all(map(is_one_line, action.salts.values())):
        raise refusal("not_one_line", ("salts",))


def _from_a_side(state: State, side: str, action: Action) -> State:
    sheet = state.sheet
    if action.do not in ("orders", "salt"):
        raise refusal("umpire_only")
    if state.is_closed:
        raise refusal("orders_closed")
    if side in action.salts:
        sheet = replace(sheet, salts=sheet.salts | {side: action.salts[side]})
    if action.do == "orders":
        own = [o for o in action.orders if (f := sheet.start.forces.get(o.army)) and f.side == side]
        sheet = sheet if action.add else replace(sheet, orders=sheet.orders | {side: ()})
        sheet = with_orders(state.setup, sheet, own, [side])
    return replace(state, sheet=sheet)


def _from_the_umpire(state: State, action: Action, dice: Dice) -> State:
    """C20: seeing its battles freezes a turn. The players are told of any change after that."""
    sheet = with_edits(state.setup, state.sheet, action.edits, action.reason)
    sheet = with_orders(state.setup, sheet, action.orders, action.sides)
    for side in () if state.is_frozen else action.stand_ins.keys() - sheet.orders.keys():
        sheet = with_orders(state.setup, sheet, action.stand_ins[side], [side])
    if state.is_frozen and (action.salts or action.do == "reopen"):
        raise refusal("turn_frozen")
    # Choosing the table for a battle whose dice the umpire has seen is a change as well.
    reopens = action.do == "battles" and state.preview is not None
    is_changed = state.is_frozen and (sheet != state.sheet or reopens)
    if (action.edits or is_changed) and not action.reason:
        raise refusal("needs_reason", ("reason",))
    if is_changed:
        sheet = noted(sheet, "changed_after_preview", reason=action.reason)
    was, state = (
        state,
        replace(
            state,
            sheet=replace(sheet, salts=sheet.salts | action.salts),
            edits=(*state.edits, *((edit, action.reason) for edit in action.edits)),
            schedule=action.schedule or state.schedule,
            is_closed=action.do == "close" or (state.is_closed and action.do != "reopen"),
            battles=() if reopens else state.battles,
        ),
    )
    if action.do == "publish" and state.preview and not is_changed:
        return published(state, state.preview, dice, action.now)
    if action.do not in CLOSING[1:] and not was.is_frozen:
        return state
    roll = action.do in ("preview", "publish") or (was.preview is not None and not reopens)
    # A side handed to the computer may have been the last that a battle waited for.
    runs_itself = action.do == "schedule" and was.is_waiting and state.schedule.when_all_in
    publish = action.do == "publish" or (runs_itself and not is_changed)
    return carried_on(state, dice, action.now, roll=roll, publish=publish)


class CampaignGame:
    def step(self, state: State, side: str, action: Action, dice: Dice) -> Outcome[State]:
        """What happened is in the state's record of the turn, so there are no events."""
        _check(state, side, action)
        world = state.sheet.start
        if action.do == "amend" and side == UMPIRE:
            return Outcome(amended(state, action, dice), [])
        if world.result:
            raise refusal("war_over")
        if action.turn != world.turn:
            raise refusal("other_turn", ("turn",), given=action.turn, turn=world.turn)
        if action.do in _ABOUT_A_BATTLE:
            return Outcome(battle_decided(state, side, action, dice), [])
        state = (
            _from_the_umpire(state, action, dice)
            if side == UMPIRE
            else _from_a_side(state, side, action)
        )
        all_in = action.do == "orders" and not (state.is_closed or late_sides(state))
        if all_in and state.schedule.when_all_in:
            roll = not state.schedule.tables
            state = carried_on(state, dice, action.now, roll=roll, publish=True)
        return Outcome(state, [])

    def waiting_for(self, state: State) -> tuple[str, ...]:
        if state.sheet.start.result:
            return ()
        return (UMPIRE,) if state.is_closed else late_sides(state) or (UMPIRE,)

    def turn(self, state: State) -> int:
        return state.sheet.start.turn

    def winner(self, state: State) -> str | None:
        """The first side of the team that won."""
        result, team_of = state.sheet.start.result, state.setup.atlas.team_of
        return next((side for side in team_of if result and team_of[side] == result.winner), None)

    def view(self, state: State, side: str) -> View:
        return view_of(state, side)

    def sees(self, side: str, event: Event) -> bool:
        return False

    def is_final(self, event: Event) -> bool:
        return True


CAMPAIGN = CampaignGame()
