"""The page: one file with nothing to fetch, which holds both languages."""

import base64
import hashlib
from importlib.resources import files
from typing import get_args

import jinja2

from service.audit.quoting import printable
from service.audit.report import conclusions
from service.audit.report.answers import answers, unchecked, verdict
from service.audit.report.binomial import Share
from service.audit.report.tally import Tally
from service.audit.report.wording import Language, Words

_LONGEST_QUOTE = 400


def render_report(tally: Tally) -> str:
    """Write the result as UTF-8."""
    script = (files(__package__) / "templates" / "language.js").read_text(encoding="utf-8")
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(from_a_file=_from_a_file, top_of_scale=_top_of_scale)
    found = conclusions.conclude(tally)
    return templates.get_template("page.html").render(
        script=script,
        # The page's policy lets this one script run, and no other.
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        languages={each: Words(each) for each in get_args(Language)},
        tally=tally,
        found=found,
        verdict=verdict(tally, found),
        unchecked=unchecked(tally, found),
        answers=answers(tally, found),
        false_alarms_one_in=round(1 / conclusions.FALSE_ALARMS),
    )


def _from_a_file(text: str) -> str:
    """The template escapes markup. This spells out what could reorder or hide the text around."""
    return printable(text[:_LONGEST_QUOTE]) + ("…" if len(text) > _LONGEST_QUOTE else "")


def _top_of_scale(shares: list[Share]) -> float:
    highest = max(max(share.interval[1], share.chance) for share in shares)
    return next(top for top in (0.2, 0.3, 0.4, 0.6, 0.8, 1.0) if highest <= top)
