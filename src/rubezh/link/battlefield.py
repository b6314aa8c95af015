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
_ROWS = (4, 14.5)  # of terrain, from each side's edge
_COLUMN = 9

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
    kinds, columns = _KINDS.get(terrain_type, _MIXED), int(width // _COLUMN)
    rows = [[((n + 0.5) * width / columns, y) for n in range(columns)] for y in _ROWS]
    for number in range(pairs):
        free = rows[number % 3 != 2]  # two pairs in the middle for one at the back
        if not free:
            continue
        (place,) = dice.roll(f"place/{number}", 1, len(free))
        kind = kinds[number % len(kinds)]
        outline = _piece(kind, free.pop(place - 1), dice.roll(f"shape/{number}", 8, 4))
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
