"""The text format as a terminal shows it: wrapped to the window, with headings and citations set apart."""

from rich.console import Console
from rich.text import Text

from gistline.rendering.listings import Result
from gistline.rendering.text import lay_out

_WIDEST = 100  # characters; longer lines are hard to read
_NARROWEST = 10  # characters, however deep the margin


def render(result: Result, form: str, *, with_sources: bool = False, title: str | None = None) -> str:
    console = Console()
    width = min(console.width, _WIDEST)
    shown = Text()
    for margin, spans in lay_out(result, form, with_sources=with_sources, title=title):
        for number, row in enumerate(Text.assemble(*spans).wrap(console, max(width - len(margin), _NARROWEST))):
            row.rstrip()
            shown.append(" " * len(margin) if number else margin).append(row).append("\n")
    with console.capture() as captured:
        console.print(shown, end="", soft_wrap=True)
    return captured.get()
