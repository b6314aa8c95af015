"""Time and peak memory at the limits, and as a battle grows tenfold."""

import json
import multiprocessing
import random
import sys
from statistics import median

from battles import battle
from timing import seconds

import rubezh
from rubezh.core.names import AIRCRAFT, ARMS

_EVERYTHING = dict.fromkeys((*ARMS, *AIRCRAFT), 1000)
_OPERATIONS = {
    "recon": 500,
    "counter_sabotage": {"special_forces": 500, "infantry": 1000},
    "bombard": {"guns": 1000},
}
LARGEST = {
    "one round, 1,000 of everything": {
        "luck": "scaled",
        "red": _EVERYTHING | {"stance": "attack", "boost": ["armour"]},
        "blue": _EVERYTHING | {"armour": 0, "special_forces": 0},
    },
    "passive, 1,000 of everything": {
        "luck": "scaled",
        "red": _EVERYTHING | {"operations": _OPERATIONS},
        "blue": _EVERYTHING | {"operations": _OPERATIONS | {"bombard": {}}},
    },
    # The slowest that a random search found: armour keeps the attack alive, and engineers stall it.
    "ten rounds, 200 units": json.loads(
        """{"rounds": 10, "luck": "scaled",
        "red": {"stance": "attack", "armour": 86, "artillery": 33, "air_defence": 29,
          "special_forces": 17, "bombers": 30, "boost": ["special_forces"],
          "loss_order": ["armour", "infantry", "air_defence"]},
        "blue": {"artillery": 132, "air_defence": 2, "special_forces": 16, "engineers": 50,
          "loss_order": ["artillery", "special_forces", "armour"]}}"""
    ),
}
JOBS = {
    "odds": lambda loaded: rubezh.odds(loaded).to_dict(),
    "explained odds": lambda loaded: rubezh.odds(loaded, explain=True).to_dict(),
    "fight": lambda loaded: rubezh.fight(loaded, "seed").to_dict(),
    "report": lambda loaded: rubezh.report(rubezh.fight(loaded, "seed"), "bbcode"),
    "picture": lambda loaded: rubezh.card(rubezh.fight(loaded, "seed")),
}


def measured(job: str, name: str) -> str:
    took = f"{seconds(JOBS[job], rubezh.load_battle(LARGEST[name])):.3f} s"
    if sys.platform != "linux":
        return took
    import resource

    return f"{took}, {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB"


def main() -> None:
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as fresh:
        for name in LARGEST:
            for job in ("odds", "picture"):
                print(f"{name}, {job}: {fresh.apply(measured, (job, name))}")
    chance = random.Random()
    for job in JOBS:
        small, large = (
            median(
                seconds(JOBS[job], rubezh.load_battle(battle(chance, units, units)))
                for _ in range(20)
            )
            for units in (50, 500)
        )
        print(f"{job}: {small * 1e3:.2f} ms at 50 units a side, {large / small:.1f}× that at 500")


if __name__ == "__main__":
    main()
