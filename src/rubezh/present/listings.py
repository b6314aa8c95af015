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
    games, intervals = series["games"], series["intervals"]
    sides = {side: term(say, side) if side in SIDES else side for side in series["seats"]}
    by_bot = ", ".join(f"{name} {count}" for name, count in series["wins"].items())
    by_side = ", ".join(f"{sides[side]} {count}" for side, count in series["seats"].items())
    shares = [
        *((name, count, intervals["wins"][name]) for name, count in series["wins"].items()),
        *((sides[s], count, intervals["seats"][s]) for s, count in series["seats"].items()),
        (say("drawn"), series["draws"], intervals["draws"]),
    ]
    width = max(len(name) for name, _, _ in shares)
    lines = (
        say("Games: {games}; drawn: {draws}", games=games, draws=series["draws"]),
        say("Wins by bot: {wins}", wins=by_bot),
        say("Wins by side: {wins}", wins=by_side),
        say(
            "Shares of the games, with {level} confidence intervals:",
            level=format(series["confidence"], ".0%"),
        ),
        *(
            f"  {name:{width}} {say.percent(count / games):>6}"
            f"  ({say.percent(low)} – {say.percent(high)})"
            for name, count, (low, high) in shares
        ),
        say("Seed: {seed}", seed=series["seed"]),
    )
    return "\n".join(lines) + "\n"
