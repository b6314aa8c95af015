"""Makes a scenario from a seed.

It is fair by path cost: the sites are equally far apart, and a way of plain is cleared from each
capital to the objectives that it will fight for.
"""

from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256
from itertools import product

import numpy as np
from numpy.random import Generator

from rubezh.campaign.hexes import Grid
from rubezh.campaign.landscape import clear_way, landscape
from rubezh.campaign.scenario import (
    LETTERS,
    MAX_SIDE,
    NOBODY,
    ArmyEntry,
    Map,
    Place,
    Scenario,
    SideEntry,
)
from rubezh.campaign.siting import Sites, Survey, sites_for
from rubezh.core.refusals import refusal
from rubezh.core.text import Paragraph, Text

SIDE_IDS = ("red", "blue", "green", "gold", "purple", "teal", "black", "rose")
LEAST_SIZE = {2: 8, 3: 9, 4: 11, 5: 13, 6: 13, 7: 17, 8: 19}  # columns and rows, by sides
_STEMS = (
    "Al Ал, Bel Бел, Var Вар, Gal Гал, Dor Дор, Zel Зел, Ist Ист, Kal Кал, Lum Лум, Mar Мар, "
    "Nor Нор, Ost Ост, Pel Пел, Rav Рав, Sar Сар, Tor Тор, Ul Ул, Fen Фен, Esk Эск, Yar Яр"
)
_ENDINGS = "en ен, ava ава, in ин, itsa ица, ov ов, and анд, est ест, una уна, olm ольм, ets ец"
_GARRISON = ArmyEntry(
    name=Text("Garrison", "Гарнизон"), hex="", infantry=6, artillery=1, air_defence=1, engineers=1
)
_GUARD = ArmyEntry(
    name=Text("Guard", "Гвардия"), hex="", infantry=8, armour=6, artillery=2, multirole=1, command=1
)
_LINE = ArmyEntry(
    name=Text(), hex="", infantry=8, armour=3, artillery=2, special_forces=1, fighters=1
)


def generate(seed: str, columns: int, rows: int, sides: int) -> Scenario:
    _check_range("sides", sides, min(LEAST_SIZE), max(LEAST_SIZE))
    _check_range("columns", columns, LEAST_SIZE[sides], MAX_SIDE)
    _check_range("rows", rows, LEAST_SIZE[sides], MAX_SIDE)
    digest = sha256(seed.encode(errors="replace")).digest()
    chance = np.random.default_rng(int.from_bytes(digest, "big"))
    cells = [(x, y) for y in range(rows) for x in range(columns)]
    survey = Survey(grid := Grid("flat_odd", columns, rows, cells))
    sites, terrain = sites_for(survey, sides, chance), landscape(survey, chance)

    names = _names(chance)
    places = [Place(label, next(names), points=3, fortification=1) for label in sites.capitals]
    places += [Place(label, next(names), points=2) for label in sites.borders]
    places.append(middle := Place(sites.middle, next(names), points=3))
    for place in places:
        terrain.update(dict.fromkeys(grid.neighbours[place.hex], "plain"))
    terrain.update({place.hex: "town" for place in places})
    turns = 10 + 2 * (sites.radius // 3)
    armies = [tuple(_armies(grid, terrain, sites, n, turns)) for n in range(sides)]
    points = [place.points for place in places]
    # More than a capital and every free town, or the first clashes would end a war of two.
    needs = max(sum(points) * 2 // 3, sum(points[sides - 1 :])) + 1
    return Scenario(
        name=Text(f"The war for {middle.name.en}", f"Война за город {middle.name.ru}"),
        brief=Paragraph(
            f"Points that win at once: {needs}. Otherwise the side with the most at the end wins.",
            f"Очков для досрочной победы: {needs}. Иначе побеждает тот, у кого их больше в конце.",
        ),
        map=_chart(survey, terrain, sites, tuple(places)),
        sides=tuple(
            SideEntry(SIDE_IDS[n], places[n].name, needs=needs, armies=armies[n])
            for n in range(sides)
        ),
        turns=turns,
    )


def _check_range(key: str, given: int, least: int, most: int) -> None:
    if given < least:
        raise refusal("too_small", (key,), given=given, limit=least)
    if given > most:
        raise refusal("too_large", (key,), given=given, limit=most)


def _names(chance: Generator) -> Iterator[Text]:
    """No two begin alike."""
    stems, endings = ([pair.split() for pair in part.split(",")] for part in (_STEMS, _ENDINGS))
    for n in chance.permutation(len(stems)):
        ending = endings[chance.integers(len(endings))]
        yield Text(stems[n][0] + ending[0], stems[n][1] + ending[1])


def _line_army(number: int) -> ArmyEntry:
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(number, "th")
    return replace(_LINE, name=Text(f"{number}{suffix} Army", f"{number}-я армия"))


def _armies(
    grid: Grid, terrain: dict[str, str], sites: Sites, side: int, turns: int
) -> Iterator[ArmyEntry]:
    """One stands a step towards each objective, and its way there is cleared."""
    capital = sites.capitals[side]
    goals = sites.middle, sites.borders[side - 1], sites.borders[side]

    def marches(posts: tuple[str, ...]) -> list[int]:
        return [grid.distance(post, goal) for post, goal in zip(posts, goals, strict=True)]

    choices = (p for p in product(grid.neighbours[capital], repeat=3) if len(set(p)) == 3)
    posts = min(choices, key=lambda posts: sum(marches(posts)))
    for goal in goals:
        clear_way(grid, terrain, min(posts, key=lambda post: grid.distance(post, goal)), goal)
    for army, post in zip((_GUARD, _line_army(1), _line_army(2)), posts, strict=True):
        yield replace(army, hex=post)
    yield replace(_GARRISON, hex=capital)
    waves = min(6, 1 + sites.radius // 8)
    for wave in range(1, waves + 1):
        yield replace(_line_army(2 + wave), hex=capital, turn=wave * turns // (2 * waves + 1))


def _chart(survey: Survey, terrain: dict[str, str], sites: Sites, places: tuple[Place, ...]) -> Map:
    """A side owns the land that is nearer to its capital than any neutral objective is."""
    far = np.array([survey.distances(capital) for capital in sites.capitals])
    nearest = far.min(axis=0)
    owned = (nearest < min(sites.reach, sites.radius)) & ((far == nearest).sum(axis=0) == 1)
    owned &= np.array([kind != "water" for kind in terrain.values()])
    owners = np.where(owned, (far.argmin(axis=0) + 1).astype(str), NOBODY).tolist()
    letters = {name: letter for letter, name in LETTERS.items()}

    def lines(marks: list[str]) -> tuple[str, ...]:
        width = survey.grid.columns
        return tuple("".join(marks[n : n + width]) for n in range(0, len(marks), width))

    return Map(
        lines([letters[kind] for kind in terrain.values()]), "flat_odd", lines(owners), places
    )
