"""A battle's odds in words and figures. The terminal and the page show the same ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rubezh.battle.active import muster
from rubezh.battle.armies import winner
from rubezh.battle.odds import Odds
from rubezh.core.distribution import Distribution
from rubezh.core.names import ARMS, SIDES, Side
from rubezh.present.histogram import bars, histogram_svg, middle
from rubezh.present.language import Speaker
from rubezh.present.report import Line, Report, Section
from rubezh.present.rule_texts.battle import TITLES
from rubezh.present.terms import army_name, battle_title, capital, ruleset_summary, term

_BAR_WIDTH = 40


class Row(NamedTuple):
    rule: str
    label: str
    cells: Sequence[str]


@dataclass(frozen=True)
class OddsWords:
    say: Speaker
    odds: Odds

    @property
    def attackers(self) -> list[Side]:
        return [side for side in SIDES if self.odds.battle.army(side).attacks]

    @property
    def title(self) -> str:
        return battle_title(self.say, self.odds.battle)

    def name(self, side: Side) -> str:
        return army_name(self.say, self.odds.battle, side)

    def percent(self, chance: float) -> str:
        return self.say.percent(chance, sure=self.odds.complete)

    def needed(self, side: Side) -> int:
        battle = self.odds.battle
        fronts = muster(battle, battle.red.units, battle.blue.units)
        return int(fronts[SIDES.index(side)].stakes.needed)

    def enough_successes(self, side: Side) -> float:
        """The chance of the first round's successes being enough."""
        return self.odds.margin.times(1 if side == "red" else -1).at_least(self.needed(side))

    def mean(self, distribution: Distribution) -> str:
        return self.say.number(distribution.mean, 1)

    def likely(self, distribution: Distribution) -> str:
        return "–".join(map(str, dict.fromkeys(middle(distribution, 0.05))))

    def margin_heading(self) -> str:
        say = self.say
        return (
            say("Margin of the first round") if self.odds.battle.round_limit > 1 else say("Margin")
        )

    def outcome_rows(self) -> Iterator[Row]:
        say, battle, both = self.say, self.odds.battle, (self.odds.red, self.odds.blue)
        if self.attackers:
            advance = [
                self.percent(self.odds.army(side).advance) if side in self.attackers else "—"
                for side in SIDES
            ]
            yield Row("B11", say("Advances"), advance)
        wins = say("Wins the first round") if battle.round_limit > 1 else say("Is stronger")
        yield Row("B8" if self.attackers else "P1", wins, [self.percent(a.win) for a in both])
        yield from self.loss_rows()

    def loss_rows(self) -> Iterator[Row]:
        say, both = self.say, (self.odds.red, self.odds.blue)
        yield Row("A6", say("Units lost, on average"), [self.mean(a.losses) for a in both])
        yield Row("A6", say("Units lost, 9 times in 10"), [self.likely(a.losses) for a in both])
        yield Row("A6", say("Is destroyed"), [self.percent(a.destroyed) for a in both])
        if any(army.aircraft_lost.mean for army in both):
            lost = [self.mean(army.aircraft_lost) for army in both]
            yield Row("B3", say("Aircraft lost, on average"), lost)
        if any(army.intel.mean for army in both):
            yield Row("P3", say("Intel gained, on average"), [self.mean(a.intel) for a in both])

    def rule_rows(self) -> Iterator[Row]:
        say = self.say
        for part in self.odds.explanation.margin_by_rule if self.odds.explanation else ():
            if part.red or part.blue:
                amounts = (say.number(part.red, 1), say.number(part.blue, 1))
                yield Row(part.rule, say(TITLES[part.rule]), [*amounts, say.signed(part.margin, 1)])

    def arm_rows(self) -> Iterator[Row]:
        by_arm = self.odds.explanation.losses_by_arm if self.odds.explanation else {}
        for arm in (arm for arm in ARMS if any(arm in losses for losses in by_arm.values())):
            cells = [self.say.number(of[arm], 2) if arm in of else "—" for of in by_arm.values()]
            yield Row("", capital(term(self.say, arm)), cells)

    def need_heading(self) -> str:
        say, chance = self.say, self.odds.need.chance if self.odds.need else 0
        percent = say.in_full(chance * 100)
        return say(
            "How many more, of any one kind, for a chance of {percent}% to advance", percent=percent
        )

    def need_rows(self) -> Iterator[Row]:
        say, more = self.say, list(self.odds.need.more.values() if self.odds.need else ())
        for kind in more[0] if more else ():
            counts = [of[kind] for of in more]
            words = {None: say("not enough"), 0: say("enough now")}
            cells = [words.get(count) or f"+{count}" for count in counts]
            yield Row("", capital(term(say, kind)), cells)

    def margin_chart(self) -> str:
        say = self.say
        lines = {
            (self.needed(side) - 0.5) * (1 if side == "red" else -1): say("advance")
            for side in self.attackers
        }

        return histogram_svg(say, self.odds.margin, self.margin_heading(), winner, 132, lines)

    def losses_chart(self, side: Side) -> str:
        label = self.say("Units lost: {army}", army=self.name(side))
        return histogram_svg(self.say, self.odds.army(side).losses, label, lambda _: side, 64, {})

    @property
    def rules(self) -> str:
        return self.say("Rules: {rules}", rules=ruleset_summary(self.say, self.odds.battle.rules))

    def text(self) -> str:
        """For a terminal, in columns."""
        outcome, *others = (_in_columns(*table) for table in self._tables())
        margin = [self._margin_sentence(), *self._margin_bars()]
        blocks = ([self.title], outcome, margin, *others, [self.rules])
        return "\n\n".join("\n".join(block) for block in blocks) + "\n"

    def report(self) -> Report:
        """For a post, where columns would not line up."""

        def line(columns: list[str], row: Row) -> Line:
            cells = (f"{name} {cell}" for name, cell in zip(columns, row.cells, strict=True))
            return Line(row.rule, None, row.label, "; ".join(cells))

        outcome, *others = (
            Section(title, [line(columns, row) for row in rows])
            for title, columns, rows in self._tables()
        )
        verdict, *summary = (f"{each.who}: {each.text}" for each in outcome.lines)
        return Report(
            self.title, verdict, [*summary, self._margin_sentence()], others, [self.rules]
        )

    def _tables(self) -> Iterator[tuple[str, list[str], list[Row]]]:
        say, names = self.say, [self.name(side) for side in SIDES]
        yield say("Outcome"), names, list(self.outcome_rows())
        if self.odds.explanation:
            yield say("What each rule adds"), [*names, say("Margin")], list(self.rule_rows())
            yield say("Average losses by arm"), names, list(self.arm_rows())
        if self.odds.need:
            attackers = [self.name(side) for side in self.attackers]
            yield self.need_heading(), attackers, list(self.need_rows())

    def _margin_sentence(self) -> str:
        say = self.say
        return self.margin_heading() + say(
            " (red minus blue): {mean} on average, a draw {draw}",
            mean=say.signed(self.odds.margin.mean, 1),
            draw=self.percent(self.odds.draw),
        )

    def _margin_bars(self) -> Iterator[str]:
        say, margin = self.say, self.odds.margin
        shown = bars(margin, 16)
        tallest, room = max(bar.height for bar in shown), max(len(bar.label(say)) for bar in shown)
        for bar in shown:
            share = say.percent(bar.chance, sure=len(margin.chances) == 1)
            length = round(bar.height / tallest * _BAR_WIDTH)
            yield f"  {bar.label(say):>{room}} {share:>6} {'█' * length}".rstrip()


def _in_columns(title: str, columns: list[str], rows: list[Row]) -> list[str]:
    if len(title) > _BAR_WIDTH:
        return [title, *_in_columns("", columns, rows)]
    cells = [[title, *columns], *([f"{row.rule:3} {row.label}", *row.cells] for row in rows)]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    return [
        "  ".join([label.ljust(first), *map(str.rjust, rest, widths)]) for label, *rest in cells
    ]
