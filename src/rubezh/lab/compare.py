"""Two rulesets, before and after, on a panel of match-ups that touches every rule of battle."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from statistics import fmean
from typing import Annotated, Any, NamedTuple

from rubezh.battle.model import Army, Battle, Guards, Operations
from rubezh.core.fields import AlreadyRead
from rubezh.core.ruleset import STANDARD, Ruleset
from rubezh.lab.findings import Row
from rubezh.lab.forces import MIX_SIZE, MIXES, army, bombarding, hex_of, measure_all, size_of
from rubezh.lab.numbers import flattened
from rubezh.lab.runner import Runner, Size

SIZES = (8, MIX_SIZE, 50)
SITUATIONS = (
    "assault", "fort", "led", "rounds", "meeting", "blind", "covered", "aimed", "token", "scouts",
)  # fmt: skip
OWN = "own"
MEASURES = ("red.advance", "red.losses", "blue.losses", "red.intel")
_UNCHANGED = 1e-9
_AMPLE_INTEL = 10


class Figures(NamedTuple):
    """Red's chance to advance, the mean losses of each army, and red's mean intel."""

    advance: float
    red_losses: float
    blue_losses: float
    intel: float


class MatchUp(NamedTuple):
    """`red` and `blue` are the armies' mixes or, in a user's own battle, their names."""

    situation: str
    size: int
    red: str
    blue: str
    battle: Battle


class Shift(NamedTuple):
    match_up: MatchUp
    before: Figures
    after: Figures

    @property
    def changes(self) -> dict[str, float]:
        """On one scale: a chance as it is, and losses and intel as shares of the army."""
        red, blue = self.match_up.battle.red.size, self.match_up.battle.blue.size
        parts = zip(Figures._fields, self.before, self.after, (1, red, blue, red), strict=True)
        return {name: abs(after - before) / whole for name, before, after, whole in parts}

    @property
    def most_changed(self) -> str:
        return max((changes := self.changes), key=changes.__getitem__)

    @property
    def change(self) -> float:
        largest = max(self.changes.values())
        return largest if largest > _UNCHANGED else 0.0


@dataclass(frozen=True)
class CompareQuestion:
    """`rules` are those after. The user's own `battles` join the panel."""

    before: Annotated[Ruleset, AlreadyRead] = STANDARD
    rules: Annotated[Ruleset, AlreadyRead] = STANDARD
    battles: Annotated[tuple[Battle, ...], AlreadyRead] = ()

    @property
    def size(self) -> Size:
        rounds = max(rules.battle.rounds.default for rules in (self.before, self.rules))
        sizes = [size_of(len(_CASES), MIX_SIZE, rounds)]
        sizes += [
            size_of(1, max(b.red.size, b.blue.size), b.rounds or rounds) for b in self.battles
        ]
        return Size(2 * sum(s.items for s in sizes), 4 * sum(s.seconds for s in sizes))

    def answer(self, runner: Runner) -> "CompareFindings":
        panels = [list(self._panel(rules)) for rules in (self.before, self.rules)]
        before, after = (
            map(Figures._make, measure_all(runner, [m.battle for m in panel], *MEASURES).tolist())
            for panel in panels
        )
        shifts = map(Shift, panels[1], before, after)
        return CompareFindings(self, sorted(shifts, key=lambda shift: -shift.change))

    def _panel(self, rules: Ruleset) -> Iterator[MatchUp]:
        best_command = min(each.battle.luck.max_command for each in (self.before, self.rules))
        for situation, size, red, blue in _CASES:
            battle = _battle(situation, army(red, size), army(blue, size), rules, best_command)
            yield MatchUp(situation, size, red, blue, battle)
        for own in self.battles:
            yield MatchUp(OWN, own.red.size, own.red.name, own.blue.name, replace(own, rules=rules))


_CASES = [
    case
    for case in product(SITUATIONS, SIZES, MIXES, MIXES)
    if case[0] != "rounds" or case[1] == MIX_SIZE
]


def _battle(situation: str, red: Army, blue: Army, rules: Ruleset, best_command: int) -> Battle:
    if situation in ("assault", "fort", "led", "rounds", "meeting"):
        red = replace(red, stance="attack", command=best_command if situation == "led" else 0)
        blue = replace(blue, stance="attack") if situation == "meeting" else blue
    elif situation == "scouts":
        guards = Guards(blue.special_forces, blue.infantry // 3)
        red = replace(red, operations=Operations(recon=red.special_forces))
        blue = replace(blue, operations=Operations(counter_sabotage=guards))
    else:
        aims = situation == "aimed"
        red = replace(bombarding(red, aim="armour" if aims else None), intel=_AMPLE_INTEL * aims)
        blue = bombarding(blue, 1) if situation == "token" else blue
    ground = (
        hex_of("hills", rules, 2) if situation in ("fort", "covered") else hex_of("plain", rules)
    )
    if situation == "covered":
        blue = replace(blue, cover=ground.terrain + ground.fortification)
    return Battle(red, blue, ground, rounds=3 if situation == "rounds" else None, rules=rules)


@dataclass(frozen=True)
class CompareFindings:
    """The match-ups that changed most come first."""

    question: CompareQuestion
    shifts: list[Shift]

    @cached_property
    def changed(self) -> list[Shift]:
        return [shift for shift in self.shifts if shift.change]

    @cached_property
    def differences(self) -> dict[str, tuple[Any, Any]]:
        before, after = (
            flattened(r.to_dict()) for r in (self.question.before, self.question.rules)
        )
        pairs = {path: (before.get(path), after.get(path)) for path in before | after}
        return {path: pair for path, pair in pairs.items() if pair[0] != pair[1] and path != "name"}

    @cached_property
    def tactics(self) -> dict[str, tuple[Figures, Figures]]:
        """Each way of fighting, before and after, averaged over the same armies of MIX_SIZE."""

        def mean(rows: Iterable[Figures]) -> Figures:
            return Figures(*map(fmean, zip(*rows, strict=True)))

        groups = {
            situation: [s for s in self.shifts if s.match_up[:2] == (situation, MIX_SIZE)]
            for situation in SITUATIONS
        }
        return {
            situation: (mean(s.before for s in group), mean(s.after for s in group))
            for situation, group in groups.items()
        }

    def facts(self) -> dict[str, Any]:
        listed = {key: {"before": a, "after": b} for key, (a, b) in self.differences.items()}
        return {"differences": listed, "changed": len(self.changed)}

    def tables(self) -> dict[str, Iterable[Row]]:
        return {
            "rows": (
                dict(zip(MatchUp._fields, shift.match_up[:4], strict=False))
                | {"change": shift.change}
                | _paired(shift.before, shift.after)
                for shift in self.shifts
            ),
            "tactics": [
                {"situation": name} | _paired(*pair) for name, pair in self.tactics.items()
            ],
        }


def _paired(before: Figures, after: Figures) -> dict[str, Any]:
    return {
        f"{name}_{when}": getattr(figures, name)
        for name in Figures._fields
        for when, figures in (("before", before), ("after", after))
    }
