"""The templates, and what all of them can use."""

from functools import partial

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from rubezh.core.names import AIRCRAFT, ARMS, SIDES
from rubezh.present import drawing, terms
from rubezh.present.language import Speaker
from rubezh.present.report import unbroken
from rubezh.web.exchange import speaker_of
from rubezh.web.form import Form

_templates = Environment(
    loader=PackageLoader("rubezh.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters["capital"] = terms.capital
_templates.filters["from"] = lambda key, mapping: mapping[key]
_templates.filters["unbroken"] = unbroken
_templates.globals.update(
    ARMS=ARMS,
    AIRCRAFT=AIRCRAFT,
    SIDES=SIDES,
    dice_shown=drawing.dice_shown,
    die=lambda *args: Markup(drawing.die(*args)),
    side_mark=lambda side: Markup(drawing.side_mark(side)),
    unit_sign=lambda kind: Markup(drawing.unit_sign(kind)),
)


def render(template: str, say: Speaker, **values: object) -> str:
    return _templates.get_template(template).render(
        say=say, term=partial(terms.term, say), **values
    )


def shell(request: Request, page: str, **values: object) -> Response:
    """A whole page whose address holds nothing but its language."""
    form = Form.parse(request.scope["query_string"])
    form = Form({"lang": form["lang"]} if form["lang"] else {})
    return HTMLResponse(render(f"{page}.html", speaker_of(request), page=page, form=form, **values))
