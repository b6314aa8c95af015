"""The exact odds of the battles that a bot thinks about. Most come up again and again."""

from functools import lru_cache
from typing import NamedTuple

from rubezh.battle.model import Army, Battle, Hex
from rubezh.battle.odds import exact_odds
from rubezh.campaign.scenario import COUNTS
from rubezh.campaign.world import Atlas, altered
from rubezh.core.refusals import BadInputError

_LARGEST = 150  # units; the odds of larger armies take too long to ask for by the hundred


class Prospect(NamedTuple):
    """How a battle looks to its first army. Losses are means."""

    advance: float
    losses: float
    enemy_losses: float

    @property
    def exchange(self) -> float:
        return self.enemy_losses - self.losses


@lru_cache(maxsize=20_000)
def prospect(atlas: Atlas, red: Army, blue: Army, ground: Hex, rounds: int | None = 1) -> Prospect:
    try:
        odds = exact_odds(Battle(red, blue, ground, None, rounds, atlas.ruleset))
    except BadInputError:  # too many outcomes
        if rounds != 1:
            return prospect(atlas, red, blue, ground, 1)
        share = red.size / (red.size + blue.size)
        return Prospect(share, (1 - share) * red.size / 2, share * blue.size / 2)
    return Prospect(odds.red.advance, odds.red.losses.mean, odds.blue.losses.mean)


def quick_prospect(atlas: Atlas, red: Army, blue: Army, ground: Hex, rounds: int = 1) -> Prospect:
    """Very large armies fight in miniature."""
    scale = max(red.size, blue.size) / _LARGEST
    if scale <= 1:
        return prospect(atlas, red, blue, ground, rounds)
    small = prospect(atlas, scaled(red, 1 / scale), scaled(blue, 1 / scale), ground)
    losses = min(small.losses * scale, red.size), min(small.enemy_losses * scale, blue.size)
    return Prospect(small.advance, *losses)


def scaled(army: Army, factor: float) -> Army:
    """The same mix of arms, with infantry for what rounding leaves over."""
    counts = {key: int(getattr(army, key) * factor) for key in COUNTS}
    short = max(1, round(army.size * factor)) - sum(counts[arm] for arm in army.units)
    return altered(army, **counts | {"infantry": counts["infantry"] + short})
