"""What a user looks up: schemas and files to start from."""

from functools import partial
from pathlib import Path

from rubezh.core.refusals import refusal
from rubezh.files import schemas
from rubezh.files.battles import EXAMPLE
from rubezh.files.companies import COMPANIES
from rubezh.files.documents import Document
from rubezh.files.missions import MISSIONS
from rubezh.files.scenarios import SCENARIOS
from rubezh.files.schemas import Schema, SchemaName
from rubezh.files.shelf import shipped_data
from rubezh.present.keys import key_note
from rubezh.present.language import Speaker


def schema(say: Speaker, name: SchemaName) -> Schema:
    return schemas.schema(name, partial(key_note, say))


def example(name: str | None = None) -> Document:
    """The file of a scenario, mission or company that ships, or else of a battle."""
    if name is None:
        return Document.open(EXAMPLE)
    return Document.open(_path_of(name))


def _path_of(name: str) -> Path:
    if path := SCENARIOS.path(name) or MISSIONS.path(name) or COMPANIES.path(name):
        return path
    raise refusal(
        "unknown_choice", given=name, choices=SCENARIOS.names + MISSIONS.names + COMPANIES.names
    )


def example_data(name: str) -> object:
    return shipped_data(_path_of(name))
