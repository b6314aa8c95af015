"""JSON Schemas of the files, for editors and the API's description."""

from collections.abc import Callable
from typing import Any, Literal

from rubezh.battle.model import Battle
from rubezh.campaign.scenario import Scenario
from rubezh.core.ruleset import Ruleset
from rubezh.files.companies import team_types
from rubezh.files.rulesets import SHIPPED
from rubezh.files.validation import adapter
from rubezh.table.mission import Mission
from rubezh.table.position import Position
from rubezh.table.roster import Roster

Schema = dict[str, Any]
SchemaName = Literal["battle", "position", "ruleset", "mission", "company", "scenario"]
Describe = Callable[[tuple[str, ...]], str | None]
_PLAIN: dict[str, type] = {"mission": Mission, "company": Roster, "scenario": Scenario}


def schema(name: SchemaName, describe: Describe) -> Schema:
    """`describe` gives the text for the key at a path."""
    result = _with_rules(name, describe) if name not in _PLAIN else _plain(name)
    result["properties"]["$schema"] = {"type": "string"}
    dialect = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": dialect, **result, "title": f"rubezh {name}"}


def request_schema(shape: type) -> Schema:
    return _expanded(shape, {}, lambda _: None)


def _plain(name: str) -> Schema:
    result = adapter(_PLAIN[name]).json_schema()
    if name == "company":  # a team may be only the name of its type
        definitions = result["$defs"]
        definitions["TeamEntry"] = {
            "anyOf": [{"enum": list(team_types())}, definitions["TeamEntry"]]
        }
    if name == "scenario":  # rows may be one block of text
        chart = result["$defs"]["Map"]["properties"]
        chart |= {key: {"anyOf": [{"type": "string"}, chart[key]]} for key in ("rows", "owners")}
    return result


def _with_rules(name: str, describe: Describe) -> Schema:
    ruleset = _expanded(Ruleset, Ruleset().to_dict(), describe)
    ruleset["properties"]["extends"] = {
        "enum": list(SHIPPED),
        "description": describe(("extends",)),
    }
    result = ruleset
    if name != "ruleset":
        result = _expanded(Battle if name == "battle" else Position, {}, describe)
        result["properties"]["rules"] = {
            "anyOf": [{"enum": list(SHIPPED)}, ruleset],
            "description": describe(("rules",)),
        }
    return result


def _expanded(shape: type, defaults: Schema, describe: Describe) -> Schema:
    """Without references, as one class has different texts and defaults in different places."""
    generated = adapter(shape).json_schema()

    def expand(node: Schema, path: tuple[str, ...], default: Any) -> Schema:
        if "$ref" in node:
            node = generated["$defs"][node["$ref"].rpartition("/")[2]]
        # A ruleset file may leave out anything.
        dropped = ("$defs", "title", "description", "required" if defaults else "")
        node = {key: value for key, value in node.items() if key not in dropped}
        if text := describe(path):
            node["description"] = text
        if "anyOf" in node:
            node["anyOf"] = [
                expand(each, (*path, ""), None) if "$ref" in each else each
                for each in node["anyOf"]
            ]
        if "items" in node and "$ref" in node["items"]:
            node["items"] = expand(node["items"], (*path, ""), None)
        if "properties" in node:
            node["additionalProperties"] = False
            node["properties"] = {
                key: expand(child, (*path, key), (default or {}).get(key))
                for key, child in node["properties"].items()
            }
        elif default is not None:
            node["default"] = default
        return node

    return expand(generated, (), defaults)
