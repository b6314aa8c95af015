"""A result as text or a picture. What odds do not need is imported on use, for a quick start."""

from typing import TYPE_CHECKING

from rubezh.app.language import speaker_for, worded
from rubezh.battle.odds import Odds
from rubezh.core.refusals import refusal
from rubezh.present.odds_words import OddsWords
from rubezh.present.posts import POST_FORMATS, PostFormat, post
from rubezh.present.report import Report

if TYPE_CHECKING:
    from rubezh.battle.fight import Fight


@worded
def report(result: "Fight | Odds", format: PostFormat = "text", *, lang: str | None = None) -> str:
    """The result as text, markdown, bbcode, chat (Telegram, VK) or summary (chat, no dice)."""
    say = speaker_for(lang)
    if format not in POST_FORMATS:
        raise refusal("unknown_choice", ("format",), given=format, choices=POST_FORMATS)
    if isinstance(result, Odds):
        words = OddsWords(say, result)
        return words.text() if format == "text" else post(words.report(), format)
    return post(_report_of(result, lang), format)


@worded
def card(result: "Fight", *, lang: str | None = None) -> bytes:
    """A fight's report as a PNG picture."""
    from rubezh.present.card import card_png

    return card_png(_report_of(result, lang))


def _report_of(result: object, lang: str | None) -> Report:
    from rubezh.battle.fight import Fight
    from rubezh.present.fight_report import battle_report

    if not isinstance(result, Fight):
        raise TypeError(f"expected what rubezh.fight() returns, not {type(result).__name__}")
    return battle_report(speaker_for(lang), result)
