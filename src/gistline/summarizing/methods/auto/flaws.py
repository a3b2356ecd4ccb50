"""What makes a sentence read badly on its own."""

import re
from functools import cache

from gistline.text import flags

_PAIRS = tuple(zip("(“«（「", ")”»）」", strict=True))
_CARRIES_ON = (
    *("Second,", "Secondly,", "Third,", "Thirdly,", "Finally,", "Specifically,", "Again,", "Later,", "Even so,"),
    *("In addition,", "In contrast,", "In turn,", "In other words,", "As a result,", "At the same time,"),
    *("On the other hand,", "On the one hand,", "On one hand,", "For example,", "For instance,"),
)

_CITES = r"""\[\d{1,3}(?:\ ?[,–-]\ ?\d{1,3})*\] | [a-z.],?\ \(?(?:19|20)\d\d[a-z]?[);]"""
_POINTS_ELSEWHERE = r"""
      \b(?:see|refer\ to|in)\ (?:the\ )?(?:note|table|fig(?:ure|\.)?|section|appendix|exhibit)\ \(?[\da-z]{1,2}\b
    | ^\(?(?:please\ )?(?:see|refer\ to)\ | ^(?:table|fig(?:ure|\.)?|section)\ \d
    | \b(?:following|below)\ table | \btable\ (?:below|above) | [详詳][见見]"""
_FORMULA = r"""
      pursuant\ to\ the\ requirements | \bhere(?:by|in|of|to|under)\b | undersigned | witness\ whereof | \bduly\b
    | read\ in\ conjunction | incorporated\ by\ reference | forward.looking\ statement | \bno\ assurance
    | undertakes?\ no\ obligation | \bdisclaims?\b | informational\ purposes | 特此
    | (?:meeting|session)\ (?:was\ )?(?:adjourned|called\ to\ order) | quorum\ (?:was|being) | ^apologies\b
    | minutes\ (?:of|from)\ the\ (?:last|previous) | (?:last|previous)\ meeting['’]s\ minutes
    | (?:adopt|approv)\w+\ (?:of\ )?the\ (?:\w+\ )?agenda | séance\ est\ (?:levée|ouverte) | levanta\ la\ sesión
    | (?:paper|article|report)\ is\ (?:organi[sz]ed|structured) | (?:work|research|study)\ was\ supported
    | \bwe\ (?:would\ like\ to\ )?(?:thank|acknowledge) | \bthank\ you\b | \bthanks,?\ (?:for|every|all\b)
    | good\ (?:morning|afternoon) | \bwelcome,?\ (?:to|every|back) | \byou\ (?:all\ )?hear\ me | \bon\ mute\b
    | \bno\ material\ changes? | \b(?:was|were)\ (?:not\ |im)material\b
    | (?:welcomed|thanked)\ (?:every|all\b|(?:the\ )?(?:members|attendees)) | next\ slide | [谢謝][谢謝]大家 | 大家好"""


@cache
def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.VERBOSE)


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
        kept *= 0.3
    elif last.isalnum() or last in "?？":
        kept *= 0.7
    if (cased and text[0].islower()) or text[0] == ">":
        kept *= 0.6
    if (marks & (flags.QUOTE | flags.BRACKET) or not text[0].isalnum()) and is_unbalanced(text):
        kept *= 0.8
    if text.startswith(_CARRIES_ON):
        kept *= 0.7
    if marks & flags.BRACKET and marks & flags.NUMBER and _pattern(_CITES).search(text):
        kept *= 0.6
    if marks & flags.FORMULAIC:
        lowered = " ".join(text.lower().split())
        kept *= 0.2 if _pattern(_FORMULA).search(lowered) else 0.5 if _pattern(_POINTS_ELSEWHERE).search(lowered) else 1
    return kept
