"""From closed orders to a published turn: what it waits for, and what follows it."""

from collections.abc import Iterable
from dataclasses import replace

from rubezh.campaign.commitment import whole_chain
from rubezh.campaign.edits import Edit, edited
from rubezh.campaign.field import Note
from rubezh.campaign.orders import Order, sift
from rubezh.campaign.pending import claimed, still_pending, wished
from rubezh.campaign.records import Sheet, TurnRecord, record_turn
from rubezh.campaign.scenario import UMPIRE
from rubezh.campaign.state import Action, State
from rubezh.campaign.view import late_sides
from rubezh.campaign.world import Setup
from rubezh.core.keyed import Dice
from rubezh.core.refusals import refusal, within

_HOUR = 3600


def noted(sheet: Sheet, kind: str, side: str = "", **facts: object) -> Sheet:
    notice = Note("C20", kind, (), side, facts=dict(facts), public=True)
    return replace(sheet, notices=(*sheet.notices, notice))


def with_edits(setup: Setup, sheet: Sheet, edits: Iterable[Edit], reason: str) -> Sheet:
    for number, edit in enumerate(edits):
        with within("edits", number):
            world, notes = edited(setup, sheet.start, edit, reason)
        sheet = replace(sheet, start=world, notices=(*sheet.notices, *notes))
    return sheet


def with_orders(setup: Setup, sheet: Sheet, orders: Iterable[Order], sides: Iterable[str]) -> Sheet:
    """Each good order replaces its army's last one."""
    forces, given = sheet.start.forces, list(orders)
    ordered = dict(sheet.orders)
    for side in {*sides, *(forces[order.army].side for order in given if order.army in forces)}:
        own = [order for order in given if order.army in forces and forces[order.army].side == side]
        good, _ = sift(setup.atlas_for(sheet.start), forces, side, own)
        by_army = {order.army: order for order in (*ordered.get(side, ()), *good)}
        ordered[side] = tuple(by_army[army] for army in sorted(by_army))
    return replace(sheet, orders=dict(sorted(ordered.items())))


def resolved(state: State, dice: Dice) -> TurnRecord:
    """C22: a late side repeats its last orders to defend and fortify."""
    sheet = state.sheet
    for side in sorted(late_sides(state)):
        standing = state.standing.get(side, ())
        sheet = with_orders(state.setup, noted(sheet, "late", side), standing, [side])
    luck = state.last.luck if state.last else {}
    return record_turn(state.setup, sheet, whole_chain(dice, sheet.start.turn), luck)


def carried_on(state: State, dice: Dice, now: int, *, roll: bool, publish: bool) -> State:
    """C15: resolves the turn, unless it must wait for a battle. To `roll` leaves none to choose."""
    record, computers = resolved(state, dice), state.schedule.computers
    battles = tuple(still_pending(record, state.battles, computers, roll))
    state = replace(state, battles=battles, is_closed=True, preview=None)
    if state.is_waiting:
        return state
    return published(state, record, dice, now) if publish else replace(state, preview=record)


def battle_decided(state: State, side: str, action: Action, dice: Dice) -> State:
    """C15: a wish for the dice or the table, a table game's start, or a result."""
    mine = (each for each in state.battles if side == UMPIRE or side in each.sides)
    battle = next((each for each in mine if each.name == action.battle), None)
    if battle is None or not battle.is_waiting:
        raise refusal("battle_not_waiting", ("battle",))
    sheet, computers = state.sheet, state.schedule.computers
    if action.do in ("dice", "table"):
        after = wished(battle, side, action.do, computers)
        if (battle.way, after.way, side) == ("table", "dice", UMPIRE):
            told = tuple(party.team for party in battle.parties)
            notice = Note("C15", "taken_off_table", told, facts={"hex": battle.hex})
            sheet = replace(sheet, notices=(*sheet.notices, notice))
    elif battle.way != "table":
        raise refusal("not_for_the_table", ("battle",))
    elif action.do == "open":
        after = replace(battle, ticket=action.ticket)
    else:
        assert action.result
        speakers = action.sides if side == UMPIRE and action.sides else (side,)
        after = claimed(battle, speakers, action.claim or action.result, computers)
        if after.way == "fought":
            fought = replace(battle.inputs, table=action.result)
            sheet = replace(sheet, tables=sheet.tables | {battle.name: fought})
    battles = tuple(after if each is battle else each for each in state.battles)
    state = replace(state, sheet=sheet, battles=battles)
    return carried_on(state, dice, action.now, roll=False, publish=state.schedule.when_all_in)


def published(state: State, record: TurnRecord, dice: Dice, now: int) -> State:
    schedule, deadline = state.schedule, None
    if schedule.every_hours and schedule.deadline:
        period = schedule.every_hours * _HOUR
        deadline = schedule.deadline + period * (1 + max(0, now - schedule.deadline) // period)
    return State(
        state.setup,
        Sheet(record.end),
        whole_chain(dice, record.end.turn)[0],
        replace(schedule, deadline=deadline),
        standing=standing_orders(record),
        last=record,
    )


def standing_orders(record: TurnRecord) -> dict[str, tuple[Order, ...]]:
    return {
        side: tuple(order for order in orders if order.do in ("defend", "fortify"))
        for side, orders in record.sheet.orders.items()
    }
