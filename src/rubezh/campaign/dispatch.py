"""C13: what one reader is told of a turn. It holds no die whose number would give a secret away."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from rubezh.campaign.commitment import chain
from rubezh.campaign.field import Note
from rubezh.campaign.records import BattleRecord, Inputs, Luck, TurnRecord
from rubezh.campaign.scenario import UMPIRE
from rubezh.campaign.turn import Party
from rubezh.campaign.view import Picture, picture_of, readable, sees_all
from rubezh.campaign.world import Atlas, Setup
from rubezh.core.names import SIDES

# In a passive battle these are the army's own dice, and their number is its own business.
_OWN_ROLLS = ("luck", "counter_sabotage", "recon", "bombardment", "counter_battery")
_ROUTINE = ("luck", "strength", "margin")


@dataclass(frozen=True)
class SeenBattle:
    """`inputs` is None, and the log partial, if the reader does not know the enemy's army."""

    name: str
    step: str
    hex: str
    edition: int
    parties: tuple[Party, ...]
    inputs: Inputs | None
    log: tuple[dict[str, Any], ...]
    advances: str


Entry = Note | SeenBattle


@dataclass(frozen=True)
class Dispatch:
    """`withdrawn` has the last edition's entries that no longer hold, and `added` the new."""

    turn: int
    edition: int
    picture: Picture
    entries: tuple[Entry, ...]
    withdrawn: tuple[Entry, ...]
    added: tuple[Entry, ...]
    luck: dict[str, Luck]
    secret: str
    salts: dict[str, str]
    next_hash: str

    @property
    def hash(self) -> str:
        return chain(self.secret, self.edition)[0]


def dispatch(
    setup: Setup,
    record: TurnRecord,
    reader: str,
    next_hash: str = "",
    replaced: TurnRecord | None = None,
) -> Dispatch:
    entries = tuple(_entries(setup.atlas, record, reader))
    earlier = tuple(_entries(setup.atlas, replaced, reader)) if replaced else entries
    return Dispatch(
        record.sheet.start.turn,
        record.edition,
        picture_of(setup, record.end, reader),
        entries,
        tuple(entry for entry in earlier if replaced and entry not in entries),
        tuple(entry for entry in entries if replaced and entry not in earlier),
        {s: luck for s, luck in sorted(record.luck.items()) if reader in (s, UMPIRE)},
        record.secret,
        dict(sorted(record.sheet.salts.items())),
        "" if record.end.result else next_hash,
    )


def _entries(atlas: Atlas, record: TurnRecord, reader: str) -> Iterator[Entry]:
    def told(notes: tuple[Note, ...]) -> Iterator[Note]:
        for note in readable(atlas, reader, notes):
            toss = note.toss and replace(note.toss, edition=record.editions[note.toss.name])
            yield replace(note, toss=toss) if toss else note

    yield from told(record.sheet.notices)
    done = 0
    for battle in record.battles:
        yield from told(record.notes[done : battle.after])
        done = battle.after
        if seen := _seen(atlas, battle, record.editions[battle.name], reader):
            yield seen
    yield from told(record.notes[done:])


def _seen(atlas: Atlas, battle: BattleRecord, edition: int, reader: str) -> SeenBattle | None:
    """A passive battle in which nothing happened, so far as the reader knows, is left out."""
    teams = [party.team for party in battle.parties]
    own = teams.index(team) if (team := atlas.team_of.get(reader)) in teams else None
    inputs: Inputs | None = battle.inputs
    parties, log = battle.parties, battle.log
    if not sees_all(atlas, reader):
        if own is None:
            return None
        if parties[own].blind:
            inputs, log = None, tuple(_own_part(battle, SIDES[own]))
            parties = tuple(p if n == own else replace(p, names=()) for n, p in enumerate(parties))
    if battle.step == "passive" and all(event["kind"] in _ROUTINE for event in log):
        return None
    parties = tuple(replace(party, blind=False) for party in parties)
    return SeenBattle(
        battle.name, battle.step, battle.hex, edition, parties, inputs, log, battle.advances
    )


def _own_part(battle: BattleRecord, side: str) -> Iterator[dict[str, Any]]:
    """In an active battle even an army's own dice are counted by its leads over the enemy."""
    for event in battle.log if battle.step == "passive" else ():
        own = [change for change in event["changes"] if change["side"] == side]
        if event["side"] == side and event["kind"] in _OWN_ROLLS:
            yield event | {"changes": own}
        elif event["side"] == side and event["kind"] == "intel":
            yield event | {"rule": "P3", "facts": {}, "changes": own}
