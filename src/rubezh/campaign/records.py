"""A resolved turn as it is kept. It is read afterwards, and never worked out again."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from rubezh.battle.fight import margin_odds
from rubezh.battle.model import Army, Battle, Hex, TableResult
from rubezh.campaign.commitment import NamedDice, dice_of
from rubezh.campaign.field import Note
from rubezh.campaign.orders import Order
from rubezh.campaign.turn import Fought, Party, resolve
from rubezh.campaign.world import Setup, World
from rubezh.core.names import SIDES


@dataclass(frozen=True)
class Luck:
    """Over some rounds: the strength that dice gave beyond the average, and its variance."""

    rounds: int = 0
    gain: float = 0
    variance: float = 0


@dataclass(frozen=True)
class Inputs:
    """All that a battle follows from, but the rules and the dice."""

    red: Army
    blue: Army
    hex: Hex = Hex()
    rounds: int = 1
    demands: tuple[tuple[bool, int], ...] = ()
    table: TableResult | None = None


@dataclass(frozen=True)
class BattleRecord:
    """`advances` is red, blue or empty. `after` is the number of notes that came before it."""

    name: str
    step: str
    hex: str
    parties: tuple[Party, ...]
    inputs: Inputs
    log: tuple[dict[str, Any], ...]
    after: int
    advances: str = ""
    luck: Luck = Luck()  # red's


@dataclass(frozen=True)
class Sheet:
    """All that goes into a turn. `notices` tell the players what the umpire did in it.

    `tables` has, by name, the battles that were fought on one.
    """

    start: World
    orders: dict[str, tuple[Order, ...]] = field(default_factory=dict)
    salts: dict[str, str] = field(default_factory=dict)
    notices: tuple[Note, ...] = ()
    tables: dict[str, Inputs] = field(default_factory=dict)


@dataclass(frozen=True)
class TurnRecord:
    """Edition 0 is the first. `editions` says whose secret each battle and tie used."""

    sheet: Sheet
    end: World
    secret: str
    edition: int = 0
    editions: dict[str, int] = field(default_factory=dict)
    notes: tuple[Note, ...] = ()
    battles: tuple[BattleRecord, ...] = ()
    luck_before: dict[str, Luck] = field(default_factory=dict)

    @property
    def luck(self) -> dict[str, Luck]:
        """By side, over the war so far. A token is not told the odds that it faced."""
        luck = dict(self.luck_before)
        for battle in self.battles:
            for sign, party in zip((1, -1), battle.parties, strict=True):
                for side in () if party.blind else dict.fromkeys(party.sides):
                    was, more = luck.get(side, Luck()), battle.luck
                    luck[side] = Luck(
                        was.rounds + more.rounds,
                        was.gain + sign * more.gain,
                        was.variance + more.variance,
                    )
        return luck


def record_turn(
    setup: Setup,
    sheet: Sheet,
    chain: list[str],
    luck: Mapping[str, Luck],
    earlier: TurnRecord | None = None,
) -> TurnRecord:
    """C20: whatever an `earlier` edition rolled keeps its dice. The rest use the next secret."""
    edition = earlier.edition + 1 if earlier else 0
    editions = dict(earlier.editions) if earlier else {}

    def dice_for(name: str) -> NamedDice:
        return dice_of(chain[1 + editions.setdefault(name, edition)], sheet.salts, name)

    def on_table(name: str, battle: Battle) -> TableResult | None:
        """C15: a result stands only for the armies and the ground that it was fought with."""
        fought = sheet.tables.get(name)
        return fought.table if fought and replace(fought, table=None) == _inputs(battle) else None

    end, notes, battles = resolve(setup, sheet.start, sheet.orders, dice_for, on_table)
    kept = tuple(map(_battle_record, battles))
    return TurnRecord(
        sheet, end, chain[1 + edition], edition, editions, tuple(notes), kept, dict(luck)
    )


def _inputs(battle: Battle, *rest: Any) -> Inputs:
    return Inputs(battle.red, battle.blue, battle.hex, battle.round_limit, *rest)


def _battle_record(fought: Fought) -> BattleRecord:
    engagement, parties, fight, after = fought
    demands = tuple((bool(worn), guns) for worn, guns in (fight.demands or {}).values())
    record = BattleRecord(
        engagement.name,
        engagement.step,
        engagement.hex,
        parties,
        _inputs(fight.battle, demands, fight.table),
        tuple(json.loads(json.dumps([event.to_dict() for event in fight.log]))),  # as stored
        after,
        next((side for side in SIDES if fight.army(side).advances), ""),
    )
    if engagement.step == "passive":
        return record
    gain = variance = 0.0
    for each, odds in zip(fight.rounds, margin_odds(fight), strict=True):
        gain += each.margin - odds.mean
        variance += float((odds.values - odds.mean) ** 2 @ odds.chances)
    return replace(record, luck=Luck(len(fight.rounds), round(gain, 6), round(variance, 6)))
