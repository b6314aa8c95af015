"""C21: the umpire's changes to a war, each logged for those who may see it."""

from dataclasses import asdict, dataclass, replace
from typing import Annotated, Any, Literal

from rubezh.battle.model import Army, Count
from rubezh.campaign.field import Corps, Field, Note
from rubezh.campaign.scenario import COUNTS, TerrainName, force_problems, spellings
from rubezh.campaign.world import Holding, Setup, World, altered
from rubezh.core.campaign_rules import Small
from rubezh.core.fields import AnyCase, Name, Word
from rubezh.core.refusals import BadInputError, Problem, refusal
from rubezh.core.text import Text, Words


@dataclass(frozen=True)
class Edit:
    """What is left out stays as it is. An `owner` of "" is nobody."""

    do: Annotated[Literal["add", "change", "remove", "hex"], AnyCase]
    army: Name = ""
    side: Word = ""
    name: Words = Text()
    hex: Name = ""
    command: Count | None = None
    infantry: Count | None = None
    armour: Count | None = None
    artillery: Count | None = None
    air_defence: Count | None = None
    special_forces: Count | None = None
    engineers: Count | None = None
    fighters: Count | None = None
    multirole: Count | None = None
    bombers: Count | None = None
    intel: Count | None = None
    owner: Word | None = None
    fortification: Small | None = None
    terrain: TerrainName | None = None


def edited(setup: Setup, world: World, edit: Edit, reason: str) -> tuple[World, list[Note]]:
    terrain = setup.atlas_for(world).terrain.get(edit.hex, "")
    if edit.do == "hex" and edit.terrain and edit.hex in setup.atlas.grid:
        world = replace(world, terrain=world.terrain | {edit.hex: edit.terrain})
    field = Field(setup, world)
    for key in ("side", "owner"):
        if (side := getattr(edit, key)) and side not in field.atlas.sides:
            raise refusal("unknown_choice", (key,), given=side, choices=list(field.atlas.sides))
    if (edit.hex or edit.do in ("add", "hex")) and edit.hex not in field.atlas.grid:
        raise refusal("no_such_hex", ("hex",), given=edit.hex)
    if edit.do == "hex":
        _edit_hex(field, edit, terrain, reason)
    else:
        _edit_army(field, edit, reason)
    return field.world(world.turn, world.result), field.notes


def _edit_hex(field: Field, edit: Edit, old_terrain: str, reason: str) -> None:
    if edit.terrain is None and edit.owner is None and edit.fortification is None:
        raise refusal("empty_edit")
    atlas, label, before = field.atlas, edit.hex, field.holding(edit.hex)
    if label in field.at and not atlas.going[label].cost:
        raise refusal("hex_taken", ("terrain",), given=label)
    watching = tuple(
        team
        for team in atlas.teams
        if label in atlas.in_sight(corps.hex for corps in field.at.values() if corps.team == team)
    )
    owner = before.owner if edit.owner is None else edit.owner
    level = before.fortification if edit.fortification is None else edit.fortification
    field.set_holding(label, Holding(owner, level))
    everyone, is_known = tuple(atlas.teams), label in atlas.objectives
    # What stays as it was is told to nobody, or its reason would give a hidden change away.
    changes: list[tuple[str, object, tuple[str, ...]]] = [
        ("terrain", None if edit.terrain == old_terrain else edit.terrain, everyone),
        ("owner", None if owner == before.owner else owner, everyone if is_known else watching),
        ("fortification", None if level == before.fortification else level, watching),
    ]
    for key, value, seen_by in changes:
        if value is not None:
            facts = {"hex": label, key: value, "reason": reason}
            field.notes.append(
                Note("C21", f"set_{key}", seen_by, facts=facts, public=seen_by is everyone)
            )


def _edit_army(field: Field, edit: Edit, reason: str) -> None:
    old = next((corps for corps in field.at.values() if corps.id == edit.army), None)
    if old is None and edit.do != "add":
        raise refusal("no_such_army", ("army",), given=edit.army)
    if edit.do == "add":
        old = None
    if old:
        del field.at[old.hex]
    side = edit.side or (old.side if old else "")
    if old and (edit.do == "remove" or side != old.side):
        field.note("C21", "removed", old, hex=old.hex, reason=reason)
    if edit.do == "remove":
        return
    if not side:
        raise refusal("missing", ("side",))
    given: dict[str, Any] = {
        k: n for k in (*COUNTS, "command") if (n := getattr(edit, k)) is not None
    }
    army = altered(old.army if old else Army(), **given)
    name, label = edit.name or (old.name if old else Text()), edit.hex or (old.hex if old else "")
    _check(field, side, name, label, army)
    if old and side == old.side:
        corps = Corps(old.id, side, old.team, name, label, army)
        if label == old.hex:
            field.at[label] = corps
        else:
            field.enter(corps, label)
        before: dict[str, Any] = {"start": old.hex} if label != old.hex else {}
        before |= {"old_name": asdict(old.name)} if name != old.name else {}
        field.note("C21", "changed", corps, hex=label, units=given, reason=reason, **before)
    else:
        corps = field.raise_army(side, name, label, army)
        field.note("C21", "added", corps, hex=label, units=army.units, reason=reason)


def _check(field: Field, side: str, name: Text, label: str, army: Army) -> None:
    problems = list(force_problems((), name, army, field.atlas.ruleset))
    if label in field.at or not field.atlas.going[label].cost:
        cause = "hex_taken" if label in field.at else "impassable_hex"
        problems.append(Problem(cause, ("hex",), {"given": label}, "C2"))
    if spellings(name) & field.names_taken(side):
        problems.append(Problem("name_taken", ("name",), {"given": name.in_language("en")}))
    if problems:
        raise BadInputError(*problems)
