"""The fixed vocabulary of files and JSON."""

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
