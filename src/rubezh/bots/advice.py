"""An action with the reasons for it. `present` puts them into words."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol, runtime_checkable


class Reason(NamedTuple):
    """`subject` is an army's id or a platoon's. The facts are plain JSON."""

    subject: str
    kind: str
    facts: Mapping[str, Any]


class Advice(NamedTuple):
    action: Any
    reasons: tuple[Reason, ...] = ()


@runtime_checkable
class Adviser(Protocol):
    def advise(self, view: Any) -> Advice: ...
