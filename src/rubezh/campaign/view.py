"""C13: what a side, the public or the umpire knows of the war."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from rubezh.campaign.field import Note
from rubezh.campaign.orders import Order
from rubezh.campaign.pending import Pending
from rubezh.campaign.scenario import UMPIRE, ArmyEntry
from rubezh.campaign.state import Schedule, State
from rubezh.campaign.world import UNHELD, Atlas, Dossier, Force, Holding, Result, Setup, World


class Sighting(NamedTuple):
    """An enemy army of `least` to `most` units. With no `most`, it is in the largest band."""

    hex: str
    side: str
    least: int
    most: int | None
    dossier: Dossier | None


@dataclass(frozen=True)
class Picture:
    """The map as a reader knows it. `forces` are those known exactly, in the order of their hexes.

    `in_sight` is None if nothing is hidden.
    """

    atlas: Atlas
    reader: str
    turn: int
    forces: dict[str, Force]
    sightings: tuple[Sighting, ...]
    holdings: dict[str, Holding]
    in_sight: frozenset[str] | None
    points: dict[str, int]
    to_come: tuple[tuple[str, ArmyEntry], ...]
    result: Result | None

    @property
    def occupied(self) -> dict[str, str]:
        """The side in each hex that is known to hold an army."""
        known = {force.hex: force.side for force in self.forces.values()}
        return known | {seen.hex: seen.side for seen in self.sightings}

    def holding(self, label: str) -> Holding:
        return self.atlas.holding(self.holdings, label)


@dataclass(frozen=True)
class View:
    """`orders` and `salts` are the reader's own, or for the umpire everyone's.

    While the turn `is_waiting`, `battles` are those of the reader's team.
    """

    picture: Picture
    waiting_for: tuple[str, ...]
    sent: tuple[str, ...]
    is_closed: bool
    is_previewed: bool
    schedule: Schedule
    commitment: str
    orders: dict[str, tuple[Order, ...]]
    salts: dict[str, str]
    notices: tuple[Note, ...]
    last_edition: int | None
    is_waiting: bool = False
    battles: tuple[Pending, ...] = ()


def sees_all(atlas: Atlas, reader: str) -> bool:
    return reader == UMPIRE or not atlas.scenario.fog


def can_read(atlas: Atlas, reader: str, note: Note) -> bool:
    return sees_all(atlas, reader) or note.public or atlas.team_of.get(reader) in note.seen_by


def readable(atlas: Atlas, reader: str, notes: Iterable[Note]) -> Iterator[Note]:
    """Who else was told of a thing is a secret too."""
    return (replace(note, seen_by=()) for note in notes if can_read(atlas, reader, note))


def picture_of(setup: Setup, world: World, reader: str) -> Picture:
    atlas = setup.atlas_for(world)
    team, everything = atlas.team_of.get(reader), sees_all(atlas, reader)
    in_order = sorted(world.forces.values(), key=lambda force: force.hex)
    forces = {f.id: f for f in in_order if everything or atlas.team_of[f.side] == team}
    in_sight = None if everything else atlas.in_sight(force.hex for force in forces.values())
    dossiers = world.dossiers.get(team or "", {})
    sightings = tuple(
        _sighting(atlas, force, dossiers.get(force.id))
        for force in in_order
        if in_sight and force.id not in forces and force.hex in in_sight
    )
    if everything or team:
        known = world.holdings | ({} if everything else world.beliefs.get(team or "", {}))
    else:  # the public is told only who holds each objective
        known = {
            label: Holding(
                atlas.holding(world.holdings, label).owner, atlas.holding({}, label).fortification
            )
            for label in atlas.objectives
        }
    first = atlas.first_holdings
    holdings = {
        label: known[label] for label in sorted(known) if known[label] != first.get(label, UNHELD)
    }
    coming = (setup.reinforcements[key] for key in world.to_come)
    to_come = tuple(
        (side, army) for side, army in coming if everything or atlas.team_of[side] == team
    )
    points = atlas.points(world.holdings)
    return Picture(
        atlas,
        reader,
        world.turn,
        forces,
        sightings,
        holdings,
        in_sight,
        points,
        to_come,
        world.result,
    )


def _sighting(atlas: Atlas, force: Force, dossier: Dossier | None) -> Sighting:
    bands = sorted({1, *atlas.rules.size_bands})
    band = bisect_right(bands, force.army.size)
    most = bands[band] - 1 if band < len(bands) else None
    return Sighting(force.hex, force.side, bands[band - 1], most, dossier)


def late_sides(state: State) -> tuple[str, ...]:
    """Those still in the war that have sent no orders."""
    world, setup = state.sheet.start, state.setup
    playing = {force.side for force in world.forces.values()}
    playing |= {setup.reinforcements[key][0] for key in world.to_come}
    waited_for = () if world.result else setup.atlas.sides
    return tuple(side for side in waited_for if side in playing and side not in state.sheet.orders)


def battles_known(state: State, reader: str) -> tuple[Pending, ...]:
    atlas = state.setup.atlas
    return tuple(
        battle
        for battle in (state.battles if state.is_waiting else ())
        if sees_all(atlas, reader) or atlas.team_of.get(reader) in [p.team for p in battle.parties]
    )


def view_of(state: State, reader: str) -> View:
    sheet, atlas = state.sheet, state.setup.atlas
    own = atlas.sides if reader == UMPIRE else (reader,)
    return View(
        picture_of(state.setup, sheet.start, reader),
        late_sides(state),
        tuple(side for side in atlas.sides if side in sheet.orders),
        state.is_closed,
        state.preview is not None,
        state.schedule,
        state.commitment,
        {side: sheet.orders[side] for side in own if side in sheet.orders},
        {side: sheet.salts[side] for side in own if side in sheet.salts},
        tuple(readable(atlas, reader, sheet.notices)),
        state.last.edition if state.last else None,
        state.is_waiting,
        battles_known(state, reader),
    )
