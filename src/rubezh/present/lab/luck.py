"""The study of luck, in words."""

from collections.abc import Callable
from itertools import product

from rubezh.core.ruleset import BUILT_IN_LUCK
from rubezh.lab.luck import CLOSE_RATIO, RATIOS, Demands, LuckFindings
from rubezh.present.lab.sheet import Chart, Curves, Sheet, Table, Trace
from rubezh.present.lab.words import chance, points, rules_line, value_name
from rubezh.present.language import Speaker, later
from rubezh.present.terms import capital, term

_VERDICTS = {"met": later("yes"), "partly": later("partly"), "failed": later("no")}
_BY_SIZE = {
    "met": later("fades with size"),
    "partly": later("does not always fade with size"),
    "failed": later("fails to fade with size"),
}
_BY_COMMAND = {
    "met": later("shrinks with command"),
    "partly": later("does not shrink at every level of command"),
    "failed": later("fails to shrink with command"),
}
_TYPICAL_POWER = 20
_NOTICEABLE = 0.05


def luck_sheet(say: Speaker, found: LuckFindings) -> Sheet:
    words = _Words(say, found)
    notes = [say("Spread is luck's standard deviation. Chances compare power and luck alone (P1).")]
    tables = [words.demands(), words.spreads_by_size(), words.underdogs(), words.levels()]
    rules = rules_line(say, found.question.rules)
    return Sheet(say("Luck"), words.sentence(), notes, tables, words.charts(), rules)


