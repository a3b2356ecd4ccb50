"""The days that sentences name: "April 20", "on Tuesday", "yesterday". A day is its ordinal, as in `datetime`."""

import re
from contextlib import suppress
from datetime import date
from typing import NamedTuple

import numpy as np

from gistline.news.timelines.calendars import STEM, UNSPACED, Calendar, calendar_of
from gistline.news.timelines.passing import is_in_passing, is_possessive
from gistline.support.arrays import Ints, Mask
from gistline.text import flags
from gistline.text.corpus import Corpus

NO_DAY = 0
WEEK = 7
DAYS_AHEAD = 90
"""A date without a year is the latest that falls no further than this after publication."""
SURELY_PAST = 2
"""A weekday this few days before publication is that day, even in a sentence about the future."""
_FUTURE = re.compile(
    r"\b(?:will|would|due|expected|scheduled|set to|plans?|wird|werden|soll(?:en)?)\b|\w(?:rá|rán|ront)\b|将|予定"
)
_YEAR = re.compile(r"(?<![\d$£€.,:-])(?:1[5-9]|20)\d\d(?![\d%]|[.,]\d| ?(?:GMT|BST|UTC))")
_ODD_YEAR = re.compile(
    r",? \(?(?:(?:c|ca|circa|about|around|approx|um|vers|hacia)\.? ?~?(?:1\d|20)\d\d|['’]\d\d|\d{1,4} ?(?:BCE?|AD|CE)"
    r"|AD ?\d+|\d{3}(?=[.,]?(?: |$)(?![a-z]))|(?:that|the (?:same|following|previous|next)) year)\b"
)
"""A year after a date that is approximate, shortened, ancient or only pointed to."""
_NAME_BEFORE = re.compile(
    r"(?i:\b(?:black|cyber)|\bsmall business)[ -]\Z"
    r"|\b(?:Ash|Bloody|Easter|Fat|Giving|Good|Holy|Maundy|Palm|Remembrance|Shrove|Super|Whit|Mail on)[ -]\Z"
)
_NAME_AFTER = re.compile(r" (?:Times|Telegraph|Mirror|Express|Herald|Independent|Night (?:Live|Football)|[Ss]chool)\b")
"""These make a weekday part of a name. A capital alone does not, as in "in Ohio Monday" and "On Monday Smith left"."""
_CONTEXT = 300
"""The characters of its paragraph before a sentence, in which a year may have set the scene."""
_WORD = re.compile(r"\w+")
_CLAUSE = 80
"""The characters before a weekday in which a sign of the future is looked for."""
_REACH = 14
"""The characters on each side of a weekday in which "last" or "next" is looked for."""


class Mentions(NamedTuple):
    """One entry for each day that a sentence names."""

    sentences: Ints
    days: Ints
    """NO_DAY for a date whose year is in doubt."""
    in_passing: Mask
    """The day only says which event is meant, as in "after Tuesday's blast"."""


def find_mentions(corpus: Corpus, published: Ints, searched: Mask) -> Mentions:
    """The days named in the sentences `searched`. `published` has each document's day, or NO_DAY."""
    found: dict[tuple[int, int], bool] = {}
    languages, figures = np.array(corpus.languages), _may_hold_figures(corpus)
    for language in corpus.distinct_languages:
        calendar = calendar_of(language)
        own = searched & (languages == language)[corpus.sentence_documents]
        sentences = (own if language in UNSPACED else own & (figures | _may_name_a_day(corpus, calendar))).nonzero()[0]
        for sentence, today in zip(
            sentences.tolist(), published[corpus.sentence_documents[sentences]].tolist(), strict=True
        ):
            text = corpus.text[corpus.starts.item(sentence) : corpus.ends.item(sentence)]
            opening = corpus.starts.item(corpus.paragraph_bounds.item(corpus.sentence_paragraphs.item(sentence)))
            context = corpus.text[max(opening, corpus.starts.item(sentence) - _CONTEXT) : corpus.starts.item(sentence)]
            for day, in_passing in _days_in(text, context, today, language).items():
                found[sentence, day] = in_passing
    pairs = np.array(list(found), np.int64).reshape(-1, 2)
    return Mentions(pairs[:, 0], pairs[:, 1], np.array(list(found.values()), np.bool_))


def _may_name_a_day(corpus: Corpus, calendar: Calendar) -> Mask:
    """The sentences with one of the calendar's words. Only those few need to be searched."""
    names = " ".join([*calendar.months, *calendar.weekdays, *(name.split()[-1] for name in calendar.days_ago)])
    found = np.zeros(len(corpus), np.bool_)
    found[corpus.token_sentences[corpus.terms_in(names)[corpus.terms]]] = True
    return found


def _may_hold_figures(corpus: Corpus) -> Mask:
    """The sentences with three numbers joined by single marks, as a date in figures has."""
    number = corpus.flags & flags.NUMBER != 0
    joined = number & (corpus.gaps[:-1] & flags.JOINER != 0)
    found = np.zeros(len(corpus), np.bool_)
    found[corpus.token_sentences[:-2][number[:-2] & joined[1:-1] & joined[2:]]] = True
    return found


