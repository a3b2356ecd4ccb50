"""Building the text of a conversation, in which a speaker is named once a turn."""

import re
from itertools import islice

from gistline.document import Block, Document
from gistline.reading.prose import space_between

_NAME_WORDS = 4  # A longer label is the start of a sentence.
_LABELLED_LINE = re.compile(r"^(?:([^\W\d_][^:\n!?\"“]{0,39}): +(?=\S)|(?=[^\n]*[^\W\d_]))", re.MULTILINE)
_NEARLY_ALL = 0.8  # the share of a script's lines that open on a name
_FEWEST_TURNS = 5  # Fewer may be a letter's or a memo's header.


def looks_like_name(label: str) -> bool:
    words = label.split()
    return len(words) <= _NAME_WORDS and label[0].isalpha() and not (words[0][0].islower() or words[-1][0].islower())


def with_speakers(text: str) -> Document:
    """A text as it is. If it is a script or an interview, with a turn on each line, its speakers are marked."""
    most_lines = int(text.count(": ") / _NEARLY_ALL)  # A text with more is no script, and need not be read on.
    lines = list(islice(_LABELLED_LINE.finditer(text), most_lines + 1))
    labels = [line for line in lines if line[1] and looks_like_name(line[1])]
    names = {label[1] for label in labels}
    if len(labels) < max(_NEARLY_ALL * len(lines), _FEWEST_TURNS, 2 * len(names)) or len(names) < 2:
        return Document(text)
    blocks = tuple(Block(*label.span(), "speaker") for label in labels)
    return Document(text, blocks=blocks, turns=tuple((label.start(), label[1]) for label in labels))


class Speech:
    """Paragraphs of speech. A turn opens on "Name: ", which is marked as a block so that it is never analysed."""

    def __init__(self) -> None:
        self.speaker: str | None = None
        self.last_line = ""
        self._parts: list[str] = []
        self._blocks: list[Block] = []
        self._times: list[tuple[int, float]] = []
        self._turns: list[tuple[int, str]] = []
        self._length = self._paragraph_start = 0

    @property
    def paragraph_length(self) -> int:
        return self._length - self._paragraph_start

    def add(
        self, line: str, speaker: str | None, *, new_paragraph: bool, time: float | None = None, sent: str = ""
    ) -> None:
        """Add a line, which starts a paragraph in any case if another speaker says it.

        `time` is in seconds of a recording, and `sent` is a message's time as its program wrote it.
        """
        new_turn = speaker != self.speaker
        if self._parts and (new_turn or new_paragraph):
            self._append("\n\n")
            self._paragraph_start = self._length
        elif self._parts:
            self._append(space_between(self.last_line, line))
        if time is not None and (not self._times or self._times[-1][1] != time):
            self._times.append((self._length, time))
        turn = ", ".join(filter(None, [speaker, sent]))
        if turn != (self._turns[-1][1] if self._turns else ""):
            self._turns.append((self._length, turn))
        if new_turn and speaker:
            self._append(f"{speaker}: ")
            self._blocks.append(Block(self._paragraph_start, self._length, "speaker"))
        self._append(line)
        self.speaker, self.last_line = speaker, line

    def document(self) -> Document:
        text = "".join(self._parts)
        return Document(text, blocks=tuple(self._blocks), times=tuple(self._times), turns=tuple(self._turns))

    def _append(self, text: str) -> None:
        self._parts.append(text)
        self._length += len(text)
