"""What a table's columns are for, judged from their names and a sample of their cells."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from itertools import filterfalse

from gistline.reading.file import Unreadable
from gistline.reading.tables.ratings import rating_of

_TEXT_NAME = re.compile(
    r"\b(?:(?:text|review|comment|content|feedback|response|answer|message|article|opinion|transcript"
    r"|tweet|narrative|verbatim|texte|texto|commentaire|comentario)s?|body|avis|kommentar|bewertung)$"
    r"|评论|评价|内容|正文|文本|本文"
)
_REPLY_NAME = re.compile(r"\b(?:reply|owner|developer|seller|company|management)\b")
_ID_NAME = re.compile(r"\b(?:id|uuid|guid)$|^id\b|^(?:key|编号)$")
_OTHERS_ID = re.compile(
    r"\b(?:user|customer|product|author|reviewer|item|parent|session|account|client|business|patient|member|employee"
    r"|student|person|subscriber|guest|contact|national|tax)\b"
)
_OTHER_NAME = re.compile(r"^(?:name|author|email|date|timestamp|rating|stars|score|label|sentiment)$")
TITLE_NAME = re.compile(r"^(?:(?:review|article) )?(?:title|headline|subject|标题)$")
LINK_NAME = re.compile(r"^(?:(?:review|article) )?(?:url|link|permalink)$")
_WRAPPING = re.compile(r"\.(?:rendered|label|\$t|#text)$|^im:")
"""What WordPress's API, and XML that was turned into JSON, put around a field's name."""
_TIMESTAMP = re.compile(r"(?=.*(?<!\d)(?:19|20)\d\d(?!\d))(?:\D*+\d++){2,9}\D*+")
_LONGEST_TIMESTAMP = 120  # characters, with a weekday and a zone's full name
_CALENDAR_WORDS = 35
"""Weekdays, months, and the names of a zone in summer and in winter."""
_MANY_NUMBERS = 20  # rows of digits alone, from which a column is surely ids or scores
_SHOWN = 60  # characters of a column's name in a message
_MISSING = frozenset(["n/a", "na", "nan", "nat", "null", "none", "-", "--", "?", "#n/a", "\\n"])
_LONGEST_MISSING = max(map(len, _MISSING))
_NO_ANSWER = re.compile(
    r"[\s_.,!?*/-]*(?:n[./ ]?a|nan|null|nil|none|nothing|not applicable|no (?:comments?|response|answer))?[\s_.!*-]*"
)
_LONGEST_NO_ANSWER = 24  # characters; a longer cell need not be matched
_UNSPACED = r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]"  # Slow to compile, and most tables never need it.
_WORD = re.compile(r"\s[\"'(“¿¡]?+[^\W\d_][^\s\d/@_=]*+(?!\S)")


class Unclear(Unreadable):
    """More than one column could be the text."""


def plain(name: str) -> str:
    """A column's name as lower-case words: "reviewText" and "Review_text " are both "review text"."""
    name = _WRAPPING.sub("", name)
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name))
    return " ".join(re.split(r"[\W_]+", spaced)).strip().casefold()


def is_known(name: str) -> bool:
    """Whether a cell is one of the names that columns often have."""
    words = plain(name) if len(name) < 30 and not name.endswith((".", "!", ":")) else ""
    return words.count(" ") < 2 and any(
        p.search(words) for p in (_TEXT_NAME, _ID_NAME, _OTHER_NAME, TITLE_NAME, LINK_NAME)
    )


def is_missing(cell: str) -> bool:
    """Whether a cell is one of the marks that exports write for no value."""
    return len(cell) <= _LONGEST_MISSING and cell.casefold() in _MISSING


def is_answer(cell: str) -> bool:
    """Whether a cell says more than that there is nothing to say, as "NA" and "No comment." do."""
    return len(cell) > _LONGEST_NO_ANSWER or not (is_missing(cell) or _NO_ANSWER.fullmatch(cell.casefold()))


def position(names: Sequence[str], wanted: str) -> int | None:
    """Where the column that a user named is: as spelled, or else regardless of case and spacing."""
    if wanted in names:
        return names.index(wanted)
    # Messages cut a long name short, and it may be pasted from one.
    if len(cut := [at for at, name in enumerate(names) if name[:_SHOWN] == wanted]) == 1:
        return cut[0]
    key = plain(wanted).replace(" ", "")
    return next((at for at, name in enumerate(names) if key and plain(name).replace(" ", "") == key), None)


def listed(names: Collection[str]) -> str:
    return ", ".join(repr(name[:_SHOWN]) for name in list(names)[:30]) + (", ..." if len(names) > 30 else "")


def word_count(cell: str) -> float:
    """Roughly how many words of prose a cell holds. Numbers, codes, addresses and JSON have none."""
    start = cell[:600]
    if start.startswith(('{"', '["', "[{")):
        return 0
    words: float = len(_WORD.findall(" " + start))
    if not start.isascii():
        words = max(words, len(re.findall(_UNSPACED, start)) / 2)
    return words * len(cell) / max(len(start), 1)


