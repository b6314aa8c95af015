"""What the campaign's commands share."""

import sys
from typing import Any, Literal

from rubezh.app.language import speaker_for
from rubezh.cli.output import BAD_INPUT, format_for, made_folder, show
from rubezh.core.refusals import refusal

ReportFormat = Literal["text", "json", "markdown", "bbcode", "chat", "summary", "png", "svg"]
_FORMAT_BY_ENDING = {ending: ending for ending in ("png", "svg", "json")}
_ENDINGS = {"text": "txt", "markdown": "md", "bbcode": "txt", "chat": "txt", "summary": "txt"}


class Desk:
    """The umpire's seat at the campaign that `--game` names, or at the only one."""

    def __init__(self, game: str | None, lang: str | None) -> None:
        from rubezh.app.campaigns import Campaigns

        self.wars, self.lang, self.say = Campaigns(), lang, speaker_for(lang)
        self.wars.meet_deadlines()
        listed = self.wars.all(lang=lang)
        named = [each for each in listed if each["id"].startswith((game or "").lower())]
        if len(named) != 1:
            raise refusal("which_campaign" if listed else "no_campaigns")
        self.id, self.link = named[0]["id"], named[0]["links"]["umpire"]

    def view(self) -> dict[str, Any]:
        return self.wars.view(self.link, lang=self.lang)

    def act(self, do: str, format: str, **request: object) -> int:
        """Shows how any orders were read, and where the turn then stands."""
        from rubezh.present.desk_text import lines_text, status_text

        turn = self.view()["turn"] - (do == "amend")
        given = {key: value for key, value in request.items() if value is not None}
        answer = self.wars.act(self.link, {"do": do, "turn": turn} | given, lang=self.lang)
        text = lines_text(self.say, answer["lines"], answer["taken"])
        show(answer if format == "json" else text + status_text(self.say, answer["view"]), None)
        return BAD_INPUT if any(line["problem"] for line in answer["lines"]) else 0

    def resolve(self, do: str) -> None:
        """Previews or publishes the turn, which rolls every battle that is not on a table."""
        view = self.wars.act(self.link, {"do": do, "turn": self.view()["turn"]})["view"]
        if hexes := [each["hex"] for each in view["battles"] if each["way"] == "table"]:
            raise refusal("still_on_tables", hexes=", ".join(hexes))

    def decide(self, battle: str, format: str, *wishes: dict[str, str]) -> None:
        from rubezh.present.desk_text import status_text

        view = self.view()
        for wish in wishes:
            request = {"turn": view["turn"], "battle": battle} | wish
            view = self.wars.battle(self.link, request, lang=self.lang)
        show(view if format == "json" else status_text(self.say, view), None)

    def report(
        self,
        turn: int | None,
        side: str | None,
        format: str,
        output: str | None,
        preview: bool = False,
    ) -> None:
        format = format_for(format, output, _FORMAT_BY_ENDING)
        asked = "messages" if format == "chat" else format
        shown = self.wars.report(self.link, turn, side, asked, preview=preview, lang=self.lang)
        show("\n\n\n".join(shown) + "\n" if format == "chat" else shown, output)

    def write_reports(self, folder: str, format: str) -> None:
        """Everyone's report of the last turn, and map."""
        view, place = self.view(), made_folder(folder)
        for reader in ("public", *view["sides"]):
            stem = place / f"turn-{view['turn'] - 1}-{reader}"
            self.report(None, reader, format, f"{stem}.{_ENDINGS.get(format, format)}")
            show(self.wars.map(self.link, reader=reader, lang=self.lang), f"{stem}-map.png")
        print(self.say("Reports and maps are in {folder}", folder=folder), file=sys.stderr)
