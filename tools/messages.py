"""Brings the translations up to date with the source: `python tools/messages.py`."""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).parents[1] / "src" / "rubezh"
CATALOGUES = sorted((PACKAGE / "present" / "locale").glob("*.po"))
METHODS = [("**.py", "python"), ("**.html", "jinja2")]
KEYWORDS = {"say": None, "later": None, "plural": (1, 2), "pgettext": ((1, "c"), 2)}


def source_messages() -> Catalog:
    template = Catalog()
    options = {"**.html": {"silent": "false"}}
    for _, _, message, _, context in extract_from_dir(PACKAGE, METHODS, options, KEYWORDS):
        template.add(message, context=context)
    return template


if __name__ == "__main__":
    for path in CATALOGUES:
        with path.open("rb") as file:
            catalogue = read_po(file)
        catalogue.update(source_messages(), no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalogue, width=100, ignore_obsolete=True)
        missing = [message.id for message in catalogue if not message.string]
        print(f"{path.name}: {len(missing)} to translate")
