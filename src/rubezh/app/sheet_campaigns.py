"""A campaign's armies as a spreadsheet, and the edited sheet as the umpire's edits."""

from abc import ABC, abstractmethod

from rubezh.app.language import speaker_for, worded
from rubezh.app.sheets import Armies, notes_text, sheet_from
from rubezh.app.stored import Request, Stored
from rubezh.app.war_reports import picture_for
from rubezh.campaign.scenario import UMPIRE
from rubezh.campaign.view import Picture, picture_of
from rubezh.core.refusals import BadInputError, Problem, refusal
from rubezh.files.sheet_changes import Forces, changes_in, digest_of, notes_on, stamp_in, stamp_of
from rubezh.files.sheet_edits import edits_for
from rubezh.files.sheet_writing import as_csv, as_xlsx
from rubezh.files.sheets import Sheet, SheetSource, blamed_on
from rubezh.present.sheet_words import change_json, export_rows
from rubezh.present.war_json import Json
from rubezh.present.war_words import WarWords

FORMATS = ("xlsx", "csv")


class ArmySheets(Stored, ABC):
    """The part of `Campaigns` that deals in spreadsheets."""

    @abstractmethod
    def act(self, link: str, request: Request, *, lang: str | None = None) -> Json: ...

    @worded
    def export_armies(
        self, link: str, format: str = "xlsx", reader: str | None = None, *, lang: str | None = None
    ) -> bytes:
        """The armies that the seat knows exactly, as `xlsx` or `csv`."""
        if format not in FORMATS:
            raise refusal("unknown_choice", ("format",), given=format, choices=FORMATS)
        say, picture = speaker_for(lang), picture_for(self.seats, link, None, reader)
        rows = export_rows(WarWords(say, picture), stamp_of(self.seats.seat(link).game.id, picture))
        if format == "xlsx":
            return as_xlsx(rows, say("Armies"))
        return as_csv(rows, ";" if say.lang == "ru" else ",")  # as Excel expects in each language

    @worded
    def compare_armies(
        self, link: str, sheet: Armies | Sheet | SheetSource, *, lang: str | None = None
    ) -> Json:
        """For the umpire: the `changes` that a sheet would make. Nothing is changed."""
        seat, state = self.seats.state(link, "campaign")
        seat.as_umpire()
        world, read = state.sheet.start, sheet_from(sheet)
        if world.result:
            raise refusal("war_over")
        now = picture_of(state.setup, world, UMPIRE)
        with blamed_on(read.source):
            then, warnings = self._as_exported(link, seat.game.id, read, now)
            changes = changes_in(read, state.setup.scenario, now.forces, then)
            edits = edits_for(state.setup, world, changes)
        shown = [change_json(WarWords(speaker_for(lang), now), change) for change in changes]
        return {
            "turn": now.turn,
            "changes": shown,
            "warnings": notes_text(warnings, lang),
            "notes": notes_text(notes_on(read, now.forces), lang),
            "edits": edits,
            "check": digest_of([str(stamp_of(seat.game.id, now)), edits]),
        }

    @worded
    def update_armies(
        self,
        link: str,
        sheet: Armies | Sheet | SheetSource,
        reason: str,
        check: str | None = None,
        *,
        lang: str | None = None,
    ) -> Json:
        """Makes those changes, all or none. With their `check`, only if they are still the same."""
        found = self.compare_armies(link, sheet, lang=lang)
        if check and check != found["check"]:
            raise refusal("differences_moved")
        if found["edits"]:
            edit = {"do": "edit", "turn": found["turn"], "edits": found["edits"], "reason": reason}
            self.act(link, edit, lang=lang)
        return found | {"taken": bool(found["edits"])}

    def _as_exported(
        self, link: str, game: str, sheet: Sheet, now: Picture
    ) -> tuple[Forces | None, list[Problem]]:
        """The armies that the sheet was made from, found in the game's history."""
        if not (marked := stamp_in(sheet)):
            return None, [Problem("export_unmarked")]
        stamp, cell = marked
        if stamp.reader in (UMPIRE, *now.atlas.sides):
            for state in self.seats.states_in_turn(link, stamp.turn):
                then = picture_of(state.setup, state.sheet.start, stamp.reader)
                if stamp_of(game, then) == stamp:
                    is_current = then.forces.items() <= now.forces.items()
                    outdated = Problem("export_outdated", (), {"turn": stamp.turn})
                    return then.forces, [] if is_current else [outdated]
        raise BadInputError(cell.problem("export_unknown"))
