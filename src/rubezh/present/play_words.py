"""The names of a game's pieces, and what is on offer, in words."""

from rubezh.present.language import Speaker, later
from rubezh.present.mission_preview import objective_name
from rubezh.present.team_words import profile
from rubezh.present.terms import capital, term
from rubezh.present.violations import Ruler
from rubezh.table.play.shots import Volley
from rubezh.table.play.state import PlayTeam
from rubezh.table.play.view import View

_RANKS = {"commander": later("Commander"), "second_in_command": later("Second-in-command")}
STATES = {
    "waiting": later("not deployed"),
    "table": later("on the table"),
    "reserve": later("in reserve"),
    "ambush": later("in ambush"),
    "rear": later("in the rear"),
    "destroyed": later("destroyed"),
    "disbanded": later("disbanded"),
    "pinned": later("pinned"),
    "bogged": later("bogged"),
    "bailed": later("bailed out"),
    "rallied": later("rallied"),
    "restored": later("in action again"),
    "moved": later("moved"),
    "unmoved": later("has not moved"),
}


class PlayWords:
    def __init__(self, say: Speaker, view: View) -> None:
        self.say, self.view, self.board = say, view, view.board
        self.ruler = Ruler(say, view.board.setup.unit, view.board.setup.rules)

    def platoon_name(self, name: str) -> str:
        say, platoon = self.say, self.board.platoons[name]
        if platoon.rank:
            return say(_RANKS[platoon.rank])
        if platoon.is_support:
            return say("Headquarters support")
        return say.text(platoon.name) or self.team_name(self.board.members[name][0])

    def team_name(self, team: PlayTeam) -> str:
        return self.say.text(team.name) or capital(term(self.say, team.kind))

    def objective(self, name: str) -> str:
        return objective_name(self.say, self.board.setup.mission, int(name[1:]) - 1)

    def name(self, name: str) -> str:
        """Of whatever has this id, or of a place."""
        if name in self.board.teams:
            return f"{self.team_name(self.board.teams[name])} {name}"
        if name in self.board.platoons:
            return f"{self.platoon_name(name)} ({name})"
        if name in self.board.objectives:
            return self.objective(name)
        return self.say(STATES[name]) if name in STATES else name

    def quality(self, name: str) -> str:
        platoon = self.board.platoons[name]
        known: list[str] = [each for each in (platoon.skill, platoon.motivation) if each]
        return ", ".join(term(self.say, each) for each in known or ["unknown"])

    def statuses(self, team: PlayTeam) -> list[str]:
        pinned = team.place == "table" and self.board.platoons[team.platoon].pinned
        return ["pinned"] * pinned + ([team.status] if team.status else [])

    def team_state(self, team: PlayTeam) -> str:
        """Whatever sets the team apart from its platoon."""
        say, states = self.say, [self.name(team.status)] if team.status else []
        if team.place != self.board.place_of(team.platoon):
            states.append(self.name(team.place))
        if team.in_:
            states.append(say("in {carrier}", carrier=team.in_))
        return ", ".join(states + [self.name("moved")] * (team.moved and team.place == "table"))

    def profile(self, team: PlayTeam) -> str:
        return profile(self.ruler, team)

    def team_summary(self, team: PlayTeam) -> str:
        parts = [
            self.name(team.id),
            f"{self.platoon_name(team.platoon)}: {self.quality(team.platoon)}",
            self.profile(team),
            ", ".join(map(self.name, self.statuses(team))),
        ]
        return " · ".join(filter(None, parts))

    def volley(self, volley: Volley, target: str) -> str:
        """The sum behind a shot's odds."""
        say = self.say
        reasons = [term(say, self.board.skills(target)[0])]
        reasons += [say("concealed")] * volley.concealed + [say("point-blank")] * volley.point_blank
        dice = say.plural("{count} die", "{count} dice", volley.dice)
        return say(
            "{dice}, hitting on {hit}+ ({reasons}); {save}",
            dice=dice,
            hit=volley.hit_on,
            reasons=", ".join(reasons),
            save=self.save(volley.save_on),
        )

    def save(self, needed: int) -> str:
        say = self.say
        return say("saves on {save}+", save=needed) if needed <= 6 else say("no save")
