"""Times sweeps of 10,000 match-ups: against separate `odds` calls, on two cores, and their memory.

`python benchmarks/lab.py [cost] [cores] [memory]`; by default, all three.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from statistics import median

import rubezh
from rubezh.app.lab_requests import example_battle

EXAMPLE = example_battle().to_dict()
PASSIVE = {
    "red": {"infantry": 8, "artillery": 6, "operations": {"bombard": {"guns": 4}}},
    "blue": {"infantry": 9, "artillery": 3, "cover": 1},
}
BOTH_INFANTRY = ["red.infantry=1..100", "blue.infantry=1..100"]
ARMOUR_AND_GUNS = ["red.armour=1..100", "blue.artillery=1..100"]
THREE_ROUNDS = EXAMPLE | {"rounds": 3}
SWEEPS = {
    "infantry × infantry": (BOTH_INFANTRY, EXAMPLE, None),
    "the same, scaled luck": (BOTH_INFANTRY, EXAMPLE | {"luck": "scaled"}, None),
    "the same, the defender's losses": (BOTH_INFANTRY, EXAMPLE, "blue.losses"),
    "the same, the attacker's losses": (BOTH_INFANTRY, EXAMPLE, "red.losses"),
    "armour × enemy artillery": (ARMOUR_AND_GUNS, EXAMPLE, None),
    "infantry × own artillery": (["red.infantry=1..100", "red.artillery=1..100"], EXAMPLE, None),
    "a rule × infantry": (["artillery.effect=1..10", "red.infantry=1..1000"], EXAMPLE, None),
    "passive": (BOTH_INFANTRY, PASSIVE, None),
    "three rounds": (BOTH_INFANTRY, THREE_ROUNDS, None),
    "three rounds, attacker's losses": (BOTH_INFANTRY, THREE_ROUNDS, "red.losses"),
    "three rounds, scaled luck": (BOTH_INFANTRY, THREE_ROUNDS | {"luck": "scaled"}, None),
    "three rounds, armour × artillery": (ARMOUR_AND_GUNS, THREE_ROUNDS, None),
    "ten rounds": (BOTH_INFANTRY, EXAMPLE | {"rounds": 10}, None),
}
SAMPLE = 1000
PEAK = """
import resource, sys
from rubezh.cli.main import main
main(sys.argv[1:])
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)
"""


def timed(clock, job, *arguments, **options):
    began = clock()
    result = job(*arguments, **options)
    return clock() - began, result


def each_odds(battles):
    for battle in battles:
        rubezh.odds(battle)


def cost():
    """The separate calls get battles that are already loaded, which is `odds` at its fastest."""
    lab = rubezh.Lab(processes=1)
    lab.sweep("red.infantry=1..3")
    for name, (vary, battle, measure) in SWEEPS.items():
        seconds, study = timed(time.process_time, lab.sweep, vary, battle, measure=measure)
        question, chance = study.findings.question, random.Random(1)
        points = ([chance.choice(axis.values) for axis in question.axes] for _ in range(SAMPLE))
        battles = [question.battle_at(point) for point in sorted(points)]
        each = seconds / question.size.items
        loaded = timed(time.process_time, each_odds, battles)[0] / SAMPLE
        print(f"{name:32} {each * 1e6:5.0f} µs, odds {loaded * 1e6:5.0f} µs: {each / loaded:.2f}")


def cores():
    for vary in (BOTH_INFANTRY, ["red.infantry=1..400", "blue.infantry=1..250"]):
        runs = [
            [timed(time.perf_counter, rubezh.Lab(processes=n).sweep, vary)[0] for n in (1, 2)]
            for _ in range(5)
        ]
        one, two = (median(seconds) for seconds in zip(*runs, strict=True))
        print(f"{' '.join(vary)}: one core {one:.2f} s, two {two:.2f} s: {one / two:.2f}×")


def memory():
    for format in ("csv", "json"):
        for rows in (100, 1000):
            vary = ["--vary", f"red.infantry=1..{rows}", "--vary", "blue.infantry=1..100"]
            output = ["--format", format, "--output", os.devnull, "--processes", "1"]
            command = [sys.executable, "-c", PEAK, "lab", "sweep", *vary, *output]
            peak = subprocess.run(command, capture_output=True, text=True, check=True).stdout
            print(f"{rows * 100} match-ups as {format}: {peak.strip()} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["RUBEZH_HOME"] = home
        for part in (memory, cost, cores):
            if part.__name__ in sys.argv or len(sys.argv) == 1:
                part()
