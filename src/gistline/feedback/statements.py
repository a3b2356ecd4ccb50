"""Cutting a row of feedback into statements: its sentences, and the clauses of those that may make several points.

The cuts depend on the row's text and the form's fixed lines alone, and not on its language or on any other row.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gistline.text.masking import masked
from gistline.text.scripts import count_words

MOST_STATEMENTS = 200  # of one row; what follows in a longer one is a pasted log or thread
_LONGEST_SENTENCE = 45  # words; a longer one is read by its clauses only
_CLAUSE_WORDS = 3  # the fewest that a clause needs to make a point
_FORM_SHARE = 0.04  # of the rows; a line that so many have beside other text belongs to the form
_FORM_ROWS = 10  # and at least so many

_MARKUP = re.compile(
    r"""<!--.*?(?:-->|\Z) | ```.*?(?:```|\Z) | \{(code|noformat)\b[^}\n]*\}.*?(?:\{\1\}|\Z)
    | \{(?:color|quote|panel)\b[^}\n]{0,80}\} | !\[[^\]\n]{0,200}\]\([^)\n]{0,500}\)
    | ![^\s!|][^\n!|]{0,100}\.(?:png|jpe?g|gif)(?:\|[^\n!]{0,100})?!
    | \(?https?://[^\s)]*\)?
    | </?(?:p|br|div|li|[ou]l|img|details|summary|pre|h\d)\b[^<>]{0,500}>
    | ^[ \t]*(?:\#{1,6}[ ]|h[1-6]\.[ ]|>|[-*][ ]\[[ xX]\])[^\n]*
    | ^[ \t]*(?:\*\*[^*\n]+\*\*:?|_[^\n]+_)[ \t\r]*$""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
"""Comments, code, images, addresses, headings, tick boxes and quoted replies, in HTML, Markdown and Jira's notation."""
_WRAPPED = re.compile(r"(?<=[^\n]{60}[a-z,])\r?\n(?=[a-z])")
_EMOJI = "\u2600-\u27bf\U0001f300-\U0001faff"
_SENTENCE_END = re.compile(
    rf"""\n | [。！？；]+[”」]? | [!?…]+["”')]?(?=\s|$|[A-Z]) | \.{{2,}} | [{_EMOJI}]\ufe0f?(?=\s*[A-Z])
    | (?<!\b(?:[MD]r|[Vv]s|[Ss]t))(?<!\bMrs)(?<!\.[A-Za-z])\.["”')]?(?=\s|$) | (?<=[a-z]{{2}})\.(?=[A-Z][a-z ])
    | \s(?=[•●]|\d[.)]\s?[A-Za-z])""",
    re.VERBOSE,
)
_JOINING = "but|however|although|though|except|and|also|plus|aber|jedoch|und|pero|aunque|y|mais|cependant|et"
_CLAUSE_END = re.compile(rf"(?:[,;](?!\d)\s*|\s[-–—]\s|\s(?=(?:{_JOINING})\b))(?:(?:{_JOINING})\b,?\s*)*|，", re.I)
_LEAD_IN = re.compile(r"(?:[^\w\"“'(¿¡$€£@#`]+|\d{1,2}[.)](?!\d))*")
_LETTER = re.compile(r"[^\W\d_]")
_LINE = re.compile(r"[^\n]+")
_PROMPT = re.compile(r"[^:?：？]{3,120}[:?：？]")
_CLOSING = re.compile(r"(?<=[a-z.!?…)])[A-Z][a-z]+(?: \w+){1,3}\s*$")
"""Words run on to the end of a text, as a site's "Read more" is when its page is scraped."""


class Span(NamedTuple):
    """A statement's place in its row."""

    start: int
    end: int
    whole: bool
    """It is a sentence, and not a clause of one."""


def statements(text: str) -> list[Span]:
    """The statements of a row's `prose` in order, each sentence before its clauses."""
    text, found = _WRAPPED.sub(lambda end: " " * len(end[0]), text), list[Span]()
    for start, end in _sentences(text):
        words = count_words(text[start:end])
        clauses = _clauses(text, start, end) if words > _CLAUSE_WORDS else []
        if words <= _LONGEST_SENTENCE or not clauses:
            found.append(Span(start, end, True))
        found += clauses
        if len(found) >= MOST_STATEMENTS:
            break
    return found[:MOST_STATEMENTS]


def prose(text: str, fixed: frozenset[str] = frozenset()) -> str:
    """A row with line breaks in place of its markup and its form's fixed text, so that offsets still hold."""

    def unfixed(line: re.Match[str]) -> str:
        text = line[0]
        for start, end in _stock_parts(line[0]):
            if _key(line[0][start:end]) in fixed:
                text = text[:start] + "\n" * (end - start) + text[end:]
        return text

    text = _MARKUP.sub(lambda markup: "\n" * len(markup[0]), text)
    return _LINE.sub(unfixed, text) if fixed else text


def repeated_text(texts: Sequence[str]) -> list[tuple[str, bool]]:
    """What many of some different rows have word for word beside other text, and whether it may be a whole answer."""
    counts, lines = Counter[str](), Counter[str]()
    for text in map(prose, texts):
        own = _LINE.findall(text)
        counts.update({_key(line[start:end]) for line in own for start, end in _stock_parts(line)} - {_key(text)})
        lines.update(map(_key, own))
    least = max(_FORM_ROWS, _FORM_SHARE * len(texts))
    return [
        (part, 2 * lines[part] > count and not _PROMPT.fullmatch(part))
        for part, count in counts.items()
        if count >= least and _LETTER.search(part)
    ]


def _stock_parts(line: str) -> list[tuple[int, int]]:
    """The parts of a line that a form or a site may have written: all of it, an opening prompt, or a closing link."""
    return [(0, len(line)), *(found.span() for found in (_PROMPT.match(line), _CLOSING.search(line)) if found)]


def _key(line: str) -> str:
    return masked(" ".join(line.split()))  # It is saved in the issues file.


def _sentences(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for end in [*(found.end() for found in _SENTENCE_END.finditer(text)), len(text)]:
        if _LETTER.search(text, start, end):
            yield _trimmed(text, start, end)
        start = end


def _clauses(text: str, start: int, end: int) -> list[Span]:
    """A sentence's clauses, if it has several. A part too short to be one stays with its neighbour."""
    cuts = list(_CLAUSE_END.finditer(text, start, end))
    found: list[Span] = []
    for cut in cuts:
        # The items of a list, as in "low pay, long hours", may be a word shorter.
        least = _CLAUSE_WORDS - (cut[0][0] in ",;，")
        if min(count_words(text[start : cut.start()]), count_words(text[cut.end() : end])) >= least:
            found.append(Span(*_trimmed(text, start, cut.start()), False))
            start = cut.end()
    found += [Span(*_trimmed(text, start, end), False)] if found else []
    return [span for span in found if _LETTER.search(text, span.start, span.end)]


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    """Without white space, bullets and item numbers."""
    lead = _LEAD_IN.match(text, start, end)
    start = lead.end() if lead else start
    return start, start + len(text[start:end].rstrip())
