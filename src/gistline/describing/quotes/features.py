"""What makes a sentence of an article or a report worth quoting. Each factor gives a number for every sentence."""

import re

import numpy as np

from gistline.describing.quotes.pool import Pool, penalties
from gistline.document import Document
from gistline.grouping.base import Grouping
from gistline.index import figures, recency
from gistline.summarizing.methods.auto import sentence_scores
from gistline.support.arrays import Floats
from gistline.text import flags
from gistline.text.corpus import Corpus
from gistline.text.scripts import flatten

_CROSS_REFERENCE = re.compile(r"\b(?:fig(?:ure|\.)|table|chapter|section|appendix|equation) \d|[图圖表]\s?\d", re.I)
_FEWEST_WORDS = 8  # a shorter sentence seldom stands alone
_MOST_WORDS = 50  # a longer one is hard to read
_SMOOTHING_WORDS = 20  # so that a very short unit is not central by one word
_FULLY_CENTRAL = 1.2  # a unit within this multiple of the most central one loses nothing
_OWN_USE = 0.8  # what is taken off a word's uses for the sentence's own
_DENSITY_POWER = 0.7  # of a sentence's length
_REPORTS_COMPARED = 30  # for their figures
_STALEST = 0.1  # the least freshness
_FRESHNESS_POWER = 0.5
_TINY = 1e-6
# Factors of a sentence's score.
_WITHOUT_TERMS = 0.5
_WITHOUT_LEADING_TERMS = 0.75
_WITHOUT_USERS_TERMS = 1e-4
_FIRST_ACCOUNT = 1.5
_REPLACED_FIGURE = 0.1
_LATEST_FIGURE = 2.0
_OFF_HEADLINE = 0.3
_HEADLINE_AGAIN = 0.01
_POINTS_ELSEWHERE = 0.4
_NEEDS_CONTEXT = 0.15
_UNFINISHED = 0.3
_QUESTION = 0.4
_PERSONAL = 0.5
_SPEECH = 0.5
_LOWER_CASE = 0.5
_TOO_SHORT = 0.4
_TOO_LONG = 0.5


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
    words = np.zeros((len(pool.units), len(pool.terms)))
    np.add.at(words, (pool.owners.repeat(np.diff(pool.words.indptr)), pool.words.indices), 1)
    common = (np.count_nonzero(words, axis=0) - 1).clip(0) * pool.index.idf[pool.terms] ** 2
    shared = (np.sqrt(words) * common).sum(axis=1) / np.sqrt(words.sum(axis=1) + _SMOOTHING_WORDS) + _TINY
    factors: Floats = np.minimum(_FULLY_CENTRAL * shared / shared.max(), 1)[pool.owners] ** 2
    return factors


def opening(pool: Pool) -> Floats:
    """More for a unit's first sentences, which need the least context, and most for the first account's if undated."""
    prose = np.append(0, ~pool.corpus.noise[pool.sentences]).cumsum()
    depth = prose[:-1] - prose[pool.owners.searchsorted(pool.owners)]
    earliest = (pool.units[pool.owners] == pool.units.min()) & np.isnan(pool.days).all()
    factors: Floats = (1 + 1 / (1 + depth)) / 2 * np.where(earliest & (depth == 0), _FIRST_ACCOUNT, 1)
    return factors


def terms_held(pool: Pool) -> Floats:
    """More for a sentence that holds the issue's terms. An issue that the user wrote needs them."""
    terms = pool.group.terms
    if pool.group.written:
        worth: Floats = np.sum([pool.holds([term]) for term in terms], axis=0) ** 2 + _WITHOUT_USERS_TERMS
        return worth
    return np.where(pool.holds(terms), 1, _WITHOUT_TERMS) * np.where(pool.holds(terms[:2]), 1, _WITHOUT_LEADING_TERMS)


def salience(pool: Pool) -> Floats:
    """How densely each sentence holds the uncommon words that the pool's other sentences have too."""
    weights = np.sqrt((pool.words.sum(axis=0) - _OWN_USE).clip(0) * pool.index.idf[pool.terms])
    scores: Floats = pool.words @ weights / (pool.corpus.lengths[pool.sentences] + _FEWEST_WORDS) ** _DENSITY_POWER
    return scores


