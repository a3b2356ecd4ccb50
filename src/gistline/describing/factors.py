"""What makes a sentence worth quoting for an issue. Each factor gives a number for every sentence of a pool."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from gistline.document import Document
from gistline.grouping import linkage
from gistline.grouping.base import Group, Grouping
from gistline.grouping.cover import copies
from gistline.index import opinions
from gistline.index.arrays import ranges
from gistline.index.core import Index
from gistline.index.phrases import Term, tokens_of
from gistline.methods.auto import sentence_scores
from gistline.text import flags
from gistline.text.corpus import Corpus
from gistline.text.flags import Floats, Ints, Mask

_CROSS_REFERENCE = re.compile(r"\b(?:fig(?:ure|\.)|table|chapter|section|appendix|equation) \d|[图圖表]\s?\d", re.I)
_FEWEST_WORDS, _BRIEF_WORDS, _MOST_WORDS = 8, 20, 50
_LENGTH_POWER = 1.5
_WITHOUT_TERMS, _WITHOUT_LEADING_TERMS = 0.5, 0.75
_FIRST_ACCOUNT = 1.5
_OF_ANOTHER_ISSUE = 0.3
_COMMON_TONE = 0.1  # the share of an issue's opinions from which a side is quoted


@dataclass(frozen=True, eq=False)
class Pool:
    """The sentences of some of an issue's units."""

    index: Index
    grouping: Grouping
    group: Group
    units: Ints
    """The units that were read, best first."""
    sentences: Ints
    """Unit by unit."""

    @property
    def corpus(self) -> Corpus:
        return self.index.corpus

    @cached_property
    def owners(self) -> Ints:
        """Each sentence's place in `units`."""
        order = self.units.argsort()
        return order[self.units[order].searchsorted(self.grouping.units.of[self.sentences])]

    @cached_property
    def words(self) -> sparse.csr_array:
        """Which content words each sentence holds."""
        corpus, sentences = self.corpus, self.sentences
        tokens = ranges(corpus.sentence_bounds[sentences], corpus.sentence_bounds[sentences + 1])
        rows = np.arange(len(sentences)).repeat(corpus.lengths[sentences])
        content = corpus.flags[tokens] & flags.WIDE_STOP == 0
        entries = np.ones(content.sum()), (rows[content], corpus.terms[tokens[content]])
        return sparse.csr_array(entries, shape=(len(sentences), len(corpus.first_tokens))).sign()

    def holds(self, terms: Sequence[Term]) -> Mask:
        """Whether each sentence holds one of the terms."""
        return np.isin(self.sentences, self.corpus.token_sentences[tokens_of(terms)], kind="table")

    @cached_property
    def sides(self) -> tuple[Ints, Floats]:
        """Whether each sentence praises (1), complains (-1) or neither, and how plainly."""
        corpus, focus = self.corpus, set(tokens_of(self.group.terms).tolist())
        lists = opinions.wordlist(corpus)
        tones = np.array([opinions.tone(corpus, each, lists, focus) for each in self.sentences.tolist()])
        rated = self.index.ratings[corpus.sentence_documents[self.sentences]]
        leaning = tones + 0.8 * rated.clip(-1, 0.5)
        side = np.sign(leaning).astype(int) * (np.abs(leaning) > 0.5)
        return side, (1 + 0.25 * side * rated) * np.where(np.abs(tones) >= 1, 1, 0.55)


