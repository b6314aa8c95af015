"""The campaign's section of the ruleset."""

from dataclasses import dataclass
from typing import Annotated

from rubezh.core.fields import Between, Effect, Length, Listed, Positive

Small = Annotated[int, Between(0, 100)]


@dataclass(frozen=True)
class Going:
    """C1: a type of terrain. A `cost` of 0 is impassable."""

    terrain: Small
    size: Small
    cost: Small


@dataclass(frozen=True)
class Terrains:
    plain: Going = Going(terrain=0, size=4, cost=1)
    forest: Going = Going(terrain=1, size=2, cost=2)
    hills: Going = Going(terrain=2, size=3, cost=2)
    marsh: Going = Going(terrain=2, size=1, cost=3)
    town: Going = Going(terrain=2, size=2, cost=1)
    mountains: Going = Going(terrain=3, size=1, cost=3)
    water: Going = Going(terrain=0, size=0, cost=0)


@dataclass(frozen=True)
class CampaignRules:
    terrains: Terrains = Terrains()
    move_points: Annotated[int, Between(1, 20)] = 3
    token_divisor: Positive = 4
    advance_lowers: Effect = 1
    fortify_adds: Effect = 1
    max_fortification: Small = 3
    sight: Annotated[int, Between(1, 10)] = 2
    size_bands: Annotated[tuple[Positive, ...], Length(1, 10), Listed] = (5, 12, 25, 50)
