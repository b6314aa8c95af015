"""A route's query options: each is stated once, to describe it and to check it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from fastapi import Request

from rubezh.core.refusals import refusal
from rubezh.present.language import LANGUAGES


class Option(NamedTuple):
    description: str
    choices: Sequence[str] = ()
    required: bool = False


Options = Mapping[str, Option]
LANG = Option("The language of texts and errors.", LANGUAGES)


def described(options: Options) -> dict[str, Any]:
    """For a route's `openapi_extra`."""
    parameters = [
        {
            "name": name,
            "in": "query",
            "required": required,
            "description": description,
            "schema": {"type": "string"} | ({"enum": list(choices)} if choices else {}),
        }
        for name, (description, choices, required) in options.items()
    ]
    return {"parameters": parameters}


def chosen(request: Request, options: Options) -> dict[str, str]:
    """A choice may come in any letter case."""
    given = dict(request.query_params)
    for name, value in given.items():
        if name not in options:
            raise refusal("unknown_option", given=name, choices=list(options))
        if choices := options[name].choices:
            given[name] = value.lower()
            if given[name] not in choices:
                raise refusal("unknown_choice", (name,), given=value, choices=choices)
    for name, option in options.items():
        if option.required and name not in given:
            raise refusal("missing", (name,))
    return given
