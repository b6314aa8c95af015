"""C20: the last turn resolved again, and what becomes of all that was done since."""

from dataclasses import replace

from rubezh.campaign.closing import noted, resolved, standing_orders, with_edits, with_orders
from rubezh.campaign.commitment import MAX_AMENDMENTS, whole_chain
from rubezh.campaign.edits import edited
from rubezh.campaign.field import Note
from rubezh.campaign.orders import Order
from rubezh.campaign.records import TurnRecord, record_turn
from rubezh.campaign.state import Action, State
from rubezh.campaign.world import World
from rubezh.core.keyed import Dice
from rubezh.core.refusals import BadInputError, refusal


def amended(state: State, action: Action, dice: Dice) -> State:
    last = state.last
    if last is None or action.turn != last.sheet.start.turn:
        raise refusal("only_last_turn")
    if state.is_waiting:
        raise refusal("battles_waiting")
    if not action.reason:
        raise refusal("needs_reason", ("reason",))
    if last.edition >= MAX_AMENDMENTS:
        raise refusal("too_many_amendments", limit=MAX_AMENDMENTS)
    sheet = with_edits(state.setup, last.sheet, action.edits, action.reason)
    sheet = with_orders(state.setup, sheet, action.orders, ())
    if sheet == last.sheet:
        raise refusal("empty_edit")
    heard = {side for side, orders in sheet.orders.items() if orders != last.sheet.orders.get(side)}
    notices = tuple(n for n in sheet.notices if not (n.kind == "late" and n.side in heard))
    sheet = noted(replace(sheet, notices=notices), "amended", reason=action.reason)
    record = record_turn(state.setup, sheet, whole_chain(dice, action.turn), last.luck_before, last)

    state = _carried_over(state, last, record.end)
    if state.preview:
        told = noted(state.sheet, "changed_after_preview", reason=action.reason)
        state = replace(state, sheet=told)
    state = replace(
        state,
        schedule=action.schedule or state.schedule,
        standing=standing_orders(record),
        last=record,
        replaced=last,
    )
    return replace(
        state, preview=resolved(state, dice) if state.preview and not record.end.result else None
    )


def _carried_over(state: State, last: TurnRecord, end: World) -> State:
    """This turn's edits and orders, made again from the last turn's new `end` where they can be."""
    ids, was, edits = _new_ids(last, last.end, end), last.end, []
    told = tuple(note for note in state.sheet.notices if note.rule == "C20")
    sheet = replace(state.sheet, start=end, notices=told)
    for edit, reason in state.edits:
        again = replace(edit, army=ids.get(edit.army, ""))
        old, new = was.forces.keys(), sheet.start.forces.keys()
        try:
            was, _ = edited(state.setup, was, edit, reason)
            sheet = with_edits(state.setup, sheet, [again], reason)
        except BadInputError:
            lapsed = Note("C21", "edit_lapsed", (), facts={"reason": reason})
            sheet = replace(sheet, notices=(*sheet.notices, lapsed))
        else:
            edits.append((again, reason))
            ids.update(zip(was.forces.keys() - old, sheet.start.forces.keys() - new, strict=False))
    orders = {side: _renumbered(own, ids) for side, own in sheet.orders.items()}
    return replace(state, sheet=replace(sheet, orders=orders), edits=tuple(edits))


def ids_after_amendment(before: State, after: State) -> dict[str, str]:
    """Each army's id, by the one that it had before."""
    assert before.last
    return _new_ids(before.last, before.sheet.start, after.sheet.start)


def _new_ids(last: TurnRecord, was: World, now: World) -> dict[str, str]:
    """Armies are numbered as they are raised, so one raised in the turn is found again by name."""
    named = {(force.side, force.name): force.id for force in now.forces.values()}
    found = {f.id: named[f.side, f.name] for f in was.forces.values() if (f.side, f.name) in named}
    return found | {name: name for name in last.sheet.start.forces}


def _renumbered(orders: tuple[Order, ...], ids: dict[str, str]) -> tuple[Order, ...]:
    kept = (replace(order, army=ids[order.army]) for order in orders if order.army in ids)
    return tuple(sorted(kept, key=lambda order: order.army))
