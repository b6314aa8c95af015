"""C25: a battle's hex as a table, and its kind as a mission."""

from collections.abc import Iterator
from dataclasses import replace
from math import cos, sin, tau

from rubezh.battle.model import Battle
from rubezh.core.keyed import Dice
from rubezh.core.names import ENEMY, SIDES, Side
from rubezh.core.text import Paragraph, Text
from rubezh.link.balance import MOST_LEVELS, attacker
from rubezh.table.mission import Goal, Mission, Orders, Terrain, TerrainKind
from rubezh.table.position import Outline, Point

# In inches.
DEPTH, _WORKS = 36, 4
_ZONE, _DEFENDED_ZONE, _OBJECTIVES_FROM_EDGE = 8, 12, 9
# Of terrain: a share of the width, and inches from an edge. Where a wood stands can move the odds
# by 20 points, so the places are fixed, and those in front of an objective come last.
_PLACES = ((0.12, 15), (0.5, 14), (0.88, 13), (0.5, 4), (0.12, 5), (0.3, 14), (0.88, 4), (0.7, 12))

_KINDS: dict[str, tuple[TerrainKind, ...]] = {
    "forest": ("woods",),
    "hills": ("rough", "woods"),
    "marsh": ("rough", "rough", "woods"),
    "town": ("building",),
    "mountains": ("rough", "woods", "rough"),
}
_MIXED: tuple[TerrainKind, ...] = ("woods", "rough", "building")
_LEFT, _RIGHT = Text("West", "Запад"), Text("East", "Восток")
_CENTRE = Text("Centre", "Центр")
_ASSAULT = Paragraph(
    "The attacker advances into the hex by taking either objective. The defender keeps the hex by"
    " holding both to the end.",
    "Атакующий входит в гекс, если захватит любой из двух объектов. Обороняющийся сохраняет"
    " гекс, если удержит оба до конца.",
)
_MEETING = Paragraph(
    "Both armies are on the attack. The one that ends with more of the objectives advances.",
    "Обе армии наступают. Продвигается та, у которой в конце больше объектов.",
)


def mission(battle: Battle, terrain_type: str, dice: Dice) -> Mission:
    """Red's edge is the near one. `terrain_type` is that of a campaign's hex, or empty."""
    rules, side = battle.rules.link, attacker(battle)
    width = min(rules.ground.width + rules.ground.per_size * battle.hex.size, rules.ground.widest)
    bare = _assault(battle, side, width) if side else _meeting(width)
    terrain = (*_scenery(battle, terrain_type, width, dice), *bare.terrain)
    return replace(bare, table=(width, DEPTH), terrain=terrain, turns=rules.turns)


def _meeting(width: int) -> Mission:
    across = ((_LEFT, 0.2), (_CENTRE, 0.5), (_RIGHT, 0.8))
    goals = tuple(Goal(name, (round(width * x), DEPTH / 2)) for name, x in across)
    red, blue = (Orders(_zone(side, width, _ZONE), needs=len(goals)) for side in SIDES)
    return Mission(Text("Meeting", "Встречный бой"), red, blue, goals, _MEETING)


def _assault(battle: Battle, side: Side, width: int) -> Mission:
    defender, levels = ENEMY[side], min(battle.hex.fortification, MOST_LEVELS)
    line = _from_edge(defender, _OBJECTIVES_FROM_EDGE)
    places = {_LEFT: round(width * 0.3), _RIGHT: round(width * 0.7)}
    length = _WORKS + battle.rules.link.ground.earthworks * levels
    orders = {
        side: Orders(_zone(side, width, _ZONE), needs=1),
        defender: Orders(_zone(defender, width, _DEFENDED_ZONE)),
    }
    return Mission(
        Text("Assault", "Штурм"),
        orders["red"],
        orders["blue"],
        tuple(Goal(name, (x, line), holder=defender) for name, x in places.items()),
        _ASSAULT,
        terrain=tuple(
            Terrain("earthworks", _box(x, line, length, _WORKS)) for x in places.values() if levels
        ),
        deploys_first=defender,
        moves_first=side,
        at_limit=defender,
    )


def _from_edge(side: Side, inches: float) -> float:
    return inches if side == "red" else DEPTH - inches


def _box(x: float, y: float, width: float, depth: float) -> Outline:
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return tuple((x + across * width / 2, y + up * depth / 2) for across, up in corners)


def _zone(side: Side, width: float, depth: float) -> Outline:
    return _box(width / 2, _from_edge(side, depth / 2), width, depth)


def _scenery(battle: Battle, terrain_type: str, width: float, dice: Dice) -> Iterator[Terrain]:
    """In pairs, turned about the table's centre, so that neither side has the better of it."""
    going = getattr(battle.rules.campaign.terrains, terrain_type, battle.hex)
    rules = battle.rules.link.ground
    pairs = rules.pairs + rules.pairs_per_terrain * min(going.terrain, MOST_LEVELS)
    kinds, (turn,) = _KINDS.get(terrain_type, _MIXED), dice.roll("turn", 1, 2)
    for number, (share, y) in enumerate(_PLACES[:pairs]):
        kind, x = kinds[number % len(kinds)], width * (share if turn == 1 else 1 - share)
        outline = _piece(kind, (x, y), dice.roll(f"shape/{number}", 8, 4))
        yield Terrain(kind, outline)
        yield Terrain(kind, tuple((width - x, DEPTH - y) for x, y in outline))


def _piece(kind: TerrainKind, centre: Point, faces: list[int]) -> Outline:
    x, y = centre
    if kind == "building":
        return _box(round(x), y, 4 + faces[0] // 2, 4)
    corners = (
        (x + (3.2 + face / 4) * cos(angle), y + (2 + face / 6) * sin(angle))
        for face, angle in zip(
            faces, (tau * n / len(faces) for n in range(len(faces))), strict=True
        )
    )
    return tuple((round(2 * across) / 2, round(2 * up) / 2) for across, up in corners)
