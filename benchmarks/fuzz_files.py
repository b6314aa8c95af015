"""Feeds each reader damaged copies of good files: `python fuzz_files.py [--cases 3000]`.

It must read each, or refuse it in words, within 10 seconds and 2 GB. It needs Linux or macOS.
"""

import argparse
import gzip
import json
import random
import re
import resource
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path

import rubezh
from rubezh.app.reference import example
from rubezh.files.documents import Document, opened
from rubezh.files.war_requests import read_edits

MEMORY, SECONDS = 2 * 2**30, 10
ROOT = Path(__file__).parents[1]
ORDERS = (
    "Dorn:\n1) 1st army - march to 0503 leave 2 infantry\n2-я армия: обстрел 0603 всеми орудиями"
)
EDITS = '- {do: change, army: Garrison, infantry: 9}\n- {do: hex, hex: "0603", terrain: hills}'
_NASTY = (
    "0", "-1", "1000", "1001", "9" * 20, "9" * 5000, "1e309", ".nan", "-0.0", "1,5", "0000", "null",
    "true", "[]", "{}", '""', "~", "*a", "&a", "!!binary", "[" * 300 + "]" * 300, "{{{{", "<b>",
    "{0}", "=1+1", "\\ud800", "\ufeff", "\u202e", "\0", "\n", "\t", ": ", "Ё", "я" * 3000, "red",
)  # fmt: skip
_TOKEN = re.compile(rb"[\w.\x80-\xff-]+")


def damaged(content: bytes, chance: random.Random) -> bytes:
    for _ in range(chance.choice((1, 1, 2, 4))):
        tokens, at = list(_TOKEN.finditer(content)), chance.randrange(len(content) + 1)
        way = chance.random() if tokens else 1
        if way < 0.7:
            start, end = chance.choice(tokens).span()
            new = chance.choice(_NASTY).encode() if way < 0.4 else chance.choice(tokens)[0]
            content = content[:start] + new + content[end:]
        elif way < 0.9:
            piece = content[at : at + chance.randrange(80)]
            content = content[:at] + piece * chance.choice((0, 2, 50)) + content[at + len(piece) :]
        else:
            content = content[:at] + chance.randbytes(2) + content[at + chance.choice((2, 10**6)) :]
    return content


def readers(home: Path) -> dict:
    """By name: the ending of its files, a good one, and what reads it."""
    wars = rubezh.Campaigns(home)
    war = wars.create({"scenario": "first-war"})
    umpire = war["links"]["umpire"]
    for turn, order in enumerate(("move 0503", "attack 0603"), 1):
        saved = wars.view(umpire)["hash"]
        wars.act(umpire, {"do": "orders", "turn": turn, "text": f"1st Army: {order}"})
        wars.act(umpire, {"do": "publish", "turn": turn})
    positions = json.loads((ROOT / "tests/cases/positions.json").read_bytes())
    position = max((json.dumps(each) for each in _values(positions, "position")), key=len)

    def edit(file: Path) -> None:
        with opened(file) as data:
            read_edits(data)

    def take_in(file: Path) -> None:
        game = wars.take_in(gzip.compress(file.read_bytes(), 1))
        try:
            wars.view(wars.entry(game)["links"]["umpire"])
        finally:
            wars.delete(game)

    def shipped(name: str | None = None) -> str:
        return example(name).text

    texts = {
        "battle": (".yaml", shipped(), lambda f: rubezh.report(rubezh.odds(f))),
        "briefing": (".yaml", shipped(), lambda f: rubezh.report(rubezh.briefing(f))),
        "ruleset": (
            ".json",
            json.dumps(rubezh.load_rules("standard").to_dict()),
            rubezh.load_rules,
        ),
        "position": (".json", position, lambda f: rubezh.report(rubezh.check_deployment(f))),
        "mission": (".yaml", shipped("hold-the-line"), rubezh.load_mission),
        "company": (".yaml", shipped("rifle"), rubezh.load_company),
        "scenario": (".yaml", shipped("first-war"), rubezh.load_scenario),
        "orders": (".txt", ORDERS, lambda f: wars.read(umpire, {"text": Document.open(f).text})),
        "edits": (".yaml", EDITS, edit),
        "post": (".txt", wars.report(umpire, format="bbcode"), lambda f: rubezh.verify(f, saved)),
        "report": (".json", json.dumps(wars.report(umpire)), lambda f: rubezh.verify(f, saved)),
        "export": (".json", gzip.decompress(wars.export(war["id"])).decode(), take_in),
    }
    return {name: (ending, text.encode(), read) for name, (ending, text, read) in texts.items()}


def _values(data: object, key: str):
    if isinstance(data, dict) and key in data:
        yield data[key]
    elif isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from _values(each, key)


def _too_slow(*_: object) -> None:
    raise KeyboardInterrupt  # which no reader catches


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=3000, help="for each reader")
    parser.add_argument("--seed", default="fuzz")
    given, faults = parser.parse_args(), 0
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    signal.signal(signal.SIGPROF, _too_slow)
    with tempfile.TemporaryDirectory() as folder:
        for name, (ending, good, read) in readers(Path(folder)).items():
            file, refused, slowest = Path(folder, name + ending), 0, 0.0
            file.write_bytes(good)
            read(file)
            for number in range(given.cases):
                file.write_bytes(damaged(good, random.Random(f"{given.seed}/{name}/{number}")))
                began = time.process_time()
                signal.setitimer(signal.ITIMER_PROF, SECONDS)
                try:
                    read(file)
                except rubezh.BadInputError:
                    refused += 1
                except (Exception, KeyboardInterrupt):
                    faults += 1
                    print(f"{name}, case {number}:", traceback.format_exc(-3))
                signal.setitimer(signal.ITIMER_PROF, 0)
                slowest = max(slowest, time.process_time() - began)
            print(f"{name}: {given.cases} cases, {refused} refused, the slowest {slowest:.2f} s")
    print(f"faults: {faults}")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
