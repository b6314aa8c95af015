"""A view of a game as SVG. The page's script moves the pieces, and its style shows the overlays."""

from collections.abc import Iterator
from html import escape
from math import cos, radians, sin

from rubezh.present import mission_drawing
from rubezh.present.counters import YELLOW, counter, outline
from rubezh.present.drawing import BOLD, CARD, CENTRED, COLOURS, INK, side_mark, text
from rubezh.present.mission_preview import markings
from rubezh.present.play_words import PlayWords
from rubezh.table.command import command_distance
from rubezh.table.footprints import size_of
from rubezh.table.play.moving import allowance
from rubezh.table.play.objectives import objective_ground
from rubezh.table.play.sites import site_of
from rubezh.table.play.state import PlayObjective, PlayTeam
from rubezh.table.position import Point

_NEAR = 'class="near" fill-opacity=".07" stroke-width=".1" stroke-dasharray=".3 .3"'
# Each state has a shape of its own, about the origin.
BADGES = {
    "pinned": "M-.45-.4h.9L0 .45z",
    "bogged": "M-.45-.3h.9v.2h-.9zM-.45.1h.9v.2h-.9z",
    "bailed": "M0-.45a.45.45 0 1 0 .001 0zM0-.2a.2.2 0 1 1-.001 0z",
}


def badge(status: str) -> str:
    paint = f'fill="{YELLOW}" fill-rule="evenodd" stroke="{INK}" stroke-width=".08"'
    return f'<path d="{BADGES[status]}" {paint}/>'


def board_svg(words: PlayWords) -> str:
    board, ground = words.board, words.board.setup.ground
    offered = {name for offer in words.view.offers for name in offer.teams}
    teams = [team for team in board.teams.values() if team.at or team.id in offered]
    parts = [
        mission_drawing.bare_table(ground),
        *_sites(words),
        *mission_drawing.terrain(words.ruler, ground),
        '<g class="zones">',
        *mission_drawing.zones(words.ruler, ground),
        "</g>",
        *_strides(words),
        '<g class="lines"></g>',
        # From the bottom of the picture up, so that no base covers the label of the one above it.
        *(_team(words, team) for team in sorted(teams, key=lambda team: (team.at or (0, 0))[1])),
        *(_objective(words, each) for each in board.objectives.values()),
    ]
    stage = "playing" if board.turn else "deploying"
    frame = f'class="{stage}" viewBox="{mission_drawing.view_box(ground)}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>{"".join(parts)}</svg>'


def board_picture(words: PlayWords) -> str:
    """The mission's map, with any teams that stand on it."""
    board, ground = words.board, words.board.setup.ground
    pieces = (
        f'<g {_placed(words, team.at)}><g transform="rotate({team.facing:g})">'
        f"{counter(team, team.side, board.rules)}</g></g>"
        for team in board.teams.values()
        if team.at
    )
    parts = [mission_drawing.bare_table(ground), *mission_drawing.terrain(words.ruler, ground)]
    parts += [markings(words.ruler, ground), *pieces]
    return f'<svg viewBox="{mission_drawing.view_box(ground)}">{"".join(parts)}</svg>'


def _sites(words: PlayWords) -> Iterator[str]:
    """Where each offer lets its pieces go."""
    board, ground = words.board, words.board.setup.ground
    for number, offer in enumerate(words.view.offers):
        region = None
        if offer.do == "objective":
            region = objective_ground(board, offer.subject)
        elif offer.do in ("deploy", "arrive", "ambush"):
            region = site_of(board, offer).region
        if region:
            yield mission_drawing.area(ground, region, f'class="site" data-site="{number}"')


def _strides(words: PlayWords) -> Iterator[str]:
    """How far each team may move."""
    board = words.board
    for offer in words.view.offers:
        for team in map(board.teams.__getitem__, offer.teams if offer.do == "move" else ()):
            reaches = dict.fromkeys(allowance(team, board.rules, rough) for rough in (False, True))
            rings = "".join(f'<circle r="{reach:g}"/>' for reach in reaches)
            place = _placed(words, board.footing(team).at)
            yield f'<g class="stride" data-stride="{team.id}" {place}>{rings}</g>'


def _placed(words: PlayWords, at: Point | None) -> str:
    if at is None:
        return 'visibility="hidden"'
    return f'transform="translate({at[0]:g} {words.board.setup.ground.depth - at[1]:g})"'


def _piece(words: PlayWords, piece: PlayTeam | PlayObjective, kind: str, *parts: str) -> str:
    title, turned, upright = parts
    return (
        f'<g class="piece {kind}" data-piece="{piece.id}" {_placed(words, piece.at)}>'
        f"<title>{escape(title)}</title>"
        f'<g class="turned" transform="rotate({piece.facing:g})">{turned}</g>{upright}</g>'
    )


def _objective(words: PlayWords, objective: PlayObjective) -> str:
    """Drawn over the teams, as a flag and outlines, since they may stand on it."""
    rules, colour = words.board.rules, COLOURS[objective.holder]
    name, size = words.objective(objective.id), rules.bases.large
    turned = outline(size, rules.objective_reach, f'stroke="{colour}" fill="{colour}" {_NEAR}')
    turned += outline(size, 0, f'class="base" fill="none" stroke="{INK}" stroke-width=".14"')
    mark = side_mark(objective.holder) if objective.holder else ""
    top = -size.depth / 2 - rules.objective_reach
    upright = (
        f'<path d="M0 0V-3h2v1.4H0" fill="{CARD}" stroke="{INK}" stroke-width=".14"/>'
        f'<g transform="translate(1 -2.3) scale(.075) translate(-7 -7)">{mark}</g>'
        + text(0, top + 1.3, name, 1.2, INK, f'class="name" {CENTRED} {BOLD}')
    )
    return _piece(words, objective, "objective", name, turned, upright)


def _team(words: PlayWords, team: PlayTeam) -> str:
    board, size = words.board, size_of(team, words.board.rules)
    turned = outline(size, team.range, 'class="range"') if team.rate else ""
    if board.platoons[team.platoon].role == "platoon":
        reach = command_distance(team, board.skills(team.platoon), board.rules)
        turned += outline(size, reach, 'class="command"')
    turned += outline(size, 0.25, 'class="halo"') + counter(team, team.side, board.rules)

    aboard = len(board.riders(team.id)) if team.kind == "transport" else 0
    always = "tag always" if team.leader else "tag"
    across, up = sin(radians(team.facing)), cos(radians(team.facing))
    below = (size.depth * abs(up) + size.front * abs(across)) / 2
    upright = text(0, below + 0.5, team.id, 0.6, INK, f'class="{always}" {CENTRED}')
    if aboard:  # on the base, where it cannot run into a neighbour's label
        x, y = -0.7 * across, 0.7 * up + 0.25
        upright += text(x, y, f"+{aboard}", 0.75, INK, f'class="tag always" {CENTRED} {BOLD}')
    for number, status in enumerate(words.statuses(team)):
        upright += f'<g transform="translate({0.8 - number} -.9)">{badge(status)}</g>'
    return _piece(words, team, f"team {team.side}", words.team_summary(team), turned, upright)
