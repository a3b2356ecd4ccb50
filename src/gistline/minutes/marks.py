"""When a quote may be called a decision or an action.

A reader repeats a mark as fact, and in hasty notes a judge is often sure and wrong. So there the minutes must also say
so in words, in the sentence or in a lead-in above it, and without doubt.
"""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from gistline.minutes.cues import ERRANDS, NAME, PATTERNS
from gistline.minutes.judges import ACTION, DECISION, MOTION, OUTCOME
from gistline.minutes.lines import Text
from gistline.support.arrays import Floats

Role = Literal["decided", "to do"] | None
_LIKELY = 0.5
"""The chance of a decision or an action from which a sentence is marked, if its words bear that out."""
_SURE = 0.6
"""The chance from which it needs no such words, in minutes that were written up."""
_HASTY = 0.35
"""Minutes are hasty if over this share of their longer sentences have no full stop, or have a feature of speech."""
_SPOKEN = frozenset(("line:cue:speaker", "line:cue:first person"))
_SETTLES = r"""(?i)\b(?:(?:consensus|agreement|conclusion|decision|resolution|vote)(?::|\ (?:is|was)\ (?:to|that)\b)
    |^consensus\ (?:to|that)
    |(?:ha[sd]|have|reached|was|is|by)\ (?:\w+\ )?(?:consensus|agreement)|go(?:ing)?\ (?:ahead|with)|sticking\ with
    |(?:approval|permission)\ (?:was|be)\ given|in\ favou?r|turned\ down
    |(?:was|be)\ deferred|unanimous|to\ the\ conclusion)
    |^(?:approves|endorses|adopts|authori[sz]es|M/S/C)\b"""
_NO_ONE = (
    r"(?:It|That|This|There|They|Which|What|Need|Want|Have|Good|Happy|Easy|Hard|Time|How|Reminder|\w+(?:ing|ed))\b"
)
_ASSIGNS = rf"""(?:(?:^|[:,.(-]\ ?)(?!{_NO_ONE}){NAME}(?:\ (?:[and&+]+\ )?{NAME}){{0,3}}\ to\ (?!be\b|the\b)[a-z]
    |(?:(?<!\w)(?!{_NO_ONE}){NAME}|\b(?:[Tt]he|All|Each)(?:\ \w+){{1,2}}),?
        (?:\ will|['’]ll|\ shall|\ (?:is|are|am)\ going\ to|\ (?:agreed|offered|promised|is)\ to)
        (?:\ (?:also|then|now))?\ (?:{ERRANDS})\b
    |(?i:\b(?:action(?:\ item)?s?(?:\ [\d/.]+)?|to-?do|AI|owner)\ ?[:–-]
        |^next\ steps?,|\bnext\ steps?(?::|\ is\b|\ are\b)
        |\b(?:volunteered|assigned\ to|undertook|took\ an\ action|tasked
        |(?:asked|directed|instructed|requested)(?:\ \w+){{0,2}}\ to)\b
        |\b(?:that\ (?:\w+\ ){{1,2}}|said\ (?:s?he|they)\ )would\ (?:{ERRANDS})\b))"""
_WORDS = {
    DECISION: [re.compile(_SETTLES, re.VERBOSE), *(PATTERNS[each] for each in ("decided", "resolution", "unopposed"))],
    ACTION: [re.compile(_ASSIGNS, re.VERBOSE)],
    MOTION: [PATTERNS[each] for each in ("motion", "subjunctive", "resolution")],
}
_WORDS[OUTCOME] = [*_WORDS[DECISION], PATTERNS["vote"], re.compile(r"(?i)\b(?:motion|amendment|vote:)")]
"""The words that say that a sentence does each thing."""
_SETTINGS = {
    DECISION: re.compile(r"under:(?:cue:(?:resolution|decided)|decisions?|resolutions?|conclusions?|outcomes?)"),
    ACTION: re.compile(r"under:(?:actions?|todo|steps|tasks)|row"),
}
"""The features that say so for it: a lead-in, or a row of a table."""
_AHEAD = re.compile(r"(?i)\b(?:will|shall|must|should|would|be|due|by|(?:are|going) to|request\w*|requir\w+)\b|\(")
"""A sentence with none of these, and no owner in brackets, more often reports work than assigns it."""
_DOUBT = re.compile(
    r"""(?ix)\b(?:if|whether|unless|once|until|maybe|perhaps|probably|might|could|would|should|think|thought|believe
    |assum\w+|seems?|hop(?:e|es|ing)|try|trying|wait\w*|needs?|asking|requesting|yet|never|not|nothing|already
    |previously|originally)\b|n['’]t\b|\b(?:that|which|who)\ (?:\w+\ )?$|\b(?:for|of|an?|on|with)\ (?:\S+\ )?$"""
)
"""Before the words that decide or assign, these make them a condition, a wish, a denial, history or a description."""
_OPENING = 20
"""The characters that are read for those in a sentence that has only its setting to speak for it."""


class Judged(NamedTuple):
    text: Text
    chances: Floats
    """The judge's chance of each thing that the sentence may do."""
    is_hasty: bool
    """Its minutes are notes or a transcript, and were not written up."""

    @property
    def role(self) -> int:
        return int(self.chances.argmax())

    @property
    def mark(self) -> Role:
        role = DECISION if self.chances[DECISION] >= self.chances[ACTION] else ACTION
        chance = self.chances[[DECISION, ACTION]].sum()
        is_sure = chance >= _SURE and not self.is_hasty and "asks" not in self.text.features
        is_sure = is_sure and (role == DECISION or _AHEAD.search(self.text.text) is not None)
        if is_sure or (chance >= _LIKELY and says(self.text, role)):
            return "decided" if role == DECISION else "to do"
        return None


def judged(texts: Sequence[Text], roles: Floats) -> dict[int, Judged]:
    """The sentences of one meeting's minutes. `roles` has a row for each sentence of the corpus."""
    long = [text.features for text in texts if "over:7" in text.features and "heading" not in text.features]
    loose = sum("closed" not in own or not _SPOKEN.isdisjoint(own) for own in long)
    is_hasty = loose > _HASTY * len(long)
    return {text.sentence: Judged(text, roles[text.sentence], is_hasty) for text in texts}


def says(text: Text, role: int) -> bool:
    """Whether a sentence's words, or its setting, say plainly that it does something."""
    starts = [found.start() for pattern in _WORDS[role] if (found := pattern.search(text.text))]
    is_set = role in _SETTINGS and any(map(_SETTINGS[role].fullmatch, text.features))
    is_doubted = "asks" in text.features or _DOUBT.search(text.text, 0, min(starts, default=_OPENING))
    return bool(starts or is_set) and not is_doubted
