"""C25: a battle's hex as a table, and its kind as a mission."""

from collections.abc import Iterator
from math import cos, sin, tau

from rubezh.battle.model import Battle
from rubezh.core.keyed import Dice
from rubezh.core.names import ENEMY, Side
from rubezh.core.text import Paragraph, Text
from rubezh.link.balance import MOST_LEVELS, attacker
from rubezh.table.mission import Goal, Mission, Orders, Terrain, TerrainKind
from rubezh.table.position import Outline, Point

# In inches.
DEPTH, NARROWEST, WIDER_BY, WIDEST = 36, 36, 4, 60
_ZONE, _DEFENDED_ZONE, _OBJECTIVES_FROM_EDGE = 8, 12, 9
_ROWS = (4, 14.5)  # of terrain, from each side's edge
_COLUMN = 9
FEWEST_PIECES, MORE_PIECES = 4, 2

_KINDS: dict[str, tuple[TerrainKind, ...]] = {
    "forest": ("woods",),
    "hills": ("rough", "woods"),
    "marsh": ("rough", "rough", "woods"),
    "town": ("building",),
    "mountains": ("rough", "woods", "rough"),
}
_MIXED: tuple[TerrainKind, ...] = ("woods", "rough", "building")
_PLACES = {
    "left": Text("Left flank", "Левый фланг"),
    "centre": Text("Centre", "Центр"),
    "right": Text("Right flank", "Правый фланг"),
}
_ASSAULT = Paragraph(
    "The attacker advances into the hex by taking either objective. The defender keeps the hex by"
    " holding both to the end.",
    "Атакующий входит в гекс, если берёт любую из двух целей. Обороняющийся сохраняет гекс, если"
    " удерживает обе до конца.",
)
_MEETING = Paragraph(
    "Both armies are on the attack. The one that ends with more of the objectives advances.",
    "Обе армии наступают. Продвигается та, у которой в конце больше целей.",
)


def mission(battle: Battle, terrain_type: str, dice: Dice) -> Mission:
    """Red's edge is the near one. `terrain_type` is that of a campaign's hex, or empty."""
    width = min(NARROWEST + WIDER_BY * battle.hex.size, WIDEST)
    scenery = tuple(_scenery(battle, terrain_type, width, dice))
    if (side := attacker(battle)) is None:
        across = zip(_PLACES.values(), (0.2, 0.5, 0.8), strict=True)
        goals = tuple(Goal(name, (round(width * x), DEPTH / 2)) for name, x in across)
        orders = {each: Orders(_zone(each, width, _ZONE), needs=len(goals)) for each in ENEMY}
        return Mission(
            Text("Meeting", "Встречный бой"),
            orders["red"],
            orders["blue"],
            goals,
            _MEETING,
            table=(width, DEPTH),
            terrain=scenery,
            turns=battle.rules.link.turns,
        )
    defender = ENEMY[side]
    line = _from_edge(defender, _OBJECTIVES_FROM_EDGE)
    spots = [(round(width * x), line) for x in (0.3, 0.7)]
    orders = {
        side: Orders(_zone(side, width, _ZONE), needs=1),
        defender: Orders(_zone(defender, width, _DEFENDED_ZONE)),
    }
    return Mission(
        Text("Assault", "Штурм"),
        orders["red"],
        orders["blue"],
        tuple(
            Goal(_PLACES[name], at, holder=defender)
            for name, at in zip(("left", "right"), spots, strict=True)
        ),
        _ASSAULT,
        table=(width, DEPTH),
        terrain=(*scenery, *_earthworks(battle.hex.fortification, spots)),
        turns=battle.rules.link.turns,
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


def _earthworks(fortification: int, spots: list[tuple[int, float]]) -> Iterator[Terrain]:
    """On each objective, and longer with each level."""
    for x, y in spots if fortification else ():
        yield Terrain("earthworks", _box(x, y, 4 + 2.5 * min(fortification, MOST_LEVELS), 4))


def _scenery(battle: Battle, terrain_type: str, width: float, dice: Dice) -> Iterator[Terrain]:
    """In pairs, turned about the table's centre, so that neither side has the better of it."""
    going = getattr(battle.rules.campaign.terrains, terrain_type, battle.hex)
    pairs = (FEWEST_PIECES + MORE_PIECES * min(going.terrain, MOST_LEVELS)) // 2
    kinds, columns = _KINDS.get(terrain_type, _MIXED), int(width // _COLUMN)
    rows = [[((n + 0.5) * width / columns, y) for n in range(columns)] for y in _ROWS]
    for number in range(pairs):
        free = rows[number % 3 != 2]  # two pairs in the middle for one at the back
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
