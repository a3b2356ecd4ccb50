"""One story's evidence: its articles, the days on which they were published, and the days that they name."""

from datetime import date
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gistline.index import recency
from gistline.index.columns import Dates
from gistline.index.core import Index
from gistline.index.scoring import CLOSE, Relevance
from gistline.news.timelines.mentions import NO_DAY, WEEK, find_mentions
from gistline.reading.teasers import with_stock_teaser
from gistline.support.arrays import Floats, Ints, Mask, ranges
from gistline.text import flags, layout
from gistline.text.corpus import Corpus

_EPOCH = date(1970, 1, 1).toordinal()
_DAYS = date.max.toordinal() + 1
LEAD = 4
"""An article's first sentences tell of the day on which it was published, unless they name another."""
FEW_ARTICLES = 2
"""Added to the articles seen, so that one or two of them make no word familiar."""
NAME_CAPITALS = 0.9
"""A word is a name if this share of its uses have a capital."""
MANY_ARTICLES = 10
"""Among this many articles, a day before the first of them that only one names is background, not part of the story."""


class Evidence(NamedTuple):
    """How many articles speak for each day."""

    published: Ints
    named_soon: Ints
    """They name it, from no more than a week after it."""
    named_later: Ints
    """They look back on it from further away, or are undated."""


def days_of(dates: Dates) -> Ints:
    """Dates as ordinals, with NO_DAY for NaT."""
    days = dates.astype("datetime64[D]").astype(np.int64) + _EPOCH
    return np.where(np.isnat(dates) | (days < 1) | (days > date.max.toordinal()), NO_DAY, days)


class Story:
    """The documents of a corpus that are wanted and are about the query, if there is one."""

    def __init__(self, index: Index, published: Ints, wanted: Mask, relevance: Relevance | None = None) -> None:
        corpus = index.corpus
        self._index, self.corpus, self.published, self.relevance = index, corpus, published, relevance
        """`published` has each document's day."""
        if relevance:
            wanted = _about(corpus, published, wanted, relevance)
        self.articles = _without_repeats(corpus, published, wanted)
        """Whether each document is one of the story's."""
        held = self.articles[corpus.sentence_documents]
        self.titles = held & (corpus.kinds == layout.HIDDEN)
        self.prose = held & ~corpus.noise
        """The sentences that may be quoted."""
        # A feed's entry may be only a headline, and a log's only a few words.
        lacking = np.bincount(corpus.sentence_documents[self.prose], minlength=len(published)) == 0
        alone = np.diff(corpus.document_bounds) == 1
        self.prose |= (
            held & (lacking & alone)[corpus.sentence_documents] & (corpus.kinds < layout.MATTER) & (corpus.lengths > 2)
        )
        self.mentions = find_mentions(corpus, published, self.prose)

    @cached_property
    def volume(self) -> dict[int, int]:
        """The number of articles published on each day that has any, in order."""
        days, counts = np.unique(self.published[self.articles & (self.published != NO_DAY)], return_counts=True)
        return dict(zip(days.tolist(), counts.tolist(), strict=True))

    def evidence(self) -> tuple[Ints, Evidence]:
        """The days on which something may have happened, in order, and the evidence for each."""
        naming, known = self.corpus.sentence_documents[self.mentions.sentences], self.mentions.days != NO_DAY
        documents, named = np.unique(np.stack([naming[known], self.mentions.days[known]]), axis=1)
        dated = self.published[documents] != NO_DAY
        lag = self.published[documents] - named
        published = self.published[self.articles & (self.published != NO_DAY)]
        kinds = [published, named[dated & (lag >= 0) & (lag < WEEK)], named[~dated | (lag >= WEEK)]]
        # A day that is only foretold is not among them.
        days = np.unique(np.concatenate(kinds))
        counts = np.array([np.bincount(days.searchsorted(kind), minlength=len(days)) for kind in kinds])
        if len(published) >= MANY_ARTICLES:
            kept = (days >= published.min() - WEEK) | (counts.sum(0) > 1)
            days, counts = days[kept], counts[:, kept]
        return days, Evidence(*counts)

    def sentences_on(self, day: int) -> Ints:
        """The sentences that could tell a day: those that look back on it, and those that open its articles."""
        naming = self.mentions.sentences[(self.mentions.days == day) & ~self.mentions.in_passing]
        written = self.published[self.corpus.sentence_documents[naming]]
        own = self._sentences_published(day)
        opening = own[self._leads[own] & (self.days_named[own] == 0)]
        return np.union1d(naming[(written >= day) | (written == NO_DAY)], opening)

    @cached_property
    def _leads(self) -> Mask:
        """Each document's first sentences, or if only its later ones are about the query, those."""
        leads = self.prose & (self.positions < LEAD)
        if not self.relevance:
            return leads
        documents, count = self.corpus.sentence_documents, len(self.published)
        holds = self.relevance.held.max(axis=0, initial=0) >= CLOSE
        opens_on, later = (np.bincount(documents, holds & own, count) > 0 for own in (leads | self.titles, self.prose))
        return np.where((later & ~opens_on)[documents], holds & self.prose, leads)

    def titles_on(self, day: int) -> Ints:
        """The sentences of the titles that were published on a day."""
        own = self._sentences_published(day)
        titles: Ints = own[self.titles[own]]
        return titles

    def _sentences_published(self, day: int) -> Ints:
        articles = (self.articles & (self.published == day)).nonzero()[0]
        return ranges(self.corpus.document_bounds[articles], self.corpus.document_bounds[articles + 1])

    @cached_property
    def moments(self) -> Floats:
        """When each document was published, in days. One without a date comes before all others."""
        return np.nan_to_num(recency.days(self._index), nan=-np.inf)

    @cached_property
    def positions(self) -> Ints:
        """How many sentences of prose come before each sentence in its document."""
        before = np.concatenate([[0], self.prose.cumsum()])
        positions: Ints = before[:-1] - before[self.corpus.document_bounds[self.corpus.sentence_documents]]
        return positions

    @cached_property
    def days_named(self) -> Ints:
        """How many days each sentence names, other than in passing."""
        return np.bincount(self.mentions.sentences[~self.mentions.in_passing], minlength=len(self.corpus))

    @cached_property
    def idf(self) -> Floats:
        """Each term's, over the corpus's sentences. A stop word has none."""
        corpus = self.corpus
        content = corpus.flags[corpus.first_tokens] & flags.WIDE_STOP == 0
        idf: Floats = np.log1p(len(corpus) / np.bincount(corpus.terms)) * content
        return idf

    @cached_property
    def outlets(self) -> Ints:
        """A number for each document's outlet. One with none is its own."""
        numbers: dict[object, int] = {}
        names = (document.outlet or number for number, document in enumerate(self.corpus.documents))
        return np.array([numbers.setdefault(name, len(numbers)) for name in names])

    def familiarity(self, terms: Ints, day: int) -> Floats:
        """For each of some terms, the share of the articles published before a day that open on it."""
        earlier = sum(count for published, count in self.volume.items() if published < day)
        keys = terms * _DAYS
        shares: Floats = (self._openings.searchsorted(keys + day) - self._openings.searchsorted(keys)) / (
            earlier + FEW_ARTICLES
        )
        return shares

    @cached_property
    def _openings(self) -> Ints:
        """A sorted key of term and day for each distinct term in the title and lead of each dated article."""
        corpus, count = self.corpus, len(self.published)
        dated = (self.published != NO_DAY)[corpus.sentence_documents]
        tokens = (dated & (self.titles | (self.prose & (self.positions < LEAD))))[corpus.token_sentences]
        terms, documents = np.divmod(
            np.unique(corpus.terms[tokens] * count + corpus.sentence_documents[corpus.token_sentences[tokens]]), count
        )
        return np.sort(terms * _DAYS + self.published[documents])


