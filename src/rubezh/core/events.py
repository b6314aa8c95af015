"""What happened, as data. `present` puts it into words."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from rubezh.core.dice import Mark
from rubezh.core.names import Side


class Roll(NamedTuple):
    pool: str
    sides: int
    faces: Sequence[int]
    marks: Sequence[Mark]


class Change(NamedTuple):
    side: Side
    what: str
    amount: int


class Event(NamedTuple):
    round: int
    rule: str
    kind: str
    side: Side | None
    facts: Mapping[str, Any]
    roll: Roll | None = None
    changes: Sequence[Change] = ()

    def to_dict(self) -> dict[str, Any]:
        return {
            **self._asdict(),
            "facts": dict(self.facts),
            "roll": self.roll._asdict() if self.roll else None,
            "changes": [change._asdict() for change in self.changes],
        }

    def to_json(self) -> dict[str, Any]:
        """As `to_dict` comes back from JSON, so that the two can be compared."""
        return dict(json.loads(json.dumps(self.to_dict())))

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Event":
        roll = Roll(**data["roll"]) if data["roll"] else None
        changes = [Change(**change) for change in data["changes"]]
        return cls(**{**data, "roll": roll, "changes": changes})
