"""The battle page's panels. These are plain functions, so that a worker process can run them."""

from dataclasses import replace
from typing import Any

from rubezh.app import battles, fights, reports
from rubezh.battle.fight import Fight
from rubezh.battle.model import Battle
from rubezh.core.names import SIDES
from rubezh.core.refusals import BadInputError, Problem
from rubezh.core.ruleset import STANDARD
from rubezh.files.documents import Document, as_yaml
from rubezh.present import problems, rulebook, terms
from rubezh.present.fight_report import battle_report
from rubezh.present.keys import ruleset_yaml
from rubezh.present.language import Speaker, speaker
from rubezh.present.odds_words import OddsWords
from rubezh.present.posts import POST_FORMATS, post
from rubezh.web.form import CHANGES, Form
from rubezh.web.rendering import render


def battle_page(lang: str, form: Form) -> str:
    return render("battle.html", speaker(lang), form=form, page="battle")


def rulebook_page(lang: str, form: Form) -> str:
    say = speaker(lang)
    try:
        rules = form.ruleset()
    except BadInputError:  # half-typed changes: the page says which rules it shows
        rules = STANDARD
    return render(
        "rulebook.html",
        say,
        form=form,
        page="rulebook",
        preface=say(rulebook.PREFACE),
        chapters=rulebook.rulebook(say, rules),
        summary=terms.ruleset_summary(say, rules, "battle", "table", "campaign"),
    )


def rule_panel(lang: str, form: Form, rule_id: str) -> dict[str, Any]:
    say = speaker(lang)
    return {"html": render("rule.html", say, rule=rulebook.find_rule(say, form.ruleset(), rule_id))}


def ruleset_text(lang: str, form: Form) -> dict[str, Any]:
    """With `extends`, which tells the page that its list of rulesets no longer has a say."""
    return {
        "text": "extends: standard\n" + ruleset_yaml(speaker(lang), form.ruleset(), ("battle",))
    }


def odds_panel(lang: str, battle: Battle) -> dict[str, Any]:
    say = speaker(lang)
    known: dict[str, Any] = {
        "power": {side: battle.army(side).size for side in SIDES},
        "luck": list(battle.rules.battle.luck.tables),
    }
    try:
        words = OddsWords(say, battles.odds(battle, explain=True))
    except BadInputError as error:  # too large for odds, but a valid battle
        return known | {"problems": [field_problem(say, each) for each in error.problems]}
    return known | {
        "html": render("odds.html", say, words=words, odds=words.odds, battle=battle),
        "brief": render("brief.html", say, words=words, odds=words.odds),
        "kind": battle.kind,
    }


def need_panel(lang: str, chance: str, battle: Battle) -> dict[str, Any]:
    say = speaker(lang)
    return {
        "html": render("need.html", say, words=OddsWords(say, battles.odds(battle, need=chance)))
    }


def roll_panel(lang: str, seed: str, battle: Battle) -> dict[str, Any]:
    return fight_panel(lang, fights.fight(battle, seed))


def fight_panel(lang: str, fight: Fight) -> dict[str, Any]:
    say, battle = speaker(lang), fight.battle
    report = battle_report(say, fight)
    after = replace(battle, red=fight.survivors("red"), blue=fight.survivors("blue"))
    next_battle = Form.of(after).but(lang=lang).query if after.red.size and after.blue.size else ""
    return {
        "html": render(
            "report.html", say, report=report, next_battle=next_battle, is_rolled=not fight.table
        ),
        "seed": fight.seed,
        "posts": {form: post(report, form) for form in POST_FORMATS},
    }


def card(lang: str, seed: str, battle: Battle) -> bytes:
    return reports.card(fights.fight(battle, seed), lang=lang)


def battle_file(battle: Battle) -> dict[str, Any]:
    return {"text": as_yaml(battle.to_dict())}


def address_of_file(document: Document) -> dict[str, Any]:
    return {"query": Form.of(battles.load_battle(document)).query}


def field_problem(say: Speaker, problem: Problem) -> dict[str, str]:
    """The page names a field by its label, so the message leaves the path out."""
    if problem.source == CHANGES:
        return {"field": CHANGES, "message": problems.describe(say, replace(problem, source=None))}
    field = ".".join(step for step in problem.path if isinstance(step, str))
    if problem.source or problem.cause in ("unknown_key", "misplaced_key"):
        return {"field": "", "message": problems.describe(say, problem)}
    return {"field": field, "message": problems.cause(say, problem)}
