"""Exact odds against the icepool model, on fresh random battles."""

import random
import sys
from pathlib import Path
from statistics import median

from battles import battle
from timing import seconds

import rubezh

sys.path.append(str(Path(__file__).parents[1] / "tests" / "peers"))
import icepool_odds

# Name, fewest and most units a side, rounds, battles, target.
KINDS = [
    ("one round, about 12 units", 10, 14, 1, 400, 15),
    ("one round, about 100 units", 90, 110, 1, 120, 80),
    ("one round, about 500 units", 450, 550, 1, 40, 500),
    ("five rounds, 12 to 30 units", 12, 30, 5, 200, 25),
]


def main() -> None:
    chance = random.Random()
    print("| battle | rubezh | icepool | median ratio | target | fixed luck | scaled luck |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    for name, least, most, rounds, count, target in KINDS:
        drawn = [battle(chance, least, most, rounds) for _ in range(count)]
        for index, each in enumerate(drawn):  # as many of each, or the median jumps between them
            each["luck"] = ("fixed", "scaled")[index % 2]
        loaded = [rubezh.load_battle(each) for each in drawn]
        ours = [seconds(lambda b: rubezh.odds(b).to_dict(), each) for each in loaded]
        theirs = [seconds(icepool_odds.odds, each) for each in drawn]
        ratios = [peer / own for peer, own in zip(theirs, ours, strict=True)]
        print(
            f"| {name} | {median(ours) * 1e3:.2f} ms | {median(theirs) * 1e3:.1f} ms"
            f" | **{median(ratios):.0f}×** | {target}×"
            f" | {median(ratios[::2]):.0f}× | {median(ratios[1::2]):.0f}× |",
            flush=True,
        )


if __name__ == "__main__":
    main()
