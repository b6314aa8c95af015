"""The host's own companies and missions. Each is checked, and then saved under its own name."""

from collections.abc import Callable
from typing import Any, NamedTuple

from rubezh.core.refusals import refusal
from rubezh.files.companies import COMPANIES, company_from
from rubezh.files.documents import Document, opened
from rubezh.files.missions import MISSIONS, mission_from
from rubezh.files.shelf import Shelf
from rubezh.files.writing import file_data
from rubezh.games import library
from rubezh.games.store import Store
from rubezh.table.mission import Mission
from rubezh.table.roster import Roster


class _Kind(NamedTuple):
    shelf: Shelf
    read: Callable[[object], Roster | Mission]


_KINDS = {"companies": _Kind(COMPANIES, company_from), "missions": _Kind(MISSIONS, mission_from)}


def _kind(name: str) -> _Kind:
    if name not in _KINDS:
        raise refusal("unknown_choice", given=name, choices=list(_KINDS))
    return _KINDS[name]


def read(kind: str, document: Document) -> Roster | Mission:
    with opened(document) as data:
        return _kind(kind).read(data)


def name_of(content: Roster | Mission) -> str:
    """The same whatever the user's language, so that saving again replaces the entry."""
    return content.name.in_language("en")


def shipped(kind: str) -> dict[str, Any]:
    shelf = _kind(kind).shelf
    return {name: shelf.data(name) for name in shelf.names}


def contents(store: Store) -> dict[str, dict[str, Any]]:
    return {kind: library.saved(store, kind) for kind in _KINDS}


def save(store: Store, kind: str, document: Document) -> str:
    """Replaces any entry of the same name. Gives the name."""
    content = read(kind, document)
    library.save(store, kind, name_of(content), file_data(content))
    return name_of(content)


def delete(store: Store, kind: str, name: str) -> None:
    cause = _kind(kind).shelf.unknown
    if name not in (saved := library.saved(store, kind)):
        raise refusal(cause, given=name, choices=list(saved))
    library.discard(store, kind, name)
