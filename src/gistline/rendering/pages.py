"""Results as one HTML file: the clickable page for summaries and briefings, and a simple one for lists."""

from gistline.rendering import markdown
from gistline.rendering.listings import Matches, Phrases, Result
from gistline.rendering.safety import UNSAFE

_HEAD = """<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Gistline</title>
<style>
:root { color-scheme: light dark }
body { font: 1rem/1.55 system-ui, sans-serif; max-width: 44rem; margin: 2rem auto; padding: 0 1rem }
li { margin: .5em 0; unicode-bidi: plaintext }
</style>
"""


def render(result: Result, form: str) -> str:
    if isinstance(result, Phrases | Matches):
        from markdown_it import MarkdownIt

        return _HEAD + str(MarkdownIt("commonmark", {"html": False}).render(markdown.render(result, form)))
    from gistline.rendering.html import page

    # One character for one, so that the page's offsets still hold.
    return UNSAFE.sub(" ", page(result, form=form))
