"""What a seat is shown, as JSON. Lengths are in inches."""

from typing import Any

from rubezh.battle.fight import Fight
from rubezh.core.keyed import KeyedDice
from rubezh.core.names import SIDES
from rubezh.games.seats import Sight
from rubezh.link.losses import game_result
from rubezh.present.language import Speaker
from rubezh.present.play_lines import line
from rubezh.present.play_words import PlayWords
from rubezh.present.prompts import prompt
from rubezh.present.report import Line
from rubezh.table.footprints import size_of
from rubezh.table.play.actions import Offer, Spot
from rubezh.table.play.moving import allowance
from rubezh.table.play.shots import shot_odds
from rubezh.table.play.state import Board, PlayPlatoon, PlayTeam

Json = dict[str, Any]


def sight_json(say: Speaker, sight: Sight) -> Json:
    words = PlayWords(say, sight.view)
    view, board, mission = words.view, words.board, words.board.setup.mission
    asked = prompt(words)
    return {
        "game": sight.game,
        "side": view.side,
        "sides": sight.sides,
        "players": sight.players,
        "revision": sight.revision,
        "frame": sight.frame,
        "last_frame": sight.last_frame,
        "mode": "companion" if board.setup.companion else "screen",
        "unit": board.setup.unit,
        "mission": say.text(mission.name),
        "table": list(mission.table or ()),
        "terrain": [
            {"kind": t.kind, "outline": list(map(list, t.outline))} for t in mission.terrain
        ],
        "turn": board.turn,
        "turns": mission.turns,
        "to_act": view.task and view.task.side,
        "step": view.task and view.task.step,
        "prompt": {"rule": asked.rule, "title": asked.title, "hint": asked.hint},
        "result": view.result and {"winner": view.result.winner, "rule": view.result.rule},
        "offers": [_offer(board, offer) for offer in view.offers],
        "can_undo": sight.can_undo,
        "has_secrets": view.has_secrets,
        "objectives": {
            name: {"name": words.objective(name), "holder": each.holder}
            | spot_json(Spot(name, each.at, each.facing))
            for name, each in board.objectives.items()
        },
        "platoons": {name: _platoon(words, each) for name, each in board.platoons.items()},
        "teams": {name: _team(words, each) for name, each in board.teams.items()},
        "held_back": {
            side: {"reserve": reserve, "ambush": ambush}
            for side, (reserve, ambush) in view.held_back.items()
        },
        "log": [
            event.to_dict() | {"frame": frame, "text": _sentence(line(words, event))}
            for frame, event in sight.log
        ],
        "dice": {"hash": sight.dice_hash, "secret": sight.dice_secret},
        "battle": _battle(sight),
    }


def battle_fought(sight: Sight) -> Fight | None:
    """C15: what a finished game means for the armies. A campaign rolls its own air defence."""
    view, bout = sight.view, sight.bout
    if bout is None or view.result is None:
        return None
    result, key = game_result(bout.terms.ledgers, view.board, view.result), sight.dice_secret
    terms = bout.terms if key and not bout.ticket else bout.terms.grounded()
    return terms.fight(view.board.setup.rules, result, KeyedDice(key or ""), key or "")


def _battle(sight: Sight) -> Json | None:
    if sight.bout is None:
        return None
    fought = battle_fought(sight)
    return {
        "in_campaign": bool(sight.bout.ticket),
        "stakes": {side: ledger.most_lost for side, ledger in sight.bout.terms.ledgers.items()},
        "result": fought and {side: fought.army(side).to_dict() for side in SIDES},
    }


def _sentence(said: Line) -> str:
    return " → ".join(filter(None, (f"{said.who}: {said.text}", said.outcome)))


def spot_json(spot: Spot | PlayTeam) -> Json:
    return {"id": spot.id, "at": spot.at and list(spot.at), "facing": spot.facing, "in": spot.in_}


def _platoon(words: PlayWords, platoon: PlayPlatoon) -> Json:
    return {
        "name": words.platoon_name(platoon.id),
        "side": platoon.side,
        "role": platoon.role,
        "place": words.board.place_of(platoon.id),
        "skill": platoon.skill,
        "motivation": platoon.motivation,
        "pinned": platoon.pinned,
    }


def _team(words: PlayWords, team: PlayTeam) -> Json:
    size = size_of(team, words.board.rules)
    return spot_json(team) | {
        "name": words.team_name(team),
        "side": team.side,
        "platoon": team.platoon,
        "leader": team.leader,
        "kind": team.kind,
        "size": [size.front, size.depth],
        "place": team.place,
        "status": team.status,
        "moved": team.moved,
        "move": allowance(team, words.board.rules),
        "move_in_rough": allowance(team, words.board.rules, rough=True),
        "range": team.range,
        "rate": team.rate,
        "punch": team.punch,
        "armour": team.armour,
    }


def _offer(board: Board, offer: Offer) -> Json:
    shown: Json = {"do": offer.do, "subject": offer.subject, "teams": list(offer.teams)}
    if offer.carriers:
        shown["carriers"] = list(offer.carriers)
    if offer.questions:
        shown["questions"] = [
            {"id": name, "options": list(options), "default": default or None}
            for name, options, default in offer.questions
        ]
    if offer.request:
        shown["request"] = offer.request._asdict()
    if offer.shot:
        odds = shot_odds(board, offer.shot)
        shown["volleys"] = [volley._asdict() for volley in offer.shot.volleys]
        counts = {"hits": odds.hits, "destroyed": odds.destroyed, "bailed": odds.bailed}
        shown["odds"] = {key: each.to_dict() for key, each in counts.items()} | {"pin": odds.pin}
    return shown
