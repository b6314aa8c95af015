"""What an edited sheet changes in a campaign.

A row is compared with the army as it was exported, so that only the cells that the umpire changed
count, and what has happened since stands.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from hashlib import sha256
from typing import TYPE_CHECKING, Any, NamedTuple

from rubezh.campaign.scenario import COUNTS, Scenario, spellings
from rubezh.campaign.world import Force
from rubezh.core.names import plain_name
from rubezh.core.refusals import BadInputError, Problem
from rubezh.files.sheet_cells import Cell, cleaned
from rubezh.files.sheet_places import hex_of, side_cells, side_names, side_of
from rubezh.files.sheet_words import PIECES
from rubezh.files.sheets import Row, Sheet, check_tabs

if TYPE_CHECKING:  # it loads the whole campaign, which reading a sheet does not need
    from rubezh.campaign.view import Picture

EDITABLE = (*COUNTS, "command")
Forces = Mapping[str, Force]
_AS_LETTERS = str.maketrans("0123456789", "ghkmnpqrst")


class Stamp(NamedTuple):
    """Says which armies an export held. It is made only of what its reader knows."""

    turn: int
    reader: str
    digest: str

    def __str__(self) -> str:
        return f"T{self.turn}/{self.reader}/{self.digest}"


class Change(NamedTuple):
    """With no `force` the army is new, and with no `row` it is removed."""

    force: Force | None
    row: Row | None
    values: dict[str, Any]


def digest_of(data: object) -> str:
    """In letters, as a spreadsheet counts up the digits of a cell that is dragged down."""
    return sha256(ascii(data).encode()).hexdigest()[:10].translate(_AS_LETTERS)


def values_of(force: Force) -> dict[str, Any]:
    counts = {key: getattr(force.army, key) for key in EDITABLE}
    return {"name": force.name, "side": force.side, "hex": force.hex} | counts


def stamp_of(game: str, picture: "Picture") -> Stamp:
    armies = [(f.id, f.name.en, f.name.ru, f.side, f.hex) for f in picture.forces.values()]
    counts = [[getattr(f.army, key) for key in EDITABLE] for f in picture.forces.values()]
    return Stamp(picture.turn, picture.reader, digest_of([game, armies, counts]))


def stamp_in(sheet: Sheet) -> tuple[Stamp, Cell] | None:
    cells = [row.cells["stamp"] for row in sheet.all_rows if row.text("stamp")]
    if not cells:
        return None
    if other := next((cell for cell in cells if cell.text != cells[0].text), None):
        raise BadInputError(other.problem("exports_mixed", other=cells[0].address))
    if not (parts := re.fullmatch(r"T([0-9]{1,4})/(\w+)/(\w+)", cells[0].text)):
        raise BadInputError(cells[0].problem("export_unknown"))
    return Stamp(int(parts[1]), parts[2], parts[3]), cells[0]


def changes_in(sheet: Sheet, scenario: Scenario, now: Forces, then: Forces | None) -> list[Change]:
    """`then` are the armies that were exported. Without them, none is removed."""
    base, names = now if then is None else then, side_names(scenario.sides)
    check_tabs(sheet, names)
    were, are = _by_name(base), _by_name(now)
    changes, faults, seen = list[Change](), list[Problem](), dict[str, Cell]()
    for row, cell in zip(sheet.all_rows, side_cells(sheet.all_rows, names), strict=True):
        try:
            own_cell = cell if row.text("side") or not row.text("id") else None
            typed = _typed(row, side_of(row, own_cell, names, scenario), hex_of(row, scenario))
            old = _exported(row, typed, base, were)
            if row.is_empty and not old:
                continue
            if old and old.id in seen:
                first = seen[old.id].address
                raise BadInputError(row.cell("id").problem("army_twice", other=first))
            if old:
                seen[old.id] = row.cell("id")
            # If the sheet has been taken once, its new armies are there under ids of their own.
            namesakes = are.get(plain_name(row.army.name), [])
            if (old and old.id in now) or all(_differing(typed, each) for each in namesakes):
                changes += _row_changes(row, typed, old, now)
        except BadInputError as error:
            faults += error.problems
    if faults:
        raise BadInputError(*faults)
    gone = [now[army] for army in then or () if army not in seen and army in now]
    return [Change(force, None, {}) for force in gone] + changes


def _by_name(forces: Forces) -> dict[str, list[Force]]:
    named: dict[str, list[Force]] = {}
    for force in forces.values():
        for name in spellings(force.name):
            named.setdefault(name, []).append(force)
    return named


def _typed(row: Row, side: str, label: str) -> dict[str, Any]:
    """A column that the sheet lacks changes nothing."""
    texts = {"name": row.army.name, "side": side, "hex": label}
    counts = {key: getattr(row.army, key) for key in EDITABLE if key in row.cells}
    return {key: text for key, text in texts.items() if text} | counts


def _exported(
    row: Row, typed: dict[str, Any], base: Forces, by_name: dict[str, list[Force]]
) -> Force | None:
    """By id, or else by name. An id that is only the sheet's own number does not count."""
    if (army := row.text("id").lower()) and not army.isdigit():
        if army not in base:
            raise BadInputError(row.cells["id"].problem("unknown_army_id"))
        return base[army]
    named = by_name.get(plain_name(row.army.name), [])
    named = [force for force in named if typed.get("side", force.side) == force.side]
    if len(named) > 1:
        sides = ", ".join(force.side for force in named)
        raise BadInputError(row.cell("side").problem("army_without_side", sides=sides))
    return named[0] if named else None


def _differing(typed: dict[str, Any], force: Force) -> dict[str, Any]:
    values, names = values_of(force), (cleaned(force.name.en), cleaned(force.name.ru))
    return {
        key: value
        for key, value in typed.items()
        if (cleaned(value) not in names if key == "name" else value != values[key])
    }


def _row_changes(
    row: Row, typed: dict[str, Any], old: Force | None, now: Forces
) -> Iterator[Change]:
    if old is None:
        for key in ("name", "side", "hex"):
            if key not in typed:
                raise BadInputError(row.cell(key).problem("new_army_incomplete"))
        yield Change(None, row, typed)
    elif edited := _differing(typed, old):
        if old.id not in now:
            if _wipes_out(edited, old):
                return
            raise BadInputError(row.cell("name").problem("army_gone_since"))
        force = now[old.id]
        edited, was, current = _differing(edited, force), values_of(old), values_of(force)
        if clashes := [key for key in edited if was[key] != current[key]]:
            was["name"], current["name"] = (each.name.in_language("en") for each in (old, force))
            raise BadInputError(
                *(
                    row.cell(key).problem("changed_since", was=was[key], now=current[key])
                    for key in clashes
                )
            )
        if edited:
            yield (
                Change(force, None, {}) if _wipes_out(edited, force) else Change(force, row, edited)
            )


def _wipes_out(edited: dict[str, Any], force: Force) -> bool:
    return not any(edited.get(key, getattr(force.army, key)) for key in PIECES)


def notes_on(sheet: Sheet, forces: Forces) -> Iterator[Problem]:
    """What is left out when a sheet is compared with these armies."""
    names = _by_name(forces)
    emptied = {
        row.cell("name").address for row in sheet.all_rows if plain_name(row.army.name) in names
    }
    for note in sheet.notes:
        if note.cause != "row_left_out" or note.facts["cell"] not in emptied:
            yield note
    for key in ("turn", "stance", "cover", "loss_order", "boost"):
        if row := next((row for row in sheet.rows if row.text(key)), None):
            yield replace(row.cells[key].problem("not_editable"), source=sheet.source)
