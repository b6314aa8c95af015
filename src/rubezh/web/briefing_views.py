"""A battle's briefing, as a page's panel and as a file to print."""

from importlib.resources import files
from typing import Any

from markupsafe import Markup

from rubezh.app.briefings import Briefing, briefing
from rubezh.battle.model import Battle
from rubezh.core.names import SIDES
from rubezh.link.companies import LOOKS
from rubezh.present import briefing as words
from rubezh.present.language import Speaker, speaker
from rubezh.present.mission_words import conditions
from rubezh.present.play_json import Json
from rubezh.present.roster_words import sheet
from rubezh.web import views
from rubezh.web.form import Form
from rubezh.web.rendering import render

_STYLES = ("site", "roster", "briefing")


def sheet_html(say: Speaker, brief: Briefing) -> str:
    made, ruler = brief.conversion, brief.ruler(say)
    return render(
        "briefing_sheet.html",
        say,
        made=made,
        words=words,
        ruler=ruler,
        conditions=list(conditions(say, made.mission)),
        sheets={side: sheet(ruler, made.rosters[side]) for side in SIDES},
        looks=LOOKS,
        svg=Markup,
    )


def printable(say: Speaker, brief: Briefing) -> str:
    """One file, which loads nothing."""
    folder = files("rubezh.web") / "static"
    styles = "".join((folder / f"{name}.css").read_text("utf-8") for name in _STYLES)
    values = {"styles": Markup(styles), "sheet": Markup(sheet_html(say, brief))}
    return render("briefing_file.html", say, title=words.title(say, brief.conversion), **values)


def briefing_panel(lang: str, form: Form, battle: Battle) -> Json:
    brief = briefing(battle, unit=form["unit"] or "in")
    return {"html": sheet_html(speaker(lang), brief), "battle": battle.to_dict()}


def result_panel(lang: str, form: Form, battle: Battle) -> Json:
    """The form has `holder`, and `destroyed.red.infantry` and the like."""

    def destroyed(side: str) -> dict[str, Any]:
        given = ((name.rpartition("."), value) for name, value in form.fields.items())
        return {arm: value for (start, _, arm), value in given if start == f"destroyed.{side}"}

    red, blue = map(destroyed, SIDES)
    fight = briefing(battle).result(form["holder"] or None, red, blue, form["seed"])
    return views.fight_panel(lang, fight)
