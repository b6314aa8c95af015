"""The end of a turn: fortifying, reinforcements and victory (C12, C19)."""

from collections import defaultdict

from rubezh.campaign.field import Corps, Field
from rubezh.campaign.world import Holding, Result, World, fit_together


def fortify(field: Field) -> None:
    """C19: engineers dig in, unless their army had to fight."""
    for corps in field.corps():
        if corps.order.do != "fortify":
            continue
        holding = field.holding(corps.hex)
        level = min(holding.fortification + field.rules.fortify_adds, field.rules.max_fortification)
        if corps.has_fought or not corps.army.engineers or level <= holding.fortification:
            field.note("C19", "not_fortified", corps, hex=corps.hex)
        else:
            field.set_holding(corps.hex, Holding(holding.owner, level), corps.team)
            field.note("C19", "fortified", corps, hex=corps.hex, level=level)


def reinforce(field: Field) -> None:
    """C12: each comes to its hex, joins its side's army or overruns a token there, or waits."""
    due = defaultdict(list)
    for key in field.to_come:
        side, entry = field.setup.reinforcements[key]
        if (entry.turn or 0) <= field.turn:
            team = field.atlas.team_of[side]
            corps = Corps(key, side, team, entry.name, entry.hex, entry.army)
            due[entry.hex, corps.size].append(corps)
    for label, size in sorted(due, key=lambda key: (key[0], -key[1])):
        equals = due[label, size]
        for corps in field.ranked("C12", f"arrive/{size}", equals, lambda _: 0, len(equals)):
            host = field.at.get(label)
            is_token = host and host.team != corps.team and field.are_tokens(host.size, size)
            is_open = is_token or not host
            if host and host.side == corps.side and fit_together(host.army, corps.army):
                field.note("C12", "arrived", corps, hex=label, units=corps.army.units)
                field.merge("C12", corps, host)
            elif is_open and field.atlas.going[label].cost and field.room(corps.side) > 0:
                if host:
                    field.overrun(corps, host)
                field.raise_army(corps.side, corps.name, label, corps.army)
                field.note("C12", "arrived", corps, hex=label, units=corps.army.units)
            else:
                field.note("C12", "delayed", corps, hex=label)
                continue
            field.to_come.remove(corps.id)


def sides_in_play(field: Field) -> set[str]:
    coming = {field.setup.reinforcements[key][0] for key in field.to_come}
    return coming | {corps.side for corps in field.at.values()}


def victory(field: Field, before: World) -> Result | None:
    """C12."""
    atlas, playing = field.atlas, sides_in_play(field)
    for side in sorted({force.side for force in before.forces.values()} - playing):
        field.announce("C12", "eliminated", side)
    for label in sorted(atlas.objectives):
        holding = field.holding(label)
        if holding.owner and holding.owner not in playing:
            field.set_holding(label, holding := Holding("", holding.fortification))
        if holding.owner != atlas.holding(before.holdings, label).owner:
            field.announce(
                "C12", "took" if holding.owner else "abandoned", holding.owner, hex=label
            )
    points = dict.fromkeys(atlas.teams, 0)
    for side, held in atlas.points(field.holdings).items():
        points[atlas.team_of[side]] += held
    teams = {atlas.team_of[side] for side in playing}
    if len(teams) < 2:
        return Result("last_standing", *teams)
    met = {
        atlas.team_of[s.id]
        for s in atlas.sides.values()
        if s.needs and points[atlas.team_of[s.id]] >= s.needs
    }
    is_last = field.turn >= atlas.scenario.turns
    contenders = met or (teams if is_last else set())
    best = [team for team in contenders if points[team] == max(points[t] for t in contenders)]
    if len(best) == 1:
        return Result("points" if met else "time", best[0])
    return Result("time") if is_last else None
