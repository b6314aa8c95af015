"""Turns a sheet's changes into the umpire's edits, in an order in which each can be made."""

from collections.abc import Iterable
from typing import Any

from rubezh.campaign.edits import Edit, edited
from rubezh.campaign.world import Force, Setup, World
from rubezh.core.refusals import BadInputError, Problem, refusal
from rubezh.files.sheet_changes import Change
from rubezh.files.validation import validated

MAX_EDITS = 500
EditData = dict[str, Any]


def edits_for(setup: Setup, world: World, changes: list[Change]) -> list[EditData]:
    """Each has been tried. An army waits for its hex or its name to be given up."""
    if len(changes) > MAX_EDITS:
        raise refusal("too_many_changes", limit=MAX_EDITS)
    edits: list[EditData] = []
    waiting = changes

    def make(edit: EditData) -> None:
        nonlocal world
        world, _ = edited(setup, world, validated(Edit, edit), "")
        edits.append(edit)

    while waiting:
        made, later, faults = len(edits), list[Change](), list[Problem]()
        occupants = {force.hex: force for force in world.forces.values()}
        for change in waiting:
            try:
                if (label := change.values.get("hex")) in occupants:
                    raise BadInputError(Problem("hex_taken", ("hex",), {"given": label}, "C2"))
                make(_edit(change))
                occupants = {force.hex: force for force in world.forces.values()}
            except BadInputError as error:
                later.append(change)
                faults += map(change.row.blamed, error.problems) if change.row else error.problems
        waiting = later
        if len(edits) == made:
            force = _in_a_ring(waiting, occupants)
            if not force or not (aside := _aside(setup, world, force, waiting)):
                raise BadInputError(*faults)
            make({"do": "change", "army": force.id, "hex": aside})
    if len(edits) > MAX_EDITS:
        raise refusal("too_many_changes", limit=MAX_EDITS)
    return edits


def _edit(change: Change) -> EditData:
    if change.force is None:
        return {"do": "add"} | change.values
    return {"do": "change" if change.row else "remove", "army": change.force.id} | change.values


def _in_a_ring(waiting: Iterable[Change], occupants: dict[str, Force]) -> Force | None:
    """One of some armies that are changing places."""
    targets = {each.force.id: each.values.get("hex") for each in waiting if each.force}
    for first in targets:
        army = first
        for _ in targets:
            if not (force := occupants.get(targets.get(army) or "")):
                break
            if (army := force.id) == first:
                return force
    return None


def _aside(setup: Setup, world: World, force: Force, waiting: Iterable[Change]) -> str | None:
    """The nearest free hex that its team already owns, so that stepping there takes nothing."""
    atlas = setup.atlas_for(world)
    taken = {each.hex for each in world.forces.values()} | {c.values.get("hex") for c in waiting}
    own = (
        label
        for label, going in atlas.going.items()
        if going.cost
        and label not in taken
        and atlas.team_of.get(atlas.holding(world.holdings, label).owner)
        == atlas.team_of[force.side]
    )
    return min(own, key=lambda label: atlas.grid.distance(force.hex, label), default=None)
