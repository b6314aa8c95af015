"""What a user looks up: schemas and the example battle."""

from functools import partial

from rubezh.files import schemas
from rubezh.files.battles import EXAMPLE
from rubezh.files.documents import Document
from rubezh.files.schemas import Schema, SchemaName
from rubezh.present.keys import key_note
from rubezh.present.language import Speaker


def schema(say: Speaker, name: SchemaName) -> Schema:
    return schemas.schema(name, partial(key_note, say))


def example() -> Document:
    return Document.open(EXAMPLE)
