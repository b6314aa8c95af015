"""The table's section of the ruleset."""

from dataclasses import dataclass
from typing import Annotated, Literal

from rubezh.core.fields import AnyCase, Effect, Length, Listed, Mishap, Positive, Real, Target

Inches = Annotated[float, Real(0, 100)]
Skill = Annotated[Literal["conscript", "trained", "veteran"], AnyCase]
Motivation = Annotated[Literal["reluctant", "confident", "fearless"], AnyCase]


@dataclass(frozen=True)
class Measures:
    """M1, M2."""

    cm_per_inch: Annotated[float, Real(1, 10)] = 2.5
    tolerance: Annotated[float, Real(0.000_000_001, 0.04)] = 0.000_001
    width: Annotated[float, Real(1, 1000)] = 72
    depth: Annotated[float, Real(1, 1000)] = 48


@dataclass(frozen=True)
class Base:
    """M3."""

    front: Annotated[float, Real(0.1, 24)]
    depth: Annotated[float, Real(0.1, 24)]


@dataclass(frozen=True)
class Bases:
    """M3."""

    small: Base = Base(1.25, 1)
    medium: Base = Base(2, 1.25)
    large: Base = Base(2, 2.5)
    hull: Base = Base(1.25, 2.5)


@dataclass(frozen=True)
class CommandDistance:
    """M6."""

    conscript: Inches = 2
    trained: Inches = 4
    veteran: Inches = 6
    tank_bonus: Inches = 2


@dataclass(frozen=True)
class Transports:
    """T8, T9."""

    seats: Positive = 6
    infantry: Positive = 1
    gun: Positive = 3
    forward_within: Inches = 4


@dataclass(frozen=True)
class Quality:
    """D9: what each face of the die gives."""

    skills: Annotated[tuple[Skill, ...], Length(6, 6), Listed] = (
        "conscript", "conscript", "trained", "trained", "trained", "veteran",
    )  # fmt: skip
    motivations: Annotated[tuple[Motivation, ...], Length(6, 6), Listed] = (
        "reluctant", "confident", "reluctant", "confident", "fearless", "fearless",
    )  # fmt: skip


@dataclass(frozen=True)
class Arrivals:
    """R3, R4."""

    arrive_on: Target = 5
    delayed_from: Positive = 3
    sure_with: Positive = 3
    from_edge: Inches = 6
    ambush_clear: Inches = 4
    ambush_clear_in_open: Inches = 16


@dataclass(frozen=True)
class Morale:
    """K1."""

    reluctant: Target = 5
    confident: Target = 4
    fearless: Target = 3


@dataclass(frozen=True)
class Movement:
    """V1, V2, S3."""

    infantry: Inches = 6
    gun: Inches = 4
    vehicle: Inches = 12
    rough: Inches = 8
    bogs_up_to: Mishap = 1
    unbog_on: Target = 4


@dataclass(frozen=True)
class Fire:
    """F1 to F7."""

    escort: Inches = 4
    slowed_divisor: Positive = 2
    conscript: Target = 3
    trained: Target = 4
    veteran: Target = 5
    concealed: Effect = 1
    infantry_save: Target = 3
    gun_save: Target = 4
    point_blank: Inches = 4
    point_blank_hit: Effect = 1
    point_blank_save: Effect = 2
    hits_to_pin: Positive = 5
    passenger_save: Target = 4


@dataclass(frozen=True)
class TableRules:
    """The rules of the miniatures table. Lengths are in inches."""

    measures: Measures = Measures()
    bases: Bases = Bases()
    command: CommandDistance = CommandDistance()
    transports: Transports = Transports()
    objective_reach: Inches = 4
    reserve_divisor: Positive = 2
    quality: Quality = Quality()
    arrivals: Arrivals = Arrivals()
    morale: Morale = Morale()
    movement: Movement = Movement()
    fire: Fire = Fire()
