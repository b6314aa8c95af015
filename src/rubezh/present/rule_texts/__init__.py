"""The wording of the rules, with a placeholder for each number of the ruleset."""

from typing import Literal, NamedTuple

Kind = Literal["core", "house"]


class Rule(NamedTuple):
    """`house_part` says which part of a core rule is our ruling."""

    id: str
    kind: Kind
    title: str
    text: str
    house_part: str = ""


class Chapter(NamedTuple):
    title: str
    preface: str
    rules: list[Rule]
