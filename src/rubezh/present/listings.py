"""The plain-text answers of `scenarios` and `selfplay`."""

from collections.abc import Mapping
from typing import Any

from rubezh.core.names import SIDES
from rubezh.present.language import Speaker
from rubezh.present.terms import term


def scenarios_text(say: Speaker, listed: Mapping[str, Any]) -> str:
    lines = []
    headings = {
        "campaigns": say("Campaigns"),
        "missions": say("Missions"),
        "companies": say("Companies"),
    }
    for key, heading in headings.items():
        lines += [
            heading,
            *(f"  {name:15} {listed['about'][name]['title']}" for name in listed[key]),
        ]
    return "\n".join(lines) + "\n"


def series_text(say: Speaker, series: Mapping[str, Any]) -> str:
    by_bot = ", ".join(f"{name} {count}" for name, count in series["wins"].items())
    by_side = ", ".join(
        f"{term(say, side) if side in SIDES else side} {count}"
        for side, count in series["seats"].items()
    )
    lines = (
        say("Games: {games}; drawn: {draws}", games=series["games"], draws=series["draws"]),
        say("Wins by bot: {wins}", wins=by_bot),
        say("Wins by side: {wins}", wins=by_side),
        say("Seed: {seed}", seed=series["seed"]),
    )
    return "\n".join(lines) + "\n"
