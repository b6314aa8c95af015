"""The order of play (S1, D2, S2), and which code carries out each step and each action."""

from dataclasses import replace

from rubezh.core.names import ENEMY
from rubezh.table.mission import Mission
from rubezh.table.play import arrivals, companion, firing, morale, moving, objectives, organising
from rubezh.table.play.referee import DiceStep, Handler, Referee, Step
from rubezh.table.play.state import Board, Task

DEPLOYMENT = (*organising.DECISIONS, "deploy", "lone_teams")
_RECKONING = ("commander", "company_morale", "objectives")
_TURN = (*_RECKONING, "ambush", "reserves", "recover", "move", "end_step", "fire", "end_step")


def opening(mission: Mission) -> tuple[Task, ...]:
    sides = mission.deploys_first, ENEMY[mission.deploys_first]
    return (
        *(Task("place_objectives", side) for side in sides),
        *(Task(step, side) for side in sides for step in DEPLOYMENT),
        Task("turn", mission.moves_first),
    )


def _start_turn(referee: Referee, task: Task) -> None:
    """S2. By W2, each side starts one more turn after the last, to count the objectives."""
    mission, side = referee.board.setup.mission, task.side
    referee.board = replace(referee.board, turn=referee.board.turn + (side == mission.moves_first))
    referee.update(replace(t, moved=False) for t in referee.board.teams.values() if t.moved)
    past_limit = referee.board.turn > mission.turns
    last = past_limit and side != mission.moves_first
    referee.log("W2" if past_limit else "S2", "reckoning" if past_limit else "turn", side)
    steps: tuple[str, ...] = _RECKONING if past_limit else _TURN
    if referee.board.setup.companion and not companion.could_be_near(referee.board, side):
        steps = tuple("no_one_near" if step == "objectives" else step for step in steps)
    tasks = [Task(step, side) for step in steps]
    referee.first([*tasks, Task("time_up" if last else "turn", ENEMY[side])])


_RECOVERY = DiceStep(morale.recovery_request, morale.settle_recovery)
_ON_SCREEN: dict[str, Step | DiceStep] = {
    "place_objectives": Step(objectives.objective_offers),
    **dict.fromkeys(
        organising.DECISIONS, Step(organising.decision_offers, organising.decide_by_default)
    ),
    "deploy": Step(arrivals.deploy_offers, arrivals.leave_off_table),
    "quality": DiceStep(arrivals.quality_request, arrivals.settle_quality),
    "lone_teams": Step(arrivals.lone_team_offers, arrivals.leave_off_table),
    "turn": Step(finish=_start_turn),
    "commander": Step(finish=morale.fail_without_commander),
    "company_morale": DiceStep(morale.company_morale_request, morale.settle_company_morale),
    "objectives": Step(finish=objectives.measure_objectives),
    "ambush": Step(arrivals.ambush_offers),
    "reserves": DiceStep(arrivals.reserves_request, arrivals.settle_reserves),
    "arrive": Step(arrivals.arrival_offers, arrivals.forgo_arrivals),
    "recover": Step(finish=morale.list_recoveries),
    "rally": _RECOVERY,
    "remount": _RECOVERY,
    "unbog": _RECOVERY,
    "move": Step(moving.move_offers, moving.withdraw_empty_transports),
    "fire": Step(firing.fire_offers),
    "end_step": Step(finish=morale.end_step),
    "platoon_morale": DiceStep(morale.platoon_morale_request, morale.settle_platoon_morale),
    "time_up": Step(finish=objectives.time_up),
}
_BESIDE_A_TABLE = _ON_SCREEN | {
    "place_objectives": Step(),
    "deploy": Step(companion.only_pass, companion.deploy_everything),
    "objectives": Step(companion.near_offers, companion.no_one_near),
    "no_one_near": Step(finish=companion.no_one_near),
    "arrive": Step(companion.arrival_offers),
    "move": Step(companion.only_pass),
    "fire": Step(companion.only_pass),
}

HANDLERS: dict[str, Handler] = {
    "objective": objectives.place_objective,
    "choose": organising.choose,
    **dict.fromkeys(("deploy", "ambush", "arrive", "forward"), arrivals.land),
    "move": moving.move,
    "rear": moving.send_to_rear,
    "fire": firing.fire,
    "near": companion.say_who_is_near,
    "mark": companion.mark,
}


def step_of(board: Board, task: Task) -> Step | DiceStep:
    return (_BESIDE_A_TABLE if board.setup.companion else _ON_SCREEN)[task.step]
