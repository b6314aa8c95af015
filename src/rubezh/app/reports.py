"""A result as text or a picture. What odds do not need is imported on use, for a quick start."""

from typing import TYPE_CHECKING, Any, Literal

from rubezh.app.language import speaker_for, worded
from rubezh.battle.odds import Odds
from rubezh.core.refusals import refusal
from rubezh.present.drawing import Drawing
from rubezh.present.odds_words import OddsWords
from rubezh.present.posts import POST_FORMATS, PostFormat, post
from rubezh.present.report import Report

if TYPE_CHECKING:
    from rubezh.app.briefings import Briefing
    from rubezh.app.verify import Verification
    from rubezh.battle.fight import Fight
    from rubezh.present.table_report import Deployment, Objectives

    Result = Odds | Fight | Deployment | Objectives | Verification | Briefing

PICTURE_FORMATS = ("png", "svg")


@worded
def report(result: "Result", format: PostFormat = "text", *, lang: str | None = None) -> str:
    """The result as text, markdown, bbcode, chat (Telegram, VK) or summary (chat, no dice)."""
    if format not in POST_FORMATS:
        raise refusal("unknown_choice", ("format",), given=format, choices=POST_FORMATS)
    if isinstance(result, Odds) and format == "text":
        return OddsWords(speaker_for(lang), result).text()
    return post(_report_of(result, lang), format)


@worded
def card(
    result: "Result", format: Literal["png", "svg"] = "png", *, lang: str | None = None
) -> bytes:
    """The result's report as a picture. That of a position draws the table."""
    from rubezh.present.card import card_png, card_svg

    if format not in PICTURE_FORMATS:
        raise refusal("unknown_choice", ("format",), given=format, choices=PICTURE_FORMATS)
    parts = _report_of(result, lang), _figure_of(result, lang)
    return card_png(*parts) if format == "png" else card_svg(*parts).encode()


def in_format(result: "Result", format: Any, lang: str | None) -> dict[str, Any] | str | bytes:
    """What `--format` asks for."""
    if format == "json":
        return result.to_dict()
    return (card if format in PICTURE_FORMATS else report)(result, format, lang=lang)


def _report_of(result: "Result", lang: str | None) -> Report:
    from rubezh.battle.fight import Fight
    from rubezh.present.fight_report import battle_report

    say = speaker_for(lang)
    if isinstance(result, Odds):
        return OddsWords(say, result).report()
    if isinstance(result, Fight):
        return battle_report(say, result)
    if not hasattr(result, "report"):
        raise TypeError(f"expected a result, as from rubezh.fight(), not {type(result).__name__}")
    return result.report(say)


def _figure_of(result: Any, lang: str | None) -> Drawing | None:
    if hasattr(result, "figure"):
        figure: Drawing = result.figure(speaker_for(lang))
        return figure
    if not hasattr(result, "layout"):
        return None
    from rubezh.present.table_drawing import position_drawing

    return position_drawing(result)
