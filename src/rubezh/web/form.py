"""The battle page's form, which is also its address: `red.infantry=8&hex.terrain=1&…`."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlencode

from rubezh.battle.model import Battle
from rubezh.core.refusals import refusal
from rubezh.core.ruleset import Ruleset
from rubezh.files.battles import opened_battle
from rubezh.files.documents import MAX_DEPTH, Document, as_yaml, opened
from rubezh.files.rulesets import SHIPPED, ruleset_from, shipped

MAX_BYTES = 60_000  # the server takes no longer address
CHANGES = "changes"
_BATTLE_FIELDS = ("red", "blue", "hex", "luck", "rounds")


@dataclass(frozen=True)
class Form:
    """The fields as they were typed. Blank ones are left out."""

    fields: Mapping[str, str]

    @classmethod
    def parse(cls, query: bytes) -> "Form":
        pairs = parse_qsl(query.decode(errors="replace"))
        return cls({name: value for name, value in pairs if value.strip()})

    @classmethod
    def of(cls, battle: Battle) -> "Form":
        data = battle.to_dict()
        changes = data.pop("rules", {})
        fields = dict(_flattened(data))
        if battle.rules in map(shipped, SHIPPED):
            return cls(fields | ({"rules": battle.rules.name} if changes else {}))
        return cls(fields | {CHANGES: as_yaml(changes)})

    @property
    def holds_battle(self) -> bool:
        return any(name.partition(".")[0] in _BATTLE_FIELDS for name in self.fields)

    @property
    def query(self) -> str:
        return urlencode(self.fields)

    @property
    def length(self) -> int:
        return sum(len(name) + len(value) for name, value in self.fields.items())

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "")

    def but(self, /, **fields: str) -> "Form":
        return Form({**self.fields, **fields})

    def ruleset(self) -> Ruleset:
        base = shipped(self["rules"] or "standard", ("rules",))
        if not self[CHANGES]:
            return base
        with opened(Document(self[CHANGES], CHANGES)) as data:
            return ruleset_from(data, base)

    @contextmanager
    def opened(self) -> Iterator[Battle]:
        data: dict[str, Any] = {"red": {}, "blue": {}}
        for name, value in self.fields.items():
            *sections, key = path = name.split(".", MAX_DEPTH)
            if path[0] in _BATTLE_FIELDS:
                place = data
                for section in sections:
                    place = place.setdefault(section, {})
                    if not isinstance(place, dict):
                        raise refusal("repeated_key", tuple(sections))
                place[key] = value
        with opened_battle(data, self.ruleset()) as battle:
            yield battle


def _flattened(data: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in data.items():
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, ",".join(value) if isinstance(value, list) else str(value)
