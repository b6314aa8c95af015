"""A scenario, in the shape of a scenario file."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Literal

from rubezh.battle.model import Army, Count, army_problems
from rubezh.campaign.hexes import Grid, Layout
from rubezh.core.campaign_rules import Going, Small
from rubezh.core.fields import AnyCase, ArmList, Between, Length, Listed, Name, Word
from rubezh.core.names import AIRCRAFT, ARMS, plain_name
from rubezh.core.refusals import Path, Problem
from rubezh.core.ruleset import Ruleset
from rubezh.core.text import Paragraph, Prose, Text, Words

MAX_SIDE = 200  # hexes
UMPIRE, PUBLIC = "umpire", "public"
LETTERS = {
    ".": "plain", "f": "forest", "h": "hills", "m": "marsh", "t": "town", "^": "mountains",
    "~": "water",
}  # fmt: skip
TerrainName = Annotated[
    Literal["plain", "forest", "hills", "marsh", "town", "mountains", "water"], AnyCase
]
NO_HEX, NOBODY = "x", "."
COUNTS = (*ARMS, *AIRCRAFT, "intel")
_AS_LATIN = str.maketrans("авекмнорстух", "abekmhopctyx")  # alike as capitals, at least
Rows = Annotated[tuple[str, ...], Length(0, MAX_SIDE)]
Turn = Annotated[int, Between(1, 1000)]


@dataclass(frozen=True)
class Place:
    """A hex with `points` is an objective."""

    hex: Name
    name: Words = Text()
    points: Small = 0
    fortification: Small = 0
    owner: Word = ""


@dataclass(frozen=True)
class Map:
    """A letter for each hex, and in `owners` the number of a side. Spaces are only for the eye."""

    rows: Rows
    layout: Annotated[Layout, AnyCase] = "flat_odd"
    owners: Rows = ()
    places: Annotated[tuple[Place, ...], Length(0, 1000), Listed] = ()

    @cached_property
    def grid(self) -> Grid:
        rows = _letters(self.rows)
        cells = [(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c != NO_HEX]
        return Grid(self.layout, max(map(len, rows), default=0), len(rows), cells)

    @cached_property
    def terrain(self) -> dict[str, str]:
        rows = _letters(self.rows)
        return {label: LETTERS[rows[y][x]] for label, (x, y) in self.grid.cells.items()}

    def tidied(self) -> "Map":
        """Without what is only for the eye, so that maps that play alike are equal."""
        owners = [row.replace(NO_HEX, NOBODY) for row in _letters(self.owners)]
        is_owned = any(row.strip(NOBODY) for row in owners)
        return replace(self, rows=tuple(_letters(self.rows)), owners=tuple(owners * is_owned))

    def owner_numbers(self) -> Iterator[tuple[str, int]]:
        for y, row in enumerate(_letters(self.owners)):
            for x, mark in enumerate(row):
                if mark.isdigit() and (label := self.grid.label(x, y)) in self.grid:
                    yield label, int(mark)


def going_of(terrain: dict[str, str], rules: Ruleset) -> dict[str, Going]:
    types = vars(rules.campaign.terrains)
    return {label: types[name] for label, name in terrain.items()}


def _letters(rows: tuple[str, ...]) -> list[str]:
    return ["".join(row.lower().split()) for row in rows]


@dataclass(frozen=True)
class Counts:
    infantry: Count = 0
    armour: Count = 0
    artillery: Count = 0
    air_defence: Count = 0
    special_forces: Count = 0
    engineers: Count = 0
    fighters: Count = 0
    multirole: Count = 0
    bombers: Count = 0
    intel: Count = 0

    @property
    def size(self) -> int:
        return sum(getattr(self, arm) for arm in ARMS)


@dataclass(frozen=True, kw_only=True)
class ArmyEntry(Counts):
    """With a `turn`, it arrives at the end of that turn."""

    name: Words
    hex: Name
    turn: Turn | None = None
    command: Count = 0
    loss_order: ArmList = ()
    boost: ArmList = ()

    @property
    def army(self) -> Army:
        counts = {key: getattr(self, key) for key in COUNTS}
        return Army(command=self.command, loss_order=self.loss_order, boost=self.boost, **counts)


@dataclass(frozen=True)
class SideEntry:
    """Its team wins at once on holding `needs` points."""

    id: Word
    name: Words = Text()
    team: Word = ""
    max_armies: Annotated[int, Between(1, 1000)] = 12
    needs: Annotated[int, Between(1, 100_000)] | None = None
    armies: Annotated[tuple[ArmyEntry, ...], Length(0, 1000), Listed] = ()


@dataclass(frozen=True)
class Scenario:
    name: Words
    map: Map
    sides: Annotated[tuple[SideEntry, ...], Length(2, 8), Listed]
    brief: Prose = Paragraph()
    turns: Turn = 12
    fog: bool = True


def map_problems(chart: Map) -> Iterator[Problem]:
    known = {"rows": [*LETTERS, NO_HEX], "owners": [NOBODY, NO_HEX, *"12345678"]}
    width = len(_letters(chart.rows)[0]) if chart.rows else 0
    for key, marks in known.items():
        for number, row in enumerate(_letters(getattr(chart, key))):
            if strange := [mark for mark in row if mark not in marks]:
                # Not read as its double: a Cyrillic “х” may as well stand for hills as for no hex.
                if strange[0].translate(_AS_LATIN) in marks:
                    yield Problem("look_alike", (key, number), {"given": strange[0]})
                else:
                    choice = {"given": strange[0], "choices": marks}
                    yield Problem("unknown_choice", (key, number), choice)
            elif len(row) != width:
                yield Problem("ragged_row", (key, number), {"given": len(row), "limit": width})
    if not 0 < width <= MAX_SIDE:
        yield Problem("map_size", ("rows",), {"limit": MAX_SIDE})
    if chart.owners and len(chart.owners) != len(chart.rows):
        facts = {"given": len(chart.owners), "limit": len(chart.rows)}
        yield Problem("owners_differ", ("owners",), facts)


def problems(scenario: Scenario, rules: Ruleset) -> Iterator[Problem]:
    """For a scenario whose map has none."""
    going, ids = going_of(scenario.map.terrain, rules), [side.id for side in scenario.sides]

    def ground(path: Path, label: str, stood_on: bool) -> Iterator[Problem]:
        if label not in going:
            yield Problem("no_such_hex", path, {"given": label}, "C1")
        elif stood_on and not going[label].cost:
            yield Problem("impassable_hex", path, {"given": label}, "C1")

    if not scenario.name:
        yield Problem("no_value", ("name",))
    if any(number > len(ids) for _, number in scenario.map.owner_numbers()):
        yield Problem("owner_number", ("map", "owners"), {"limit": len(ids)})
    placed = Counter(place.hex for place in scenario.map.places)
    for number, place in enumerate(scenario.map.places):
        path: Path = ("map", "places", number)
        yield from ground((*path, "hex"), place.hex, place.points > 0)
        if placed[place.hex] > 1:
            yield Problem("repeated_id", (*path, "hex"), {"given": place.hex})
        if place.owner and place.owner not in ids:
            yield Problem(
                "unknown_choice", (*path, "owner"), {"given": place.owner, "choices": ids}
            )
    teams = {side.team or side.id for side in scenario.sides}
    if len(teams) < 2:
        yield Problem("one_team", ("sides",), rule="C2")
    standing = Counter(a.hex for side in scenario.sides for a in side.armies if not a.turn)
    for number, side in enumerate(scenario.sides):
        path = ("sides", number)
        if not side.id.isidentifier() or side.id in (UMPIRE, PUBLIC) or ids.count(side.id) > 1:
            yield Problem("bad_side_id", (*path, "id"), {"given": side.id})
        if side.team.translate(_AS_LATIN) in teams - {side.team}:
            yield Problem("look_alike", (*path, "team"), {"given": side.team})
        if not side.armies:
            yield Problem("missing", (*path, "armies"))
        if sum(not army.turn for army in side.armies) > side.max_armies:
            yield Problem("over_the_cap", (*path, "armies"), {"limit": side.max_armies}, "C2")
        names = Counter(name for army in side.armies for name in spellings(army.name))
        for index, army in enumerate(side.armies):
            place_of = (*path, "armies", index)
            yield from ground((*place_of, "hex"), army.hex, stood_on=True)
            yield from force_problems(place_of, army.name, army.army, rules)
            if not army.turn and standing[army.hex] > 1:
                yield Problem("hex_taken", (*place_of, "hex"), {"given": army.hex}, "C2")
            if any(names[name] > 1 for name in spellings(army.name)):
                yield Problem(
                    "name_taken", (*place_of, "name"), {"given": army.name.in_language("en")}
                )


def spellings(name: Text) -> set[str]:
    """A name in each language, as an order might spell it."""
    return {plain_name(words) for words in (name.en, name.ru) if words}


def force_problems(path: Path, name: Text, army: Army, rules: Ruleset) -> Iterator[Problem]:
    if not any(spellings(name)):
        yield Problem("no_value", (*path, "name"))
    for problem in army_problems(army, rules):
        yield replace(problem, path=(*path, *problem.path))