class _Words:
    def __init__(self, say: Speaker, found: LuckFindings) -> None:
        self.say, self.found, self.spreads = say, found, found.spreads
        question = found.question
        self.sizes, self.commands = question.sizes, question.commands
        self.names = {version: value_name(say, version) for version in question.versions}
        self.typical = min(self.sizes, key=lambda power: abs(power - _TYPICAL_POWER))
        self.wins = {row[:4]: row.win for row in found.underdogs}

    def sentence(self) -> str:
        """A designer's own versions come first, as a phone shows only the opening lines."""
        say, demands = self.say, self.found.demands
        parts = [
            f"{self._verdict(row)} {self._beside_built_in(row.luck)}"
            for row in demands
            if row.luck not in BUILT_IN_LUCK
        ]
        parts.append(say("Luck should matter more for small armies, and command cut it down."))
        parts += [self._verdict(row) for row in demands if row.luck in BUILT_IN_LUCK]
        left = {r.luck: self._left_at_largest(r.luck) for r in demands if r[1:] == ("met", "met")}
        fastest = [version for version in left if left[version] == min(left.values())]
        if len(left) > len(fastest) == 1:
            name = self.names[fastest[0]]
            parts.append(say("Of those that meet both, “{name}” fades fastest.", name=name))
        return " ".join(parts)

    def _verdict(self, row: Demands) -> str:
        say, version, (small, *_, large) = self.say, row.luck, self.sizes
        by_size, by_command = _BY_SIZE[row.matters_more_when_small], _BY_COMMAND[row.cut_by_command]
        verdict = (
            say("meets both demands")
            if row[1:] == ("met", "met")
            else say(
                "{by_size}, and {by_command}", by_size=say(by_size), by_command=say(by_command)
            )
        )
        gain = self.spreads[version, self.typical, self.commands[-1]].mean
        gain -= self.spreads[version, self.typical, 0].mean
        text = say(
            "Luck “{name}” {verdict}: its spread is {first} of power at size {small} and {last}"
            " at {large}",
            name=self.names[version],
            verdict=verdict,
            first=self._share(version, small),
            small=small,
            last=self._share(version, large),
            large=large,
        )
        if abs(gain) >= _NOTICEABLE:
            text += say(", and the best command adds {gain} strength", gain=say.number(gain, 1))
        return f"{text}."

    def _beside_built_in(self, version: str) -> str:
        say, size = self.say, self.typical
        own, fixed, scaled = (
            chance(say, self.wins[each, size, 0, CLOSE_RATIO / 100])
            for each in (version, "fixed", "scaled")
        )
        return say(
            "With it, an army of {size} is the stronger against a fifth more power {own} of the"
            " time; with fixed luck {fixed}, and with scaled {scaled}.",
            size=size,
            own=own,
            fixed=fixed,
            scaled=scaled,
        )

    def _left_at_largest(self, version: str) -> float:
        small, large = (self.spreads[version, self.sizes[end], 0].share for end in (0, -1))
        return round(large / small, 9) if small else 1.0

    def _share(self, version: str, power: int) -> str:
        return f"{self.say.number(100 * self.spreads[version, power, 0].share, 1)}%"

    def demands(self) -> Table:
        say, rows = self.say, []
        for version, by_size, by_command in self.found.demands:
            shares = [self._share(version, self.sizes[end]) for end in (0, -1)]
            ends = [self.spreads[version, self.typical, self.commands[end]] for end in (0, -1)]
            rows.append(
                [
                    self.names[version],
                    f"{say(_VERDICTS[by_size])}: {' → '.join(shares)}",
                    f"{say(_VERDICTS[by_command])}: "
                    + " → ".join(say.number(end.spread, 2) for end in ends),
                ]
            )
        header = [say("Luck"), say("Matters more for small armies"), say("Command cuts it down")]
        note = say(
            "Its share of power from the smallest army to the largest, and its spread at size"
            " {size} from the worst command to the best.",
            size=self.typical,
        )
        return Table(say("The two demands"), header, rows, 3, note)

    def _by_size(self, title: str, across: list[str], cells: Callable[..., list[str]]) -> Table:
        rows = [
            [name, str(power), *cells(version, power)]
            for (version, name), power in product(self.names.items(), self.sizes)
        ]
        return Table(title, [self.say("Luck"), self.say("Power"), *across], rows)

    def spreads_by_size(self) -> Table:
        say = self.say

        def cells(version: str, power: int) -> list[str]:
            rows = (self.spreads[version, power, command] for command in self.commands)
            return [f"{say.number(r.spread, 2)} ({say.number(100 * r.share, 1)}%)" for r in rows]

        across = [f"{capital(term(say, 'command'))} {command}" for command in self.commands]
        return self._by_size(say("Spread, and its share of power"), across, cells)

    def _ratios(self) -> list[str]:
        return [f"1 : {value_name(self.say, ratio / 100)}" for ratio in RATIOS]

    def underdogs(self) -> Table:
        def cells(version: str, power: int) -> list[str]:
            return [chance(self.say, self.wins[version, power, 0, r / 100]) for r in RATIOS]

        title = self.say("The underdog's chance to be stronger, at command 0")
        return self._by_size(title, self._ratios(), cells)

    def levels(self) -> Table:
        say = self.say
        rows = [
            [self.names[row.luck], f"{row.command - 1} → {row.command}"]
            + [say.signed(change, 2) for change in (row.mean, row.spread)]
            + [points(say, change) for change in (row.even, row.favourite, row.underdog)]
            for row in self.found.levels
            if row.power == self.typical
        ]
        header = [say("Luck"), *(capital(term(say, key)) for key in ("command", "strength"))]
        header += [say("Spread"), say("Even fight"), say("As favourite"), say("As underdog")]
        note = say(
            "The last three are percentage points of the chance to be stronger than an army at"
            " command 0, with a draw as half. The favourite has a fifth more power."
        )
        title = say("What a level of command is worth at size {size}", size=self.typical)
        return Table(title, header, rows, note=note)

    def _traces(self, values: Callable[[str], list[float]]) -> list[Trace]:
        return [Trace(name, values(v), n) for n, (v, name) in enumerate(self.names.items())]

    def charts(self) -> dict[str, Chart]:
        say, sizes, typical, commands = self.say, self.sizes, self.typical, list(self.commands)
        power, command, spread = say("Power"), capital(term(say, "command")), say("Spread")
        across, levels = list(map(str, sizes)), list(map(str, commands))
        wins, close = say("Chance to be stronger"), CLOSE_RATIO / 100
        evens = {row[:3]: row.even for row in self.found.levels}

        def even_fights(version: str) -> list[float]:
            return [0.5 + sum(evens[version, typical, c + 1] for c in range(n)) for n in commands]

        return {
            "share": Curves(
                say("Luck's share of power, at command 0"), power, say("Spread over power"), across,
                self._traces(lambda v: [self.spreads[v, p, 0].share for p in sizes]), "percent",
            ),
            "spread": Curves(
                say("Luck's spread by command, at size {size}", size=typical), command, spread,
                levels,
                self._traces(lambda v: [self.spreads[v, typical, c].spread for c in commands]),
            ),
            "underdog": Curves(
                say("The underdog's chance against a fifth more power"), power, wins, across,
                self._traces(lambda v: [self.wins[v, p, 0, close] for p in sizes]), "percent",
            ),
            "command": Curves(
                say("Command against an equal army without it, at size {size}", size=typical),
                command, wins, levels, self._traces(even_fights), "percent",
            ),
        }  # fmt: skip
