"""Orders (C4), and whether they can be given. That depends on nothing that fog hides."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import Annotated, Literal

from rubezh.battle.model import Operations, army_problems
from rubezh.campaign.scenario import COUNTS, Counts
from rubezh.campaign.world import Atlas, Force, Routes, altered
from rubezh.core.fields import AnyCase, ArmList, Between, Id, Length, Listed, Name, Section
from rubezh.core.refusals import Problem
from rubezh.core.ruleset import MAX_ROUNDS

NOTHING, NO_OPERATIONS = Counts(), Operations()


@dataclass(frozen=True)
class Order:
    """`to` is where it moves, what it attacks, or the target of its operations.

    A move takes the cheapest way through the hexes of `via`, if any.
    """

    army: Id
    do: Annotated[Literal["defend", "move", "attack", "fortify"], AnyCase] = "defend"
    to: Name = ""
    via: Annotated[tuple[Name, ...], Length(0, 20), Listed] = ()
    leave: Annotated[Counts, Section] = NOTHING
    merge: bool = False
    rounds: Annotated[int, Between(1, MAX_ROUNDS)] | None = None
    lead: bool = False
    operations: Annotated[Operations, Section] = NO_OPERATIONS
    loss_order: ArmList | None = None
    boost: ArmList | None = None

    @property
    def has_operations(self) -> bool:
        return self.operations is not NO_OPERATIONS and self.operations.ordered

    @property
    def splits(self) -> bool:
        return self.leave is not NOTHING and self.leave != NOTHING


_ONLY_WITH = {
    "via": "move", "leave": "move", "merge": "move", "rounds": "attack", "lead": "attack",
    "operations": "defend",
}  # fmt: skip
_OUT_OF_PLACE = {
    do: [(deed, key, getattr(Order, key)) for key, deed in _ONLY_WITH.items() if deed != do]
    for do in ("defend", "move", "attack", "fortify")
}


def routes(atlas: Atlas, start: str) -> Routes:
    """The cost and steps of the cheapest way to each hex within one turn's move."""
    if start not in atlas.routes:
        found: Routes = {}
        edge: list[tuple[int, int, tuple[str, ...], str]] = [(0, 0, (), start)]
        while edge:
            cost, steps, path, here = heappop(edge)
            if here not in found:
                found[here] = cost, path
                for label in atlas.grid.neighbours[here]:
                    more = atlas.going[label].cost
                    # C16: one step is always allowed, whatever it costs.
                    if more and (cost + more <= atlas.rules.move_points or not path):
                        heappush(edge, (cost + more, steps + 1, (*path, label), label))
        atlas.routes[start] = found
    return atlas.routes[start]


def path_of(atlas: Atlas, start: str, order: Order) -> tuple[str, ...] | None:
    cost = 0
    path: tuple[str, ...] = ()
    for label in (*order.via, order.to):
        leg = routes(atlas, path[-1] if path else start).get(label)
        if leg is None:
            return None
        cost, path = cost + leg[0], path + leg[1]
    return path if cost <= atlas.rules.move_points or len(path) == 1 else None


def sift(
    atlas: Atlas, forces: Mapping[str, Force], side: str, orders: Sequence[Order]
) -> tuple[list[Order], list[Problem]]:
    """The orders that stand, and why each other does not. A problem's path starts at its order."""
    good, problems = [], []
    given = Counter(order.army for order in orders)
    for number, order in enumerate(orders):
        force = forces.get(order.army)
        if force is None or force.side != side:
            problem: Problem | None = Problem(
                "no_such_army", ("army",), {"given": order.army}, "C4"
            )
        elif given[order.army] > 1:
            problem = Problem("two_orders", ("army",), rule="C3")
        else:
            problem = next(_problems(atlas, force, order), None)
        if problem:
            problems.append(
                Problem(problem.cause, (number, *problem.path), problem.facts, problem.rule)
            )
        else:
            good.append(order)
    return good, problems


def _problems(atlas: Atlas, force: Force, order: Order) -> Iterator[Problem]:
    for deed, key, blank in _OUT_OF_PLACE[order.do]:
        if (value := getattr(order, key)) is not blank and value != blank:
            yield Problem(f"only_with_{deed}", (key,), rule="C4")
    has_operations = order.has_operations
    has_target = order.do in ("move", "attack") or has_operations
    if has_target != bool(order.to):
        yield Problem("needs_hex" if has_target else "takes_no_hex", ("to",), rule="C4")
    for label in (*order.via, order.to) if has_target else ():
        if label not in atlas.going:
            yield Problem("no_such_hex", ("to",), {"given": label}, "C1")
        elif not atlas.going[label].cost:
            yield Problem("impassable_hex", ("to",), {"given": label}, "C1")
    if order.do == "move":
        yield from _move_problems(atlas, force, order)
    elif has_target and order.to not in atlas.grid.neighbours[force.hex]:
        yield Problem("not_adjacent", ("to",), {"given": order.to, "hex": force.hex}, "C4")
    if order.do == "fortify" and not force.army.engineers:
        yield Problem("no_engineers", ("do",), rule="C4")
    if has_operations:
        yield from army_problems(altered(force.army, operations=order.operations), atlas.ruleset)


def _move_problems(atlas: Atlas, force: Force, order: Order) -> Iterator[Problem]:
    facts = {"given": order.to, "hex": force.hex, "limit": atlas.rules.move_points}
    if order.to == force.hex:
        yield Problem("already_there", ("to",), facts, "C4")
    if path_of(atlas, force.hex, order) is None:
        yield Problem("too_far", ("to",), facts, "C16")
    if order.splits:
        for key in COUNTS:
            if (left := getattr(order.leave, key)) > (has := getattr(force.army, key)):
                yield Problem(
                    "leaves_too_many", ("leave", key), {"arm": key, "sent": left, "has": has}, "C4"
                )
        if not 0 < order.leave.size < force.army.size:
            yield Problem("empty_part", ("leave",), rule="C4")
