"""Label candidates: the phrases that an issue's members write around its terms, with their stop words."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from gistline.index import grammar
from gistline.index.core import Index
from gistline.index.phrases import NAME_SHARE
from gistline.support.arrays import Floats, Ints, Mask, ranges
from gistline.text import flags
from gistline.text.corpus import Corpus

LONGEST = 5
"""In words."""
_REACH = 4  # tokens on each side of an anchor
_OWNER_SHIFT = 40  # bits of a key that hold a token; those above hold its issue
_MULTIPLIER = 1_000_003  # a prime, for hashing
_APOSTROPHES = "'’"
_ACRONYM_LETTERS = 3  # a longer word in capitals is more often shouted
_ACRONYM_SHARE = 0.3  # of its uses in capitals, from which a label has them
_SOME_CAPITALS = 0.3  # of a word's uses, under which a capital is only a writer's habit
_LONGEST_ELISION = 2  # letters, as in "l'eau" and "qu'il"
_WITHOUT_END = 0.02  # what an occurrence counts for if it leaves out the end of a name
_WITHOUT_START = 0.15  # if it leaves out the start, as a surname alone does
_BEFORE_NOUN = 0.25  # if a noun follows it


class Anchors(NamedTuple):
    """Tokens that speak of an issue, with the issue and the member that each belongs to."""

    tokens: Ints
    issues: Ints
    members: Ints


class Context:
    """The words near some anchors, issue by issue. Tokens that a mark ties together, as in "can't", are one word."""

    def __init__(self, index: Index, anchors: Anchors) -> None:
        self.index, corpus = index, index.corpus
        sentences = corpus.token_sentences[anchors.tokens]
        starts = np.maximum(anchors.tokens - _REACH, corpus.sentence_bounds[sentences])
        ends = np.minimum(anchors.tokens + _REACH + 1, corpus.sentence_bounds[sentences + 1])
        near = anchors.issues.repeat(ends - starts) << _OWNER_SHIFT | ranges(starts, ends)
        keys, places = np.unique(near, return_index=True)
        tokens = keys & (1 << _OWNER_SHIFT) - 1
        goes_on = (np.diff(keys, prepend=-2) == 1) & self.continues(tokens)
        opens = (~(goes_on & self._is_inner(tokens))).nonzero()[0]

        self.first: Ints = tokens[opens]
        self.last: Ints = tokens[np.append(opens[1:], len(tokens)) - 1]
        self.issues: Ints = keys[opens] >> _OWNER_SHIFT
        self.members: Ints = anchors.members.repeat(ends - starts)[places[opens]]
        self.follows: Mask = goes_on[opens]
        """Whether each comes straight after the word before it here, with no punctuation between."""
        bits = corpus.flags[tokens]
        self.stop: Mask = np.logical_and.reduceat(bits & flags.STOP != 0, opens)
        self.negation: Mask = self.stop & np.logical_or.reduceat(bits & flags.NEGATION != 0, opens)
        self.negation |= (self.first == self.last) & (bits[opens] & flags.NEGATION != 0)
        self.heads: Ints = np.maximum(np.maximum.reduceat(np.where(bits & flags.STOP, 0, tokens), opens), self.first)
        """Each word's last token that is no stop word."""
        anchored = np.zeros(len(keys), np.bool_)
        anchored[keys.searchsorted(anchors.issues << _OWNER_SHIFT | anchors.tokens)] = True
        self.anchored: Mask = np.logical_or.reduceat(anchored, opens)
        self.usable: Mask = ~(
            corpus.in_address[self.first] | self._is_inner(self.first) | self._is_inner(self.last + 1)
        )
        self.usable &= (bits[opens] & flags.NUMBER == 0) | self.anchored
        self.capital: Mask = bits[opens] & flags.CAPITAL != 0
        self.named: Mask = self._is_name(self.first) | self._is_name(self.heads)
        self.forms: Ints = np.add.reduceat(self._forms_of(tokens), opens)

    def continues(self, tokens: Ints) -> Mask:
        """Whether each token follows another in its sentence, with no punctuation between."""
        corpus = self.index.corpus
        inside = tokens.clip(max=len(corpus.terms) - 1)
        opens = corpus.sentence_bounds[corpus.token_sentences[inside]] == tokens
        tied: Mask = (corpus.gaps[tokens] & (flags.SPACE | flags.JOINER) != 0) & ~opens & (tokens == inside)
        return tied

    def _is_inner(self, tokens: Ints) -> Mask:
        """Whether each token is tied to the one before, which is no elided article."""
        corpus = self.index.corpus
        inner: Mask = (corpus.gaps[tokens] & flags.JOINER != 0) & (tokens > 0) & (tokens < len(corpus.terms))
        before = tokens[inner] - 1
        short = corpus.token_ends[before] - corpus.token_starts[before] <= _LONGEST_ELISION
        elided = short & corpus.stop[before] & ~corpus.stop[before + 1]
        elided[elided] = [corpus.text[end] in _APOSTROPHES for end in corpus.token_ends[before[elided]].tolist()]
        inner[inner] = ~elided
        return inner

    def completeness(self, starts: Ints, ends: Ints) -> Floats:
        """Less for a run of words that is only part of a longer name, or that a noun follows."""
        corpus = self.index.corpus
        after = (self.last + 1).clip(max=len(corpus.terms) - 1)
        runs_on = self.continues(self.last + 1) & (corpus.flags[after] & flags.WIDE_STOP == 0)
        _, examples, which = np.unique(self._forms_of(after[runs_on]), return_index=True, return_inverse=True)
        end = np.ones(len(after))
        end[runs_on] -= (1 - _BEFORE_NOUN) * grammar.parts_of_speech(corpus, after[runs_on][examples])[which, 0]
        end[runs_on & self._is_name(self.last) & self._is_name(after)] = _WITHOUT_END
        late = self.continues(self.first) & self._is_name(self.first) & self._is_name(self.first - 1)
        return end[ends] * np.where(late[starts], _WITHOUT_START, 1)

    def _forms_of(self, tokens: Ints) -> Ints:
        """A stem, a length and a final "s" tell a word's forms apart well enough: "rate", "rates" and "rated"."""
        corpus = self.index.corpus
        text, ends = corpus.text, corpus.token_ends[tokens]
        final_s = np.array([text[end - 1] in "sS" for end in ends.tolist()], np.bool_)
        forms: Ints = corpus.terms[tokens] * _MULTIPLIER + 2 * (ends - corpus.token_starts[tokens]) + final_s
        return forms

    def _is_name(self, tokens: Ints) -> Mask:
        """Whether each token has a capital that its place does not explain, as its word has elsewhere too."""
        corpus, phrases = self.index.corpus, self.index.phrases
        capital = corpus.flags[tokens] & (flags.CAPITAL | flags.STOP) == flags.CAPITAL
        usual = phrases.capitalised[corpus.terms[tokens]]
        named: Mask = capital & (usual > np.where(phrases.mid_sentence[tokens], 0, NAME_SHARE))
        return named


