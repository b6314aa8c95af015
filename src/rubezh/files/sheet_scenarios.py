"""Puts a sheet's armies into a scenario."""

from collections.abc import Iterator
from dataclasses import fields, replace
from typing import NamedTuple

from rubezh.campaign.scenario import ArmyEntry, Scenario, SideEntry, problems, spellings
from rubezh.campaign.world import Atlas
from rubezh.core.names import nearest, plain_name
from rubezh.core.refusals import BadInputError, Problem
from rubezh.core.ruleset import Ruleset
from rubezh.core.text import Text
from rubezh.files.sheet_cells import Cell
from rubezh.files.sheet_places import hex_of, side_cells, side_names, side_of
from rubezh.files.sheet_words import number_in
from rubezh.files.sheets import Row, Sheet, blamed_on, check_tabs
from rubezh.files.validation import validated

_FROM_ARMY = [each.name for each in fields(ArmyEntry) if each.name not in ("hex", "turn")]


class Recruit(NamedTuple):
    """Its `side`, and its entry's hex, are empty if the sheet does not give them."""

    row: Row
    side: str
    entry: ArmyEntry


class Levy(NamedTuple):
    """In `scenario`, nameless sides have taken the names that the sheet uses."""

    scenario: Scenario
    recruits: list[Recruit]
    notes: list[Problem]


def levy(scenario: Scenario, sheet: Sheet, rules: Ruleset) -> Levy:
    if not sheet.rows:
        raise BadInputError(Problem("sheet_no_armies", source=sheet.source))
    names = side_names(scenario.sides)
    check_tabs(sheet, names)
    cells = side_cells(sheet.rows, names)
    scenario, notes = _with_side_names(scenario, [cell for cell in cells if cell])
    names, atlas = side_names(scenario.sides), Atlas(rules, _without_strays(scenario), {})
    recruits, faults = [], list[Problem]()
    for row, cell in zip(sheet.rows, cells, strict=True):
        try:
            entry = _entry(row, hex_of(row, scenario))
            side = side_of(row, cell, names, scenario)
        except BadInputError as error:
            faults += (p if "cell" in p.facts else row.blamed(p) for p in error.problems)
            continue
        if not side and (owner := atlas.holding({}, entry.hex).owner) in atlas.sides:
            side = owner
            notes.append(row.cell("name").problem("side_from_hex", side=side, hex=entry.hex))
        if entry.turn:
            notes.append(row.cell("name").problem("arrives_later", turn=entry.turn))
        recruits.append(Recruit(row, side, entry))
    if faults:
        with blamed_on(sheet.source):
            raise BadInputError(*dict(map(_keyed, faults)).values())
    return Levy(scenario, recruits, [replace(note, source=sheet.source) for note in notes])


def _keyed(problem: Problem) -> tuple[object, Problem]:
    """A merged cell is blamed once, not for each of its armies."""
    return (problem.cause, problem.facts["cell"]), problem


def _without_strays(scenario: Scenario) -> Scenario:
    """An unfinished scenario's map may name owners that it has no sides for."""
    is_sound = all(number <= len(scenario.sides) for _, number in scenario.map.owner_numbers())
    return scenario if is_sound else replace(scenario, map=replace(scenario.map, owners=()))


def _entry(row: Row, label: str) -> ArmyEntry:
    if not row.army.name:
        raise BadInputError(row.cell("name").problem("army_without_name"))
    turn = row.text("turn")
    data = {key: getattr(row.army, key) for key in _FROM_ARMY} | {"hex": label}
    arrival = turn if (number := number_in(turn or "0")) is None else number or None
    return validated(ArmyEntry, data | {"turn": arrival})


