"""The faults of form that make a sentence read badly on its own, in a text of any length."""

import re

from gistline.text import flags

# The share of its worth that a sentence keeps for each flaw.
_LEADS_IN = 0.3
"""It ends on a colon or a comma, so its point is in what follows."""
_UNFINISHED = 0.7
"""It asks a question, or has no closing mark. Many reviews and list items have none, so this is mild."""
_STARTS_MIDWAY = 0.6
"""It opens in lower case, or is quoted from an earlier mail."""
_UNBALANCED = 0.8
"""Half of a quotation still reads well enough."""
_CARRIES_ON = 0.7
"""It opens on a connective, though its subject is its own."""
_CITES = 0.6
"""It tells of other people's work, by a mark that leads nowhere in a summary."""
_POINTS_BACK = 0.6
"""It opens on a phrase such as "These costs", whose meaning is in an earlier sentence."""
_CROSS_REFERS = 0.4
"""It gives a web address, or sends the reader to a numbered part, so its point is mostly elsewhere."""

_PAIRS = tuple(zip("(“«（「", ")”»）」", strict=True))
_CONNECTIVES = (
    *("Second,", "Secondly,", "Third,", "Thirdly,", "Finally,", "Specifically,", "Again,", "Later,", "Even so,"),
    *("In addition,", "In contrast,", "In turn,", "In other words,", "As a result,", "At the same time,"),
    *("On the other hand,", "On the one hand,", "On one hand,", "For example,", "For instance,"),
)
_DEMONSTRATIVE = re.compile(
    r"(?:\w+,? )?(?:[Tt]his|[Tt]hese|^Those|^That) (?!(?:\w+ )?(?:paper|article|report|study|work|research|document"
    r"|standard|specification|guide\w*|policy|manual|[Aa]greement|[Ll]icen[cs]e|year|quarter|month|week|morning)\b)"
)
"""A text may speak of itself or of the present in this way, and still be clear."""
_CROSS_REFERENCE = re.compile(r"\b(?:in|[Ss]ee|to)\s+(?i:section|table|figure|fig\.|appendix|exhibit)\s+[\dA-Z]")
_CITATION = r"\[(?:[A-Z]+ ?)?\d[\w ,.–-]{0,20}\]|[a-z.],? \(?(?:19|20)\d\d[a-z]?[);]"


def is_unbalanced(text: str) -> bool:
    """Whether a text holds only half of a quotation or a bracket."""
    pairs = _PAIRS[:1] if text.isascii() else _PAIRS
    return text.count('"') % 2 == 1 or any(text.count(opener) != text.count(closer) for opener, closer in pairs)


def soundness(text: str, *, cased: bool, marks: int = -1) -> float:
    """The share of its worth that a sentence keeps.

    `cased` says that its source uses capitals. Its `marks`, if they are known, spare the searches that cannot succeed.
    """
    kept, last = 1.0, text[-1]
    if last in ":,：，":
        kept *= _LEADS_IN
    elif last.isalnum() or last in "?？":
        kept *= _UNFINISHED
    if (cased and text[0].islower()) or text[0] == ">":
        kept *= _STARTS_MIDWAY
    if (marks & (flags.QUOTE | flags.BRACKET) or not text[0].isalnum()) and is_unbalanced(text):
        kept *= _UNBALANCED
    if text.startswith(_CONNECTIVES):
        kept *= _CARRIES_ON
    if marks & flags.BRACKET and marks & flags.NUMBER and re.search(_CITATION, text):
        kept *= _CITES
    if marks & flags.POINTS and _DEMONSTRATIVE.match(text):
        kept *= _POINTS_BACK
    if "://" in text or (marks & flags.FORMULAIC and _CROSS_REFERENCE.search(text)):
        kept *= _CROSS_REFERS
    return kept
