"""Where a campaign stands, and what a seat can do about it. This is also its stored form."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from rubezh.battle.model import TableResult
from rubezh.campaign.edits import Edit
from rubezh.campaign.orders import Order
from rubezh.campaign.pending import Pending
from rubezh.campaign.records import Sheet, TurnRecord
from rubezh.campaign.world import Setup
from rubezh.core.fields import AlreadyRead


@dataclass(frozen=True)
class Schedule:
    """When a turn resolves without the umpire. `deadline` is in seconds since 1970, UTC.

    The sides in `late_bots` are played by a bot when they are late, and `computers` always. With
    `tables`, a turn whose orders are all in first asks how its battles are to be fought (C15).
    """

    when_all_in: bool = True
    deadline: int | None = None
    every_hours: int | None = None
    late_bots: tuple[str, ...] = ()
    tables: bool = False
    computers: tuple[str, ...] = ()


@dataclass(frozen=True)
class State:
    """`sheet.start` is the war as it stands. `edits` are this turn's, each with its reason."""

    setup: Annotated[Setup, AlreadyRead]
    sheet: Sheet
    commitment: str
    schedule: Schedule = Schedule()
    is_closed: bool = False
    edits: tuple[tuple[Edit, str], ...] = ()
    standing: dict[str, tuple[Order, ...]] = field(default_factory=dict)
    preview: TurnRecord | None = None
    last: TurnRecord | None = None
    replaced: TurnRecord | None = None  # the edition before `last`, if that is an amendment
    battles: tuple[Pending, ...] = ()

    @property
    def is_waiting(self) -> bool:
        return any(battle.is_waiting for battle in self.battles)

    @property
    def is_frozen(self) -> bool:
        return self.preview is not None or self.is_waiting


@dataclass(frozen=True)
class Action:
    """`turn` is the one that it was made for. A side's orders replace its earlier ones, unless
    they are to `add`; the umpire's always add. `sides` have sent theirs, even if there are none.
    `stand_ins` are bots' orders, which count only for sides that are still late.
    A `battle`'s `result` is in units, and the `claim` is the same as it was typed, in teams.
    If the umpire's has `sides`, it is only passed on as their word.
    """

    do: Literal[
        "orders", "salt", "close", "reopen", "preview", "publish", "amend", "edit", "schedule",
        "battles", "dice", "table", "open", "result",
    ]  # fmt: skip
    turn: int
    orders: tuple[Order, ...] = ()
    add: bool = False
    sides: tuple[str, ...] = ()
    salts: dict[str, str] = field(default_factory=dict)
    edits: tuple[Edit, ...] = ()
    reason: str = ""
    schedule: Schedule | None = None
    now: int = 0
    stand_ins: dict[str, tuple[Order, ...]] = field(default_factory=dict)
    battle: str = ""
    ticket: str = ""
    result: TableResult | None = None
    claim: TableResult | None = None