def _days_in(text: str, context: str, today: int, language: str) -> dict[int, bool]:
    """Each day that a sentence names, and whether only in passing. `context` is its paragraph up to it."""
    calendar = calendar_of(language)
    matches = [match for match in calendar.pattern.finditer(text) if not _is_in_a_name(match, calendar)]
    days: dict[int, bool] = {}
    for match, following in zip(matches, [*matches[1:], None], strict=False):
        # In "Tuesday, April 20", the date decides.
        if match["named"] and following and not following["named"] and following.start() - match.end() <= len(", the "):
            continue
        with suppress(ValueError, KeyError):  # No such day, as on 31 April.
            day = _named_day(match, today, calendar) if match["named"] else _dated_day(match, today, calendar)
            if not date.min.toordinal() <= day <= date.max.toordinal():
                continue
            if not (match["named"] or match["numeric"] or match["year"]):
                day = _in_its_year(day, match, context, today, calendar)
            is_old = today != NO_DAY and today - day >= WEEK
            in_passing = is_in_passing(text, *match.span(), is_old=is_old, is_english=language == "en")
            days[day] = days.get(day, True) and in_passing and day != NO_DAY
    return days


def _is_in_a_name(match: re.Match[str], calendar: Calendar) -> bool:
    """Whether a match is a weekday within a name, such as "Black Friday" or "the Sunday Times"."""
    text, (start, end) = match.string, match.span()
    is_weekday = (match["named"] or "").lower() in calendar.weekdays
    return is_weekday and bool(_NAME_BEFORE.search(text[:start]) or _NAME_AFTER.match(text, end))


def _in_its_year(day: int, match: re.Match[str], context: str, today: int, calendar: Calendar) -> int:
    """A day whose year was taken from publication, put right by the words near it. NO_DAY if they leave it in doubt."""
    text, guess = match.string, date.fromordinal(day)
    if calendar.last_year.search(text, max(match.start() - _REACH, 0), match.end() + 2 * _REACH):
        return guess.replace(year=date.fromordinal(today).year - 1).toordinal()
    if _ODD_YEAR.match(text, match.end()):
        return NO_DAY
    # A year further off may belong to something else, so it casts no doubt on the last few days' news.
    earlier = _YEAR.findall(context + text[: match.start()])[-1:]
    near = _YEAR.findall(text[match.end() : match.end() + 2 * _REACH])[:1]
    is_recent = abs(today - day) < WEEK and not _YEAR.search(text[max(match.start() - _REACH, 0) : match.start()])
    return day if is_recent or {*earlier, *near} <= {str(guess.year)} else NO_DAY


def _dated_day(match: re.Match[str], today: int, calendar: Calendar) -> int:
    parts = match.groupdict()
    if figures := parts["numeric"]:
        return date(*map(int, figures.split("-") if "-" in figures else figures.split(".")[::-1])).toordinal()
    if alone := parts.get("day_alone"):
        recent = range(max(today - WEEK, 1), today + 1)
        return next((day for day in recent if date.fromordinal(day).day == int(alone)), NO_DAY)
    name = (parts["month"] or parts["month_first"]).lower()
    month, day = int(name) if name.isdecimal() else calendar.months[name], int(parts["day"] or parts["day_after"])
    if parts["year"]:
        return date(int(parts["year"]), month, day).toordinal()
    if today == NO_DAY:
        return NO_DAY
    latest = date.fromordinal(today + DAYS_AHEAD)
    return date(latest.year - ((month, day) > (latest.month, latest.day)), month, day).toordinal()


def _named_day(match: re.Match[str], today: int, calendar: Calendar) -> int:
    if today == NO_DAY:
        return NO_DAY
    name, text = match["named"].lower().replace("’", "'"), match.string
    if name not in calendar.weekdays:
        return today - next(days for known, days in calendar.days_ago.items() if known.replace("’", "'") == name)
    weekday, weekday_now = calendar.weekdays[name], date.fromordinal(today).weekday()
    ago = (weekday_now - weekday) % WEEK
    before = text[max(match.start() - _REACH, 0) : match.start()].lower()
    # Chinese and Japanese name the week, as in 上周一 and 先週の月曜日.
    weeks = {before[-1:] + name[:1], before.removesuffix("の")[-2:]}
    if not name.isascii() and weeks & (calendar.last | calendar.next):
        return today - weekday_now + weekday + (WEEK if weeks & calendar.next else -WEEK)
    after = _WORD.match(text, match.end() + 1)
    beside = {word[:STEM] for word in [*_WORD.findall(before)[-1:], after[0].lower() if after else ""]}
    if beside & calendar.last:
        return today - (ago or WEEK)
    # News says "last Tuesday" for six days ago, so a bare weekday that is also tomorrow's means tomorrow.
    foretold = ago == WEEK - 1 or (
        ago > SURELY_PAST and _FUTURE.search(text, max(match.start() - _CLAUSE, 0), match.end() + _REACH)
    )
    if beside & calendar.next or (foretold and not is_possessive(text, match.end())):
        return today - ago + WEEK
    return today - ago
