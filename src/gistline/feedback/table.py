"""A table's different texts, in an order that the order of its rows cannot change, read a block at a time."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from hashlib import blake2b
from itertools import pairwise
from threading import Lock

import numpy as np

from gistline.document import Document
from gistline.errors import NO_TEXT, InputError
from gistline.feedback.judge import LIKELY
from gistline.feedback.reading import TITLE_END, Block, joined, read_rows, read_texts
from gistline.feedback.statements import repeated_text
from gistline.options import TextOptions
from gistline.support.arrays import Ints, Mask
from gistline.support.progress import showing
from gistline.text.noise import is_non_answer

_BLOCK_CHARACTERS = 200_000  # about a second's encoding, so that progress moves
_SAMPLE_BLOCKS = 10  # from which a codebook is discovered: 25,000 short reviews, or 1,000 long tickets
_KEPT_BLOCKS = 30  # whose readings are kept for the next edit, at about 12 MB each


class Table:
    """Rows with one text are read once. A row's text starts with its title, if it has one."""

    def __init__(self, documents: Sequence[Document], options: TextOptions | None = None) -> None:
        self.documents, self.options = documents, options or {}
        answers = [answer_of(document) for document in documents]
        if not any(answers):
            answers = [text_of(each) if any(map(str.isalnum, each.text)) else "" for each in documents]
        self.texts = sorted(set(answers) - {""}, key=text_digest)
        if not self.texts:
            raise InputError(NO_TEXT)
        numbers = {text: number for number, text in enumerate(self.texts)}
        self.of: Ints = np.array([numbers.get(text, -1) for text in answers], np.int64)
        """Each row's text, or -1 for a blank or a non-answer such as "N/A"."""
        blocks = np.cumsum([0, *map(len, self.texts[:-1])]) // _BLOCK_CHARACTERS
        self._bounds = [*np.unique(blocks, return_index=True)[1].tolist(), len(self.texts)]
        self._kept: dict[int, tuple[frozenset[str], Block]] = {}
        self._lock = Lock()

    @cached_property
    def sampled(self) -> Mask:
        """Whether each text is in the sample."""
        return np.arange(len(self.texts)) < self._bounds[: _SAMPLE_BLOCKS + 1][-1]

    @cached_property
    def fixed(self) -> frozenset[str]:
        """What a form put into the rows. A line that gives an opinion, such as "Low pay", is its writers' own."""
        repeated = repeated_text(self.texts[: np.count_nonzero(self.sampled)])
        opinions = np.abs(read_texts([text for text, _ in repeated]).tones) > LIKELY
        return frozenset(
            text for (text, is_line), opinion in zip(repeated, opinions, strict=True) if not (is_line and opinion)
        )

    def sample(self, fixed: frozenset[str]) -> Block:
        """The first texts. They are a random sample, and a few more rows in the table hardly change it."""
        return joined([block for _, block in self.blocks(fixed, self.sampled)])

    def blocks(self, fixed: frozenset[str], wanted: Mask) -> Iterator[tuple[Ints, Block]]:
        """Blocks that hold at least the wanted texts, each with the numbers of its own."""
        with showing("Reading the rows", len(self.texts)) as progress:
            for place, (start, end) in enumerate(pairwise(self._bounds)):
                progress.update(start)
                if not wanted[start:end].any():
                    continue
                if place < _KEPT_BLOCKS:
                    yield np.arange(start, end), self._kept_block(place, fixed)
                else:
                    numbers = start + wanted[start:end].nonzero()[0]
                    yield numbers, self._read([self.texts[number] for number in numbers.tolist()], fixed)

    def _kept_block(self, place: int, fixed: frozenset[str]) -> Block:
        with self._lock:
            if place not in self._kept or self._kept[place][0] != fixed:
                self._kept[place] = fixed, self._read(self.texts[self._bounds[place] : self._bounds[place + 1]], fixed)
            return self._kept[place][1]

    def _read(self, texts: list[str], fixed: frozenset[str]) -> Block:
        return read_rows(texts, fixed, self.options.get("language"))


def text_of(document: Document) -> str:
    """All that a row says."""
    return f"{document.title}{TITLE_END}{document.text}" if document.title else document.text


def answer_of(document: Document) -> str:
    """All that a row says, or nothing if it is blank or a non-answer."""
    text = text_of(document)
    blank = not any(map(str.isalnum, text)) or (not document.title and is_non_answer(text.strip()))
    return "" if blank else text


def text_digest(text: str) -> bytes:
    """What texts are sorted by, to put them in a random order."""
    return blake2b(text.encode(errors="surrogatepass"), digest_size=8).digest()
