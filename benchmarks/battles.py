"""Random battles to time. Nothing here is tuned to: armies, stances, ground and luck all vary."""

import random

from rubezh.core.names import AIRCRAFT, ARMS

_USUAL_MIX = (8, 3, 2, 1, 1, 1)
_STANCES = [("attack", "defend"), ("defend", "attack"), ("attack", "attack")]


def army(chance: random.Random, units: int, stance: str) -> dict:
    mix = [share * chance.uniform(0.3, 1.7) for share in _USUAL_MIX]
    drawn = chance.choices(ARMS, mix, k=units)
    aircraft = {kind: chance.randint(0, max(1, units // 12)) for kind in AIRCRAFT}
    arms = {arm: min(1000, drawn.count(arm)) for arm in ARMS}
    return {"stance": stance, "command": chance.randint(0, 3), **arms, **aircraft}


def battle(chance: random.Random, least: int, most: int, rounds: int = 1) -> dict:
    red, blue = chance.choice(_STANCES)
    return {
        "luck": chance.choice(["fixed", "scaled"]),
        "rounds": rounds,
        "hex": {
            "size": chance.randint(1, 6),
            "terrain": chance.randint(0, 3),
            "fortification": chance.randint(0, 3),
        },
        "red": army(chance, chance.randint(least, most), red),
        "blue": army(chance, chance.randint(least, most), blue),
    }
