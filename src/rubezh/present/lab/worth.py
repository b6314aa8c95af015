"""The study of each arm's worth, in words."""

from itertools import product

from rubezh.lab.forces import KINDS
from rubezh.lab.worth import ACTIVE_ROLES, ROLES, Price, Role, WorthFindings
from rubezh.present.lab.sheet import Bars, Chart, Heat, Sheet, Table, Trace
from rubezh.present.lab.words import ROLE_NAMES, points, rules_line
from rubezh.present.language import Speaker, later
from rubezh.present.terms import capital, term

_VERDICTS = {
    "overpriced": later("overpriced"),
    "fair": later("fair price"),
    "underpriced": later("underpriced"),
}


def worth_sheet(say: Speaker, found: WorthFindings) -> Sheet:
    prices = found.prices()
    note = say(
        "One more of each kind joins armies of seven mixes, which fight equal armies of each mix."
        " A fair cost is in proportion to what it adds to the chance to advance or to hold. In a"
        " passive battle every gun bombards and all special forces scout; that is not priced."
    )
    tables = [_prices(say, prices), *(_gains(say, found, role) for role in ROLES)]
    sentence, rules = _sentence(say, found, prices), rules_line(say, found.question.rules)
    charts = _charts(say, found, prices)
    return Sheet(say("What each arm is worth"), sentence, [note], tables, charts, rules)


def _quoted(say: Speaker, kind: str, cost: int, fair: float) -> str:
    facts = {"kind": term(say, kind), "cost": cost, "fair": say.number(fair, 1)}
    return say("{kind} (cost {cost}, worth {fair})", **facts)


def _sentence(say: Speaker, found: WorthFindings, prices: list[Price]) -> str:
    over, under = (
        ", ".join(_quoted(say, *price[:3]) for price in ordered if price.verdict == verdict)
        for verdict, ordered in (("overpriced", prices), ("underpriced", prices[::-1]))
    )
    parts = [say("Overpriced: {kinds}.", kinds=over)] if over else []
    parts += [say("Underpriced: {kinds}.", kinds=under)] if under else []
    if not parts:
        worst = _quoted(say, *prices[0][:3])
        parts = [say("Over all battles every cost is fair; the worst buy is {kind}.", kind=worst)]
    costs = {price.kind: price.cost for price in prices}
    _, kind, fair, role, ground = min(
        (fair / costs[kind], kind, fair, role, ground)
        for role, ground in product(ACTIVE_ROLES, found.question.grounds)
        for kind, fair in found.fair_costs([role], ground=ground).items()
    )
    place = f"{say(ROLE_NAMES[role])}, {term(say, ground)}"
    worst = _quoted(say, kind, costs[kind], fair)
    parts.append(say("Most overpriced in one use ({place}): {kind}.", place=place, kind=worst))
    return " ".join(parts)


def _prices(say: Speaker, prices: list[Price]) -> Table:
    header = [say("Arm"), say("Verdict"), say("Cost"), say("Fair cost")]
    header += [capital(say(ROLE_NAMES[role])) for role in ACTIVE_ROLES]
    rows = [
        [capital(term(say, kind)), say(_VERDICTS[verdict]), str(cost)]
        + [say.number(each, 1) for each in (fair, in_attack, in_defence)]
        for kind, cost, fair, in_attack, in_defence, verdict in prices
    ]
    return Table(say("Costs, the worst buy first"), header, rows, 2)


def _gains(say: Speaker, found: WorthFindings, role: Role) -> Table:
    question = found.question
    columns: dict[str, dict[str, object]] = {
        say("Size {size}", size=size): {"size": size} for size in sorted(set(question.sizes))
    }
    columns |= {capital(term(say, ground)): {"ground": ground} for ground in question.grounds}

    def cell(kind: str, where: dict[str, object]) -> str:
        if role == "passive":
            return say.signed(found.mean(kind, "exchange", [role], **where), 2)
        return points(say, found.mean(kind, "chance", [role], **where))

    rows = [[capital(term(say, k)), *(cell(k, where) for where in columns.values())] for k in KINDS]
    title = {
        "attack": say("One more in attack: percentage points of the chance to advance"),
        "defend": say("One more in defence: percentage points of the chance to hold"),
        "passive": say("One more in a passive battle: the enemy's losses less your own"),
    }[role]
    return Table(title, [say("Arm"), *columns], rows)


def _charts(say: Speaker, found: WorthFindings, prices: list[Price]) -> dict[str, Chart]:
    names = [term(say, price.kind) for price in prices]
    costs = [
        Trace(say("Cost"), [price.cost for price in prices], 2),
        Trace(say("Fair cost"), [price.fair for price in prices], 0),
    ]
    uses = list(product(ACTIVE_ROLES, dict.fromkeys(found.question.grounds)))
    value = [
        [fair[price.kind] / price.cost for price in reversed(prices)]
        for fair in (found.fair_costs([role], ground=ground) for role, ground in uses)
    ]
    places = [f"{term(say, role)}, {term(say, ground)}" for role, ground in uses]
    return {
        "costs": Bars(say("Cost against worth, the worst buy first"), say("Cost"), names, costs),
        "value": Heat(
            say("Worth over cost: below 1 is overpriced"),
            "",
            "",
            places,
            names[::-1],
            value,
            "ratio",
        ),
    }
