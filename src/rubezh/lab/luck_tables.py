"""Reads a luck table (L4) as a designer would jot it down: a line for each level of command."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from math import lcm

from rubezh.core.refusals import BadInputError, refusal, within
from rubezh.core.ruleset import MAX_LUCK, MAX_WEIGHT, Ruleset
from rubezh.files.rulesets import ruleset_from

OWN_TABLE = "mine"
_MOST_DICE = 10
_NUMBER = r"[-+]?\d{1,7}"
_ENTRY = re.compile(rf"({_NUMBER})(?:\.\.({_NUMBER}))?(?:[:=](\d{{1,7}}(?:\.\d{{1,4}})?)%?)?")
_DECIMAL_COMMA = re.compile(r"([:=]\s*\d+),(\d+)(?=%|\s*;|,?\s+[-+−–—]?\d|\s*$)")
_TERM = re.compile(r"([-+])(?:(\d{0,3})d(\d{1,3})|(\d{1,3}))(?=[-+]|$)")
_SAME_SIGNS = str.maketrans("−–—кд{}[],;", "---dd      ")


def with_table(rules: Ruleset, lines: Sequence[str]) -> Ruleset:
    """The rules, rolling this table. A level that is blank or left out repeats the one below."""
    levels = rules.battle.luck.max_command + 1
    if len(lines) > levels:
        raise refusal("list_too_long", limit=levels)
    table: dict[int, dict[int, int]] = {}
    for command in range(levels):
        line = lines[command].strip() if command < len(lines) else ""
        with within(command):
            if not line and not command:
                raise refusal("no_value")
            table[command] = weights_of(line) if line else table[command - 1]
    luck = {"version": OWN_TABLE, "tables": {OWN_TABLE: table}}
    return ruleset_from({"battle": {"luck": luck}}, rules)


def weights_of(line: str) -> dict[int, int]:
    """From dice (`2d6-7`), a die's faces (`-1 0 0 1`, `1..6`), or weights (`-2:1, 0:4, 2:1`)."""
    text = _with_points(line).lower().translate(_SAME_SIGNS)
    weights = _rolled(text) if "d" in text else _listed(text)
    if not weights:
        raise refusal("not_a_luck_line", given=line)
    if max(weights.values()) > MAX_WEIGHT:
        raise refusal("luck_line_too_fine", given=line, limit=MAX_WEIGHT)
    return dict(sorted(weights.items()))


def line_of(weights: Mapping[int, int]) -> str:
    """A short line that `weights_of` reads back."""
    least, most = min(weights), max(weights)
    for count in range(1, _MOST_DICE + 1):
        steps, rest = divmod(most - least, count)
        if steps and not rest and (steps + 1) ** count == sum(weights.values()):
            line = f"{count}d{steps + 1}{least - count:+}".removesuffix("+0")
            with suppress(BadInputError):
                if weights_of(line) == weights:
                    return line
    return " ".join(f"{v}" if ways == 1 else f"{v}:{ways}" for v, ways in sorted(weights.items()))


def _entries(text: str) -> list[str]:
    return re.sub(r"\s*([:=]|\.\.)\s*", r"\1", text).split()


def _with_points(line: str) -> str:
    """A comma is a decimal one, as in `-1:0,25 0:0,5`, if every value then has its weight."""
    pointed = _DECIMAL_COMMA.sub(r"\1.\2", line)
    entries = _entries(pointed.translate(_SAME_SIGNS))
    return pointed if len(entries) > 1 and all(re.search("[:=]", e) for e in entries) else line


def _listed(text: str) -> Counter[int] | None:
    shares: dict[int, Fraction] = {}
    for entry in _entries(text):
        if not (match := _ENTRY.fullmatch(entry)):
            return None
        first, last = sorted((int(match[1]), int(match[2] or match[1])))
        _check_values(first, last)
        for value in range(first, last + 1):
            shares[value] = shares.get(value, 0) + Fraction(match[3] or 1)
    whole = lcm(*(share.denominator for share in shares.values()))
    return +Counter({value: int(share * whole) for value, share in shares.items()})


def _rolled(text: str) -> Counter[int] | None:
    text = re.sub(r"\s*([-+])\s*", r"\1", text.strip())
    text = text if text[0] in "+-" else f"+{text}"
    if _TERM.sub("", text):
        return None
    dice: list[Sequence[int]] = []
    added = 0
    for sign, count, sides, constant in _TERM.findall(text):
        if sides:
            dice += [[int(f"{sign}{face}") for face in range(1, int(sides) + 1)]] * int(count or 1)
        else:
            added += int(f"{sign}{constant}")
    if not dice or not all(dice) or len(dice) > _MOST_DICE:
        return None
    _check_values(added + sum(map(min, dice)), added + sum(map(max, dice)))
    weights = Counter({added: 1})
    for die in dice:
        before, weights = weights, Counter()
        for face in die:
            weights.update({value + face: ways for value, ways in before.items()})
    return weights


def _check_values(least: int, most: int) -> None:
    if least < -MAX_LUCK:
        raise refusal("too_small", given=least, limit=-MAX_LUCK)
    if most > MAX_LUCK:
        raise refusal("too_large", given=most, limit=MAX_LUCK)
