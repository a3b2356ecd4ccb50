"""Summaries and briefings as HTML: one file that works offline, and a light form for notebooks."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from gistline.rendering.html.evidence import Evidence
from gistline.rendering.html.packing import pack
from gistline.rendering.html.view import View, fill
from gistline.results import Briefing, Summary

STATIC = Path(__file__).with_name("static")
STYLES = ("base.css", "result.css", "map.css", "pane.css", "print.css")
SCRIPTS = ("dom.js", "reader.js", "pane.js", "map.js", "result.js")
"""The page and the app share these, in this order."""


def page(result: Summary | Briefing, *, form: str = "point") -> str:
    """A page in which every sentence opens its source. It loads nothing from outside."""
    return page_of(Evidence(result), form)


def page_of(evidence: Evidence, form: str) -> str:
    """The page for a result whose sources are already analysed."""
    script = _joined((*SCRIPTS, "page.js"))
    packed, held = pack(evidence)
    return fill(
        "page.html",
        view=View(evidence.result),
        form=form,
        packed=packed,
        held=held,
        style=_joined(STYLES),
        script=script,
        digest=b64encode(sha256(script.encode()).digest()).decode(),
    )


def notebook(result: Summary | Briefing) -> str:
    """A fragment that takes on its notebook's theme, with no script and no source text but the quoted sentences."""
    return fill("notebook.html", view=View(result))


def _joined(names: tuple[str, ...]) -> str:
    return "\n".join((STATIC / name).read_text(encoding="utf-8") for name in names)
