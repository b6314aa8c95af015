"""The fixed vocabulary of files and JSON."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher, get_close_matches
from operator import eq
from typing import Literal, get_args

Side = Literal["red", "blue"]
Arm = Literal["infantry", "armour", "artillery", "air_defence", "special_forces", "engineers"]
Aircraft = Literal["fighters", "multirole", "bombers"]

SIDES: tuple[Side, Side] = ("red", "blue")
ENEMY: dict[Side, Side] = {"red": "blue", "blue": "red"}
ARMS: tuple[Arm, ...] = get_args(Arm)
AIRCRAFT: tuple[Aircraft, ...] = get_args(Aircraft)


def fold(word: str) -> str:
    """The spelling that files use: "Air defence" and "air-defence" are `air_defence`."""
    return word.strip().lower().replace(" ", "_").replace("-", "_")


def plain_name(text: str) -> str:
    """A name less all that people type differently: case, ё, spaces and punctuation."""
    return " ".join(re.findall(r"[^\W_]+", text.casefold().replace("ё", "е")))


def nearest(typed: str, names: Mapping[str, str], cutoff: float = 0.6) -> str | None:
    """The name whose spelling is closest; of equals, that with most letters in their places."""

    def likeness(spelling: str) -> tuple[float, int]:
        return SequenceMatcher(None, spelling, typed).ratio(), sum(map(eq, spelling, typed))

    matches = get_close_matches(typed, names, cutoff=cutoff)
    return names[max(matches, key=likeness)] if matches else None
