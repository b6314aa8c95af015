"""C5: one turn, from its orders to the war after it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rubezh.battle.fight import Fight, fight
from rubezh.battle.model import Battle, TableResult
from rubezh.battle.table_fight import fight_on_table
from rubezh.campaign.attacks import judge_attacks
from rubezh.campaign.engagements import Advance, Engagement, assaults, is_blind, meetings, settle
from rubezh.campaign.field import DiceFor, Field, Note
from rubezh.campaign.movement import move_armies
from rubezh.campaign.orders import Order, sift
from rubezh.campaign.retreats import advance_and_retreat
from rubezh.campaign.skirmishes import passive_battles
from rubezh.campaign.upkeep import fortify, reinforce, victory
from rubezh.campaign.world import Setup, World, altered
from rubezh.core.names import SIDES
from rubezh.core.text import Text


@dataclass(frozen=True)
class Party:
    """One side of a battle, as it began. It is `blind` if fog hides the enemy's part from it."""

    team: str
    sides: tuple[str, ...]
    names: tuple[Text, ...]
    hexes: tuple[str, ...]
    blind: bool


class Fought(NamedTuple):
    """`after` is the number of notes that came before it."""

    engagement: Engagement
    parties: tuple[Party, ...]
    fight: Fight
    after: int


class Resolved(NamedTuple):
    world: World
    notes: list[Note]
    battles: list[Fought]


Orders = Mapping[str, Sequence[Order]]


def resolve(
    setup: Setup,
    world: World,
    orders: Orders,
    dice_for: DiceFor,
    on_table: Callable[[str, Battle], TableResult | None] = lambda name, battle: None,
) -> Resolved:
    """A battle that has no result from a table is fought by dice.

    The dice are keyed, so a turn that waits for a table is resumed by running it again.
    """

    def fought(name: str, battle: Battle) -> Fight:
        if result := on_table(name, battle):
            return fight_on_table(battle, result, dice_for(name), name)
        return fight(battle, dice_for(name), name)

    field, battles = Field(setup, world, dice_for), []
    _take_orders(field, world, orders)
    judge_attacks(field)
    move_armies(field)
    judge_attacks(field)
    advances: list[Advance] = []
    for step in ("meeting", "assault"):
        engagements, unopposed = (meetings(field), []) if step == "meeting" else assaults(field)
        results = [fought(each.name, each.battle) for each in engagements]
        for engagement, result in zip(engagements, results, strict=True):
            battles.append(_fought(field, engagement, result, len(field.notes)))
            advances += settle(field, engagement, result)
        advances += unopposed
    advance_and_retreat(field, advances)
    before = len(field.notes)
    battles += [_fought(field, *each, before) for each in passive_battles(field)]
    fortify(field)
    reinforce(field)
    ending = victory(field, world)
    return Resolved(field.world(world.turn + 1, ending), field.notes, battles)


def first_world(setup: Setup) -> World:
    """Armies are numbered in the order of their hexes, so that no listing matters."""
    field = Field(setup, World(to_come=tuple(sorted(setup.reinforcements))))
    standing = [(a.hex, s.id, a) for s in setup.scenario.sides for a in s.armies if not a.turn]
    for label, side, entry in sorted(standing, key=lambda each: each[0]):
        field.raise_army(side, entry.name, label, entry.army)
    return field.world(1, None)


def _take_orders(field: Field, world: World, orders: Orders) -> None:
    """An order that an edit or an amendment has made impossible lapses."""
    for side in sorted(orders):
        given = sorted(orders[side], key=lambda order: order.army)
        good, problems = sift(field.atlas, world.forces, side, given)
        for order in good:
            corps = field.at[world.forces[order.army].hex]
            corps.order, corps.target = order, order.to if order.do == "attack" else ""
            if order.loss_order is not None:
                corps.army = altered(corps.army, loss_order=order.loss_order)
            if order.boost is not None:
                corps.army = altered(corps.army, boost=order.boost)
        for problem in problems:
            force = world.forces.get(given[int(problem.path[0])].army)
            if force and force.side == side:
                field.note(problem.rule or "C4", "order_lapsed", field.at[force.hex])


def _fought(field: Field, engagement: Engagement, result: Fight, after: int) -> Fought:
    parties = tuple(
        Party(
            party[0].team,
            tuple(corps.side for corps in party),
            tuple(corps.name for corps in party),
            tuple(corps.hex for corps in party),
            engagement.step == "passive" or is_blind(field, engagement, side),
        )
        for side, party in zip(SIDES, (engagement.red, engagement.blue), strict=True)
    )
    return Fought(engagement, parties, result, after)
