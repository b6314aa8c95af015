"""The search for the best army, in words."""

from rubezh.lab.best import BestFindings, Entry
from rubezh.lab.builds import Build
from rubezh.lab.forces import KINDS
from rubezh.present.lab.sheet import Bars, Chart, Sheet, Table, Trace
from rubezh.present.lab.words import MIX_NAMES, ROLE_NAMES, chance, rules_line
from rubezh.present.language import Speaker, later
from rubezh.present.terms import capital, counted, term

_LABELS = {
    "best": later("the best"),
    "runner_up": later("runner-up"),
    "counter": later("its best counter"),
    "mixed": MIX_NAMES["mixed"],
}
_MEANINGS = {
    "attack": later("The chance is that of advancing."),
    "defend": later("The chance is that of holding."),
    "both": later("Each army attacks once. The chance is the mean of advancing and of holding."),
}


def best_sheet(say: Speaker, found: BestFindings) -> Sheet:
    question, entries = found.question, found.entries
    ground = say(
        "Ground: {ground}, fortification {level}.",
        ground=term(say, question.ground),
        level=question.fortification,
    )
    notes = [f"{say(_MEANINGS[question.role])} {ground}"]
    if question.against:
        enemy = counted(say, {**question.against.units, **question.against.aircraft})
        notes.append(say("The enemy: {army}.", army=enemy))
        column = say("Its chance")
    else:
        column = say("The best army's chance against it")
    rows = [
        [
            _label(say, entry),
            _army(say, entry.build),
            str(question.market.cost(entry.build)),
            chance(say, entry.chance) if question.against or entry.label != "best" else "–",
        ]
        for entry in entries
    ]
    duels = [(e.build, ()) if question.against else (entries[0].build, e.build) for e in entries]
    battles = [question.battle(duel, question.role != "defend") for duel in duels]
    header = ["", say("Army"), say("Cost"), column]
    table = Table(say("Armies for the budget"), header, rows, 2, battles=battles)
    charts, rules = _charts(say, found, column), rules_line(say, question.rules)
    return Sheet(say("The best army"), _sentence(say, found), notes, [table], charts, rules)


def _army(say: Speaker, build: Build) -> str:
    return counted(say, dict(zip(KINDS, build, strict=True)))


def _label(say: Speaker, entry: Entry) -> str:
    if entry.label in _LABELS:
        return capital(say(_LABELS[entry.label]))
    return say("Only {arm}", arm=term(say, entry.label))


def _sentence(say: Speaker, found: BestFindings) -> str:
    question, (best, second, *_) = found.question, found.entries
    parts = [
        say(
            "The best army {role} for a budget of {budget}: {army}.",
            role=say(ROLE_NAMES[question.role]),
            budget=question.budget,
            army=_army(say, best.build),
        )
    ]
    facts = {"chance": chance(say, best.chance), "counter": _army(say, second.build)}
    if question.against:
        parts.append(say("Its chance against the given army is {chance}.", chance=facts["chance"]))
    elif found.beats_everything:
        parts.append(
            say(
                "It beats every army tried: {chance} against its best counter ({counter}).", **facts
            )
        )
    else:
        parts.append(
            say(
                "No army tried beats everything: this one has {chance} against its best counter"
                " ({counter}).",
                **facts,
            )
        )
    parts.append(
        say("The search was exhaustive (possible armies: {count}).", count=question.builds)
        if question.exhaustive
        else say(
            "The search was not exhaustive (possible armies: {count}), so a better one may exist.",
            count=question.builds,
        )
    )
    return " ".join(parts)


def _charts(say: Speaker, found: BestFindings, column: str) -> dict[str, Chart]:
    question = found.question
    shown = found.entries if question.against else found.entries[1:]
    chances = [Trace("", [entry.chance for entry in shown])]
    leaders = [e for e in found.entries if e.label in _LABELS]
    spent = [
        Trace(term(say, kind), [entry.build[n] * question.market.costs[n] for entry in leaders], n)
        for n, kind in enumerate(KINDS)
        if any(entry.build[n] for entry in leaders)
    ]
    title = say("Each army against the given one") if question.against else column
    names = [_label(say, entry) for entry in leaders]
    return {
        "builds": Bars(say("How the budget is spent"), say("Cost"), names, spent, stacked=True),
        "chances": Bars(title, "", [_label(say, entry) for entry in shown], chances, "percent"),
    }
