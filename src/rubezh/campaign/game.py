"""The campaign around its turns, in the shape of `core.game.Game`: orders, closing and amending."""

from collections.abc import Iterable
from dataclasses import replace

from rubezh.campaign.commitment import MAX_AMENDMENTS, whole_chain
from rubezh.campaign.edits import Edit, edited
from rubezh.campaign.field import Note
from rubezh.campaign.orders import Order, sift
from rubezh.campaign.records import Sheet, TurnRecord, record_turn
from rubezh.campaign.scenario import UMPIRE
from rubezh.campaign.state import Action, Schedule, State
from rubezh.campaign.turn import first_world
from rubezh.campaign.view import View, late_sides, view_of
from rubezh.campaign.world import Setup
from rubezh.core.events import Event
from rubezh.core.fields import is_one_line
from rubezh.core.game import Outcome
from rubezh.core.keyed import Dice
from rubezh.core.refusals import BadInputError, refusal, within

_HOUR = 3600


def start(setup: Setup, schedule: Schedule, dice: Dice) -> Outcome[State]:
    return Outcome(State(setup, Sheet(first_world(setup)), whole_chain(dice, 1)[0], schedule), [])


def _noted(sheet: Sheet, kind: str, side: str = "", **facts: object) -> Sheet:
    notice = Note("C20", kind, (), side, facts=dict(facts), public=True)
    return replace(sheet, notices=(*sheet.notices, notice))


def _with_orders(
    setup: Setup, sheet: Sheet, orders: Iterable[Order], sides: Iterable[str]
) -> Sheet:
    """Each good order replaces its army's last one."""
    forces, given = sheet.start.forces, list(orders)
    ordered = dict(sheet.orders)
    for side in {*sides, *(forces[order.army].side for order in given if order.army in forces)}:
        own = [order for order in given if order.army in forces and forces[order.army].side == side]
        good, _ = sift(setup.atlas_for(sheet.start), forces, side, own)
        by_army = {order.army: order for order in (*ordered.get(side, ()), *good)}
        ordered[side] = tuple(by_army[army] for army in sorted(by_army))
    return replace(sheet, orders=dict(sorted(ordered.items())))


def _with_edits(setup: Setup, sheet: Sheet, edits: Iterable[Edit], reason: str) -> Sheet:
    for number, edit in enumerate(edits):
        with within("edits", number):
            world, notes = edited(setup, sheet.start, edit, reason)
        sheet = replace(sheet, start=world, notices=(*sheet.notices, *notes))
    return sheet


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
        sheet = _with_orders(state.setup, sheet, own, [side])
    return replace(state, sheet=sheet)


def _from_the_umpire(state: State, action: Action, dice: Dice) -> State:
    """C20: the first preview freezes a turn. The players are told of any change after it."""
    sheet = _with_edits(state.setup, state.sheet, action.edits, action.reason)
    sheet = _with_orders(state.setup, sheet, action.orders, action.sides)
    for side in () if state.preview else action.stand_ins.keys() - sheet.orders.keys():
        sheet = _with_orders(state.setup, sheet, action.stand_ins[side], [side])
    if state.preview and (action.salts or action.do == "reopen"):
        raise refusal("turn_frozen")
    if (action.edits or (state.preview and sheet != state.sheet)) and not action.reason:
        raise refusal("needs_reason", ("reason",))
    if state.preview and sheet != state.sheet:
        sheet = _noted(sheet, "changed_after_preview", reason=action.reason)
    state = replace(
        state,
        sheet=replace(sheet, salts=sheet.salts | action.salts),
        edits=(*state.edits, *((edit, action.reason) for edit in action.edits)),
        schedule=action.schedule or state.schedule,
        is_closed=action.do in ("close", "preview") or (state.is_closed and action.do != "reopen"),
    )
    if action.do == "publish":
        return _published(state, dice, action.now)
    return (
        replace(state, preview=_resolved(state, dice))
        if action.do == "preview" or state.preview
        else state
    )


