"""The lab page's parts. These are plain functions, so that a worker process can run them."""

from contextlib import suppress
from functools import cache
from time import monotonic
from typing import Any

from rubezh.app.lab_requests import PLAYABLE, example_battle, playable
from rubezh.app.lab_series import game_numbers, sides_of
from rubezh.battle.batch_odds import MEASURES
from rubezh.bots.players import BOTS
from rubezh.core.names import SIDES
from rubezh.core.refusals import BadInputError
from rubezh.core.ruleset import STANDARD, Ruleset
from rubezh.files.documents import as_yaml
from rubezh.files.missions import MISSIONS
from rubezh.files.scenarios import SCENARIOS
from rubezh.lab.best import BestQuestion
from rubezh.lab.luck_tables import OWN_TABLE
from rubezh.lab.numbers import LUCK_VERSION, Number, rule_numbers
from rubezh.lab.series import DRAWS
from rubezh.lab.sweep import battle_numbers
from rubezh.present.lab import words
from rubezh.present.language import Speaker, speaker
from rubezh.present.terms import term
from rubezh.web import lab_runs
from rubezh.web.form import Form
from rubezh.web.lab_form import USUAL_AXIS, LabForm, form_problem
from rubezh.web.lab_runs import Visit
from rubezh.web.rendering import render

Json = dict[str, Any]
SLICE_SECONDS = 1.5


class _SliceOverError(Exception):
    """Carries how many items are done, and of how many."""


def page(given: Form, lang: str) -> str:
    say, rules = speaker(lang), STANDARD
    filled = given if given.holds_battle else Form.of(example_battle()).but(**given.fields)
    form = LabForm(filled.fields)
    with suppress(BadInputError):  # half-typed changes: the study's panel says what is wrong
        rules = form.base_rules()
    numbers = rule_numbers(rules)
    versions = tuple(dict.fromkeys((*numbers[LUCK_VERSION].choices, OWN_TABLE)))
    numbers[LUCK_VERSION] = numbers[LUCK_VERSION]._replace(choices=versions)
    groups = {
        group: {path: n for path, n in numbers.items() if path.startswith(f"battle.{group}.")}
        for group in words.GROUPS
    }
    shelves = {name: shelf for shelf in (SCENARIOS, MISSIONS) for name in shelf.names}
    titles = {name: shelf.data(name)["name"][say.lang] for name, shelf in shelves.items()}
    return render(
        "lab.html",
        say,
        page="lab",
        form=form,
        words=words,
        rules=rules,
        groups=groups,
        scenarios=titles,
        bots=list(BOTS),
        **_sweep_choices(say, form["scenario"], rules),
    )


def _sweep_choices(say: Speaker, scenario: str, rules: Ruleset) -> Json:
    numbers: dict[str, Number] = battle_numbers(example_battle())
    measures = {measure: words.measure_name(say, measure) for measure in MEASURES}
    if scenario in PLAYABLE:
        subject = playable(scenario, STANDARD)
        numbers = game_numbers(subject, rules)
        names = {side: term(say, side) if side in SIDES else side for side in sides_of(subject)}
        measures = {side: say("Games won: {who}", who=name) for side, name in names.items()}
        measures[DRAWS] = say("Games drawn")
    usual = USUAL_AXIS[scenario in PLAYABLE]
    variables: dict[str, dict[str, str]] = {}
    for path in numbers:
        section = path.partition(".")[0]
        is_rule = section in ("battle", "table", "campaign")
        group = (
            say("Rules") if is_rule else term(say, section) if section in SIDES else say("Other")
        )
        variables.setdefault(group, {})[path] = words.number_name(say, path)
    return {"variables": variables, "usual": usual, "measures": measures}


def study_panel(given: Form, visit: Visit) -> Json:
    """Works for a moment. If that is not enough it gives its progress, and the page asks again.

    So a study is cancelled by not asking, goes on from its checkpoint, and takes turns with others.
    """
    say, form = speaker(visit.lang), LabForm(given.fields)
    # Timed from the first new piece, as going over the saved ones takes a while too.
    began = cache(monotonic)

    def progress(done: int, total: int) -> None:
        if began() + SLICE_SECONDS < monotonic():
            raise _SliceOverError(done, total)

    try:
        question = form.question()
        # With nowhere to save its progress, a study would start afresh at each request.
        in_slices = not form["unsliced"]
        study = lab_runs.run(form.study, question, visit, progress if in_slices else None)
    except _SliceOverError as over:
        return {"progress": over.args}
    except BadInputError as error:
        return {"problems": [form_problem(say, problem) for problem in error.problems]}
    sheet, base = study.sheet, rule_numbers(form.base_rules())
    links = [
        [battle and Form.of(battle).but(lang=say.lang).query for battle in table.battles]
        for table in sheet.tables
    ]
    defaults = {path: number.value for path, number in base.items() if number.limits}
    if isinstance(question, BestQuestion) and not form["budget"]:
        defaults["budget"] = question.budget
    fair = study.findings.facts().get("fair_costs", {})
    return {
        "html": render("lab_findings.html", say, study=study, sheet=sheet, links=links, fair=fair),
        "sentence": sheet.sentence,
        "pictures": [study.chart(name) for name in study.charts],
        "defaults": defaults,
        "battle": form.for_battle_page().query,
    }


def study_file(given: Form, format: str, part: str | None, visit: Visit) -> bytes:
    form = LabForm(given.fields)
    return b"".join(lab_runs.run(form.study, form.question(), visit).chunks(format, part))


def rules_panel(given: Form, lang: str) -> Json:
    say, form = speaker(lang), LabForm(given.fields)
    try:
        rules = form.ruleset()
    except BadInputError as error:
        return {"problems": [form_problem(say, problem) for problem in error.problems]}
    changes = rules.changes()
    return {
        "data": changes,
        "text": as_yaml(changes, compact=True),
        "summary": words.rules_line(say, rules),
        "battle": form.for_battle_page().query,
    }