def _with_side_names(scenario: Scenario, cells: list[Cell]) -> tuple[Scenario, list[Problem]]:
    names = side_names(scenario.sides)
    used = {names.get(plain_name(cell.text)) for cell in cells}
    free = [side.id for side in scenario.sides if not side.name and side.id not in used]
    new: dict[str, Cell] = {}
    for cell in cells:
        if plain_name(cell.text) not in names:
            new.setdefault(plain_name(cell.text), cell)
    if len(new) > len(free) or any(not name or nearest(name, names, 0.8) for name in new):
        return scenario, []
    given = dict(zip(free, new.values(), strict=False))
    sides = tuple(
        replace(side, name=Text(given[side.id].text[:80])) if side.id in given else side
        for side in scenario.sides
    )
    notes = [cell.problem("side_named", side=side) for side, cell in given.items()]
    return replace(scenario, sides=sides), notes


def with_armies(scenario: Scenario, sheet: Sheet, rules: Ruleset) -> tuple[Scenario, list[Problem]]:
    """Each side that the sheet names has its armies replaced. Also gives what was assumed."""
    scenario, recruits, notes = levy(scenario, sheet, rules)
    with blamed_on(sheet.source):
        if sideless := [each.row.cell("side") for each in recruits if not each.side]:
            ids = ", ".join(side.id for side in scenario.sides)
            has_columns = any(each.row.cells.keys() & {"side", "hex"} for each in recruits)
            cause = "army_without_side" if has_columns else "sheet_without_places"
            raise BadInputError(sideless[0].problem(cause, sides=ids))
        placed = list(_placed(scenario, recruits, rules))
    notes += (
        replace(new.row.cell("name").problem("placed_at", hex=new.entry.hex), source=sheet.source)
        for old, new in zip(recruits, placed, strict=True)
        if not old.entry.hex
    )
    by_side = [[each for each in placed if each.side == side.id] for side in scenario.sides]
    scenario = replace(scenario, sides=tuple(map(_manned, scenario.sides, by_side)))
    faults = []
    for problem in problems(scenario, rules):
        match problem.path:
            case ("sides", int(side), "armies", int(index), *rest) if by_side[side]:
                moved = by_side[side][index].row.blamed(replace(problem, path=tuple(rest)))
                faults.append(replace(moved, source=sheet.source))
            case _:
                faults.append(problem)
    if faults:
        raise BadInputError(*faults)
    return scenario, notes


def _manned(side: SideEntry, recruits: list[Recruit]) -> SideEntry:
    armies = tuple(each.entry for each in recruits) or side.armies
    cap = max(side.max_armies, sum(not each.entry.turn for each in recruits))
    limit = 1000  # of both, in a scenario file
    if len(armies) > limit:
        raise BadInputError(Problem("sheet_too_many_armies", (), {"limit": limit}))
    return replace(side, armies=armies, max_armies=cap)


def _placed(scenario: Scenario, recruits: list[Recruit], rules: Ruleset) -> Iterator[Recruit]:
    """An army with no hex stands where its namesake did, or else on its side's own ground."""
    atlas, replaced = Atlas(rules, _without_strays(scenario), {}), {each.side for each in recruits}
    taken = {each.entry.hex for each in recruits}
    taken |= {a.hex for side in scenario.sides if side.id not in replaced for a in side.armies}
    namesakes = {
        (side.id, name): army.hex
        for side in scenario.sides
        for army in side.armies
        for name in spellings(army.name)
        if army.hex not in taken
    }
    homes = [namesakes.get((each.side, plain_name(each.row.army.name))) for each in recruits]
    taken.update(filter(None, homes))
    ground = {side: _ground(atlas, side) for side in replaced}
    for each, home in zip(recruits, homes, strict=True):
        label = each.entry.hex or home or next((h for h in ground[each.side] if h not in taken), "")
        if not label:
            raise BadInputError(each.row.cell("hex").problem("army_without_hex"))
        taken.add(label)
        yield each._replace(entry=replace(each.entry, hex=label))


def _ground(atlas: Atlas, side: str) -> Iterator[str]:
    """Where its armies stood, and then its own hexes, the nearest to the first army first."""
    stood = [army.hex for army in atlas.sides[side].armies if army.hex in atlas.grid]
    own = [label for label, held in atlas.first_holdings.items() if held.owner == side]
    own = [label for label in own if label in atlas.grid and atlas.going[label].cost]
    yield from stood
    yield from sorted(own, key=lambda label: (atlas.grid.distance((stood or own)[0], label), label))
