"""Results as one HTML file: the clickable page, or a simple one for key phrases and searches."""

from dataclasses import replace

from gistline.document import Document
from gistline.rendering import markdown
from gistline.rendering.listings import Matches, Phrases, Result
from gistline.rendering.safety import UNSAFE

_HEAD = """<!doctype html>
<meta charset="utf-8">
<meta name="generator" content="Gistline">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Gistline</title>
<style>
:root { color-scheme: light dark }
body { font: 1rem/1.55 system-ui, sans-serif; max-width: 44rem; margin: 2rem auto; padding: 0 1rem }
li { margin: .5em 0; unicode-bidi: plaintext }
</style>
"""


def render(result: Result, form: str, *, with_sources: bool = False, title: str | None = None) -> str:
    if isinstance(result, Phrases | Matches):
        from markdown_it import MarkdownIt

        listed = markdown.render(
            result if with_sources else _without_ids(result), form, with_sources=with_sources, title=title
        )
        return _HEAD + str(MarkdownIt("commonmark", {"html": False}).render(listed))
    from gistline.rendering.html import page

    # One character for one, so that the page's offsets still hold.
    return UNSAFE.sub(" ", page(result, form=form, with_sources=with_sources, title=title))


def _without_ids(result: Phrases | Matches) -> Phrases | Matches:
    """A list whose sources are named as the clickable page names them."""
    from gistline.rendering.html.naming import Names

    names = Names(result.sources, with_ids=False)
    sources = {
        document.id: Document(
            document.text, names.name(document), names.title(document), row=document.row, parts=document.parts
        )
        for document in result.sources
    }
    result = result._replace(sources=list(sources.values()), skipped=list(map(names.skip_note, result.skipped)))
    if isinstance(result, Phrases):
        return result
    return result._replace(paragraphs=[replace(p, document=sources[p.document].id) for p in result.paragraphs])
