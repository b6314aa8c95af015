"""The comparison of two rulesets, in words."""

from rubezh.lab.compare import MEASURES, OWN, CompareFindings, Figures, MatchUp, Shift
from rubezh.lab.forces import MIX_SIZE
from rubezh.present.lab.sheet import Bars, Chart, Scatter, Sheet, Table, Trace
from rubezh.present.lab.words import MIX_NAMES, chance, measure_name, rules_name
from rubezh.present.language import Speaker, later
from rubezh.present.terms import battle_title, capital

MOST_SHOWN = 10
_SITUATIONS = {
    "assault": later("assault on a plain"),
    "fort": later("assault on fortified hills"),
    "led": later("assault with the best command"),
    "rounds": later("assault of three rounds"),
    "meeting": later("meeting battle"),
    "blind": later("blind bombardment"),
    "covered": later("bombardment of fortified hills"),
    "aimed": later("bombardment aimed at armour"),
    "token": later("bombardment, one gun firing back"),
    "scouts": later("scouts against guards"),
}
_MEASURES = dict(zip(Figures._fields, MEASURES, strict=True))
_WAYS_TO_FIGHT = ("assault", "blind", "aimed", "token", "fort", "covered")


def compare_sheet(say: Speaker, found: CompareFindings) -> Sheet:
    question = found.question
    own = [shift for shift in found.shifts if shift.match_up.situation == OWN]
    listed = {
        say("The match-ups that changed most"): found.changed[:MOST_SHOWN],
        say("Your battles"): own,
    }
    tables = [_shifts(say, title, shifts) for title, shifts in listed.items() if shifts]
    note = say(
        "Equal armies of seven mixes and three sizes meet in ten kinds of battle. Red attacks,"
        " bombards or scouts. Changes in losses and intel are ranked as shares of the army."
    )
    before, after = (rules_name(say, each) for each in (question.before, question.rules))
    rules = say("Before: {before}. After: {after}", before=before, after=after)
    tables.append(_tactics(say, found))
    title, charts = say("Before and after"), _charts(say, found)
    return Sheet(title, _sentence(say, found), [note], tables, charts, rules)


def _match_up(say: Speaker, match_up: MatchUp) -> str:
    if match_up.situation == OWN:
        return battle_title(say, match_up.battle)
    red, blue = say(MIX_NAMES[match_up.red]), say(MIX_NAMES[match_up.blue])
    situation = say(_SITUATIONS[match_up.situation])
    facts = {"situation": situation, "red": red, "blue": blue, "size": match_up.size}
    return say("{situation}: {red} against {blue}, size {size}", **facts)


def _figure(say: Speaker, figures: Figures, name: str) -> str:
    value = getattr(figures, name)
    return chance(say, value) if name == "advance" else say.number(value, 2)


def _cells(say: Speaker, shift: Shift) -> list[str]:
    name = shift.most_changed
    figures = (_figure(say, each, name) for each in (shift.before, shift.after))
    return [_match_up(say, shift.match_up), measure_name(say, _MEASURES[name]), *figures]


def _sentence(say: Speaker, found: CompareFindings) -> str:
    if not found.differences:
        return say("The two rulesets are the same. Change a number to see what it does.")
    if not found.changed:
        return say(
            "No match-up changes. To test the rules of the map or the table, sweep a scenario."
        )
    match_up, figure, before, after = _cells(say, found.changed[0])
    return say(
        "Match-ups changed: {changed} of {all}. Most of all, {match_up}. There “{figure}” goes"
        " from {before} to {after}.",
        changed=len(found.changed),
        all=len(found.shifts),
        match_up=match_up,
        figure=figure,
        before=before,
        after=after,
    )


def _shifts(say: Speaker, title: str, shifts: list[Shift]) -> Table:
    header = [say("Match-up"), say("What changed most"), say("Before"), say("After")]
    rows = [list(map(capital, _cells(say, shift))) for shift in shifts]
    return Table(title, header, rows, 2, battles=[shift.match_up.battle for shift in shifts])


def _tactics(say: Speaker, found: CompareFindings) -> Table:
    def cell(pair: tuple[Figures, Figures], name: str) -> str:
        if not any(getattr(figures, name) for figures in pair):
            return "–"
        return " → ".join(dict.fromkeys(_figure(say, figures, name) for figures in pair))

    rows = [
        [capital(say(_SITUATIONS[situation])), *(cell(pair, name) for name in _MEASURES)]
        for situation, pair in found.tactics.items()
    ]
    header = ["", *(measure_name(say, measure) for measure in _MEASURES.values())]
    return Table(say("Each kind of battle at size {size}", size=MIX_SIZE), header, rows)


def _charts(say: Speaker, found: CompareFindings) -> dict[str, Chart]:
    before, after, shifts = say("Before"), say("After"), found.shifts
    advances = [
        (s.before.advance, s.after.advance) for s in shifts if s.match_up.battle.red.attacks
    ]
    exchanges = [(_exchange(s.before), _exchange(s.after)) for s in shifts]
    traces = [
        Trace(when, [_exchange(found.tactics[way][n]) for way in _WAYS_TO_FIGHT], 2 - 2 * n)
        for n, when in enumerate((before, after))
    ]
    ways, exchange = (
        [say(_SITUATIONS[way]) for way in _WAYS_TO_FIGHT],
        say("Blue's losses less red's"),
    )
    return {
        "advance": Scatter(
            say("The chance to advance, a dot for each match-up"),
            before,
            after,
            advances,
            "percent",
        ),
        "losses": Scatter(exchange, before, after, exchanges),
        "tactics": Bars(
            say("Bombarding against assaulting, at size {size}", size=MIX_SIZE),
            exchange,
            ways,
            traces,
        ),
    }


def _exchange(figures: Figures) -> float:
    return figures.blue_losses - figures.red_losses
