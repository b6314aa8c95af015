"""The rules on who may ride in what at deployment: T2, T3, T5 and T8."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from rubezh.core.names import SIDES, Side
from rubezh.core.table_rules import TableRules
from rubezh.table.position import Piece, Platoon, Position, Team
from rubezh.table.violation import Violation


def seats_taken(team: Team, rules: TableRules) -> int:
    """T8. A vehicle cannot ride, and takes none."""
    return {"infantry": rules.transports.infantry, "gun": rules.transports.gun}.get(team.kind, 0)


def seats_of(carrier: Team, rules: TableRules) -> int:
    return rules.transports.seats if carrier.seats is None else carrier.seats


def overloading(
    side: Side, carrier: Team, riders: Iterable[Team], rules: TableRules
) -> Iterator[Violation]:
    """T8: passengers need no more seats than there are."""
    taken, seats = sum(seats_taken(rider, rules) for rider in riders), seats_of(carrier, rules)
    if taken > seats:
        yield Violation("T8", "overloaded", side, (carrier.id,), number=taken, limit=seats)


def transport_violations(position: Position) -> Iterator[Violation]:
    aboard: dict[str, list[Piece]] = defaultdict(list)
    for piece in position.pieces:
        if piece.team.in_:
            aboard[piece.team.in_].append(piece)
    turns: dict[str, int] = {}
    for side in SIDES:
        platoons = {platoon.id: platoon for _, platoon in position.company(side).each_platoon()}
        turns |= _deployment_turns(platoons)
        for platoon in platoons.values():
            yield from _assignment(side, platoon, platoons, aboard)
    for piece in position.pieces:
        if piece.team.in_:
            yield from _ride(piece, position.by_id[piece.team.in_], turns)
        if piece.team.kind == "transport" and piece.team.at:
            yield from _load(piece, aboard[piece.team.id], position.rules.table)


def _deployment_turns(platoons: dict[str, Platoon]) -> dict[str, int]:
    """T3: an assigned pair deploys together, where the first of the two stands."""
    together = {
        name: platoon.assigned_to
        if platoon.assigned_to in platoons and platoon.is_transport and platoon.place != "rear"
        else name
        for name, platoon in platoons.items()
    }
    first: dict[str | None, int] = {}
    return {name: first.setdefault(group, n) for n, (name, group) in enumerate(together.items())}


def _assignment(
    side: Side, platoon: Platoon, platoons: dict[str, Platoon], aboard: dict[str, list[Piece]]
) -> Iterator[Violation]:
    """T3: a transport platoon waits in the rear, or deploys with the platoon that it carries."""
    load = platoons.get(platoon.assigned_to or "")
    if not platoon.is_transport:
        if platoon.assigned_to:
            yield Violation("T3", "assigned_but_not_transport", side, (platoon.id,))
    elif platoon.place == "rear":
        return
    elif load is None or load.is_transport:
        yield Violation("T3", "not_assigned", side, (platoon.id,))
    elif load.place != platoon.place:
        yield Violation("T3", "pair_apart", side, (platoon.id, load.id))
    elif platoon.place == "table":
        for vehicle in platoon.teams:
            if vehicle.at and not any(rider.platoon is load for rider in aboard[vehicle.id]):
                yield Violation("T3", "carries_none_of_its_load", side, (vehicle.id, load.id))


def _ride(rider: Piece, carrier: Piece, turns: dict[str, int]) -> Iterator[Violation]:
    """T5, T8: whether this team may ride in this one."""

    def broken(rule: str, cause: str) -> Violation:
        return Violation(rule, cause, rider.side, (rider.team.id, carrier.team.id))

    if rider.team.is_vehicle:
        yield broken("T8", "vehicle_rides")
    elif carrier.team.kind != "transport":
        yield broken("T8", "not_a_transport")
    elif carrier.side != rider.side:
        yield broken("T8", "enemy_transport")
    elif carrier.team.at is None:
        yield broken("T8", "carrier_off_table")
    elif rider.platoon and carrier.platoon and rider.platoon is not carrier.platoon:
        if not carrier.platoon.is_transport:
            yield broken("T8", "guest_in_own_transport")
        elif turns[rider.platoon.id] < turns[carrier.platoon.id]:
            yield broken("T5", "deployed_before_its_ride")


def _load(carrier: Piece, riders: list[Piece], rules: TableRules) -> Iterator[Violation]:
    """T2, T8: a transport on the table is neither empty nor overloaded."""
    team, platoon = carrier.team, carrier.platoon
    excused = platoon and (platoon.mounted_assault or platoon.is_transport)  # T3 covers the second
    if not excused and not any(rider.side == carrier.side for rider in riders):
        yield Violation("T2", "empty_transport", carrier.side, (team.id,))
    yield from overloading(carrier.side, team, (rider.team for rider in riders), rules)
