"""Whether a sentence tells of a day, or only mentions it, as "after Tuesday's blast" does.

A day is told of when it dates the main clause. English is judged by its function words. Every language is judged by
some prepositions, and by how far into the sentence an old date stands.
"""

import re

from gistline.text.scripts import count_words

_FAR = 16  # the words before an old date, from which it seldom belongs to the main clause
_CLAUSE = 200  # the characters before a date that are looked at
_POSSESSIVE = re.compile(r"(?: (?:morning|afternoon|evening|night))? ?['’]s\b")
_BOUND = re.compile(
    r"(?i)\b(?:since|until|till|after|before|following|than|ahead of|seit|bis|nach|vom|depuis|après|jusqu['’]au|desde"
    r"|tras|hasta|sinds|dopo)(?: (?:the|last|dem|zum|le|el|il|o))? \Z"
)
"""A preposition by which a day only bounds the time that is told of."""
_BOUND_AFTER = re.compile(r"以来|以降|以後|之后|以后")
_DETERMINER = re.compile(r"(?i)(?:\b(?:the|an?|its|his|her|their|in|of)|['’]s?)(?: [a-z]+(?:ly|al|ed))? \Z")
_NOUN_AFTER = re.compile(r",? (?!(?:at|in|on|to|and|or|as|by|with|for|the|an?|when|that|after|was|is)\b)[a-z]")
_SUBORDINATE = re.compile(
    r"(?i)\b(?:after|since|following|because|despite|although|though|while|which|who|whose|where)\b[^,;:–—]*\Z"
)
_RELATIVE = re.compile(
    r"(?i)\b(?!(?:was|were|been|being|and|\w+ly)\b)\w+ (?:\w{3,}ed|taken|held|shot|hit) (?:hostage |captive )?"
    r"(?:by|during)\b[^,;:]*\Z"
)
"""A participle that describes a noun, as in "the hostages seized by gunmen"."""
_PRESENT = re.compile(r"(?i)\b(?:is|are|has|have|will|remains?|continues?)\b(?:(?!\b(?:was|were|had)\b)[^,;:])*\Z")


def is_possessive(text: str, end: int) -> bool:
    return _POSSESSIVE.match(text, end) is not None


def is_in_passing(text: str, start: int, end: int, *, is_old: bool, is_english: bool) -> bool:
    """Whether the date at a span of a sentence is only mentioned. An old one is a week or more before publication."""
    before = text[max(start - _CLAUSE, 0) : start]
    if is_possessive(text, end) or _BOUND.search(before) or _BOUND_AFTER.match(text, end):
        return True
    if is_old and count_words(before) >= _FAR:
        return True
    if not is_english:
        return False
    if _DETERMINER.search(before) and _NOUN_AFTER.match(text, end):
        return True
    return bool(_SUBORDINATE.search(before) or _RELATIVE.search(before) or (is_old and _PRESENT.search(before)))