def _about(corpus: Corpus, published: Ints, wanted: Mask, relevance: Relevance) -> Mask:
    """The wanted documents that are about the query, from the day on which one first holds its rarest word.

    An earlier one matches only by related words, and would open the timeline on another event. If that word is a name,
    only a name can stand for it, and not an ordinary word that is spelled like it.
    """
    units = corpus.sentence_documents, len(corpus.documents)
    about, dated = wanted & relevance.about(*units), published != NO_DAY
    if not relevance.weights.any():
        return about
    rarest = ((relevance.weights > 0) * relevance.meanings.idf).argmax()
    strengths = relevance.strengths[rarest]
    names = np.bincount(corpus.terms, corpus.flags & flags.CAPITAL != 0) > NAME_CAPITALS * np.bincount(corpus.terms)
    if names[strengths.argmax()]:
        tokens = (names & (strengths >= CLOSE))[corpus.terms]
        about &= np.bincount(corpus.sentence_documents[corpus.token_sentences[tokens]], minlength=len(about)) > 0
    naming = about & dated & (relevance.counts(*units, relevance.best[rarest])[rarest] > 0)
    return about & (~dated | (published >= published[naming].min())) if naming.any() else about


def _without_repeats(corpus: Corpus, published: Ints, wanted: Mask) -> Mask:
    """An article seen twice counts once: the first with its text, and on any one day the last with its link.

    A briefing keeps only an article's latest version. Here each day's version stays, since it is that day's report.
    """
    by_text: dict[object, int] = {}
    stock = {number: corpus.documents[number].title for number in with_stock_teaser(corpus.documents)}
    for number in sorted(wanted.nonzero()[0].tolist(), key=lambda number: (not published[number], published[number])):
        document = corpus.documents[number]
        # A table's rows are counted one by one, even where their texts are equal.
        by_text.setdefault((document.text, stock.get(number)) if document.row is None else number, number)
    by_link: dict[object, int] = {}
    for number in by_text.values():
        document = corpus.documents[number]
        by_link[(document.link, published.item(number)) if document.link and document.row is None else number] = number
    kept = np.zeros(len(wanted), np.bool_)
    kept[list(by_link.values())] = True
    return kept
