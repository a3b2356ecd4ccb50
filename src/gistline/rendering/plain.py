"""The chosen text alone, for a prompt or an index: exactly what the budget counts."""

from gistline.rendering.listings import Matches, Phrases, Result
from gistline.rendering.safety import line, lines


def render(result: Result, form: str) -> str:
    if isinstance(result, Phrases):
        return "".join(f"{line(phrase.text)}\n" for phrase in result.phrases)
    if isinstance(result, Matches):
        return "".join(f"{line(paragraph.text)}\n" for paragraph in result.paragraphs)
    return f"{lines(result.text)}\n"
