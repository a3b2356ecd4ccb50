"""SRT, WebVTT and SBV captions, as running text with each cue's time.

Real files break their formats' rules about numbers and blank lines, so a cue is whatever follows a line of times.
"""

import html
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from gistline.document import Document
from gistline.reading.decoding import text_of
from gistline.reading.file import File, damaged
from gistline.reading.inline import CUT
from gistline.reading.prose import SENTENCE_END, tidy
from gistline.reading.speech import Speech, looks_like_name

_STAMP = r"-?\d{1,4}(?:[ ]?:[ ]?\d{1,2}(?!\d)){1,2}(?:[.,:][ ]?\d{1,7}(?![\d:]))?"
_TIMING = re.compile(
    rf"""^[ \t\ufeff]*+(?:\d++[ \t]++)?({_STAMP})[ \t]*+(?:[-–—]+[ ]?>|→|,(?=\d+:\d\d:\d\d\.))
         [ \t]*+({_STAMP})?
         (?:[ \t]++(?:align|line|position|size|region|vertical|[XY][12]):\S*+)*+""",
    re.MULTILINE | re.VERBOSE,
)
_WEBVTT_BLOCK = re.compile(r"\n\n(?:NOTE|STYLE|REGION|WEBVTT)(?=\s|$).*(?:\n.+)*")
# Only the formats' own tags are markup. Any other "<" or ">" is the speaker's.
_MARKUP = re.compile(
    r"""<(rt|s)>[^<>]*+</\1> | </?(?:[ibu]|em|strong|c|ruby|rt)(?:\.[\w.-]*+)?> | </(?:v|font|span|lang)>
      | <(?:font|span)(?:\s[^<>=]*+=[^<>]*+)?> | <lang\s[\w-]++> | <\d[\d:]*+\.\d++> | \{\\[^{}]*+\} | \{/?[ibu]\}""",
    re.IGNORECASE | re.VERBOSE,
)
_LINE_BREAK = re.compile(r"\n|<br ?/?>|\\N|(?=<v[ .])", re.IGNORECASE)
_VOICE = re.compile(r"<v(?:\.[\w.-]*+)?(?:\s([^<>]*+))?>")
_BRACKETED_NAME = re.compile(r"\s*+\[([^\W\d_][^\[\]]{0,40})\]:")
_ENTITY = re.compile(r"&#?\w+;")
_SOUND = re.compile(r"(?<!\w)\[(?=[^\[\]]*?[^\W\d]{2})[^\[\]]*+\]:?|[♪♫]|^[-– ]*+\([^()\d.!?]*+\)\s*+$")
_TURN_MARK = re.compile(r"(?:>>+|[-–](?! ?\d))\s*")
_LABEL = re.compile(r"([^\W_][^:：!?\"“]{0,59}?) ?(?::(?:\s+|$)|：\s*)")
_NEARLY_ALL = 0.7  # the share of the cues that meeting software labels with a name
_PAUSE = 2.0
"""The seconds of silence after which a sentence starts a paragraph."""
_ROLLING_GAP = 0.5  # seconds; after a longer gap, a repeated line was said again
_LONG_PARAGRAPH = 600  # characters, after which the next sentence starts another


class Line(NamedTuple):
    text: str
    voice: str | None
    """The speaker that a WebVTT tag names."""
    marked: bool
    """It opened on a dash or ">>", which stand for another speaker."""


class Cue(NamedTuple):
    start: float
    end: float
    lines: list[Line]


def read(file: File) -> Iterator[Document]:
    yield speech_in(text_of(file))


def speech_in(source: str) -> Document:
    cues = _with_names_as_voices([cue for cue in _cues(source) if cue.lines])
    names = _speakers(cues)
    speech = Speech()
    speaker, end = None, 0.0
    for cue in _without_rolling_repeats(cues):
        for text, voice, marked in cue.lines:
            new_turn = marked and not text[:1].islower()
            if not voice and (label := _LABEL.match(text)) and label[1] in names:
                voice, text, new_turn = label[1], text[label.end() :], False
            speaker = voice or (None if new_turn else speaker)
            if text:
                rested = cue.start - end > _PAUSE or speech.paragraph_length > _LONG_PARAGRAPH
                new_paragraph = new_turn or (rested and SENTENCE_END.search(speech.last_line) is not None)
                speech.add(text, speaker, new_paragraph=new_paragraph, time=cue.start)
                end = cue.end
    return speech.document()


def _cues(source: str) -> Iterator[Cue]:
    webvtt = source.lstrip().startswith("WEBVTT")
    if "\n\n\n\n" in source and not re.search(r".\n.", source):  # Saved with every line end doubled.
        source = source.replace("\n\n", "\n")
    timings = list(_TIMING.finditer(source))
    if not timings and not webvtt:
        raise damaged("a caption file")
    for number, (timing, following) in enumerate(zip(timings, [*timings[1:], None], strict=False), 1):
        body = source[timing.end() : following.start() if following else None]
        if following:
            body = _without_identifier(body, number + 1, webvtt)
        if webvtt:
            body = _WEBVTT_BLOCK.sub("", body)
        start = _seconds(timing[1])
        yield Cue(start, _seconds(timing[2]) if timing[2] else start, list(_lines(body)))


