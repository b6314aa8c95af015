"""The lab, from Python. The studies are imported on first use, for a quick start."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from rubezh.app.battles import load_battle
from rubezh.app.language import worded
from rubezh.app.selfplay import read_subject
from rubezh.battle.model import Army
from rubezh.campaign.scenario import Scenario
from rubezh.core.ruleset import STANDARD
from rubezh.files.battles import BattleSource, battle_from
from rubezh.files.documents import Document, opened
from rubezh.files.missions import MissionSource
from rubezh.files.rulesets import RulesSource, load_ruleset
from rubezh.files.validation import validated
from rubezh.lab.runner import Means

if TYPE_CHECKING:
    from rubezh.app.lab_study import Study


class Lab:
    """Runs studies on every core, on so many `processes`, or at a Dask `scheduler`.

    `progress(done, total)` is called as a study goes. To cancel, raise from it or press Ctrl+C; the
    same study later goes on from there. Beside its own options, each study takes `set`, a dict of
    changed numbers such as `{"artillery.effect": 3}`, and `table`, the lines of a luck table.
    """

    def __init__(
        self,
        *,
        processes: int | None = None,
        scheduler: str | None = None,
        progress: Callable[[int, int], object] | None = None,
        home: str | os.PathLike[str] | None = None,
    ) -> None:
        self._means = Means(processes, scheduler, progress, home)

    @worded
    def luck(self, rules: RulesSource | None = None, **options: Any) -> "Study":
        """The versions of luck side by side. Options: `powers`."""
        return self._run("luck", rules, **options)

    @worded
    def worth(self, rules: RulesSource | None = None, **options: Any) -> "Study":
        """What one more of each kind adds, and its fair cost. Options: `sizes`, `grounds`."""
        return self._run("worth", rules, **options)

    @worded
    def best(
        self,
        budget: int | None = None,
        against: BattleSource | Army | None = None,
        rules: RulesSource | None = None,
        **options: Any,
    ) -> "Study":
        """The best army for a budget. `against` is an army, or a battle whose blue army is meant.

        Options: `role`, `ground`, `fortification`, `kinds`, `exhaustive_up_to`.
        """
        ruleset = None if rules is None else load_ruleset(rules)
        if isinstance(against, Document | str | os.PathLike | Mapping):
            with opened(against) as data:
                is_battle = isinstance(data, dict) and "blue" in data
                against = battle_from(data, ruleset) if is_battle else validated(Army, data)
        army = getattr(against, "blue", against)
        return self._run("best", ruleset, budget=budget, against=army, **options)

    @worded
    def compare(
        self,
        before: RulesSource | None = None,
        after: RulesSource | None = None,
        *,
        battles: Sequence[BattleSource] = (),
        **options: Any,
    ) -> "Study":
        """Two rulesets on many match-ups, and your `battles`. `set` changes the rules after."""
        ruleset = STANDARD if before is None else load_ruleset(before)
        own = [load_battle(each, ruleset) for each in battles]
        return self._run("compare", after, before=ruleset, battles=own, **options)

    @worded
    def sweep(
        self,
        vary: Mapping[str, Any] | Sequence[str] | str,
        battle: BattleSource | None = None,
        rules: RulesSource | None = None,
        *,
        scenario: MissionSource | Scenario | None = None,
        **options: Any,
    ) -> "Study":
        """One or two numbers over a range, such as `{"red.infantry": range(1, 21)}`.

        Options: `measure`; and with a `scenario`, `bots`, `games` and `seed`.
        """
        ruleset = None if rules is None else load_ruleset(rules)
        if battle is not None:
            options["battle"] = load_battle(battle, ruleset)
        if scenario is not None:
            options["scenario"] = read_subject(scenario, ruleset or STANDARD)
        return self._run("sweep", ruleset, vary=vary, **options)

    def _run(
        self, study: str, rules: RulesSource | None, lang: str | None = None, **request: Any
    ) -> "Study":
        from rubezh.app.lab_requests import question_of
        from rubezh.app.lab_study import Study

        request["rules"] = None if rules is None else load_ruleset(rules)
        return Study.of(study, question_of(study, request), self._means, lang)
