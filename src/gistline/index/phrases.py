"""The positional index of phrases of up to three words (Tang, sections 5.2 and 5.3)."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from gistline.support.arrays import Floats, Ints, Mask, postings
from gistline.text import flags, layout
from gistline.text.corpus import Corpus
from gistline.text.scripts import flatten, quarter_words

NO_TOKENS: Ints = np.zeros(0, np.int64)
NAME_SHARE = 0.6
"""A phrase is a name if more than this share of its occurrences are capitalised."""
_SPELLINGS_READ = 16  # occurrences, from which the usual spelling is taken
_MID_SENTENCE_VOTES = 5  # against one for a spelling that opens a sentence
_SHOUTING_SHARE = 0.7  # of a document's words that are capitalised
_INITIALS = re.compile(r"\b[A-Z]\.[A-Z]$")


class Term(NamedTuple):
    """A word or phrase as written, the first token of each of its occurrences in order, and its length in words."""

    text: str
    tokens: Ints
    size: int = 1
    weight: float = 1.0
    """How well it stands for its issue, beside the issue's other terms."""
    forms: tuple[str, ...] = ()
    """How the issues file writes it."""


class Phrases:
    """Every run of one to three content words. Such a phrase has a number, and a single word's is its corpus term."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.word_count = len(corpus.first_tokens)
        runs = [run.astype(np.int32) for run in corpus.phrases(3, flags.WIDE_STOP | flags.NUMBER)]
        numbered = corpus.terms.astype(np.int32)
        numbers, counts = [numbered[runs[0]]], [self.word_count]
        self._parts = []
        for length, run in enumerate(runs[1:], 1):
            keys = np.left_shift(numbered[run], 31, dtype=np.int64) | corpus.terms[run + length]
            distinct, number = np.unique(keys, return_inverse=True)
            example = np.empty(len(distinct), np.int64)
            example[number] = run
            self._parts.append(numbered[np.stack([example, example + 1])])
            numbered[run] = number + sum(counts)
            numbers.append(numbered[run])
            counts.append(len(distinct))
        self.sizes: Ints = np.arange(1, 4, dtype=np.int16).repeat(counts)
        """Each phrase's length in words."""
        del numbered
        self.tokens, self.bounds = postings(np.concatenate(numbers), np.concatenate(runs), sum(counts))
        """Every occurrence, phrase by phrase, and where each phrase's start."""
        self.counts: Ints = np.diff(self.bounds)
        self.numbers: Ints = np.arange(len(self.counts), dtype=np.int32).repeat(self.counts)
        """Each occurrence's phrase."""

    @cached_property
    def sentences(self) -> Ints:
        """Each occurrence's sentence."""
        return np.arange(len(self.corpus), dtype=np.int32).repeat(self.corpus.lengths)[self.tokens]

    def occurrences(self, phrase: int) -> Ints:
        """The tokens at which a phrase starts."""
        return self.tokens[self.bounds.item(phrase) : self.bounds.item(phrase + 1)]

    def words(self, phrase: int) -> list[int]:
        """The corpus terms that make up a phrase."""
        if phrase < self.word_count:
            return [phrase]
        token = self.tokens.item(self.bounds.item(phrase))
        return list(self.corpus.terms[token : token + self.sizes.item(phrase)].tolist())

    def matrix(self, units: Ints, count: int, weights: Floats | None = None) -> sparse.csc_array:
        """Counts of units by phrases. `units` rises with the sentences, and is -1 for one left out."""
        unit = units[self.sentences]
        kept = unit >= 0
        data = np.ones(kept.sum(), np.float32) if weights is None else weights[kept].astype(np.float32)
        bounds = np.concatenate([[0], kept.cumsum()])[self.bounds]
        counts = sparse.csc_array((data, unit[kept], bounds), shape=(count, len(self.counts)))
        counts.sum_duplicates()
        return counts

    def term(self, phrase: int) -> Term:
        """A phrase in its usual spelling."""
        tokens, size = self.occurrences(phrase), self.sizes.item(phrase)
        return Term(self.spelling(tokens, size), tokens, size)

    def words_of(self, term: Term) -> set[int]:
        """The corpus terms in a term that occurs."""
        return set(self.corpus.terms[term.tokens[0] :][: term.size].tolist())

    def extended(self, token: int, size: int, text: str) -> Term:
        """A run of any words, stop words included, as a term."""
        return Term(text, self._sequence(self.corpus.terms[token : token + size].tolist()), size)

    def spelling(self, tokens: Ints, size: int) -> str:
        """The commonest spelling among some occurrences. Those in mid-sentence, where case tells, count more."""
        tokens = tokens[:: len(tokens) // _SPELLINGS_READ + 1]
        text = self.corpus.text
        votes: defaultdict[str, int] = defaultdict(int)
        starts, ends = self.corpus.token_starts[tokens].tolist(), self.corpus.token_ends[tokens + size - 1].tolist()
        for start, end, plain in zip(starts, ends, self.mid_sentence[tokens].tolist(), strict=True):
            votes[text[start:end]] += _MID_SENTENCE_VOTES if plain else 1
        usual = flatten(max(votes, key=votes.__getitem__))
        return usual + "." if _INITIALS.search(usual) and text.startswith(".", ends[0]) else usual

    def find(self, text: str) -> Term:
        """Any word or phrase, in all its inflections, stop words included."""
        corpus = self.corpus
        readings = corpus.readings_of(text)
        if quarter_words(text):
            # Alone, unspaced text may be cut into other words than it is in a sentence.
            starts = [found.start() for found in re.finditer(re.escape(text), corpus.text, re.IGNORECASE)]
            found = [corpus.token_ends.searchsorted(starts, "right")]
        else:
            found = [self._read_in(code, words) for code, words in readings.items() if words and min(words) >= 0]
        size = len(readings[corpus.distinct_languages[0]])
        return Term(text, np.unique(np.concatenate([NO_TOKENS, *found])), max(size, 1))

    def _read_in(self, language: str, words: Sequence[int]) -> Ints:
        """Where some terms stand. The stems of any but the commonest language count only in its own documents."""
        corpus, starts = self.corpus, self._sequence(words)
        if language == self._commonest_language:
            return starts
        documents = corpus.sentence_documents[corpus.token_sentences[starts]].tolist()
        return starts.compress([corpus.languages[document] == language for document in documents])

    @cached_property
    def _commonest_language(self) -> str:
        return Counter(self.corpus.languages).most_common(1)[0][0]

    def _sequence(self, words: Sequence[int]) -> Ints:
        tokens, bounds = self._all_words
        terms, sentences = self.corpus.terms, self.corpus.token_sentences
        rarest = min(range(len(words)), key=lambda place: bounds[words[place] + 1] - bounds[words[place]])
        starts: Ints = tokens[bounds[words[rarest]] : bounds[words[rarest] + 1]].astype(np.int64) - rarest
        starts = starts[(starts >= 0) & (starts + len(words) <= len(terms))]
        for place, word in enumerate(words):
            starts = starts[(terms[starts + place] == word) & (sentences[starts + place] == sentences[starts])]
        return starts

    @cached_property
    def _all_words(self) -> tuple[Ints, Ints]:
        terms = self.corpus.terms
        tokens, bounds = postings(terms, np.arange(len(terms), dtype=np.int32), self.word_count)
        return tokens.astype(np.int32), bounds

    @cached_property
    def word_numbers(self) -> Ints:
        """Each token's place among the words. Tokens that a mark ties together, as in "Corp's" or "7.18", are one."""
        numbers: Ints = (self.corpus.gaps[:-1] & flags.JOINER == 0).cumsum(dtype=np.int32)
        return numbers

    @cached_property
    def mid_sentence(self) -> Mask:
        """Whether each token follows another in a sentence that is not a heading."""
        mask: Mask = (self.corpus.kinds < layout.HEADING).repeat(self.corpus.lengths)
        mask[self.corpus.sentence_bounds[:-1]] = False
        return mask

    @cached_property
    def capitalised(self) -> Floats:
        """How often each phrase is written as a name, from 0 to 1."""
        corpus, bits = self.corpus, self.corpus.flags
        capital = bits[self.tokens] & bits[self.tokens + self.sizes[self.numbers] - 1] & flags.CAPITAL != 0
        telling = self.mid_sentence[self.tokens] | (self.numbers >= self.word_count)
        # Capitals tell nothing in German, or in a document that is written in them.
        owners = corpus.sentence_documents[self.sentences]
        rate = np.bincount(owners, capital & telling) / (np.bincount(owners, telling) + 1)
        capital &= ((rate < _SHOUTING_SHARE) & (np.array(corpus.languages[: len(rate)]) != "de"))[owners]
        del owners
        named, seen = (np.bincount(self.numbers[each], None, len(self.counts)) for each in (telling & capital, telling))
        shares: Floats = np.divide(named, seen + 0.1, dtype=np.float32)
        return shares

    @cached_property
    def enclosed(self) -> Floats:
        """The share of each phrase's occurrences that are inside one longer phrase, as "Hong" is in "Hong Kong"."""
        longest = np.zeros_like(self.counts)
        for parts in np.concatenate(self._parts, axis=1):
            np.maximum.at(longest, parts, self.counts[self.word_count :])
        return longest * (longest > 1) / np.maximum(self.counts, 1)

    @cached_property
    def word_parts(self) -> Mask:
        """Whether each phrase mostly starts or ends inside a word, as "wi" does in "wi-fi". A final "'s" is no part."""
        corpus, after = self.corpus, self.tokens + self.sizes[self.numbers]
        tied = corpus.gaps & flags.JOINER != 0
        goes_on = tied & np.append(~corpus.stop | (corpus.flags & flags.NEGATION != 0), False)
        return 2 * np.bincount(self.numbers, tied[self.tokens] | goes_on[after], len(self.counts)) > self.counts

    @cached_property
    def fragments(self) -> Mask:
        """Whether each phrase is a single letter or character, which names nothing."""
        first = self.corpus.first_tokens
        mask = np.zeros(len(self.counts), np.bool_)
        mask[: self.word_count] = self.corpus.token_ends[first] - self.corpus.token_starts[first] == 1
        return mask


def tally(terms: Sequence[Term], corpus: Corpus, units: Ints, count: int) -> sparse.csc_array:
    """Counts of units by terms. `units` gives each sentence's, or -1 for one left out."""
    unit = units[corpus.token_sentences[tokens_of(terms)]]
    column = np.arange(len(terms)).repeat([len(term.tokens) for term in terms])[unit >= 0]
    return sparse.csc_array((np.ones(len(column)), (unit[unit >= 0], column)), shape=(count, len(terms)))


def tokens_of(terms: Sequence[Term]) -> Ints:
    """The occurrences of all the terms, term by term."""
    return np.concatenate([NO_TOKENS, *(term.tokens for term in terms)])


def best_first(scores: Floats) -> Ints:
    """The places of the scores above 0, highest first and earliest among equals."""
    places = (scores > 0).nonzero()[0]
    return places[np.argsort(-scores[places], kind="stable")]