def fluency(pool: Pool) -> Floats:
    """How well each sentence of an article stands alone, from 0 to 1."""
    corpus, sentences = pool.corpus, pool.sentences
    marks, words = corpus.marks[sentences], corpus.words[sentences]
    first = corpus.sentence_bounds[sentences]
    pointing = marks & flags.NUMBER != 0
    pointing[pointing] = [bool(_CROSS_REFERENCE.search(corpus.sentence_text(each))) for each in sentences[pointing]]
    faults = (
        (pointing, _POINTS_ELSEWHERE),
        (corpus.needs_previous_sentence[sentences], _NEEDS_CONTEXT),
        (marks & flags.TERMINAL == 0, _UNFINISHED),
        (marks & flags.QUESTION != 0, _QUESTION),
        (marks & flags.PERSONAL != 0, _PERSONAL),
        (corpus.gaps[first] & flags.OPENS_QUOTE != 0, _SPEECH),
        (corpus.flags[first] & flags.SHAPE == 0, _LOWER_CASE),
        (words < _FEWEST_WORDS, _TOO_SHORT),
        (words > _MOST_WORDS, _TOO_LONG),
    )
    return penalties(faults)


def latest_figure(pool: Pool) -> Floats:
    """Less for a figure that a later report has replaced, and more for the one that replaced it."""
    if np.isnan(pool.days).all():
        return np.ones(len(pool.sentences))
    reports = pool.grouping.units.sentences(pool.group.units[:_REPORTS_COMPARED])
    # The pool's sentences are the first of these.
    standing = figures.standing(pool.index, reports, pool.days)[: len(pool.sentences)]
    factors: Floats = np.array([_REPLACED_FIGURE, 1, _LATEST_FIGURE])[standing + 1]
    return factors


def freshness(pool: Pool) -> Floats:
    """Less for an older report."""
    fresh = recency.freshness(pool.days)[pool.corpus.sentence_documents[pool.sentences]]
    factors: Floats = fresh.clip(_STALEST) ** _FRESHNESS_POWER
    return factors


def on_headline(pool: Pool) -> Floats:
    """More for a sentence that has the words of the story's headline, and for the others of an article that has one."""
    if not pool.group.headline:
        return np.ones(len(pool.sentences))
    wanted = pool.corpus.terms_in(pool.group.headline)[pool.terms] * pool.index.idf[pool.terms]
    shares, articles = pool.words @ wanted / max(wanted.sum(), _TINY), np.zeros(len(pool.units))
    np.maximum.at(articles, pool.owners, shares)
    factors: Floats = (_OFF_HEADLINE + shares) * (_OFF_HEADLINE + articles[pool.owners])
    return factors


def beyond_headline(pool: Pool) -> Floats:
    """Little for a sentence that is the story's headline over again."""
    corpus, headline = pool.corpus, (pool.group.headline or "").rstrip(".")
    same = corpus.ends[pool.sentences] - corpus.starts[pool.sentences] <= 2 * len(headline)
    same[same] = [flatten(corpus.sentence_text(each)).rstrip(".") == headline for each in pool.sentences[same].tolist()]
    return np.where(same, _HEADLINE_AGAIN, 1)


def reading_order(grouping: Grouping, sentences: list[int]) -> list[int]:
    """An issue's sentences for reading, each document's together and as they stand.

    They are given best first, and so are their documents. But a story's articles go by date after the first, if all
    have one, and otherwise as given, starting with one whose opening is quoted.
    """
    corpus = grouping.units.corpus
    owners = dict(zip(sentences, corpus.sentence_documents[sentences].tolist(), strict=True))
    if grouping.kind != "stories":
        places = {document: place for place, document in enumerate(dict.fromkeys(owners.values()))}
        return sorted(sentences, key=lambda each: (places[owners[each]], each))
    dates = {document: corpus.documents[document].date or "" for document in owners.values()}
    if all(re.match(r"\d{4}-\d\d-\d\d", date) for date in dates.values()):
        return sorted(sentences, key=lambda each: (owners[each] != owners[sentences[0]], dates[owners[each]], each))
    opened = {owner for each, owner in owners.items() if corpus.noise[corpus.document_bounds[owner] : each].all()}
    start = min(opened, default=None)
    return sorted(sentences, key=lambda each: (owners[each] != start, each))
