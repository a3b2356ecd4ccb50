"""The corpus: documents as flat arrays, one entry for each token, term, sentence or paragraph."""

import re
from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate, chain, pairwise
from typing import Literal

import numpy as np

from gistline.document import Document
from gistline.options import TextOptions
from gistline.results import Sentence
from gistline.support.arrays import Ints, Mask
from gistline.text import addresses, flags, furniture, layout, lexicon, noise
from gistline.text.lazy import lazy
from gistline.text.outline import Outline
from gistline.text.preparing import languages_of, parts_of, profiles_of
from gistline.text.scanning import scan
from gistline.text.words import Profile

_KIND_NAMES: tuple[Literal["sentence", "item", "heading"], ...] = ("sentence", "item", "heading", "sentence", "heading")
_ORIGIN = np.zeros(1, np.int64)
_IMPERSONAL = re.compile(r"It (?:was|is) (?:\w+ ){1,2}(?:that|to) ")
"""In "It was agreed that ...", "it" refers to nothing before."""


class Corpus:
    """Analysed documents. Arrays named `X_bounds` hold where each X starts, and then where the last one ends.

    A token is a run of letters and digits, or one word of unspaced text: "don't" is two, with a JOINER gap between.
    A term is a stem. Every sentence has at least one token, and a title is its document's first
    paragraph. Offsets index `text`, which is all the documents in one string.
    """

    def __init__(
        self, documents: Sequence[Document], options: TextOptions | None = None, sources: Sequence[int] | None = None
    ) -> None:
        """Analyse documents. `sources` gives the sizes of unrelated groups among them, which share no term."""
        self.documents = documents
        self.source_bounds = [0, *accumulate(sources or [len(documents)])]
        """Into the documents."""
        self.languages = languages_of(documents, self.source_bounds, options or {})
        self._profiles = profiles_of(self.languages, options or {})

        parts = [*chain.from_iterable(map(parts_of, documents))]
        reached = np.array([0, *accumulate(map(len, parts))], np.int64)
        # The last word closes the last gap, and is no token.
        self.text = "".join([*parts, "\n\nend"]).replace("\0", " ")
        self.offsets = reached[2::3]
        """Where each document's text starts."""
        beginnings = reached[:-1:3]
        self._lexicon = lexicon.current()
        pieces = scan(self.text, beginnings, self._profiles, self._lexicon)
        found = layout.lay_out(self.text, pieces, documents, beginnings, self.offsets, self.languages)

        # One entry a token.
        self.token_starts, self.token_ends = pieces.edges[1:-1:2], pieces.edges[2::2]
        self.flags = pieces.flags[1:-1:2]
        self.gaps = pieces.flags[::2]
        """The flags of the gap before each token, and of the gap after the last."""
        stems = pieces.values[1:-1:2].copy()
        del pieces  # so that its tallies and values are freed before the terms are numbered

        # One entry a sentence.
        self.sentence_bounds = found.bounds
        """Into the tokens."""
        self.lengths = found.lengths
        """In tokens."""
        self.words = found.words
        """As a budget counts them, or a word fewer."""
        self.starts, self.ends, self.kinds, self.marks = found.starts, found.ends, found.kinds, found.marks
        self.opens_paragraph = found.opens[:-1]
        self._tallies = found.tallies
        self.sentence_documents = reached[3::3].searchsorted(self.starts, "right")
        self.document_bounds = self.starts.searchsorted(reached[::3])
        """Into the sentences."""
        self.titled = any(parts[1::3])
        if self.titled:
            self.kinds[self.starts < self.offsets[self.sentence_documents]] = layout.HIDDEN

        self.terms, self.first_tokens = self._number_terms(stems)
        """Each token's term, numbered from 0 in order of first use; and each term's first token."""
        self._stems = stems[self.first_tokens]
        """Each term's number in the lexicon."""

    def __len__(self) -> int:
        """The number of sentences."""
        return len(self.lengths)

    def _number_terms(self, stems: Ints) -> tuple[Ints, Ints]:
        places = np.arange(len(stems))
        scratch, first = np.empty(len(self._lexicon.stems), np.int64), np.empty_like(places)
        for start, end in pairwise(map(self.sentence_bounds.item, map(self.document_bounds.item, self.source_bounds))):
            # Where an index repeats, the last value put there stays.
            own = stems[start:end]
            scratch[own[::-1]] = places[start:end][::-1]
            scratch.take(own, out=first[start:end], mode="clip")
        examples = (first == places).nonzero()[0]
        places[examples] = np.arange(len(examples))
        return places.take(first, out=first, mode="clip"), examples

    @lazy
    def ranks(self) -> Ints:
        """Each term's place in `lexicon.vocabulary()`, or the vocabulary's length for a rarer one."""
        return np.minimum(self._stems, len(lexicon.vocabulary()))

    @lazy
    def term_flags(self) -> Ints:
        """The flags of each term's first token."""
        return self.flags[self.first_tokens]

    @lazy
    def word_classes(self) -> Ints:
        """Each term's rank. After the vocabulary come three classes of rarer word: plain ones, names and numbers."""
        rare = self.term_flags & flags.CAPITAL + flags.NUMBER
        rare += len(lexicon.vocabulary())
        classes: Ints = np.minimum(self._stems, rare)
        return classes

    @lazy
    def token_sentences(self) -> Ints:
        """Each token's sentence."""
        return np.arange(len(self)).repeat(self.lengths)

    @lazy
    def stop(self) -> Mask:
        """Whether each token is a stop word."""
        return (self.flags & flags.STOP).astype(np.bool_)

    @lazy
    def sentence_paragraphs(self) -> Ints:
        """Each sentence's paragraph."""
        paragraphs: Ints = self.opens_paragraph.cumsum() - 1
        return paragraphs

    @lazy
    def _openers(self) -> list[int]:
        openers: list[int] = self.opens_paragraph.nonzero()[0].tolist()
        return openers

    @lazy
    def counts(self) -> Ints:
        """A row for each sentence, whose columns `flags.STOPS` to `flags.SYMBOLS` count those."""
        return self._tallies.counts()

    @lazy
    def outline(self) -> Outline | None:
        """The sections, if there are any headings."""
        headings = (self.kinds == layout.HEADING).nonzero()[0].tolist()
        return Outline(self, headings) if headings else None

    @lazy
    def in_address(self) -> Mask:
        """Whether each token is part of a web address, an e-mail address or an @handle."""
        mask = np.zeros(len(self.terms), np.bool_)
        if spans := list(addresses.spans_in(self.text)):
            for first, last in self.token_starts.searchsorted(spans).tolist():
                mask[first:last] = True
        return mask

    @lazy
    def first_flags(self) -> Ints:
        """The flags of each sentence's first word."""
        return self.flags[self.sentence_bounds[:-1]]

    @lazy
    def paragraph_bounds(self) -> Ints:
        """Into the sentences."""
        return np.append(self.opens_paragraph.nonzero()[0], len(self))

    @lazy
    def noise(self) -> Mask:
        """Whether each sentence is something other than prose, such as a heading, a caption or furniture."""
        found = noise.find(self)
        return found if self.furniture is None else found | self.furniture

    @lazy
    def furniture(self) -> Mask | None:
        """Whether each sentence is one that the files of a series repeat. None if there is no such sentence."""
        return furniture.find(self) if len(self.documents) >= furniture.FEWEST_DOCUMENTS else None

    @lazy
    def needs_previous_sentence(self) -> Mask:
        """Whether each sentence opens on a word, such as "he" or "but", that refers to the sentence before it."""
        needs = np.zeros(len(self), np.bool_)
        found = (self.first_flags & (flags.REFERS | flags.POINTS)).nonzero()[0]
        documents, kinds = self.sentence_documents.data, self.kinds.data
        bounds, bits, marks = self.sentence_bounds.data, self.flags.data, self.marks.data
        for index in found.tolist():
            if index and documents[index - 1] == documents[index] and kinds[index - 1] < layout.HEADING:
                token = bounds[index]
                # "This means" refers back, and "This study" does not.
                if bits[token] & flags.REFERS or bits[min(token + 1, bounds[index + 1] - 1)] & flags.WIDE_STOP:
                    needs[index] = not (
                        marks[index] & flags.CONCLUDES and _IMPERSONAL.match(self.text, self.starts.item(index))
                    )
        return needs

    def phrases(self, longest: int = 3, stop: int = flags.WIDE_STOP) -> list[Ints]:
        """For each length from 1 to `longest`, the tokens that start a run of that many words.

        A run holds no word with a flag in `stop`, no piece of an address and no furniture. It crosses no
        punctuation other than a joining mark.
        """
        content = (self.flags & stop == 0) & ~self.in_address
        if self.furniture is not None:
            content &= ~self.furniture[self.token_sentences]
        follows = content & (self.gaps[:-1] & (flags.SPACE | flags.JOINER) != 0)
        follows[self.sentence_bounds[:-1]] = False
        follows = np.append(follows, False)
        runs = [content.nonzero()[0]]
        for length in range(1, longest):
            runs.append(runs[-1][follows[runs[-1] + length]])
        return runs

    def spelling(self, token: int, length: int = 1) -> str:
        """The text of a run of tokens, as written."""
        return self.text[self.token_starts[token] : self.token_ends[token + length - 1]]

    def terms_of(self, text: str) -> list[list[int]]:
        """The terms of the tokens of a query or a phrase, with -1 for one that a corpus of one source lacks.

        There is one list for each different way in which the corpus's languages read the text.
        """
        return [*map(list, dict.fromkeys(map(tuple, self.readings_of(text).values())))]

    def readings_of(self, text: str) -> dict[str, list[int]]:
        """Those terms as each language reads them, with -1 for one that its own documents lack.

        Spanish cuts "speaker" down to "speak", which must not find the English verb.
        """
        order, stems = self._stem_index
        readings = {}
        for each in self._distinct_profiles:
            wanted = self._numbers_of(text, each)
            places = stems.searchsorted(wanted)
            terms = np.where(stems[places] == wanted, order[places], -1)
            if len(self._distinct_profiles) > 1:
                terms[~self._terms_used[each.code][terms]] = -1
            readings[each.code] = terms.tolist()
        return readings

    def terms_in(self, text: str) -> Mask:
        """Whether a text, such as a query, holds each term."""
        wanted = np.concatenate([self._numbers_of(text, each) for each in self._distinct_profiles])
        return np.isin(self._stems, wanted)

    @lazy
    def _terms_used(self) -> dict[str, Mask]:
        """For each language, whether its documents use each term."""
        codes, sizes = np.array(self.languages), np.diff(self.sentence_bounds[self.document_bounds])
        used = {code: self.terms[(codes == code).repeat(sizes)] for code in self.distinct_languages}
        return {code: np.bincount(terms, minlength=len(self.first_tokens)) > 0 for code, terms in used.items()}

    def stems_of(self, terms: Ints) -> list[str]:
        """Some terms as text."""
        with lexicon.LOCK:
            stems = list(self._lexicon.stems)
        return list(map(stems.__getitem__, self._stems[terms].tolist()))

    def _numbers_of(self, text: str, reader: Profile) -> Ints:
        return scan(f"\n\n{text}\n\nend".replace("\0", " "), _ORIGIN, [reader], self._lexicon).values[1:-1:2]

    @lazy
    def distinct_languages(self) -> list[str]:
        """The documents' languages, each once."""
        return [each.code for each in self._distinct_profiles]

    @lazy
    def _distinct_profiles(self) -> list[Profile]:
        return list(dict.fromkeys(self._profiles))

    @lazy
    def _stem_index(self) -> tuple[Ints, Ints]:
        stems = np.append(self._stems, np.iinfo(np.int64).max)
        order = stems.argsort()
        return order, stems[order]

    def sentence_text(self, index: int) -> str:
        """A sentence as it stands in its document."""
        document = self.sentence_documents.item(index)
        offset = self.offsets.item(document)
        start, end = self.starts.item(index), self.ends.item(index)
        return self.documents[document].text[start - offset : end - offset] if start >= offset else self.text[start:end]

    def sentence(self, index: int, score: float = 0.0, keep: int | None = None) -> Sentence:
        """The result object for a sentence that is not HIDDEN, or for its first `keep` characters."""
        number = self.sentence_documents.item(index)
        document, offset = self.documents[number], self.offsets.item(number)
        start = self.starts.item(index) - offset
        end = self.ends.item(index) - offset if keep is None else start + keep
        paragraph = bisect(self._openers, index) - bisect(self._openers, self.document_bounds.item(number) - 1)
        page, time = (
            (document.page_at(start), document.time_at(start)) if document.pages or document.times else (None, None)
        )
        kind = _KIND_NAMES[self.kinds.item(index)]
        text, heading = document.text[start:end], self.heading_of(index) if self.outline else None
        cut, column = keep is not None, document.column_at(start) if document.parts else None
        return Sentence(text, document.id, start, end, score, paragraph, page, time, cut, kind, heading, column)

    def heading_of(self, index: int) -> str | None:
        """The nearest heading above a sentence in its document, or its parent if it recurs. A title is not one."""
        return self.outline.heading_of(index) if self.outline else None
