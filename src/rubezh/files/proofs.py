"""What a report claims about its dice: in its JSON, or in the proof at the foot of a post."""

import json
import re
import zlib
from base64 import b32decode, b32encode
from textwrap import wrap
from typing import Any

from rubezh.campaign.claims import Proof
from rubezh.core.fields import is_one_line
from rubezh.core.refusals import BadInputError, refusal
from rubezh.files.rulesets import with_rules
from rubezh.files.validation import validated

MAX_REPORT_BYTES = 5_000_000
_LINE, _WORD = 900, 50  # forums break up longer words
_PART = re.compile(r"rbz(\d{1,4})of(\d{1,4}):([a-z2-7\s]+);")
Json = dict[str, Any]


def is_claimed(entry: Json) -> bool:
    """Whether an entry of a report's JSON rolls dice, tells their cost or cites a battle rule."""
    if _is_battle(entry) or "toss" in entry or entry["kind"] in ("tie", "losses"):
        return True
    return not entry["rule"].startswith("C")


def _is_battle(entry: Json) -> bool:
    return entry["kind"] in ("meeting", "assault", "passive") or "parties" in entry


def _claims_of(report: Json) -> Json:
    """A report's JSON in the shape of a `Proof`. It has no die, and nothing that the JSON lacks."""
    claims = [_claim(entry) for entry in report["entries"] if is_claimed(entry)]
    hexes = {claim.get("hex") or claim["facts"].get("hex") for claim in claims}
    places = {label: name for label, name in report["names"]["places"].items() if label in hexes}
    return {
        **{key: report[key] for key in ("turn", "edition", "lang", "reader", "rules")},
        "secret": report["dice"]["secret"],
        "salts": report["dice"]["salts"],
        "names": report["names"] | {"places": places},
        "claims": claims,
    }


def _claim(entry: Json) -> Json:
    if not _is_battle(entry):
        note = {key: entry[key] for key in ("rule", "kind", "side", "army", "facts")}
        if "toss" in entry:
            note["toss"] = {key: entry["toss"][key] for key in ("name", "edition", "sides")}
        return note
    claim = {key: entry[key] for key in ("name", "edition", "kind", "hex", "advances", "inputs")}
    claim["parties"] = [
        {key: party[key] for key in ("sides", "armies", "hexes")} for party in entry["parties"]
    ]
    claim["pools"] = [
        {"name": roll["pool"], "sides": roll["sides"], "count": len(roll["faces"])}
        for roll in _rolls(entry)
    ]
    if entry["inputs"] is None:  # otherwise the log follows from them
        claim["log"] = [
            event | {"roll": event["roll"] and event["roll"] | {"faces": []}}
            for event in entry["log"]
        ]
    return claim


def _rolls(entry: Json) -> list[Json]:
    if _is_battle(entry):
        return [e["roll"] for e in entry["log"] if e["roll"] and e["roll"]["faces"]]
    return [entry["toss"]] if "toss" in entry else []


def faces_in(report: Json) -> list[list[int]]:
    return [list(roll["faces"]) for entry in report["entries"] for roll in _rolls(entry)]


def proof_lines(report: Json) -> tuple[str, ...]:
    """For the foot of a post. They hold no die: those are checked where the post shows them."""
    proof = _claims_of(report)
    packed = zlib.compress(json.dumps(proof, ensure_ascii=False, separators=(",", ":")).encode(), 9)
    lines = wrap(b32encode(packed).decode().lower().rstrip("="), _LINE)
    return tuple(
        f"rbz{n}of{len(lines)}:{' '.join(wrap(line, _WORD))};" for n, line in enumerate(lines, 1)
    )


def read_proof(text: str) -> tuple[Proof, Json | None]:
    """The proof, and the report's JSON unless it is a post."""
    try:
        report = json.loads(text) if text.lstrip().startswith("{") else None
        data = _unpacked(text) if report is None else _claims_of(report)
        json.dumps(data, ensure_ascii=False).encode()  # half a surrogate pair cannot key dice
    except BadInputError:
        raise
    except (ValueError, zlib.error, RecursionError):
        raise refusal("damaged_report") from None
    except (LookupError, TypeError, AttributeError):
        raise refusal("not_a_report") from None
    if not isinstance(data, dict):
        raise refusal("damaged_report")
    try:
        proof = validated(Proof, with_rules(data, None))
    except (ValueError, LookupError, TypeError, AttributeError, BadInputError):
        # Nobody types a proof, so the place in it would help nobody.
        raise refusal("damaged_report") from None
    if not all(is_one_line(side + salt) for side, salt in proof.salts.items()):
        raise refusal("damaged_report")
    return proof, report


def _unpacked(text: str) -> object:
    found = _PART.findall(text)
    if not found:
        raise refusal("no_proof")
    parts = {int(number): "".join(part.split()) for number, _, part in found}
    if len(found) != len(parts):
        raise refusal("several_reports")
    if sorted(parts) != list(range(1, int(found[0][1]) + 1)):
        raise refusal("damaged_report")
    packed = "".join(parts[number] for number in sorted(parts)).upper()
    content = b32decode(packed + "=" * (-len(packed) % 8))
    return json.loads(zlib.decompressobj().decompress(content, MAX_REPORT_BYTES))
