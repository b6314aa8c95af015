"""A campaign's reports and maps, for whoever may read them."""

from typing import Any

from rubezh.campaign.dispatch import Dispatch, dispatch
from rubezh.campaign.scenario import PUBLIC, UMPIRE
from rubezh.campaign.state import State
from rubezh.campaign.turn import first_world
from rubezh.campaign.view import Picture, picture_of
from rubezh.core.names import fold, plain_name
from rubezh.core.refusals import refusal
from rubezh.files.proofs import proof_lines
from rubezh.games.seats import Seat, Seats
from rubezh.present.card import card_png, card_svg
from rubezh.present.language import Speaker
from rubezh.present.posts import POST_FORMATS, messages, post
from rubezh.present.report import Report
from rubezh.present.war_json import report_json
from rubezh.present.war_pictures import map_figure, map_png, map_svg
from rubezh.present.war_report import war_report
from rubezh.present.war_words import WarWords

FORMATS = ("json", *POST_FORMATS, "messages", "png", "svg")


def reader_of(seat: Seat, state: State, wanted: str | None) -> str:
    """The umpire may read anyone's report, and a side its own and the public one."""
    own, sides = seat.sides[0], state.setup.atlas.sides
    allowed = [own, PUBLIC, *(sides if own == UMPIRE else ())]
    names = {plain_name(n): s.id for s in sides.values() for n in (s.name.en, s.name.ru) if n}
    reader = fold(wanted or own)
    reader = reader if reader in allowed else names.get(plain_name(wanted or ""), reader)
    if reader not in allowed:
        raise refusal("unknown_choice", ("reader",), given=wanted, choices=allowed)
    return reader


def dispatch_for(
    seats: Seats, link: str, turn: int | None, reader: str | None, preview: bool = False
) -> Dispatch:
    seat, state = seats.state(link, "campaign", None if turn is None or preview else turn + 1)
    if preview:
        seat.as_umpire()
        if state.preview is None:
            raise refusal("no_preview")
        return dispatch(state.setup, state.preview, reader_of(seat, state, reader))
    if state is None or state.last is None:
        raise refusal("no_such_turn", ("turn",), given=1 if turn is None else turn)
    return dispatch(
        state.setup, state.last, reader_of(seat, state, reader), state.commitment, state.replaced
    )


def picture_for(seats: Seats, link: str, turn: int | None, reader: str | None) -> Picture:
    if turn:
        return dispatch_for(seats, link, turn, reader).picture
    seat, state = seats.state(link, "campaign")
    world = state.sheet.start if turn is None else first_world(state.setup)
    return picture_of(state.setup, world, reader_of(seat, state, reader))


def worded_report(say: Speaker, found: Dispatch, preview: bool) -> Report:
    return war_report(say, found, None if preview else proof_lines(report_json(say, found)))


def in_format(say: Speaker, found: Dispatch, format: Any, preview: bool) -> Any:
    if format not in FORMATS:
        raise refusal("unknown_choice", ("format",), given=format, choices=FORMATS)
    if format == "json":
        return report_json(say, found, preview)
    report = worded_report(say, found, preview)
    if format == "messages":
        return messages(post(report, "chat"))
    if format in POST_FORMATS:
        return post(report, format)
    figure = map_figure(say, found.picture)
    return card_png(report, figure) if format == "png" else card_svg(report, figure).encode()


def map_in_format(say: Speaker, picture: Picture, format: str) -> bytes:
    if format not in ("png", "svg"):
        raise refusal("unknown_choice", ("format",), given=format, choices=("png", "svg"))
    named = {
        "war": say.text(picture.atlas.scenario.name),
        "reader": WarWords(say, picture).side(picture.reader),
    }
    title = say("Before turn {turn} · {war} · {reader}", turn=picture.turn, **named)
    return (
        map_png(say, picture, title) if format == "png" else map_svg(say, picture, title).encode()
    )
