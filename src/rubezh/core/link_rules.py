"""The section of the ruleset that turns a battle into a table game: C15, and C23 to C27."""

from dataclasses import dataclass
from typing import Annotated

from rubezh.core.fields import Between, Effect, Length, Listed, Real
from rubezh.core.table_rules import Inches, Motivation, Skill

Points = Annotated[int, Between(1, 1000)]
Percent = Annotated[int, Between(10, 1000)]
Extra = Annotated[int, Between(-20, 100)]


@dataclass(frozen=True)
class Stand:
    """C23: the team that stands for an arm, and its points in attack and in defence."""

    range: Inches
    rate: Annotated[int, Between(1, 10)]
    punch: Annotated[int, Between(0, 20)]
    attack: Points
    defence: Points


@dataclass(frozen=True)
class Stands:
    infantry: Stand = Stand(16, 2, 4, attack=10, defence=10)
    armour: Stand = Stand(24, 2, 6, attack=12, defence=13)
    artillery: Stand = Stand(32, 3, 7, attack=21, defence=13)
    air_defence: Stand = Stand(20, 3, 5, attack=14, defence=12)
    special_forces: Stand = Stand(12, 3, 5, attack=13, defence=13)
    engineers: Stand = Stand(8, 2, 8, attack=7, defence=7)
    aircraft: Stand = Stand(48, 6, 7, attack=51, defence=47)


@dataclass(frozen=True)
class Leadership:
    """C23: by level of command. A higher level than is listed counts as the last."""

    skills: Annotated[tuple[Skill, ...], Length(1, 10), Listed] = (
        "trained", "trained", "trained", "veteran",
    )  # fmt: skip
    motivations: Annotated[tuple[Motivation, ...], Length(1, 10), Listed] = (
        "reluctant", "confident", "fearless", "fearless",
    )  # fmt: skip
    worth: Annotated[tuple[Percent, ...], Length(1, 10), Listed] = (100, 104, 108, 135)


@dataclass(frozen=True)
class Balance:
    """C24. `assault` and `meeting` are red's points for each 100 of blue's, at even odds."""

    points: Annotated[int, Between(50, 600)] = 220
    assault: Percent = 99
    meeting: Percent = 87
    per_terrain: Extra = 0
    per_fortification: Extra = 0
    per_doubling: Annotated[int, Between(0, 50)] = 13


@dataclass(frozen=True)
class Battlefield:
    """C25, in inches."""

    width: Annotated[int, Between(36, 100)] = 36
    per_size: Effect = 4
    widest: Annotated[int, Between(36, 100)] = 60
    pairs: Annotated[int, Between(0, 4)] = 2
    pairs_per_terrain: Annotated[int, Between(0, 2)] = 1
    earthworks: Annotated[float, Real(0, 4)] = 2.5


@dataclass(frozen=True)
class LinkRules:
    """The numbers are fitted to games between `greedy` bots by benchmarks/fit_link.py."""

    teams: Stands = Stands()
    tank_armour: Annotated[int, Between(0, 20)] = 3
    leadership: Leadership = Leadership()
    balance: Balance = Balance()
    ground: Battlefield = Battlefield()
    turns: Annotated[int, Between(1, 50)] = 8
    stake: Annotated[int, Between(0, 1000)] = 152