def text_column(
    names: Sequence[str], sample: Sequence[Sequence[str]], wanted: str | None, labels: Sequence[str]
) -> int:
    """The column that the user named, or else the one that plainly holds the text. `labels` are their questions."""
    if wanted is not None:
        if (at := position(names, wanted)) is None:
            several = ", and repeat it for several" if "," in wanted else ""
            raise Unreadable(f"it has no column {wanted!r}; give one of {listed(names)} with --column{several}")
        if len(sample) >= _MANY_NUMBERS and all(row[at].strip().isdecimal() for row in sample):
            raise Unreadable(f"its column {names[at]!r} holds only numbers; name a column of text with --column")
        return at
    # Distinct cells only, so that a product's description on every row counts once.
    values = [set(map(str.strip, cells)) - {""} for cells in zip(*sample, strict=True)]
    counts = [list(map(word_count, cells)) for cells in values]
    words = {at: sum(cells) for at, cells in enumerate(counts) if any(cells)}
    # "Somewhat dissatisfied" is a rating, however many words it has, and "Monday, 2 March 2026" a date.
    scales = {at for at in words if all(map(rating_of, values[at])) or _are_timestamps(values[at])}
    words = {at: count for at, count in words.items() if at not in scales or names_text(names[at])} or words
    hinted = {at for at in words if names_text(names[at])}
    prose = {at for at in words if words[at] > 2.2 * len(counts[at]) or (at in hinted and len(counts[at]) > 5)}
    # A product's name has words enough, but only a few values.
    few = len(sample) // 4
    prose = {at for at in prose if not hinted or at in hinted or len(counts[at]) > min(few, 1 + len(sample) // 100)}
    if not (prose or hinted) and (empty := [n for at, n in enumerate(names) if names_text(n) and not counts[at]]):
        others = [name for name in names if name not in empty]
        remedy = f", or name one of {listed(others)} with --column" if others else ""
        raise Unreadable(f"its column {empty[0]!r} is empty; check the export{remedy}")
    prose = prose or hinted or {at for at in words if len(names) == 1 or words[at] > len(counts[at]) > few}
    if not prose:
        raise Unreadable(f"no column holds text; if one of {listed(names)} does, name it with --column")
    prose = {at for at in prose if not TITLE_NAME.search(plain(names[at]))} or prose
    # A seller's replies are often longer than the reviews that they answer.
    replies = {at for at in prose if _is_reply(names[at])}
    prose = (prose | hinted) - replies if hinted and replies else prose
    weights = {at: words[at] * (6 if at in hinted else 1) for at in prose}
    # The answers to a survey's question are never outweighed for being short.
    rivals = [at for at in sorted(prose) if weights[at] * 3 > max(weights.values()) or _asks(labels[at], counts[at])]
    if len(rivals) > 1:
        choices = listed([names[at] for at in rivals])
        raise Unclear(
            f"the text could be in any of the columns {choices}; name one with --column, or repeat it for several"
        )
    return rivals[0]


def _are_timestamps(cells: Collection[str]) -> bool:
    """Whether cells are dates written out in any language: each has a year and a day, and they share a few words."""
    words = set()
    for cell in filterfalse(is_missing, cells):
        if len(cell) > _LONGEST_TIMESTAMP or not _TIMESTAMP.fullmatch(cell):
            return False
        words.update(re.findall(r"[^\W\d]+", cell))
    return len(words) <= _CALENDAR_WORDS


def names_text(name: str) -> bool:
    words = plain(name)
    return words.count(" ") < 2 and _TEXT_NAME.search(words) is not None and not _is_reply(name)


def _is_reply(name: str) -> bool:
    words = plain(name)
    return words.count(" ") < 3 and _REPLY_NAME.search(words) is not None


def _asks(name: str, counts: Sequence[float]) -> bool:
    """Whether a column is an open question: one whose answers are more varied than a list of choices."""
    return (name.endswith(("?", "？")) or name.count(" ") > 3) and len(counts) > 7


def id_column(names: Sequence[str], sample: Sequence[Sequence[str]]) -> int | None:
    """The column of the rows' own ids. One that names something else, as "user id" does, is not it."""
    named = [at for at, name in enumerate(map(plain, names)) if _ID_NAME.search(name) and not _OTHERS_ID.search(name)]
    for at in sorted(named, key=lambda at: (len(names[at]), names[at])):
        ids = [row[at].strip() for row in sample]
        if len(set(ids) - {""}) >= 0.9 * len(set(map(tuple, sample))) and max(map(len, ids)) <= 64:
            return at
    return None


def named_column(names: Sequence[str], pattern: re.Pattern[str]) -> int | None:
    return next((at for at, name in enumerate(names) if pattern.search(plain(name))), None)
