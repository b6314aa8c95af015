"""A battle before it is fought, in the shape of a battle file."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any, Literal

from rubezh.core.fields import AlreadyRead, AnyCase, ArmList, ArmName, Between, Name, Section, Word
from rubezh.core.names import ENEMY, SIDES, Aircraft, Arm, Side
from rubezh.core.refusals import BadInputError, Problem
from rubezh.core.ruleset import MAX_ROUNDS, STANDARD, Ruleset, differences, plain

MAX_COUNT = 1000
Count = Annotated[int, Between(0, MAX_COUNT)]
Units = dict[Arm, int]


@dataclass(frozen=True)
class Guards:
    special_forces: Count = 0
    infantry: Count = 0


@dataclass(frozen=True)
class Bombard:
    guns: Count = 0
    aim: ArmName | None = None


@dataclass(frozen=True)
class Operations:
    recon: Count = 0
    counter_sabotage: Annotated[Guards, Section] = Guards()
    bombard: Annotated[Bombard, Section] = Bombard()

    @property
    def ordered(self) -> bool:
        guards = self.counter_sabotage
        return any((self.recon, guards.special_forces, guards.infantry, self.bombard.guns))


@dataclass(frozen=True)
class Army:
    name: Name = ""
    stance: Annotated[Literal["attack", "defend"], AnyCase] = "defend"
    command: Count = 0
    infantry: Count = 0
    armour: Count = 0
    artillery: Count = 0
    air_defence: Count = 0
    special_forces: Count = 0
    engineers: Count = 0
    fighters: Count = 0
    multirole: Count = 0
    bombers: Count = 0
    loss_order: ArmList = ()
    boost: ArmList = ()
    intel: Count = 0
    cover: Count = 0
    operations: Annotated[Operations, Section] = Operations()

    @property
    def attacks(self) -> bool:
        return self.stance == "attack"

    @cached_property
    def units(self) -> Units:
        """A1: an army is a count of units in six arms."""
        return {
            "infantry": self.infantry,
            "armour": self.armour,
            "artillery": self.artillery,
            "air_defence": self.air_defence,
            "special_forces": self.special_forces,
            "engineers": self.engineers,
        }

    @cached_property
    def size(self) -> int:
        return sum(self.units.values())

    @property
    def aircraft(self) -> dict[Aircraft, int]:
        """A5: aircraft support an army, but are not units."""
        return {"fighters": self.fighters, "multirole": self.multirole, "bombers": self.bombers}


@dataclass(frozen=True)
class Hex:
    size: Count = 3
    terrain: Count = 0
    fortification: Count = 0


@dataclass(frozen=True)
class Battle:
    red: Army
    blue: Army
    hex: Annotated[Hex, Section] = Hex()
    luck: Word | None = None
    rounds: Annotated[int, Between(1, MAX_ROUNDS)] | None = None
    rules: Annotated[Ruleset, AlreadyRead] = STANDARD

    @property
    def kind(self) -> Literal["active", "passive"]:
        """A7: the battle is active if either army attacks."""
        return "active" if self.red.attacks or self.blue.attacks else "passive"

    @cached_property
    def luck_version(self) -> str:
        return self.luck or self.rules.battle.luck.version

    @property
    def round_limit(self) -> int:
        """B12; a passive battle always lasts one round."""
        return (self.rounds or self.rules.battle.rounds.default) if self.kind == "active" else 1

    def army(self, side: Side) -> Army:
        return self.red if side == "red" else self.blue

    def with_army(self, side: Side, army: Army) -> "Battle":
        return replace(self, red=army) if side == "red" else replace(self, blue=army)

    def to_dict(self) -> dict[str, Any]:
        """The shortest battle file that gives this battle."""
        whole, blank = (
            plain(asdict(battle)) | {"rules": None} for battle in (self, Battle(Army(), Army()))
        )
        changes = self.rules.changes()
        return differences(whole, blank) | ({"rules": changes} if changes else {})

    def check(self) -> None:
        """Refuses a battle whose fields are each valid, but do not fit together or the rules."""
        problems = [
            replace(problem, path=(side, *problem.path))
            for side in SIDES
            for problem in army_problems(self.army(side), self.rules)
        ]
        versions = self.rules.battle.luck.versions
        if self.luck_version not in versions:
            facts = {"given": self.luck, "choices": versions}
            problems.append(Problem("unknown_choice", ("luck",), facts, "L1"))
        if problems:
            raise BadInputError(*problems)


@dataclass(frozen=True)
class TableResult:
    """C15: `holder` has the objectives. `red` and `blue` are the units that each army lost."""

    holder: Side | None = None
    red: dict[Arm, Count] = field(default_factory=dict)
    blue: dict[Arm, Count] = field(default_factory=dict)

    def lost(self, side: Side) -> dict[Arm, int]:
        return self.red if side == "red" else self.blue

    def turned(self) -> "TableResult":
        """With the colours changed over."""
        return TableResult(self.holder and ENEMY[self.holder], self.blue, self.red)


def army_problems(army: Army, ruleset: Ruleset) -> Iterator[Problem]:
    rules = ruleset.battle
    if not army.size:
        yield Problem("no_units", (), rule="A1")
    if army.command > rules.luck.max_command:
        facts = {"given": army.command, "limit": rules.luck.max_command}
        yield Problem("too_large", ("command",), facts, "L1")

    guards, bombard = army.operations.counter_sabotage, army.operations.bombard
    scouts = ("recon",) if army.operations.recon else ("counter_sabotage", "special_forces")
    sent: list[tuple[Arm, int, tuple[str, ...], str]] = [
        ("special_forces", army.operations.recon + guards.special_forces, scouts, "P3"),
        ("infantry", guards.infantry, ("counter_sabotage", "infantry"), "P4"),
        ("artillery", bombard.guns, ("bombard", "guns"), "P5"),
    ]
    for arm, count, place, rule in sent:
        if count > army.units[arm]:
            excess = {"arm": arm, "sent": count, "has": army.units[arm]}
            yield Problem("too_many_sent", ("operations", *place), excess, rule)
    if bombard.aim and army.intel < rules.bombardment.intel_cost:
        facts = {"cost": rules.bombardment.intel_cost, "has": army.intel}
        yield Problem("aim_without_intel", ("operations", "bombard", "aim"), facts, "P5a")
