"""How many more of one arm or aircraft an attacker needs for a given chance to advance."""

from bisect import bisect_left
from dataclasses import replace
from typing import Any

from rubezh.battle.model import MAX_COUNT, Battle
from rubezh.battle.odds import Need, Odds, exact_odds
from rubezh.battle.rounds_odds import MAX_UNITS
from rubezh.core.names import AIRCRAFT, ARMS, SIDES, Aircraft, Arm, Side

_ROUNDING = 1e-12
# More units can lower the chance: the first of an arm draws B2's points away from better use, and
# in a meeting the enemy may break off sooner. So the first few counts are each tried.
_TRIED_ONE_BY_ONE = 4


def need(odds: Odds, chance: float) -> Need:
    battle = odds.battle
    return Need(
        chance,
        {
            side: {
                kind: 0
                if odds.army(side).advance >= chance - _ROUNDING
                else _fewest(battle, side, kind, chance)
                for kind in (*ARMS, *AIRCRAFT)
            }
            for side in SIDES
            if battle.army(side).attacks
        },
    )


def _fewest(battle: Battle, side: Side, kind: Arm | Aircraft, chance: float) -> int | None:
    army = battle.army(side)
    room: int = MAX_COUNT - getattr(army, kind)
    if battle.round_limit > 1 and kind in ARMS:
        room = min(room, MAX_UNITS - army.size)

    def enough(more: int) -> bool:
        larger: dict[str, Any] = {kind: getattr(army, kind) + more}
        odds = exact_odds(battle.with_army(side, replace(army, **larger)))
        return odds.army(side).advance >= chance - _ROUNDING

    too_few = 0
    while too_few < room:
        trial = min(room, too_few + 1 if too_few < _TRIED_ONE_BY_ONE else too_few * 2)
        if enough(trial):
            return bisect_left(range(trial), True, too_few + 1, key=enough)
        too_few = trial
    return None