def _resolved(state: State, dice: Dice) -> TurnRecord:
    """C22: a late side repeats its last orders to defend and fortify."""
    sheet = state.sheet
    for side in sorted(late_sides(state)):
        sheet = _with_orders(
            state.setup, _noted(sheet, "late", side), state.standing.get(side, ()), [side]
        )
    luck = state.last.luck if state.last else {}
    return record_turn(state.setup, sheet, whole_chain(dice, sheet.start.turn), luck)


def _published(state: State, dice: Dice, now: int) -> State:
    record, schedule = state.preview or _resolved(state, dice), state.schedule
    deadline = None
    if schedule.every_hours and schedule.deadline:
        period = schedule.every_hours * _HOUR
        deadline = schedule.deadline + period * (1 + max(0, now - schedule.deadline) // period)
    return State(
        state.setup,
        Sheet(record.end),
        whole_chain(dice, record.end.turn)[0],
        replace(schedule, deadline=deadline),
        standing=_standing(record),
        last=record,
    )


def _standing(record: TurnRecord) -> dict[str, tuple[Order, ...]]:
    return {
        side: tuple(order for order in orders if order.do in ("defend", "fortify"))
        for side, orders in record.sheet.orders.items()
    }


def _amended(state: State, action: Action, dice: Dice) -> State:
    """C20: resolves the last turn again. Later edits are carried over where they can be."""
    last = state.last
    if last is None or action.turn != last.sheet.start.turn:
        raise refusal("only_last_turn")
    if not action.reason:
        raise refusal("needs_reason", ("reason",))
    if last.edition >= MAX_AMENDMENTS:
        raise refusal("too_many_amendments", limit=MAX_AMENDMENTS)
    sheet = _with_edits(state.setup, last.sheet, action.edits, action.reason)
    sheet = _with_orders(state.setup, sheet, action.orders, ())
    if sheet == last.sheet:
        raise refusal("empty_edit")
    heard = {side for side, orders in sheet.orders.items() if orders != last.sheet.orders.get(side)}
    notices = tuple(n for n in sheet.notices if not (n.kind == "late" and n.side in heard))
    sheet = _noted(replace(sheet, notices=notices), "amended", reason=action.reason)
    record = record_turn(state.setup, sheet, whole_chain(dice, action.turn), last.luck_before, last)

    told = tuple(note for note in state.sheet.notices if note.rule == "C20")
    current, edits = replace(state.sheet, start=record.end, notices=told), []
    for edit, reason in state.edits:
        try:
            current = _with_edits(state.setup, current, [edit], reason)
            edits.append((edit, reason))
        except BadInputError:
            current = replace(
                current,
                notices=(
                    *current.notices,
                    Note("C21", "edit_lapsed", (), facts={"reason": reason}),
                ),
            )
    if state.preview:
        current = _noted(current, "changed_after_preview", reason=action.reason)
    state = replace(
        state,
        sheet=current,
        edits=tuple(edits),
        standing=_standing(record),
        last=record,
        replaced=last,
    )
    return replace(
        state, preview=_resolved(state, dice) if state.preview and not record.end.result else None
    )


class CampaignGame:
    def step(self, state: State, side: str, action: Action, dice: Dice) -> Outcome[State]:
        """What happened is in the state's record of the turn, so there are no events."""
        _check(state, side, action)
        world = state.sheet.start
        if action.do == "amend" and side == UMPIRE:
            return Outcome(_amended(state, action, dice), [])
        if world.result:
            raise refusal("war_over")
        if action.turn != world.turn:
            raise refusal("other_turn", ("turn",), given=action.turn, turn=world.turn)
        state = (
            _from_the_umpire(state, action, dice)
            if side == UMPIRE
            else _from_a_side(state, side, action)
        )
        all_in = action.do == "orders" and not (state.is_closed or late_sides(state))
        if all_in and state.schedule.when_all_in:
            state = _published(state, dice, action.now)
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
