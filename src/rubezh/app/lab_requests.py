"""Reads what is asked of the lab. A request is data, and nothing in it is ever a file's path."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated, Any

from rubezh.app import reference
from rubezh.app.fights import checked_seed
from rubezh.app.lab_series import SeriesQuestion, game_numbers, sides_of
from rubezh.app.selfplay import MAX_GAMES, read_subject
from rubezh.battle.batch_odds import MEASURES
from rubezh.battle.model import Army, Battle, army_problems
from rubezh.bots.players import BOTS
from rubezh.campaign.scenario import Scenario
from rubezh.core.fields import AlreadyRead, Between, Length, Listed, Name, Word
from rubezh.core.refusals import BadInputError, refusal, within
from rubezh.core.ruleset import STANDARD, Ruleset
from rubezh.files.battles import battle_from, opened_battle
from rubezh.files.missions import MISSIONS
from rubezh.files.rulesets import ruleset_from
from rubezh.files.scenarios import SCENARIOS
from rubezh.files.validation import validated
from rubezh.lab.axes import read_axes
from rubezh.lab.best import BestQuestion
from rubezh.lab.compare import CompareQuestion
from rubezh.lab.findings import Question
from rubezh.lab.forces import KINDS
from rubezh.lab.luck import LuckQuestion
from rubezh.lab.luck_tables import with_table
from rubezh.lab.numbers import flattened, put, resolved
from rubezh.lab.series import DRAWS
from rubezh.lab.sweep import SweepQuestion, battle_numbers, usual_measure
from rubezh.lab.worth import WorthQuestion
from rubezh.table.mission import Mission

Data = dict[str, Any]
AnyData = Annotated[Any, AlreadyRead]
MAX_OWN_BATTLES = 100
PLAYABLE = (*SCENARIOS.names, *MISSIONS.names)
_BATTLE_SECTIONS = ("red", "blue", "hex")
_TABLES = "luck.tables."


@dataclass(frozen=True)
class _Changes:
    """What every study takes beside `rules`."""

    set: dict[str, AnyData] | None = None
    table: Annotated[tuple[str, ...], Length(0, 10)] = ()


@dataclass(frozen=True)
class SweepRequest:
    vary: AnyData = ()
    battle: AnyData = None
    scenario: AnyData = None
    measure: Word = ""
    bots: Annotated[tuple[Word, ...], Length(1, 8), Listed] = ("greedy",)
    games: Annotated[int, Between(1, MAX_GAMES)] = 20
    seed: Name = "lab"


def question_of(study: str, request: object) -> Question:
    if study not in _READERS:
        raise refusal("unknown_choice", given=study, choices=STUDIES)
    if not isinstance(request, dict | None):
        raise refusal("not_a_request")
    return _READERS[study]({k: v for k, v in (request or {}).items() if v is not None})


@cache
def example_battle() -> Battle:
    with opened_battle(reference.example()) as battle:
        return battle


def rules_of(data: Data, base: Ruleset = STANDARD) -> Ruleset:
    """Takes `rules`, `set` and `table` out of the request."""
    with within("rules"):
        rules = _ruleset(data.pop("rules", base))
    if isinstance(data.get("table"), str):
        data["table"] = [data["table"]]
    if isinstance(lines := data.get("table"), list | tuple):
        data["table"] = ["" if line is None else _line(line) for line in lines]
    changes = validated(_Changes, {key: data.pop(key) for key in ("set", "table") if key in data})
    settings: Data = {}
    paths = [*flattened(rules.to_dict())]
    for name, value in flattened(changes.set or {}).items():
        with within("set"):
            is_row = name.removeprefix("battle.").startswith(_TABLES)
            path = f"battle.{name.removeprefix('battle.')}" if is_row else resolved(name, paths)
            put(settings, path, value)
    # A table's length depends on `max_command`, and `version` may name the table.
    version = settings.get("battle", {}).get("luck", {}).pop("version", None)
    rules = ruleset_from(settings or None, rules)
    if changes.table:
        with within("table"):
            rules = with_table(rules, changes.table)
    return ruleset_from({"battle": {"luck": {"version": version}}} if version else None, rules)


def _line(given: object) -> str:
    if isinstance(given, Mapping):
        return " ".join(f"{value}:{weight}" for value, weight in given.items())
    return str(given)


def _ruleset(given: object) -> Ruleset:
    return given if isinstance(given, Ruleset) else ruleset_from(given)


def _luck(data: Data) -> Question:
    rules = rules_of(data)
    question = validated(LuckQuestion, data | {"rules": rules})
    if len(question.sizes) < 2:
        raise refusal("list_too_short", ("powers",), limit=2)
    return question


def _worth(data: Data) -> Question:
    rules = rules_of(data)
    return validated(WorthQuestion, data | {"rules": rules})


def _best(data: Data) -> Question:
    rules = rules_of(data)
    if "against" in data:
        with within("against"):
            given = data["against"]
            data["against"] = army = given if isinstance(given, Army) else validated(Army, given)
            if problems := list(army_problems(army, rules)):
                raise BadInputError(*problems)
        cost = sum(getattr(army, kind) * getattr(rules.costs, kind) for kind in KINDS)
        data.setdefault("budget", cost)
    question = validated(BestQuestion, data | {"rules": rules})
    question.check()
    return question


def _compare(data: Data) -> Question:
    """With no `rules`, the changes are made to those `before`."""
    with within("before"):
        before = _ruleset(data.get("before"))
    rules, given, battles = rules_of(data, before), data.get("battles", ()), []
    if not isinstance(given, list | tuple):
        raise refusal("not_list", ("battles",), given=given)
    if len(given) > MAX_OWN_BATTLES:
        raise refusal("list_too_long", ("battles",), limit=MAX_OWN_BATTLES)
    for place, each in enumerate(given):
        with within("battles", place):
            battles.append(battle := each if isinstance(each, Battle) else battle_from(each, rules))
            for ruleset in (before, rules):
                replace(battle, rules=ruleset).check()
    return validated(CompareQuestion, data | {"before": before, "rules": rules, "battles": battles})


def _sweep(data: Data) -> Question:
    if "scenario" in data:
        return _series(data)
    for key in ("bots", "games", "seed"):
        if key in data:
            raise refusal("only_for_selfplay", (key,))
    battle = _battle(data)
    wish, numbers = validated(SweepRequest, data), battle_numbers(battle)
    with within("vary"):
        axes = read_axes(_varied(wish.vary), numbers, 20)
    measure = wish.measure or usual_measure(battle)
    measure = f"red.{measure}" if f"red.{measure}" in MEASURES else measure
    if measure not in MEASURES:
        raise refusal("unknown_choice", ("measure",), given=measure, choices=MEASURES)
    return SweepQuestion(battle, axes, measure)


def _battle(data: Data) -> Battle:
    """Here `set` may change the battle as well as its rules."""
    given, own = data.get("battle") or example_battle(), {}
    if isinstance(settings := data.get("set"), dict):
        data["set"] = settings = flattened(settings)
        for name in list(settings):
            if name.partition(".")[0] in _BATTLE_SECTIONS or name in ("luck", "rounds"):
                own[name] = settings.pop(name)
    if isinstance(given, Battle):
        rules, given = rules_of(data, given.rules), given.to_dict() | {"rules": None}
    else:
        with within("battle", "rules"):
            named = _ruleset(given.get("rules") if isinstance(given, dict) else None)
        rules = rules_of(data, named)
    with within("battle"):
        for path, value in own.items() if isinstance(given, dict) else ():
            put(given, path, value)
        return battle_from(given, rules)


def _series(data: Data) -> Question:
    if "battle" in data:
        raise refusal("battle_or_scenario", ("battle",))
    rules = rules_of(data)
    wish = validated(SweepRequest, data)
    with within("scenario"):
        subject = playable(wish.scenario, rules)
    with within("vary"):
        axes = read_axes(_varied(wish.vary), game_numbers(subject, rules), 4)
    sides = sides_of(subject)
    if len(wish.bots) > len(sides):
        raise refusal("bots_needed", ("bots",))
    for name in wish.bots:
        if name not in BOTS:
            raise refusal("unknown_choice", ("bots",), given=name, choices=list(BOTS))
    measures = list(dict.fromkeys((*sides, *wish.bots, DRAWS)))
    if (measure := wish.measure or sides[0]) not in measures:
        raise refusal("unknown_choice", ("measure",), given=measure, choices=measures)
    seed = checked_seed(wish.seed) or SweepRequest.seed
    question = SeriesQuestion(subject, rules, axes, measure, wish.bots, wish.games, seed)
    if question.size.items > MAX_GAMES:
        raise refusal("sweep_too_large", ("games",), given=question.size.items, limit=MAX_GAMES)
    return question


def playable(given: object, rules: Ruleset) -> Mission | Scenario:
    if isinstance(given, str):
        shelf = next((each for each in (SCENARIOS, MISSIONS) if each.path(given)), None)
        if shelf is None:
            raise refusal("unknown_scenario", given=given, choices=PLAYABLE)
        given = shelf.data(given)
    if not isinstance(given, dict | Mission | Scenario):
        raise refusal("not_a_scenario")
    return read_subject(given, rules)


def _varied(given: object) -> list[tuple[str, str]]:
    """From `{name: values}`, or from one or more of `name=values`."""
    if isinstance(given, Mapping):
        return [(str(name), _values_text(values)) for name, values in given.items()]
    texts = given if isinstance(given, list | tuple) else [given]
    return [(name, values) for name, _, values in (str(text).partition("=") for text in texts)]


def _values_text(values: object) -> str:
    if isinstance(values, range) and values:
        return f"{values[0]}..{values[-1]}" + f":{abs(values.step)}" * (abs(values.step) > 1)
    if isinstance(values, list | tuple):
        return ",".join(map(str, values))
    return "" if values is None else str(values)


_READERS: dict[str, Callable[[Data], Question]] = {
    "luck": _luck,
    "worth": _worth,
    "best": _best,
    "compare": _compare,
    "sweep": _sweep,
}
STUDIES = tuple(_READERS)