class LabelCandidates:
    """Each issue's distinct runs of words that hold an anchor. None starts on a stop word, unless it is a negation."""

    def __init__(self, words: Context) -> None:
        self.words = words
        starts, sizes, hashes = _runs(words)
        _, examples, self._which = np.unique(hashes, return_index=True, return_inverse=True)
        self._starts = starts
        self.issues: Ints = words.issues[starts[examples]]
        self.sizes: Ints = sizes[examples]
        """In words."""
        self.places: Ints = starts[examples, None] + np.minimum(np.arange(LONGEST), self.sizes[:, None] - 1)
        """The words of one occurrence of each. The last is repeated to fill the row."""
        self.filled: Mask = np.arange(LONGEST) < self.sizes[:, None]
        uses, use = np.unique(self._which << 32 | words.members[starts], return_inverse=True)
        by_member = np.bincount(use, words.completeness(starts, starts + sizes - 1))
        self.writers: Ints = np.bincount(uses >> 32)
        """How many members write it."""
        self.support: Floats = np.bincount(uses >> 32, np.minimum(by_member, np.sqrt(by_member))).astype(np.float64)
        """About how many members write it as a whole phrase. A member's repeats count for less."""

    def __len__(self) -> int:
        return len(self.sizes)

    @cached_property
    def terms(self) -> Ints:
        """The corpus term of each of `places`."""
        return self.words.index.corpus.terms[self.words.heads[self.places]]

    @cached_property
    def content(self) -> Mask:
        """Whether each of `places` holds a content word or a negation."""
        return self.filled & (~self.words.stop | self.words.negation)[self.places]

    @cached_property
    def named(self) -> Mask:
        """Whether each of `places` is written as a name in most occurrences."""
        places = self._starts[:, None] + np.minimum(np.arange(LONGEST), self.sizes[self._which, None] - 1)
        counts = [np.bincount(self._which, column) for column in self.words.named[places].T]
        named: Mask = np.column_stack(counts) > NAME_SHARE * np.bincount(self._which)[:, None]
        # Alone, a word such as "Bank" is a name only if it is one throughout the collection.
        named[self.sizes == 1] &= self.words.index.phrases.capitalised[self.terms[self.sizes == 1]] > NAME_SHARE
        return named

    @cached_property
    def before_name(self) -> Floats:
        """The share of each one's occurrences that a name follows."""
        before = np.append(self.words.follows & self.words.named, False)
        return self.mean(before, self.sizes[self._which])

    def mean(self, of_words: Floats | Mask, offsets: Ints | int = 0) -> Floats:
        """For each, the mean over its occurrences of a value of its first word, or of the word so far after that."""
        means: Floats = np.bincount(self._which, of_words[self._starts + offsets]) / np.bincount(self._which)
        return means

    def occurrences(self, candidate: int) -> Ints:
        """The first token of each place where it is written."""
        order, bounds = self._postings
        return self.words.first[self._starts[order[bounds[candidate] : bounds[candidate + 1]]]]

    def text(self, candidate: int) -> str:
        """Its usual spelling."""
        words, tokens = self.words, self.occurrences(candidate)
        size = words.last.item(self.places.item(candidate, -1)) - words.first.item(self.places.item(candidate, 0)) + 1
        phrases, corpus = words.index.phrases, words.index.corpus
        # People often write "tv" or "pdf", but a heading has the capitals.
        if self._acronym_shares.item(candidate) >= _ACRONYM_SHARE:
            return phrases.spelling(tokens[_is_acronym(corpus, tokens) | _is_acronym(corpus, tokens + size - 1)], size)
        capital = corpus.flags[tokens + size - 1] & flags.CAPITAL != 0
        if size > 1 and phrases.capitalised.item(self.terms.item(candidate, -1)) >= _SOME_CAPITALS and capital.any():
            return phrases.spelling(tokens[capital], size)
        text = phrases.spelling(tokens, size)
        as_written = text.islower() or phrases.capitalised[self.terms[candidate]].max() >= _SOME_CAPITALS
        return text if as_written or grammar.languages_of(corpus, tokens[:1])[0] == "de" else text.lower()

    @cached_property
    def _acronym_shares(self) -> Floats:
        words, corpus = self.words, self.words.index.corpus
        last = self._starts + self.sizes[self._which] - 1
        upper = _is_acronym(corpus, words.first)[self._starts] | _is_acronym(corpus, words.last)[last]
        shares: Floats = np.bincount(self._which, upper) / np.bincount(self._which)
        return shares

    @cached_property
    def _postings(self) -> tuple[Ints, Ints]:
        return self._which.argsort(kind="stable"), np.append(0, np.bincount(self._which).cumsum())


def _is_acronym(corpus: Corpus, tokens: Ints) -> Mask:
    short = corpus.token_ends[tokens] - corpus.token_starts[tokens] <= _ACRONYM_LETTERS
    found: Mask = short & (corpus.flags[tokens] & (flags.UPPER | flags.STOP) == flags.UPPER)
    return found


def _runs(words: Context) -> tuple[Ints, Ints, Ints]:
    """Each run's first word, its size, and a hash of its issue and its words."""
    starts = (words.usable & (~words.stop | words.negation)).nonzero()[0]
    hashes, anchored = words.issues[starts], np.zeros(len(starts), np.bool_)
    goes_on, found = np.append(words.follows & words.usable, False), []
    for size in range(1, LONGEST + 1):
        ends = starts + size - 1
        hashes = (hashes * _MULTIPLIER**2 ^ hashes >> 29) + words.forms[ends]
        anchored = anchored | words.anchored[ends]
        found.append((starts[anchored], np.full(anchored.sum(), size), hashes[anchored]))
        longer = goes_on[ends + 1]
        starts, hashes, anchored = starts[longer], hashes[longer], anchored[longer]
    first, sizes, hashed = map(np.concatenate, zip(*found, strict=True))
    return first, sizes, hashed
