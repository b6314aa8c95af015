"""The armies and ground that studies try the rules on, and what trying them costs."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Annotated, Any, Literal

from rubezh.battle.batch_odds import measured
from rubezh.battle.model import Army, Battle, Bombard, Hex, Operations
from rubezh.core.distribution import Chances
from rubezh.core.fields import AnyCase
from rubezh.core.names import AIRCRAFT, ARMS, Aircraft, Arm
from rubezh.core.ruleset import Ruleset
from rubezh.lab.runner import Runner, Size

Kind = Arm | Aircraft
KindName = Annotated[
    Literal[
        "infantry", "armour", "artillery", "air_defence", "special_forces", "engineers",
        "fighters", "multirole", "bombers",
    ],
    AnyCase,
]  # fmt: skip
KINDS: tuple[Kind, ...] = (*ARMS, *AIRCRAFT)
GroundName = Literal["plain", "forest", "hills", "marsh", "town", "mountains"]
Ground = Annotated[GroundName, AnyCase]

# How many of each kind go with 20 units.
MIX_SIZE = 20
MIXES: dict[str, tuple[int, ...]] = {
    "mixed": (9, 4, 2, 2, 1, 2, 1, 1, 1),
    "rifle": (15, 1, 1, 1, 1, 1, 0, 0, 0),
    "tank": (6, 10, 1, 1, 1, 1, 0, 1, 0),
    "gun": (9, 2, 6, 1, 1, 1, 1, 0, 0),
    "raiding": (9, 2, 2, 1, 5, 1, 0, 1, 0),
    "sapper": (9, 2, 2, 1, 1, 5, 0, 0, 1),
    "air": (10, 3, 1, 3, 1, 2, 2, 2, 2),
}


@lru_cache(maxsize=512)
def army(mix: str, size: int, stance: Literal["attack", "defend"] = "defend") -> Army:
    """An army of exactly this many units, as near the mix as whole units allow."""
    shares = dict(zip(KINDS, MIXES[mix], strict=True))
    counts: dict[str, Any] = {kind: shares[kind] * size // MIX_SIZE for kind in ARMS}
    by_remainder = sorted(ARMS, key=lambda arm: -(shares[arm] * size % MIX_SIZE))
    for arm in by_remainder[: size - sum(counts.values())]:
        counts[arm] += 1
    counts |= {kind: (shares[kind] * size + MIX_SIZE // 2) // MIX_SIZE for kind in AIRCRAFT}
    return Army(stance=stance, **counts)


def bombarding(gunners: Army, guns: int | None = None, aim: Arm | None = None) -> Army:
    order = Bombard(gunners.artillery if guns is None else min(guns, gunners.artillery), aim)
    return replace(gunners, operations=Operations(bombard=order))


def hex_of(ground: str, rules: Ruleset, fortification: int = 0) -> Hex:
    """C1: a hex of one of the campaign's types of terrain."""
    going = getattr(rules.campaign.terrains, ground)
    return Hex(going.size, going.terrain, fortification)


def size_of(count: int, units: int, rounds: int) -> Size:
    """A guess from the benchmarks, for battles of up to this many units a side."""
    if rounds == 1:
        return Size(count, count * 4e-5 * (1 + (units / 150) ** 2))
    # The guess is for battles that share no rounds. In a longer piece, more of them do.
    return Size(count, count * 4e-4 * (1 + (units / 20) ** 2.5), piece_seconds=0.5)


def measure_all(runner: Runner, battles: Sequence[Battle], *measures: str) -> Chances:
    """A row for each battle, and a column for each measure."""
    return runner.all(partial(measured, measures=measures), battles).reshape(-1, len(measures))
