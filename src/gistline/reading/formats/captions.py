"""SRT and WebVTT captions, as running text with each cue's time."""

import html
import io
import re
from collections.abc import Iterator

import webvtt

from gistline.document import Document
from gistline.reading.decoding import text_of
from gistline.reading.file import File
from gistline.reading.prose import SENTENCE_END, space_between, tidy

_NOT_SPEECH = re.compile(r"\[[^\[\]]*\]|\{\\[^{}]*\}|[♪♫]|^\s*\([^()]*\)\s*$")
_NEW_SPEAKER = re.compile(r"^(?:>>+|[-–] ?(?=\D))\s*")
_PAUSE = 2.0
_LONG_PARAGRAPH = 600


def read(file: File) -> Iterator[Document]:
    parts: list[str] = []
    times: list[tuple[int, float]] = []
    length = paragraph = 0
    for line, start, turn, pause in _lines(text_of(file).lstrip()):
        if parts:
            rested = pause > _PAUSE or length - paragraph > _LONG_PARAGRAPH
            if turn or (rested and SENTENCE_END.search(parts[-1])):
                parts.append("\n\n")
                paragraph = length
            else:
                parts.append(space_between(parts[-1], line))
            length += len(parts[-1])
        if not times or times[-1][1] != start:
            times.append((length, start))
        parts.append(line)
        length += len(line)
    yield Document("".join(parts), times=tuple(times))


def _lines(source: str) -> Iterator[tuple[str, float, bool, float]]:
    """Each spoken line, its cue's start, whether another speaker says it, and the silence before it."""
    if re.match(r"(?:\d+|WEBVTT\n\n)\n\n(?:.+\n\n)?.* --> .*\n\n", source):  # Saved with every line end doubled.
        source = source.replace("\n\n", "\n")
    cues = webvtt.from_buffer(io.StringIO(source), "vtt" if source.startswith("WEBVTT") else "srt")
    shown: list[str] = []
    speaker, end = None, 0.0
    for cue in cues.captions:
        start = _seconds(cue.start)
        lines = [line for raw in cue.text.splitlines() if (line := tidy(_NOT_SPEECH.sub("", html.unescape(raw))))]
        # Rolling captions show the last line again above the new one.
        fresh = lines[1:] if lines and lines[:1] == shown[-1:] and start - end < 0.5 else lines
        for line in fresh:
            spoken = _NEW_SPEAKER.sub("", line)
            turn = (spoken != line and not spoken[:1].islower()) or cue.voice not in (None, speaker)
            speaker = cue.voice or speaker
            if spoken:
                yield spoken, start, turn, start - end
        shown, end = lines or shown, _seconds(cue.end)


def _seconds(stamp: str) -> float:
    hours, minutes, seconds = map(float, stamp.split(":"))
    return round(hours * 3600 + minutes * 60 + seconds, 3)
