"""The `greedy` bot of the campaign: the best-looking orders now, with no thought for the reply."""

from collections.abc import Iterator
from math import inf

from numpy.random import Generator

from rubezh.battle.model import Bombard, Operations
from rubezh.bots.campaign_odds import prospect
from rubezh.bots.distances import distances_to
from rubezh.campaign.forecast import forecast
from rubezh.campaign.orders import Order, routes
from rubezh.campaign.state import Action
from rubezh.campaign.view import Picture, View
from rubezh.campaign.world import Atlas, Force

_WORTH_TRYING = 0.55
_CROWDING = 2  # move points, for each army already sent to an objective


class GreedyCommander:
    def __init__(self, chance: Generator) -> None:
        self.chance = chance

    def act(self, view: View) -> Action:
        picture = view.picture
        team_of, team = picture.atlas.team_of, picture.atlas.team_of[picture.reader]
        free = {f.id: f for f in picture.forces.values() if f.side == picture.reader}
        enemies = [label for label, side in picture.occupied.items() if team_of[side] != team]
        orders = list(_attacks(picture, free, enemies))
        taken = set(picture.occupied)
        wanted = [
            h for h in picture.atlas.objectives if team_of.get(picture.holding(h).owner) != team
        ]
        sent = dict.fromkeys(wanted or enemies, 0)
        for force in sorted(free.values(), key=lambda force: -force.army.size):
            near = [label for label in enemies if label in picture.atlas.grid.neighbours[force.hex]]
            threatened = any(
                picture.atlas.grid.distance(force.hex, label) <= 3 for label in enemies
            )
            stays = threatened and force.hex in picture.atlas.objectives
            move = None if stays else _advance(picture.atlas, force, sent, taken)
            orders.append(move or _hold(force, near))
        return Action("orders", picture.turn, tuple(orders))


def _attacks(picture: Picture, free: dict[str, Force], enemies: list[str]) -> Iterator[Order]:
    """Every army that can joins each attack that is likely to advance. They are no longer free."""
    objectives = picture.atlas.objectives
    for target in sorted(enemies, key=lambda label: (-objectives.get(label, 0), label)):
        near = [f for f in free.values() if target in picture.atlas.grid.neighbours[f.hex]]
        near.sort(key=lambda force: -force.army.size)
        expected = forecast(picture, near, target) if near else None
        if expected is None:
            continue
        battle = expected.battle
        odds = prospect(picture.atlas, battle.red, battle.blue, battle.hex, None)
        if odds.advance >= _WORTH_TRYING:
            yield from (Order(free.pop(force.id).id, "attack", target) for force in near)


def _advance(atlas: Atlas, force: Force, sent: dict[str, int], taken: set[str]) -> Order | None:
    if not sent:
        return None
    goal = _best_goal(atlas, force.hex, sent)
    sent[goal] += 1
    left = distances_to(atlas, goal)
    ways = routes(atlas, force.hex)
    open_ways = [label for label, (_, path) in ways.items() if taken.isdisjoint(path)]
    to = min(open_ways, key=lambda label: (left(label), ways[label][0]))
    if to == force.hex:
        return None
    taken.add(to)
    taken.discard(force.hex)
    return Order(force.id, "move", to)


def _best_goal(atlas: Atlas, start: str, sent: dict[str, int]) -> str:
    """No way is shorter than the straight one, so most goals need no search."""
    extra = {goal: _CROWDING * n - atlas.objectives.get(goal, 0) for goal, n in sent.items()}
    at_best = [
        (atlas.grid.distance(start, goal) + extra[goal], number, goal)
        for number, goal in enumerate(sent)
    ]
    best = (inf, 0, next(iter(sent)))
    for bound, number, goal in sorted(at_best):
        if bound > best[0]:
            break
        best = min(best, (distances_to(atlas, goal)(start) + extra[goal], number, goal))
    return best[2]


def _hold(force: Force, near: list[str]) -> Order:
    army = force.army
    if near and (army.artillery or army.special_forces):
        operations = Operations(army.special_forces, bombard=Bombard(army.artillery))
        return Order(force.id, "defend", near[0], operations=operations)
    return Order(force.id, "fortify" if army.engineers else "defend")
