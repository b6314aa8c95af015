"""The panels of a campaign's pages."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from rubezh.app import war_reports
from rubezh.app.campaigns import Campaigns
from rubezh.app.plans import attack_odds
from rubezh.app.verify import verify
from rubezh.campaign.orders import path_of
from rubezh.campaign.scenario import COUNTS, LETTERS, PUBLIC, UMPIRE
from rubezh.campaign.turn import first_world
from rubezh.campaign.view import Picture, picture_of
from rubezh.campaign.world import Atlas, Setup
from rubezh.core.refusals import refusal
from rubezh.core.ruleset import MAX_ROUNDS, STANDARD
from rubezh.files.documents import Document, opened
from rubezh.files.scenarios import scenario_from
from rubezh.present import map_drawing
from rubezh.present.desk_text import PHASES
from rubezh.present.language import Speaker, speaker
from rubezh.present.order_drawing import arrow, battle_marks, scenes
from rubezh.present.order_words import examples
from rubezh.present.posts import messages, post
from rubezh.present.report import Report
from rubezh.present.terms import counted
from rubezh.present.war_json import Json
from rubezh.present.war_words import WarWords
from rubezh.web.rendering import render


def _render(template: str, words: WarWords, **values: object) -> str:
    def flag(side: str) -> Markup:
        colour, shape = map_drawing.style_of(words.atlas, side)
        path = f'<path d="{shape}" fill="{colour}"/>'
        return Markup(f'<svg class="mark" viewBox="-5 -5 10 10" aria-hidden="true">{path}</svg>')

    known = {"words": words, "atlas": words.atlas, "picture": words.picture, "flag": flag}
    known |= {"counted": counted}
    return render(f"war/{template}.html", words.say, COUNTS=COUNTS, **known, **values)


def _ground_key(atlas: Atlas) -> str:
    """Names the terrain, which a page needs to be sent again only if the umpire changes it."""
    first = atlas.scenario.map.terrain
    changed = (label + name for label, name in atlas.terrain.items() if first[label] != name)
    return "/".join(("map", *changed))


def war_panel(
    say: Speaker,
    wars: Campaigns,
    link: str,
    at: int | None,
    reader: str | None,
    ground: str,
    site: str,
) -> Json:
    """`at` is the turn whose end is shown: by default the last, with any edits since."""
    view = wars.view(link, lang=say.lang)
    last, is_umpire = view["turn"] - 1, view["reader"] == UMPIRE
    furthest = last + (is_umpire and view["phase"] == "previewed")
    at = furthest if at is None else min(max(at, 0), furthest)
    found = war_reports.dispatch_for(wars.seats, link, at, reader, at > last) if at else None
    now = war_reports.picture_for(wars.seats, link, None, None)
    picture = (
        war_reports.picture_for(wars.seats, link, None if at == last else 0, reader)
        if at == last or not found
        else found.picture
    )
    words, atlas = WarWords(say, picture), picture.atlas
    own = WarWords(say, now)
    battles = wars.seats.view(link, "campaign")[1].battles if at == last and not reader else ()
    pending = "".join(battle_marks(atlas, each) for each in battles if each.is_waiting)
    report = found and war_reports.worded_report(say, found, at > last)
    chat = messages(post(report, "chat")) if report else []
    readers = [UMPIRE, PUBLIC, *atlas.sides] if is_umpire else []
    status = {
        "phase": say(PHASES[view["phase"]]),
        "previewed": picture.points if at > last else None,
    }
    shown = {
        "view": view,
        "at": at,
        "furthest": furthest,
        "reader": picture.reader,
        "extent": map_drawing.extent(atlas.grid),
        "ground_key": _ground_key(atlas),
        "layers": map_drawing.situation_layer(picture)
        + pending
        + map_drawing.counters_layer(say, picture),
        "arrows": _sent_arrows(wars, link, now) if is_umpire and at == last and not reader else "",
        "status": _render("status", own, view=view, site=site, **status),
        "report": _render(
            "report", words, report=report, readers=readers, parts=len(chat), is_preview=at > last
        ),
        "scenes": list(scenes(words, found)) if found else [],
        "posts": _posts(report, chat) if report else {},
    }
    if ground != shown["ground_key"]:
        samples = examples(say, now, view["reader"] if not is_umpire else next(iter(atlas.sides)))
        shown |= {
            "ground": map_drawing.ground_layer(atlas),
            "gaps": atlas.grid.gaps,
            "tools": _render(
                "desk" if is_umpire else "tools", own, view=view, samples="\n".join(samples)
            ),
        }
    return shown


def _sent_arrows(wars: Campaigns, link: str, picture: Picture) -> str:
    drawn = []
    for side, orders in wars.seats.view(link, "campaign")[1].orders.items():
        for order in (each for each in orders if each.to and each.army in picture.forces):
            start = picture.forces[order.army].hex
            steps = path_of(picture.atlas, start, order) if order.do == "move" else (order.to,)
            drawn.append(
                arrow(
                    picture.atlas,
                    side,
                    order.do,
                    (start, *(steps or ())) if start != order.to else (),
                )
            )
    return "".join(drawn)


def _posts(report: Report, chat: Sequence[str]) -> dict[str, str]:
    parts = {f"chat{n}": part for n, part in enumerate(chat, 1)}
    return parts | {form: post(report, form) for form in ("bbcode", "markdown", "text", "summary")}


def reading_panel(say: Speaker, wars: Campaigns, link: str, reading: Json, is_draft: bool) -> Json:
    """How orders were read, as a list and as arrows."""
    words = WarWords(say, war_reports.picture_for(wars.seats, link, None, None))
    lines: Sequence[Json] = reading["lines"]
    arrows = (
        arrow(words.atlas, line["side"], order["do"], order["path"])
        for line in lines
        if (order := line["order"])
    )
    html = _render("reading", words, lines=lines, odds=reading["odds"], is_draft=is_draft)
    return {"lines": lines, "html": html, "arrows": "".join(arrows)}


def hint_panel(say: Speaker, wars: Campaigns, link: str, hint: Json) -> Json:
    words = WarWords(say, war_reports.picture_for(wars.seats, link, None, None))
    return {"orders": hint["orders"], "html": _render("hint", words, hint=hint)}


def hex_panel(say: Speaker, wars: Campaigns, link: str, label: str) -> Json:
    picture = war_reports.picture_for(wars.seats, link, None, None)
    if label not in picture.atlas.grid:
        raise refusal("no_such_hex", given=label)
    words = WarWords(say, picture)
    force = next((each for each in picture.forces.values() if each.hex == label), None)
    is_own = bool(force and force.side == picture.reader and not picture.result)
    targets = picture.atlas.grid.neighbours[label] if force and is_own else ()
    values: dict[str, Any] = {
        "label": label,
        "force": force,
        "is_own": is_own,
        "seen": next((each for each in picture.sightings if each.hex == label), None),
        "odds": [
            odds for to in targets if force and (odds := attack_odds(words, [force], to, None))
        ],
        "TERRAINS": list(LETTERS.values()),
        "MAX_ROUNDS": MAX_ROUNDS,
    }
    return {"html": _render("hex", words, **values)}


def scenario_panel(say: Speaker, document: Document) -> Json:
    """The body is a scenario file, or JSON: a shipped name, or a scenario's data."""
    with opened(document) as data:
        setup = Setup(STANDARD, scenario_from(data))
    picture = picture_of(setup, first_world(setup), UMPIRE if not setup.scenario.fog else PUBLIC)
    box = " ".join(map(str, map_drawing.extent(picture.atlas.grid)))
    drawn = Markup(
        f'<svg viewBox="{box}">{map_drawing.whole_map(say, picture, labelled=False)}</svg>'
    )
    words = WarWords(say, picture)
    return {
        "data": data,
        "about": _render("scenario", words, drawn=drawn),
        "players": _render("players", words),
    }


def verdict_panel(lang: str, document: Document, saved_hash: str) -> Json:
    say = speaker(lang)
    result = verify(document, saved_hash, lang=lang)
    return {
        "html": render("war/verdict.html", say, report=result.report(say), passed=result.passed)
    }
