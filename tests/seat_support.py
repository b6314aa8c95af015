"""Plays stored games through `rubezh.Games`."""

from dataclasses import asdict

from rubezh.bots.players import bot


def act(games, link, do, **keys):
    return games.act(link, {"revision": games.view(link)["revision"], "do": do, **keys})


def undo(games, link):
    return games.undo(link, {"revision": games.view(link)["revision"]})


def shifted(view, platoon, x, y):
    """The action that moves a platoon in formation."""
    teams = [team for team in view["teams"].values() if team["platoon"] == platoon and team["at"]]
    spots = [{"id": t["id"], "at": [t["at"][0] + x, t["at"][1] + y]} for t in teams]
    return {"revision": view["revision"], "do": "move", "subject": platoon, "spots": spots}


def bots_action(games, link, name="greedy"):
    """What a bot would do in this seat, as a request."""
    seat, view = games.seats.view(link)
    action = asdict(bot(name, str(seat.revision)).act(view))
    spots = [{key.rstrip("_"): value for key, value in spot.items()} for spot in action["spots"]]
    return action | {"spots": spots, "revision": seat.revision}


def play_on(games, link, name="greedy", until=lambda view: False):
    """Every view of the seat, from now to the end."""
    views = [games.view(link)]
    while not (views[-1]["result"] or until(views[-1])):
        views.append(games.act(link, bots_action(games, link, name)))
    return views
