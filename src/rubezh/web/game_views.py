"""The panels of the home page and the game page."""

from dataclasses import replace
from functools import cache, partial
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import segno
from markupsafe import Markup

from rubezh.app.games import Games
from rubezh.battle.fight import Fight
from rubezh.core.keyed import KeyedDice
from rubezh.files.missions import read_mission
from rubezh.files.setups import match
from rubezh.games.seats import Sight
from rubezh.present import rulebook
from rubezh.present.board_drawing import badge, board_picture, board_svg
from rubezh.present.briefing import layout, stake_text
from rubezh.present.counters import counter
from rubezh.present.fight_report import battle_report
from rubezh.present.language import Speaker
from rubezh.present.mission_words import conditions
from rubezh.present.play_json import Json, battle_fought, sight_json
from rubezh.present.play_lines import line
from rubezh.present.play_recap import recap
from rubezh.present.play_words import PlayWords
from rubezh.present.prompts import prompt
from rubezh.present.report import Report
from rubezh.present.terms import ruleset_summary
from rubezh.table.play.game import PLACING, TABLE, start
from rubezh.table.play.morale import company_strength
from rubezh.table.play.objectives import held
from rubezh.table.play.shots import shot_odds
from rubezh.table.play.suggestions import ride_choices
from rubezh.table.play.view import View, decides_in_secret, is_public, without_secrets
from rubezh.table.position import Team
from rubezh.web.rendering import render

_PLAIN_TO_SEE = ("deploy", "turn", "over")


def games_panel(say: Speaker, games: Games) -> Json:
    listed = games.all(lang=say.lang)
    preview = "" if listed else Markup(_lesson_picture(say))
    return {"html": render("games.html", say, games=listed, preview=preview)}


@cache
def _lesson_picture(say: Speaker) -> str:
    state = start(*match(read_mission("lesson")), KeyedDice("")).state
    return board_picture(PlayWords(say, TABLE.view(state, "red")))


def game_panel(say: Speaker, sight: Sight) -> Json:
    is_now, is_shared = sight.frame == sight.last_frame, len(sight.sides) > 1
    curtain = is_shared and is_now and decides_in_secret(sight.view)
    if is_shared and not curtain:
        sight = _for_both_to_watch(sight)
    words = PlayWords(say, sight.view)
    view, board = words.view, words.board
    rules = board.setup.rules
    news = [e for frame, e in sight.log if frame == sight.frame and e.kind not in _PLAIN_TO_SEE]
    fought, ledgers = battle_fought(sight), sight.bout.terms.ledgers if sight.bout else {}
    values: dict[str, Any] = {
        "sight": sight,
        "sample": lambda kind, leader=False: Markup(
            counter(Team("", kind, leader=leader), view.side, board.rules)
        ),
        "words": words,
        "view": view,
        "board": board,
        "offers": view.offers if is_now else (),
        "is_now": is_now,
        "prompt": prompt(words),
        "log": [line(words, event) for _, event in sight.log],
        "news": [line(words, event) for event in news],
        "public_news": [line(words, event) for event in news if is_public(event)],
        "recap": recap(words, sight.log, sight.frame),
        "conditions": list(conditions(say, board.setup.mission)),
        "PLACING": () if board.setup.companion else PLACING,
        "badge": lambda status: Markup(badge(status)),
        "counter": lambda team: Markup(counter(team, team.side, board.rules)),
        "picture": lambda: Markup(board_picture(words)),
        "rules_changed": ruleset_summary(say, rules, "table") if "table" in rules.changes() else "",
        "in_campaign": bool(sight.bout and sight.bout.ticket),
        "stakes": {side: stake_text(say, ledger) for side, ledger in ledgers.items()},
        "layout": partial(layout, words.ruler, board.setup.mission),
        "fought": fought and _in_units(words, fought),
        "held": partial(held, board),
        "ride_choices": partial(ride_choices, board),
        "odds_of": partial(shot_odds, board),
        "company_strength": partial(company_strength, board),
    }
    return sight_json(say, sight) | {
        "panel": render("play/panel.html", say, **values),
        "board": "" if board.setup.companion else board_svg(words),
        "handover": render("play/handover.html", say, **values) if curtain else "",
    }


def _in_units(words: PlayWords, fought: Fight) -> Report:
    """With the armies named as their companies are."""
    battle = fought.battle
    for side, name in words.board.setup.companies.items():
        battle = battle.with_army(side, replace(battle.army(side), name=words.say.text(name)))
    return battle_report(words.say, replace(fought, battle=battle))


def _for_both_to_watch(sight: Sight) -> Sight:
    if not sight.view.has_secrets:
        return sight
    log = [(frame, event) for frame, event in sight.log if is_public(event)]
    return sight._replace(view=without_secrets(sight.view), log=log)


def rule_panel(say: Speaker, view: View, rule_id: str) -> Json:
    rule = rulebook.find_rule(say, view.board.setup.rules, rule_id)
    return {"html": render("rule.html", say, rule=rule)}


def invitations(say: Speaker, game: Json, here: str, shared_at: list[str]) -> Json:
    """`here` is where the host's own page is, which others can reach unless it is this computer."""
    sites = [here] * (not _is_loopback(here)) + [url for url in shared_at if url != here]

    def qr(url: str) -> Markup:
        return Markup(segno.make(url).svg_inline(omitsize=True, light="#fff"))

    values = {"game": game, "here": here, "sites": sites, "sharing": bool(shared_at), "qr": qr}
    return {"html": render("play/invitations.html", say, **values)}


def _is_loopback(url: str) -> bool:
    try:
        name = urlsplit(url).hostname or "localhost"
        return name == "localhost" or ip_address(name).is_loopback
    except ValueError:
        return False
