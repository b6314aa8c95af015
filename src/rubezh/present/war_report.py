"""A turn's report for one reader."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from statistics import NormalDist

from rubezh.battle.model import Army, Battle
from rubezh.campaign.dispatch import Dispatch, Entry, SeenBattle
from rubezh.campaign.field import Note
from rubezh.campaign.pending import Pending
from rubezh.campaign.records import Inputs, Luck
from rubezh.campaign.turn import Party
from rubezh.campaign.verification import battle_of
from rubezh.core.events import Event
from rubezh.core.names import SIDES
from rubezh.core.ruleset import Ruleset
from rubezh.present.event_lines import event_line
from rubezh.present.fight_report import setup_lines
from rubezh.present.language import Speaker, later
from rubezh.present.report import Line, Report, Section
from rubezh.present.terms import ruleset_summary
from rubezh.present.war_words import WarWords

_BATTLES = {
    "assault": later("Assault on {hex}: {red} against {blue}"),
    "meeting": later("Meeting at {hex}: {red} against {blue}"),
    "passive": later("Passive battle at {hex}: {red} against {blue}"),
}
_AFTERMATH = ("B10", "C8", "A6")


def party_name(words: WarWords, party: Party) -> str:
    if not party.names:
        return f"{words.side(party.sides[0])} ({', '.join(party.hexes)})"
    return " + ".join(map(words.army, party.names, party.sides))


def battle_title(words: WarWords, seen: SeenBattle | Pending) -> str:
    red, blue = (party_name(words, party) for party in seen.parties)
    return words.say(_BATTLES[seen.step], hex=words.hex(seen.hex), red=red, blue=blue)


def battle_outcome(words: WarWords, seen: SeenBattle) -> str:
    outcome = _who_advances(words, seen)
    if seen.inputs and seen.inputs.table:
        return words.say("Result on the table: {outcome}", outcome=outcome)
    return words.say("Result: {outcome}", outcome=outcome)


def _who_advances(words: WarWords, seen: SeenBattle) -> str:
    say = words.say
    if seen.advances:
        winner = seen.parties[seen.advances == "blue"]
        return say("{party} advances", party=party_name(words, winner))
    return say("nobody advances")


def battle_lines(
    say: Speaker, rules: Ruleset, inputs: Inputs | None, names: Iterable[str], log: Iterable[Event]
) -> list[Line]:
    """Without sides, as a battle's red and blue are not the map's."""
    battle = battle_of(inputs, rules) if inputs else Battle(Army(), Army())
    for side, name in zip(SIDES, names, strict=True):
        battle = battle.with_army(side, replace(battle.army(side), name=name))
    lines, last_round = list(setup_lines(say, battle, bool(inputs.table))) if inputs else [], 1
    for event in log:
        if event.round > last_round:
            last_round = event.round
            lines.append(
                Line(
                    "B12",
                    None,
                    say("Round {number}", number=event.round),
                    say("the battle goes on"),
                )
            )
        lines.append(event_line(say, battle, event))
    return [line._replace(side=None) for line in lines]


def _battle_section(words: WarWords, seen: SeenBattle) -> Section:
    say, names = words.say, [party_name(words, party) for party in seen.parties]
    lines = battle_lines(
        say, words.atlas.ruleset, seen.inputs, names, map(Event.from_dict, seen.log)
    )
    if seen.inputs is None:
        lines.append(Line("C13", None, say("Fog"), say("the enemy's army and dice are hidden")))
    return Section(battle_title(words, seen), lines)


def _is_news(entry: Entry) -> bool:
    """That the turn was changed is said once, in the summary."""
    return not (isinstance(entry, Note) and entry.kind in ("amended", "changed_after_preview"))


def _story(words: WarWords, entries: Iterable[Entry]) -> list[Section]:
    say, in_battle = words.say, False
    sections = [Section(say("Orders and movement"), [])]
    for entry in entries:
        if isinstance(entry, SeenBattle):
            sections.append(_battle_section(words, entry))
            in_battle = True
            continue
        if in_battle and entry.rule not in _AFTERMATH:
            sections.append(Section(say("After the fighting"), []))
            in_battle = False
        sections[-1].lines.append(words.note(entry))
    return [section for section in sections if section.lines]


def in_brief(words: WarWords, entry: Entry) -> Line:
    """An entry in one line, with no dice."""
    if isinstance(entry, Note):
        return words.note(entry)._replace(roll=None)
    return Line("C5", None, battle_title(words, entry), _who_advances(words, entry))


def situation(words: WarWords) -> list[Section]:
    say, picture = words.say, words.picture
    armies = [
        Line(
            "", None, f"{force.hex} {words.army(force.name, force.side)}", words.make_up(force.army)
        )
        for force in sorted(picture.forces.values(), key=lambda force: force.side)
    ]
    seen = [
        Line("", None, f"{each.hex} {words.side(each.side)}", words.sighting(each))
        for each in picture.sightings
    ]
    return [
        s
        for s in (Section(say("Armies"), armies), Section(say("Enemies in sight"), seen))
        if s.lines
    ]


def luck_text(words: WarWords, side: str, luck: Luck) -> str:
    say = words.say
    better = NormalDist().cdf(luck.gain / luck.variance**0.5) if luck.variance > 0 else 0.5
    return say(
        "Luck so far, {side}: {gain} strength from the dice; rounds fought: {rounds}; luckier than"
        " about {share}% of such wars",
        side=words.side(side),
        gain=say.signed(luck.gain, 1),
        rounds=luck.rounds,
        share=min(max(round(better * 100), 1), 99),
    )


def _summary(words: WarWords, dispatch: Dispatch) -> Iterator[str]:
    say = words.say
    if dispatch.picture.result:
        yield words.points()
    for entry in dispatch.entries:
        if isinstance(entry, SeenBattle) and entry.step != "passive":
            yield f"{battle_title(words, entry)}. {battle_outcome(words, entry)}"
        elif isinstance(entry, Note) and not _is_news(entry):
            yield say("Umpire: {text}", text=words.note(entry).text)
    for side, luck in dispatch.luck.items():
        if luck.rounds:
            yield luck_text(words, side, luck)


def war_report(say: Speaker, dispatch: Dispatch, proof: tuple[str, ...] | None) -> Report:
    """With no `proof` it is a preview, and shows no secret."""
    words, picture = WarWords(say, dispatch.picture), dispatch.picture
    named = {
        "turn": dispatch.turn,
        "war": say.text(picture.atlas.scenario.name),
        "reader": words.side(picture.reader),
    }
    title = say("Turn {turn} · {war} · {reader}", **named)
    if dispatch.edition:
        title += " · " + say("amendment {number}", number=dispatch.edition)
    changes = [
        Section(heading, [in_brief(words, entry) for entry in entries])
        for heading, entries in (
            (say("Withdrawn by the amendment"), dispatch.withdrawn),
            (say("Added by the amendment"), list(filter(_is_news, dispatch.added))),
        )
        if entries
    ]
    footer = [
        say(
            "Rules: {rules}",
            rules=ruleset_summary(say, picture.atlas.ruleset, "battle", "campaign"),
        )
    ]
    if proof is None:
        title = say("Preview: {title}", title=title)
    else:
        footer.append(say("This turn's secret: {secret}", secret=dispatch.secret))
        footer += [
            say("Salt of {side}: {salt}", side=words.side(s), salt=t)
            for s, t in dispatch.salts.items()
        ]
    if dispatch.next_hash:
        footer.append(
            say(
                "Save this hash, to check the dice of turn {turn}: {hash}",
                turn=dispatch.turn + 1,
                hash=dispatch.next_hash,
            )
        )
    sections = [*changes, *_story(words, filter(_is_news, dispatch.entries)), *situation(words)]
    return Report(
        title,
        words.ending() or words.points(),
        list(_summary(words, dispatch)),
        sections,
        footer,
        proof or (),
    )
