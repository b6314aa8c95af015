"""Every number and open reading of the rules. The defaults are the `standard` ruleset."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Annotated, Any, Literal

from rubezh.core.campaign_rules import CampaignRules
from rubezh.core.fields import (
    AircraftList,
    AnyCase,
    ArmList,
    Between,
    Effect,
    Length,
    Listed,
    Mishap,
    Name,
    Positive,
    Target,
    Word,
)
from rubezh.core.link_rules import LinkRules
from rubezh.core.names import Aircraft, Arm
from rubezh.core.table_rules import TableRules

MAX_ROUNDS = 10
MAX_COMMAND = 9
MAX_LUCK, MAX_WEIGHT = 100, 1_000_000  # in a table (L4)
BUILT_IN_LUCK = ("fixed", "scaled")
LOSS_ORDER: tuple[Arm, ...] = (
    "infantry", "armour", "engineers", "artillery", "air_defence", "special_forces",
)  # fmt: skip
BOOST_ORDER: tuple[Arm, ...] = (
    "artillery", "armour", "infantry", "engineers", "air_defence", "special_forces",
)  # fmt: skip
TARGET_ORDER: tuple[Aircraft, ...] = ("bombers", "multirole", "fighters")

Cost = Annotated[int, Between(1, 10_000)]
Command = Annotated[int, Between(0, MAX_COMMAND)]
LuckWeights = Annotated[
    dict[Annotated[int, Between(-MAX_LUCK, MAX_LUCK)], Annotated[int, Between(0, MAX_WEIGHT)]],
    Length(1, 2 * MAX_LUCK + 1),
]


@dataclass(frozen=True)
class FixedLuck:
    """L2."""

    sides: Annotated[int, Between(1, 100)] = 12
    dice: Annotated[int, Between(1, 10)] = 1
    dice_per_command: Effect = 1


@dataclass(frozen=True)
class ScaledLuck:
    """L3."""

    steady_at: Annotated[int, Between(1, 10)] = 4
    divisor: Positive = 4
    faces: Annotated[tuple[Annotated[int, Between(-5, 5)], ...], Length(6, 6), Listed] = (
        -1, -1, 0, 0, 1, 1,
    )  # fmt: skip


@dataclass(frozen=True)
class Luck:
    """L1, and the tables of L4."""

    version: Word = "fixed"
    max_command: Command = 3
    fixed: FixedLuck = FixedLuck()
    scaled: ScaledLuck = ScaledLuck()
    tables: Annotated[dict[Word, dict[Command, LuckWeights]], Length(0, 20)] = field(
        default_factory=dict
    )

    @property
    def versions(self) -> tuple[str, ...]:
        return (*BUILT_IN_LUCK, *self.tables)


@dataclass(frozen=True)
class SpecialForces:
    """B1, B2."""

    effect: Effect = 1
    boost_order: ArmList = BOOST_ORDER
    raises_power: bool = False


@dataclass(frozen=True)
class Plane:
    """B3, B3a, for one kind of aircraft."""

    downed_on: Target
    support: Effect


@dataclass(frozen=True)
class Air:
    """B3, B3a."""

    target_order: AircraftList = TARGET_ORDER
    fighters: Plane = Plane(downed_on=2, support=1)
    multirole: Plane = Plane(downed_on=3, support=2)
    bombers: Plane = Plane(downed_on=4, support=3)


@dataclass(frozen=True)
class Artillery:
    """B4."""

    attack_on: Target = 1
    defence_on: Target = 2
    effect: Effect = 2


@dataclass(frozen=True)
class Armour:
    """B5."""

    attack_on: Target = 4
    defence_on: Target = 2
    effect: Effect = 1
    saves: Effect = 1


@dataclass(frozen=True)
class Infantry:
    """B6."""

    effect: Effect = 1


@dataclass(frozen=True)
class Engineers:
    """B7, B9."""

    ground_cancelled: Effect = 1
    successes_added: Effect = 1


@dataclass(frozen=True)
class Advance:
    """B9."""

    successes: Positive = 1


@dataclass(frozen=True)
class Damage:
    """B10, A6."""

    power_divisor: Positive = 6
    margin_divisor: Positive = 2
    loss_order: ArmList = LOSS_ORDER


@dataclass(frozen=True)
class Rounds:
    """B12."""

    default: Annotated[int, Between(1, MAX_ROUNDS)] = 1
    break_off_divisor: Positive = 3


@dataclass(frozen=True)
class Attrition:
    """P2."""

    weaker_by: Positive = 6
    damage: Effect = 1


@dataclass(frozen=True)
class Patrol:
    """P3, P4: the die of a unit that is sent out."""

    success_on: Target
    lost_up_to: Mishap


@dataclass(frozen=True)
class Recon(Patrol):
    """P3."""

    intel: Effect = 1


@dataclass(frozen=True)
class CounterSabotage:
    """P4, P4a."""

    special_forces: Patrol = Patrol(success_on=4, lost_up_to=1)
    infantry: Patrol = Patrol(success_on=6, lost_up_to=2)
    effect: Effect = 1
    lowers: Annotated[Literal["successes", "dice"], AnyCase] = "successes"


@dataclass(frozen=True)
class Bombardment:
    """P5, P5a, P5b."""

    blind_on: Target = 2
    aimed_on: Target = 4
    damage: Effect = 1
    intel_cost: Effect = 1
    cover_divisor: Positive = 2


@dataclass(frozen=True)
class CounterBattery:
    """P6."""

    success_on: Target = 3
    effect: Effect = 1
    idle_guns_reply: bool = False


@dataclass(frozen=True)
class BattleRules:
    """The rules of one battle."""

    luck: Luck = Luck()
    special_forces: SpecialForces = SpecialForces()
    air: Air = Air()
    artillery: Artillery = Artillery()
    armour: Armour = Armour()
    infantry: Infantry = Infantry()
    engineers: Engineers = Engineers()
    advance: Advance = Advance()
    damage: Damage = Damage()
    rounds: Rounds = Rounds()
    attrition: Attrition = Attrition()
    recon: Recon = Recon(success_on=5, lost_up_to=1)
    counter_sabotage: CounterSabotage = CounterSabotage()
    bombardment: Bombardment = Bombardment()
    counter_battery: CounterBattery = CounterBattery()


@dataclass(frozen=True)
class Costs:
    """What one of each costs, when the lab builds an army to a budget."""

    infantry: Cost = 10
    armour: Cost = 10
    artillery: Cost = 16
    air_defence: Cost = 10
    special_forces: Cost = 16
    engineers: Cost = 10
    fighters: Cost = 5
    multirole: Cost = 9
    bombers: Cost = 14


@dataclass(frozen=True)
class Ruleset:
    """A section for each game."""

    name: Name = ""
    battle: BattleRules = BattleRules()
    table: TableRules = TableRules()
    campaign: CampaignRules = CampaignRules()
    link: LinkRules = LinkRules()
    costs: Costs = Costs()

    def to_dict(self) -> dict[str, Any]:
        return dict(plain(asdict(self)))

    def changes(self) -> dict[str, Any]:
        """The shortest ruleset file that gives this ruleset."""
        return {} if self is STANDARD else differences(self.to_dict(), Ruleset().to_dict())


STANDARD = Ruleset(name="standard")


def plain(value: Any) -> Any:
    """The value as JSON would give it back: lists, and mappings with text keys."""
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    return list(value) if isinstance(value, tuple) else value


def differences(values: Mapping[str, Any], defaults: Mapping[str, Any]) -> dict[str, Any]:
    """What is left of nested values once everything at its default is struck out."""
    return {
        key: differences(value, defaults[key]) if isinstance(defaults.get(key), Mapping) else value
        for key, value in values.items()
        if value != defaults.get(key)
    }
