"""The text of each rule, with the numbers of the ruleset in force."""

from types import SimpleNamespace
from typing import Any

from rubezh.core.refusals import refusal
from rubezh.core.ruleset import BOOST_ORDER, LOSS_ORDER, TARGET_ORDER, Ruleset
from rubezh.present.language import Speaker, later
from rubezh.present.rule_texts import Chapter, Kind, Rule, battle, campaign, link, play, table
from rubezh.present.terms import listed, term

KINDS: dict[Kind, str] = {"core": later("core"), "house": later("house")}
PREFACE = later(
    "Core rules are the game as its author wrote it. House rules are our rulings where the game is"
    " silent. “4+” means a six-sided die that shows 4 or more. A ruleset can change every number."
)
_CHAPTERS = (*battle.CHAPTERS, *table.CHAPTERS, *play.CHAPTERS, *campaign.CHAPTERS, *link.CHAPTERS)
_CYRILLIC_LOOKALIKES = str.maketrans("аврмоткс", "abpmotkc")


def rulebook(say: Speaker, ruleset: Ruleset) -> list[Chapter]:
    rules = ruleset.battle
    numbers: dict[str, Any] = vars(rules) | {
        "loss_order": listed(say, dict.fromkeys(rules.damage.loss_order + LOSS_ORDER)),
        "boost_order": listed(say, dict.fromkeys(rules.special_forces.boost_order + BOOST_ORDER)),
        "target_order": listed(say, dict.fromkeys(rules.air.target_order + TARGET_ORDER)),
        "table": _spelt(say, ruleset.to_dict()["table"]),
        "campaign": _spelt(say, ruleset.to_dict()["campaign"]),
        "link": (links := _spelt(say, ruleset.to_dict()["link"])),
        "stands": "; ".join(
            f"{term(say, arm)} {team.range}″, {team.rate}, {team.punch}"
            for arm, team in vars(links.teams).items()
        ),
        "points": "; ".join(
            f"{term(say, arm)} {team.attack}, {team.defence}"
            for arm, team in vars(links.teams).items()
        ),
        "doubling": say.number(1 + ruleset.link.balance.per_doubling / 100, 2),
        "terrains": "; ".join(
            f"{term(say, name)} {going.terrain}, {going.size}, {going.cost or '—'}"
            for name, going in vars(ruleset.campaign.terrains).items()
        ),
        "faces": ", ".join(say.signed(worth) for worth in rules.luck.scaled.faces),
    }
    switches = {
        "B2": rules.special_forces.raises_power,
        "P4a": rules.counter_sabotage.lowers == "dice",
        "P6": rules.counter_battery.idle_guns_reply,
    }

    def worded(rule: Rule) -> Rule:
        text = say(rule.text, **numbers)
        if rule.id in switches:
            text += " " + say(battle.READINGS[rule.id][switches[rule.id]], **numbers)
        house_part = say(rule.house_part) if rule.house_part else ""
        return Rule(rule.id, rule.kind, say(rule.title), text, house_part)

    return [
        Chapter(say(chapter.title), say(chapter.preface), [worded(rule) for rule in chapter.rules])
        for chapter in _CHAPTERS
    ]


def _spelt(say: Speaker, numbers: Any) -> Any:
    """Nested numbers as a template reads them, with the language's decimal point."""
    if isinstance(numbers, dict):
        return SimpleNamespace(**{key: _spelt(say, value) for key, value in numbers.items()})
    if isinstance(numbers, list):
        return ", ".join(term(say, n) if isinstance(n, str) else str(n) for n in numbers)
    return say.in_full(numbers)


def find_rule(say: Speaker, ruleset: Ruleset, given: str) -> Rule:
    rules = [rule for chapter in rulebook(say, ruleset) for rule in chapter.rules]
    for rule in rules:
        if rule.id.lower() == given.strip().lower().translate(_CYRILLIC_LOOKALIKES):
            return rule
    raise refusal("unknown_rule", given=given, choices=[rule.id for rule in rules])


def kind_of(say: Speaker, rule: Rule) -> str:
    if rule.house_part:
        return say("core; house: {part}", part=rule.house_part)
    return say(KINDS[rule.kind])


def rulebook_markdown(say: Speaker, ruleset: Ruleset) -> str:
    lines = ["# " + say("Rulebook"), "", say(PREFACE)]
    for chapter in rulebook(say, ruleset):
        lines += ["", f"## {chapter.title}", "", chapter.preface, ""]
        lines += [
            f"- **{rule.id}. {rule.title}** ({kind_of(say, rule)}). {rule.text}"
            for rule in chapter.rules
        ]
    return "\n".join(lines) + "\n"


RULE_IDS = tuple(rule.id for chapter in _CHAPTERS for rule in chapter.rules)