def importance(pool: Pool) -> Floats:
    """The summarizer's score for each sentence, when the pool's units alone are summarized."""
    corpus, bounds = pool.corpus, pool.grouping.units.bounds[pool.units]
    starts, ends = corpus.starts[bounds[:, 0]], corpus.ends[bounds[:, 1] - 1]
    excerpts = [Document(corpus.text[start:end]) for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
    alone = Corpus(excerpts, {"language": corpus.languages[corpus.sentence_documents[bounds[0, 0]]]})
    middles = (corpus.starts[pool.sentences] + corpus.ends[pool.sentences]) // 2
    places = alone.ends.searchsorted(middles + (alone.offsets - starts)[pool.owners])
    scores: Floats = sentence_scores(alone)[places.clip(0, len(alone) - 1)]
    return scores


def centrality(pool: Pool) -> Floats:
    """Less for the sentences of a unit that shares few uncommon words with the others, and so may not belong."""
    if pool.group.edited:
        return np.ones(len(pool.sentences))
    words = linkage.pooled(pool.words, pool.owners)
    common = (words.sign().sum(axis=0) - 1).clip(0) * pool.index.idf**2
    shared = words.sqrt() @ common / np.sqrt(words.sum(axis=1) + _BRIEF_WORDS) + 1e-6
    factors: Floats = np.minimum(1.2 * shared / shared.max(), 1)[pool.owners] ** 2
    return factors


def opening(pool: Pool) -> Floats:
    """More for a unit's first sentences, which need the least context, and most for the earliest account's."""
    prose = np.append(0, ~pool.corpus.noise[pool.sentences]).cumsum()
    depth = prose[:-1] - prose[pool.owners.searchsorted(pool.owners)]
    firsts = pool.grouping.units.bounds[pool.units, 0]
    earliest = firsts[pool.owners] == reading_order(pool.grouping, firsts.tolist())[0]
    factors: Floats = (1 + 1 / (1 + depth)) / 2 * np.where(earliest & (depth == 0), _FIRST_ACCOUNT, 1)
    return factors


def terms_held(pool: Pool) -> Floats:
    """More for a sentence that holds the issue's terms. An issue that the user wrote needs them."""
    terms = pool.group.terms
    if pool.group.written:
        worth: Floats = np.sum([pool.holds([term]) for term in terms], axis=0) ** 2 + 1e-4
        return worth
    return np.where(pool.holds(terms), 1, _WITHOUT_TERMS) * np.where(pool.holds(terms[:2]), 1, _WITHOUT_LEADING_TERMS)


def salience(pool: Pool) -> Floats:
    """How densely each sentence holds the uncommon words that the pool's other sentences have too."""
    weights = np.sqrt((pool.words.sum(axis=0) - 0.8).clip(0) * pool.index.idf)
    scores: Floats = pool.words @ weights / (pool.corpus.lengths[pool.sentences] + _FEWEST_WORDS) ** 0.7
    return scores


def fluency(pool: Pool) -> Floats:
    """How well each sentence of an article stands alone, from 0 to 1."""
    corpus, sentences = pool.corpus, pool.sentences
    marks, words = corpus.marks[sentences], corpus.words[sentences]
    first = corpus.sentence_bounds[sentences]
    pointing = marks & flags.NUMBER != 0
    pointing[pointing] = [bool(_CROSS_REFERENCE.search(corpus.sentence_text(each))) for each in sentences[pointing]]
    faults = (
        (pointing, 0.4),
        (corpus.needs_previous_sentence[sentences], 0.15),
        (marks & flags.TERMINAL == 0, 0.3),
        (marks & flags.QUESTION != 0, 0.4),
        (marks & flags.PERSONAL != 0, 0.5),
        (corpus.gaps[first] & flags.OPENS_QUOTE != 0, 0.5),
        (corpus.flags[first] & flags.SHAPE == 0, 0.5),
        (words < _FEWEST_WORDS, 0.4),
        (words > _MOST_WORDS, 0.5),
    )
    factors: Floats = np.prod([np.where(fault, factor, 1) for fault, factor in faults], axis=0)
    return factors


def brevity(pool: Pool) -> Floats:
    """Most for a whole sentence that is short, but long enough to say something."""
    corpus, sentences = pool.corpus, pool.sentences
    words, ends = corpus.words[sentences].clip(1), corpus.sentence_bounds[sentences + 1]
    factors: Floats = (np.minimum(words / _FEWEST_WORDS, 1) * np.minimum(_BRIEF_WORDS / words, 1)) ** _LENGTH_POWER
    factors *= np.where(corpus.needs_previous_sentence[sentences], 0.7, 1)
    factors *= np.where(corpus.first_flags[sentences] & flags.SHAPE, 1, 0.7)
    broken = corpus.stop[ends - 1] & (corpus.marks[sentences] & flags.TERMINAL == 0)
    factors *= np.where(broken | (corpus.gaps[ends] & flags.COLON != 0), 0.5, 1)
    return factors


def exclusivity(pool: Pool) -> Floats:
    """Less for each other issue that a sentence raises."""
    own = {term.text.casefold() for term in pool.group.terms}
    others = [group for group in pool.grouping.groups if group.terms[0].text.casefold() not in own]
    factors: Floats = _OF_ANOTHER_ISSUE ** sum((pool.holds(g.terms) for g in others), np.zeros(len(pool.sentences)))
    return factors


def typicality(pool: Pool) -> Floats:
    """How much of each sentence's wording the others use too. Slips and private details lower it."""
    corpus, sentences = pool.corpus, pool.sentences
    bounds = corpus.sentence_bounds
    tokens = ranges(bounds[sentences], bounds[sentences + 1])
    owner = np.arange(len(sentences)).repeat(corpus.lengths[sentences])
    words = corpus.terms[tokens]
    pairs = words << 31 | np.where(tokens == bounds[sentences][owner], (1 << 31) - 1, np.roll(words, 1))
    repeats = copies(np.bincount(owner, np.sqrt(pairs)).astype(np.float64, copy=False))
    scores = np.ones(len(sentences))
    for keys, weights in ((pairs, np.ones(len(words))), (words, 0.1 + ~corpus.stop[tokens])):
        which = np.unique(keys, return_inverse=True)[1]
        others = (np.bincount(which, 1 / repeats[owner])[which] - 1).clip(0)
        scores *= np.bincount(owner, weights * (0.2 + others / (others + 1.5))) / np.bincount(owner, weights)
    worth: Floats = np.sqrt(scores) * repeats**0.1
    return worth


def balanced(pool: Pool, scores: Floats) -> Floats:
    """Scores under which praise and complaint take turns, where each is common."""
    side, clarity = pool.sides
    scores = scores * clarity
    share = np.bincount(side + 1, minlength=3) / max(int(np.count_nonzero(side)), 1)
    standing = np.where(share >= _COMMON_TONE, 0.8 + 0.3 * share, 0.4)
    standing[1] = 0.4
    # Complaints are worded more variously than praise, so each side is measured against its own best.
    best = np.array([scores[side == each].max(initial=1e-9) for each in (-1, 0, 1)])
    evened: Floats = scores * (standing / best**0.7)[side + 1]
    return evened


def reading_order(grouping: Grouping, sentences: list[int]) -> list[int]:
    """An issue's sentences for reading, each document's together and as they stand.

    A story's articles go by date if all have one, and otherwise as given, but starting with one whose opening is
    quoted. Other documents go in the order of their first sentence here.
    """
    corpus = grouping.units.corpus
    owners = dict(zip(sentences, corpus.sentence_documents[sentences].tolist(), strict=True))
    if grouping.kind != "stories":
        places = {document: place for place, document in enumerate(dict.fromkeys(owners.values()))}
        return sorted(sentences, key=lambda each: (places[owners[each]], each))
    dates = {document: corpus.documents[document].date or "" for document in owners.values()}
    if all(re.match(r"\d{4}-\d\d-\d\d", date) for date in dates.values()):
        return sorted(sentences, key=lambda each: (dates[owners[each]], each))
    opened = {owner for each, owner in owners.items() if corpus.noise[corpus.document_bounds[owner] : each].all()}
    start = min(opened, default=None)
    return sorted(sentences, key=lambda each: (owners[each] != start, each))
