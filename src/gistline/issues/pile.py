"""What a collection holds before any issue is sought: blanks, non-answers, reprints, and reviews or articles."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from gistline.errors import NO_TEXT, InputError
from gistline.issues.index import Index, Term
from gistline.text import flags, layout
from gistline.text.corpus import Corpus
from gistline.text.flags import Floats, Ints, Mask
from gistline.text.noise import is_non_answer
from gistline.text.scripts import count_words

_SHORTEST_REPRINT = 16  # in tokens; two people can write a shorter text independently
_REPRINTED = 0.8  # the share of the shorter text's three-word runs that the longer has too


class Units(NamedTuple):
    """What issues are made of: whole documents, or passages."""

    of: Ints
    """Each sentence's unit, or -1 for one that takes no part."""
    documents: Ints
    """Each unit's document."""
    bounds: Ints
    """For each unit, its first sentence and the one after its last."""

    def holding(self, corpus: Corpus, tokens: Ints) -> Ints:
        """The unit of each token that is in one."""
        units = self.of[corpus.token_sentences[tokens]]
        return units[units >= 0]


class Group(NamedTuple):
    """An issue before it has sentences."""

    label: str
    terms: tuple[Term, ...]
    units: Ints
    """Best first."""
    written: bool = False
    """Whether the user wrote it, and did not make it from a found issue."""


class Pile:
    """A corpus with its phrase index, and which of its documents count."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        documents = corpus.documents
        self.shown: Mask = corpus.kinds != layout.HIDDEN
        """Whether each sentence is in its document's text, as a title is not."""
        self.sizes = np.bincount(corpus.sentence_documents, corpus.words * self.shown, len(documents))
        """Each document's length in words."""
        worded = self.sizes > 0
        if not worded.any():
            raise InputError(NO_TEXT)
        self.index = Index(corpus)
        answers = worded & ~np.array([is_non_answer(document.text.strip()) for document in documents])
        self.answered: Mask = answers if answers.any() else worded
        rows = np.array([document.row is not None for document in documents])
        self.personal = float((corpus.flags & flags.PERSONAL != 0).mean())
        """The share of the words that are "I", "you" and the like."""
        self.reviews = self._holds_reviews(rows)
        self.originals = np.arange(len(documents))
        """The document that each reprints, or else itself."""
        if not self.reviews and len(documents) > 1:
            self._find_reprints(self.answered & ~rows)
        self.counted: Mask = self.answered & (self.originals == np.arange(len(documents)))

    @cached_property
    def word_count(self) -> int:
        """The words of all the documents, as a budget counts them."""
        return sum(count_words(document.text) for document in self.corpus.documents)

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Each document's place, by its id."""
        return {document.id: number for number, document in enumerate(self.corpus.documents)}

    def units(self, opens: Mask, kept: Mask) -> Units:
        """Runs of the kept sentences. One starts with each document, and wherever `opens` says."""
        corpus = self.corpus
        runs = opens.cumsum() + corpus.sentence_documents
        sentences = kept.nonzero()[0]
        first = np.diff(runs[sentences], prepend=-1) != 0
        of = np.full(len(corpus), -1)
        of[sentences] = first.cumsum() - 1
        bounds = np.stack([sentences[first], sentences[np.roll(first, -1)] + 1], axis=1)
        return Units(of, corpus.sentence_documents[bounds[:, 0]], bounds)

    def whole(self, documents: Mask) -> Units:
        """Some documents, each as a unit."""
        return self.units(np.zeros(len(self.corpus), np.bool_), documents[self.corpus.sentence_documents])

    def past_titles(self, sentences: Ints) -> Ints:
        """Each sentence, or for one in a title the first of its document's text."""
        shown = self.shown.nonzero()[0]
        nearest: Ints = shown[shown.searchsorted(sentences).clip(max=len(shown) - 1)]
        return nearest

    def words_in(self, units: Units) -> Floats:
        """Each unit's length."""
        return np.bincount(units.of + 1, self.corpus.words)[1:].astype(np.float64, copy=False)

    def with_reprints(self, documents: Ints) -> Ints:
        """Distinct documents in their order, and then their reprints."""
        return np.concatenate([documents, self.reprints[np.isin(self.originals[self.reprints], documents)]])

    @cached_property
    def reprints(self) -> Ints:
        """The documents that repeat an earlier one."""
        return (self.answered & ~self.counted).nonzero()[0]

    def _holds_reviews(self, rows: Mask) -> bool:
        """Whether these are many people's short answers, each of which may raise several themes."""
        count, typical = int(self.answered.sum()), np.median(self.sizes[self.answered])
        personal = self.personal
        titled = 2 * (~self.shown).sum() > len(rows)
        if count < 3:
            return False
        if 2 * rows.sum() > len(rows):
            return bool(typical < 60 or (personal > 0.015 and typical < 500 and count >= 12))
        if count < 12:
            return bool(typical < 14)
        if personal > 0.02:
            return bool(typical < 250)
        return bool(not titled and typical < (40 if personal > 0.008 or count > 200 else 18))

    def _find_reprints(self, eligible: Mask) -> None:
        corpus = self.corpus
        owners = np.where(self.shown & eligible[corpus.sentence_documents], corpus.sentence_documents, -1)
        owners = owners.repeat(corpus.lengths)[:-2]
        terms = corpus.terms
        runs = ((terms[:-2] * 1_000_003 + terms[1:-1]) * 1_000_003 + terms[2:]) * 0x2545F4914F6CDD1D
        bounds = corpus.sentence_bounds[corpus.document_bounds]

        def runs_of(document: int) -> set[int]:
            own = slice(bounds[document], max(bounds[document + 1] - 2, 0))
            return set(runs[own][owners[own] >= 0].tolist())

        sampled = (owners >= 0) & (runs >> 62 == 0)
        for later, earlier in _suspects(runs[sampled], owners[sampled], len(eligible)):
            if self.originals[later] == later:
                short, long = sorted([runs_of(later), runs_of(earlier)], key=len)
                enough = len(short) + 2 >= _SHORTEST_REPRINT and 3 * len(short) >= len(long)
                if enough and len(short & long) >= _REPRINTED * len(short):
                    self.originals[later] = self.originals[earlier]


def _suspects(runs: Ints, owners: Ints, count: int) -> list[tuple[int, int]]:
    """Pairs of a document and an earlier one that was the last to use many of its runs, in the documents' order."""
    shift = count.bit_length()
    packed = runs >> shift << shift | owners
    packed.sort()
    holders = packed & (1 << shift) - 1
    repeats = (packed[1:] >> shift == packed[:-1] >> shift) & (holders[1:] != holders[:-1])
    pairs, shared = np.unique(holders[1:][repeats] * count + holders[:-1][repeats], return_counts=True)
    later, earlier = np.divmod(pairs, count)
    totals = np.bincount(owners, minlength=count)
    likely = shared >= 0.3 * np.minimum(totals[later], totals[earlier])
    return list(zip(later[likely].tolist(), earlier[likely].tolist(), strict=True))
