"""The strong bot's fire step."""

from collections import defaultdict
from itertools import accumulate

from rubezh.bots.advice import Advice, Reason
from rubezh.bots.table_goals import Plan
from rubezh.bots.table_worth import (
    BAILED,
    PASSENGER,
    cost_of_a_loss,
    losses_to_test,
    nerve,
    platoon_stake,
    total_worth,
    worth,
)
from rubezh.table.play.actions import Action
from rubezh.table.play.shots import Shot, ShotOdds, shot_odds

_MOST_SHOTS = 40
_PIN = 0.08  # of the platoon's worth
_AT_CLOSE_QUARTERS = 1.45  # an enemy within point-blank range is about to fire back at it


def fire(plan: Plan) -> Advice:
    """The platoon with the clearest choice fires first, so that the rest can see how it went."""
    weighed = defaultdict(list)
    for shot in [offer.shot for offer in plan.view.offers if offer.shot][:_MOST_SHOTS]:
        odds = shot_odds(plan.board, shot)
        weighed[shot.platoon].append((_value(plan, shot, odds), shot, odds))

    def clearness(platoon: str) -> float:
        *_, second, best = 0.0, *sorted(value for value, _, _ in weighed[platoon])
        return 1 - second / best if best else 0

    _, shot, odds = max(weighed[max(weighed, key=clearness)], key=lambda each: each[0])
    facts = {
        "target": shot.target,
        "destroy": odds.destroyed.at_least(1),
        "mean": odds.destroyed.mean,
        "bail": odds.bailed.at_least(1),
        "pin": 0.0 if plan.board.platoons[shot.target].pinned else odds.pin,
    }
    return Advice(
        Action("fire", shot.platoon, shot.teams[0]), (Reason(shot.platoon, "fire", facts),)
    )


def _value(plan: Plan, shot: Shot, odds: ShotOdds) -> float:
    board, target = plan.board, plan.board.platoons[shot.target]
    teams = [board.teams[name] for name in shot.teams]
    whole = total_worth(board, board.on_table(target.id))
    prizes = [
        (worth(board, team) + cost_of_a_loss(board, team)) / 2 * plan.urgency(team)
        + PASSENGER * total_worth(board, board.riders(team.id))
        for team in teams
    ]
    gains, value = [0.0, *accumulate(prizes)], 0.0
    fighters = sum(team.kind != "transport" for team in board.on_table(target.id))
    breaks_at, flees = losses_to_test(board, target.id), 1 - nerve(board, target.id)
    for lost, chance in zip(odds.destroyed.values.tolist(), odds.destroyed.chances, strict=True):
        gain = gains[lost] + _cleared(plan, shot.teams[:lost])
        if lost >= breaks_at and teams[0].kind != "transport":
            rest = whole * (1 - lost / fighters) + platoon_stake(board, target.id)
            # K2: one that has lost a team in this step will test anyway.
            due = target.lost_a_team and breaks_at == 1
            gain += rest * (1 if lost == fighters else flees / 2 if due else flees)
        value += chance * gain
    value += odds.bailed.mean * BAILED * prizes[0]
    if not target.pinned:
        towards_pin = min(odds.hits.mean / board.rules.fire.hits_to_pin, 1)
        value += _PIN * whole * max(odds.pin, towards_pin / 3)
    return value * (_AT_CLOSE_QUARTERS if any(each.point_blank for each in shot.volleys) else 1)


def _cleared(plan: Plan, lost: tuple[str, ...]) -> float:
    """The worth of the objectives that these losses would leave with no enemy in reach."""
    cleared = 0.0
    for stake, near in zip(plan.stakes, plan.near, strict=True):
        enemies = [team.id for team in near if team.side != plan.side]
        if enemies and all(name in lost for name in enemies):
            contested = len(enemies) < len(near)
            cleared += stake.worth * (0.1 if contested and stake.deed == "contest" else 1)
    return cleared
