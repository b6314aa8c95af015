"""A campaign's pending battles as JSON, in the colours that they have on the table."""

from collections.abc import Collection
from dataclasses import asdict

from rubezh.campaign.pending import Pending
from rubezh.link.campaign_battles import colours, conversion_of
from rubezh.present.war_json import Json
from rubezh.present.war_report import battle_title, party_name
from rubezh.present.war_words import WarWords


def pending_json(words: WarWords, battle: Pending, computers: Collection[str]) -> Json:
    made, people = conversion_of(words.atlas, battle), battle.people(computers)
    if battle.way == "open":
        awaited = [side for side in people if side not in battle.wishes]
    else:
        awaited = [side for side in people if battle.claim and side not in battle.agreed]
    return {
        "name": battle.name,
        "kind": battle.step,
        "hex": battle.hex,
        "title": battle_title(words, battle),
        "way": battle.way,
        "is_begun": bool(battle.ticket),
        "odds_are_complete": made.odds.complete,  # if not, a chance of 0 or 1 may be inexact
        "wishes": battle.wishes,
        "awaited": awaited if battle.is_waiting else [],
        "claim": battle.claim and asdict(battle.claim) | {"holder": battle.claim.holder or "nobody"}
        if battle.way == "table"
        else None,
        **{
            colour: {
                "name": party_name(words, party),
                "sides": list(party.sides),
                "attacks": made.battle.army(colour).attacks,
                "army": words.make_up(made.battle.army(colour)),
                "advance": made.odds.army(colour).advance,
                "losses": made.odds.army(colour).losses.mean,
                "teams": made.ledgers[colour].teams,
                "stake": made.ledgers[colour].most_lost,
            }
            for colour, party in colours(battle).items()
        },
    }