def _without_identifier(body: str, next_number: int, webvtt: bool) -> str:
    """What stands between two lines of times, less the number or name of the second cue."""
    before, _, last = body.rstrip().rpartition("\n")
    last = last.strip(" \t\ufeff")
    touches_times = body[len(body.rstrip()) :].count("\n") == 1
    after_blank = "\n" in before and not before.rpartition("\n")[2].strip()
    if last.isdecimal():
        is_identifier = touches_times or (after_blank and last == str(next_number))
    else:
        is_identifier = webvtt and touches_times and after_blank and not SENTENCE_END.search(last)
    return before if is_identifier else body


def _lines(body: str) -> Iterator[Line]:
    voice, runs_on = None, False
    for raw in _LINE_BREAK.split(body):
        raw = _MARKUP.sub("", raw)
        if tag := _VOICE.match(raw) or _BRACKETED_NAME.match(raw):
            voice, raw = tidy(html.unescape(tag[1] or "")) or None, raw[tag.end() :]
        text = tidy(_SOUND.sub(CUT, _ENTITY.sub(lambda entity: html.unescape(entity[0]), raw)))
        mark = _TURN_MARK.match(text)
        if mark and runs_on and text[0] != ">" and text[mark.end() :][:1].islower():
            mark = None  # The dash is within a sentence.
        if text := text[mark.end() :] if mark else text:
            runs_on = mark is None and not SENTENCE_END.search(text)
            yield Line(text, voice, mark is not None)


def _seconds(stamp: str) -> float:
    clock, _, fraction = stamp.replace(" ", "").replace(",", ".").lstrip("-").partition(".")
    fields = clock.split(":")
    if len(fields) > 3:
        fraction = fields.pop()
    whole = sum(int(field) * 60**place for place, field in enumerate(reversed(fields)))
    return round(whole + float(f"0.{fraction}"), 3)


def _with_names_as_voices(cues: list[Cue]) -> list[Cue]:
    """Teams used to give the speaker's name a line of its own in every cue."""
    firsts = [cue.lines[0].text for cue in cues if len(cue.lines) > 1]
    names = [first for first in firsts if looks_like_name(first) and not first.endswith((":", ",", "?", "!", "."))]
    if len(names) <= _NEARLY_ALL * len(cues) or len(set(names)) > _NEARLY_ALL * len(names):
        return cues
    known = set(names)
    return [
        cue._replace(lines=[line._replace(voice=name) for line in cue.lines[1:]])
        if len(cue.lines) > 1 and (name := cue.lines[0].text) in known
        else cue
        for cue in cues
    ]


def _speakers(cues: list[Cue]) -> set[str]:
    """The labels, as in "Ada Quill: ...", that name speakers. One such as "Remember: ..." is part of the speech."""
    labels: Counter[str] = Counter()
    announced = set()
    for cue in cues:
        for line in cue.lines:
            if not line.voice and (label := _LABEL.match(line.text)):
                labels[label[1]] += 1
                if line.marked or label[1].isupper():
                    announced.add(label[1])
    # Meeting software labels nearly every cue, with whatever name people gave themselves.
    opening = [label[1] for cue in cues if (label := _LABEL.match(cue.lines[0].text)) and label[1] in labels]
    if len(opening) > _NEARLY_ALL * len(cues) and len(set(opening)) < len(opening):
        return set(opening)
    names = {label for label in labels if looks_like_name(label)}
    sure = {name for name in names if name in announced or labels[name] > 1 or " " in name}
    return names if len(sure) > 1 else {n for n in names if n in announced or (labels[n] > 1 and " " in n)}


def _without_rolling_repeats(cues: list[Cue]) -> Iterator[Cue]:
    """Rolling captions show the last lines again above the new one. Elsewhere, a cue that repeats was said twice."""
    repeats = [0, *(_repeated_lines(before, cue) for before, cue in pairwise(cues))]
    rolling = 4 * sum(0 < count < len(cue.lines) for count, cue in zip(repeats, cues, strict=False)) >= len(cues)
    for count, cue in zip(repeats, cues, strict=False):
        yield cue._replace(lines=cue.lines[count:]) if rolling else cue


def _repeated_lines(before: Cue, cue: Cue) -> int:
    if cue.start - before.end >= _ROLLING_GAP:
        return 0
    # A roll shows up to four lines.
    for count in range(min(len(before.lines), len(cue.lines), 4), 0, -1):
        pairs = zip(before.lines[-count:], cue.lines, strict=False)
        if all(old.text == new.text and new.voice in (None, old.voice) for old, new in pairs):
            return count
    return 0
