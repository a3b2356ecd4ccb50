"""Results as HTML: one file that works offline, and a light form for notebooks."""

import re
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from gistline.collection import Collection
from gistline.rendering import privacy
from gistline.rendering.html.evidence import Evidence
from gistline.rendering.html.keys import Shown
from gistline.rendering.html.packing import pack
from gistline.rendering.html.view import View, fill

_STATIC = Path(__file__).with_name("static")
_STYLES = ("base.css", "result.css", "charts.css", "findings.css", "map.css", "pane.css", "print.css")
_SCRIPTS = ("dom.js", "reader.js", "pane.js", "map.js", "result.js")


def styles() -> str:
    """The style sheet of a result, which the app shares."""
    return joined(_STATIC, _STYLES)


def scripts() -> str:
    """What makes a result respond, which the app shares."""
    return joined(_STATIC, _SCRIPTS)


def page(result: Shown, *, form: str = "point", with_sources: bool = False, title: str | None = None) -> str:
    """A page in which every sentence opens its source. It loads nothing from outside.

    It holds the passages that it shows and the text next to them. `with_sources` puts in the whole of each document
    that it shows, with its id, date and link, and masks nothing.
    """
    return page_of(result, None, form, with_sources=with_sources, title=title)


def page_of(
    result: Shown, collection: Collection | None, form: str, *, with_sources: bool, title: str | None = None
) -> str:
    """The page for a result. Given the collection that it came from, nothing is analysed again."""
    exact, result = result, result if with_sources else privacy.masked_result(result)
    collection = collection if result is exact else None
    script = scripts() + joined(_STATIC, ["page.js"])
    view = View(result, with_ids=with_sources, title=title)
    body = fill("result.html", view=view, form=form)
    opened = set(re.findall(r'data-open="([\w-]+)"', body))
    packed, held = pack(Evidence(result, collection, with_ids=with_sources), opened, whole=with_sources)
    return fill(
        "page.html",
        view=view,
        body=body,
        with_sources=with_sources,
        packed=packed,
        held=held,
        masking="" if result is exact else privacy.NOTE,
        style=styles(),
        script=script,
        digest=b64encode(sha256(script.encode()).digest()).decode(),
    )


def notebook(result: Shown) -> str:
    """A fragment that takes on its notebook's theme, with no script and no source text but the quoted sentences."""
    shown = privacy.masked_result(result, quoted_only=True)
    return fill("notebook.html", view=View(shown, with_ids=True), masking="" if shown is result else privacy.NOTE)


def joined(folder: Path, names: Iterable[str]) -> str:
    """Some files' texts as one, in order."""
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)
