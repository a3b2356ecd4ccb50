"""Building the text of a conversation, in which a speaker is named once a turn."""

from gistline.document import Block, Document
from gistline.reading.prose import space_between


class Speech:
    """Paragraphs of speech. A turn opens on "Name: ", which is marked as a block so that it is never analysed."""

    def __init__(self) -> None:
        self.speaker: str | None = None
        self.last_line = ""
        self._parts: list[str] = []
        self._blocks: list[Block] = []
        self._times: list[tuple[int, float]] = []
        self._length = self._paragraph_start = 0

    @property
    def paragraph_length(self) -> int:
        return self._length - self._paragraph_start

    def add(self, line: str, speaker: str | None, *, new_paragraph: bool, time: float | None = None) -> None:
        """Add a line, which starts a paragraph in any case if another speaker says it."""
        new_turn = speaker != self.speaker
        if self._parts and (new_turn or new_paragraph):
            self._append("\n\n")
            self._paragraph_start = self._length
        elif self._parts:
            self._append(space_between(self.last_line, line))
        if time is not None and (not self._times or self._times[-1][1] != time):
            self._times.append((self._length, time))
        if new_turn and speaker:
            self._append(f"{speaker}: ")
            self._blocks.append(Block(self._paragraph_start, self._length, "speaker"))
        self._append(line)
        self.speaker, self.last_line = speaker, line

    def document(self) -> Document:
        return Document("".join(self._parts), blocks=tuple(self._blocks), times=tuple(self._times))

    def _append(self, text: str) -> None:
        self._parts.append(text)
        self._length += len(text)
