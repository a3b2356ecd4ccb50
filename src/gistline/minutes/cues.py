"""Families of words that minutes use alike. As features, they let a judge learn of a rare word from a common one."""

import re
from itertools import combinations

NAME = r"(?:@\w+|[A-Z][\w.'’/-]*)"
ERRANDS = r"""contact|write|send|circulate|draft|prepare|arrange|check|ask|chase|book|obtain|get|follow|report|open
    |look\ (?:at|into|for)|create|update|review|investigate|bring|submit|share|speak|talk|raise|reach|organi[sz]e
    |provide|confirm|post|publish|email|set\ up|put|take|do|add|file|order|call|ring|tell|invite|meet|discuss|work
    |propose|present|come\ back|close|fix|find|gather|collect|schedule|coordinate|liaise|pursue|research|inform
    |notify|forward|apply|buy|pay|sign|renew|cancel|revise|amend|edit|document|comment|reply|respond|inspect|attend
    |lead|help|handle|transfer"""
"""What people undertake to do."""
_RESOLVED = r"resolved(?!\ (?:last|by|with|in|now)\b)"
"""Not as a fault is."""
_CUES = {
    "decided": rf"""(?i)\b(?:agreed|{_RESOLVED}|decided|approved|adopted|voted|ratified|endorsed|authori[sz]ed
        |accepted|rejected|refused|denied|declined|granted|awarded|appointed|(?:re-?)?elected|reappointed|chose|selected|settled
        |concluded|determined|upheld|withdrawn|enacted|supported|ruled|signed\ off|passed|carried)\b""",
    "resolution": rf"""^(?:RESOLVED|AGREED|(?i:resolved|resolution|decision|decided|agreed)\W)|\b(?:RESOLVED|APPROVED)\b
        |\b(?i:it\ was)\ (?:\w+\ )?(?i:{_RESOLVED}|agreed|decided)""",
    "subjunctive": r"""^[Tt]hat\ (?!is|was|'s|’s|would|will)
        |(?<!to)(?<!ll)(?<!ld)(?<!ay)(?<!an)(?<!st)\ be\ \w+(?:ed|de|en)\b""",
    "vote": r"""(?i)^(?:(?:the\ )?(?:motion|resolution|amendment)\ (?:\w+\ ){0,2})?
        (?:carried|carries|passe[sd]|lost|fail(?:s|ed)|defeated|approved|adopted)\b""",
    "roll": r"(?i)^(?:ayes?|nays?|noes|yeas|abstain\w*|against|in\ favou?r|moved|second(?:ed)?)\b|roll\ call",
    "noted": r"(?i)\b(?:(?:be|was|were)\ (?:noted|received|circulated)|noted\ the|considered\ (?:a|the)|thank\w*)\b",
    "decision": r"(?i)\b(?:consensus|decision|resolution|agreement|approval|unanimous(?:ly)?|in\ favou?r|votes?)\b",
    "agreed to": r"(?i)\b(?:agreed|resolved|decided|voted|consensus)(?:\ \w+){0,2}\ (?:to|that|not|on|against)\b",
    "unopposed": r"(?i)\b(?:no|nobody|no\ one|without)\ (?:\w+[ /])?(?:object|concerns|oppos)",
    "motion": r"(?i)\b(?:moved|motion(?:ed)?|propos(?:ed?|es|al)|recommend(?:s|ed|ation)?|suggest(?:s|ed|ion)?)\b",
    "someone to": rf"(?:^|[:,.-]\ ){NAME}(?:\ (?:and\ )?{NAME}){{0,3}}\ (?:is\ |are\ )?to\ [a-z]",
    "someone will": rf"\b(?!(?:It|That|This|There|They)\b){NAME}\ (?:will|shall|would|is\ going\ to)\ (?!be\b)",
    "assigned": r"""(?i)\b(?:(?:asked|directed|instructed|requested|tasked)\ (?:\w+\ ){0,2}(?:to|with|that)
        |(?:volunteer|offer|promis)(?:ed|s)|undertook|assigned|owner|action|to-?do|next\ steps?|(?:is|are)\ to)\b""",
    "errand": rf"(?i)\b(?:to|will|would)\ (?:{ERRANDS})\b",
    "deadline": r"""\b(?i:by|before|due|within|no\ later\ than)\ (?:the\ )?(?:\d|end\b|next\b|\w+\ (?:days|weeks)
        |(?:Mon|Tue|Wed|Thu|Fri|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec))""",
    "hedge": r"""(?i)\b(?:maybe|perhaps|probably|might|could|think|believe|seems?|likely|not\ sure|guess|if|whether
        |feel)\b""",
    "opinion": r"(?i)\b(?:should|agree|prefer|want|would|need)\b",
    "speaker": rf"^{NAME}(?:\ {NAME})?(?:\ \(\w+\))?(?:[,:]|\ [-–>]+)\ ",
    "first person": r"\b(?:I|[Mm]y|me|[Yy]ou)\b",
    "reported": r"(?i)\b(?:reported|said|explained|advised|noted|stated|confirmed|warned|heard|informed|presented)\b",
    "formality": r"""(?i)\b(?:minutes|agenda|apolog\w+|adjourn\w*|quor\w+|attend\w+|present|absent|declarations?
        |welcom\w+|to\ order|seconded|(?:next|last|previous)\ meeting)\b""",
    "meeting": r"(?i)\b(?:minutes|meeting|notes|stand-?up|sync|huddle|call|daily|weekly|retro\w*|catch-?up)\b",
    "put off": r"(?i)\b(?:no\ (?:updates?|news|report)|nothing|skip\w*|defer\w*|tabled|postponed|out\ of\ time|fyi)\b",
    "gathering": r"(?i)\b(?:business|items|updates|reports|matters|announcements|topics|comments?|other|arising)\b",
    "figure": r"[$£€%]|\d",
    "clause": r"(?i)\b(?:is|are|was|were|has|have|had|will|be|been|we|it|they|that|not)\b",
}
PATTERNS = {name: re.compile(pattern, re.VERBOSE) for name, pattern in _CUES.items()}


def cues(text: str) -> list[str]:
    """The families that a text has, and each pair of them."""
    held = [f"cue:{name}" for name, pattern in PATTERNS.items() if pattern.search(text)]
    return held + [f"both:{one} {other}" for one, other in combinations(held, 2)]
