"""Load a position on a miniatures table, and ask what the rules say of it."""

from rubezh.app.language import speaker_for, worded
from rubezh.core.names import SIDES
from rubezh.core.refusals import refusal
from rubezh.files.positions import PositionSource, read_position
from rubezh.files.rulesets import RulesSource
from rubezh.present.table_report import Deployment, Objectives
from rubezh.table.deployment import violations
from rubezh.table.layout import Layout
from rubezh.table.objectives import holdings
from rubezh.table.position import Position


@worded
def load_position(
    source: PositionSource, rules: RulesSource | None = None, *, lang: str | None = None
) -> Position:
    """Reads a position from a YAML or JSON file, or from a dict of the same shape."""
    return read_position(source, rules)


@worded
def check_deployment(
    position: PositionSource, rules: RulesSource | None = None, *, lang: str | None = None
) -> Deployment:
    """Whether the deployment is legal, and every rule that it breaks."""
    layout = Layout(read_position(position, rules))
    return Deployment(speaker_for(lang), layout, violations(layout))


@worded
def objectives(
    position: PositionSource,
    turn: str,
    rules: RulesSource | None = None,
    *,
    lang: str | None = None,
) -> Objectives:
    """Who holds each objective once the turn of "red" or "blue" has started."""
    for side in SIDES:
        if side == str(turn).lower():
            layout = Layout(read_position(position, rules))
            return Objectives(layout, side, holdings(layout, side))
    raise refusal("unknown_choice", ("turn",), given=turn, choices=SIDES)
