"""What is known of each article of a pile: its words, names, places, figures, date, outlet and meaning."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from gistline.grouping import linkage
from gistline.grouping.key_terms import TermWeights
from gistline.index import idf, recency
from gistline.index.core import Index
from gistline.index.units import Units
from gistline.meaning import encoder
from gistline.news.similarity import Similarity
from gistline.reading.teasers import with_stock_teaser
from gistline.support.arrays import Floats, Ints, Mask, ranges
from gistline.text import flags
from gistline.text.exact import on_grid

_NEIGHBOURS = 6  # by words, with which an article is compared
_NEIGHBOURS_IN_MEANING = 2
_MOST_SEARCHED = 4000  # articles among which neighbours in meaning are sought, since every pair is compared
_CROWD = 12  # the neighbours that show whether an article is like many, as one on a pandemic is
_SAMPLE = 100  # articles, which show what cosine another has with unrelated ones
_USUAL_QUANTILE = 0.35  # of its cosines with them
_LOCATIVES = "in near"
_PLACE_SHARE = 0.15  # of a name's uses, which follow such a word if it is a place's
_OPENING_TOKENS = 48  # what the encoder reads of an article, and where its figures are sought
_UNRELATED = (
    "The council has put off its vote on the new bridge.",
    "A late goal won the cup for the visitors.",
    "Astronomers have found water on a distant planet.",
    "The firm's profits fell by a third last year.",
    "Her second novel is about a family of beekeepers.",
)
_HIGHEST_FLOOR = 0.9  # of those sentences' cosines under a user's model


@dataclass(frozen=True, eq=False)
class Reports:
    """Each array has a row for each article."""

    words: sparse.csr_array
    """Its weightiest words that another article uses too."""
    kinds: Floats
    """For each column of `words`: 1, whether it is a name, and whether it is a place's."""
    totals: Floats
    """The squared weights of all its words, its names and its places, shared or not."""
    figures: sparse.csr_array
    """The numbers in its opening, each weighted by its rarity."""
    usual: Floats
    """Its cosine with unrelated articles."""
    shortness: Floats
    days: Floats
    outlets: Ints
    languages: Ints
    meanings: Floats
    """From the table of word vectors, or zeros where they are not needed."""
    openings: list[str]
    """Empty where the encoder is not to read it."""
    readings: Floats | None
    """From the user's sentence model, if one was named. It takes the encoder's place."""
    needs_meaning: bool
    """False for full articles in one language."""

    def __len__(self) -> int:
        return len(self.days)

    @cached_property
    def crowding(self) -> Floats:
        """Its cosine with its nearest neighbour, and its mean cosine with several."""
        near = self._nearest
        others = near.data * (near.indices != np.arange(len(self)).repeat(np.diff(near.indptr)))
        near = sparse.csr_array((others, near.indices.copy(), near.indptr), shape=near.shape)
        return np.column_stack([near.max(axis=1).toarray().ravel(), near.sum(axis=1) / _CROWD])

    @cached_property
    def _nearest(self) -> sparse.csr_array:
        return linkage.nearest(self.words, self.words, _CROWD + 1)

    def links(self) -> Ints:
        """The pairs of articles that are worth comparing, as two rows."""
        links = np.array(linkage.strongest(self._nearest, _NEIGHBOURS + 1).nonzero())
        if (self.needs_meaning or self.readings is not None) and len(self) <= _MOST_SEARCHED:
            vectors = self.meanings if self.readings is None else self.readings
            near = np.argsort(-(vectors @ vectors.T), axis=1, kind="stable")[:, : _NEIGHBOURS_IN_MEANING + 1]
            links = np.hstack([links, [np.arange(len(self)).repeat(near.shape[1]), near.ravel()]])
        return links

    def links_between(self, these: Ints, those: Ints) -> Ints:
        """The same, from each of some articles to its neighbours among others."""
        rows, columns = linkage.nearest(self.words[these], self.words[those], _NEIGHBOURS).nonzero()
        return np.array([these[rows], those[columns]])

    @cached_property
    def readable(self) -> Mask:
        return np.array([self.readings is not None or bool(text) for text in self.openings])

    def read(self, articles: Ints) -> Floats:
        """The sentence vectors of some readable articles."""
        if self.readings is not None:
            return self.readings[articles]
        return encoder.embed([self.openings[each] for each in articles.tolist()])


def similarity_of(index: Index, units: Units) -> Similarity:
    """An item with a stock teaser is judged by its headline alone."""
    stock = np.isin(index.corpus.sentence_documents, with_stock_teaser(index.corpus.documents))
    units = replace(units, of=np.where(stock & index.shown, -1, units.of))
    return Similarity(TermWeights(index, units), np.unique(outlets(index)[units.documents], return_inverse=True)[1])


def outlets(index: Index) -> Ints:
    """A number for each document's outlet. One that has none is its own, as each is where only one is named."""
    names = [document.outlet for document in index.corpus.documents]
    several = len(set(filter(None, names))) > 1
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(name, n) if name and several else n for n, name in enumerate(names)])


def reports_in(similarity: Similarity) -> Reports:
    index, units, words = similarity.weights.index, similarity.weights.units, similarity.vectors
    kinds = np.column_stack([np.ones(len(similarity.names)), similarity.names, _places(similarity)])
    sample = (words @ words[:: len(units) // _SAMPLE + 1].T).toarray()
    spans = _opening_spans(index, units)
    readable = (similarity.languages == "en") & similarity.needs_meaning
    meanings = (
        index.vectors.table_units(units.of, len(units)) if similarity.needs_meaning else np.zeros((len(units), 1))
    )
    return Reports(
        words=words,
        kinds=kinds[similarity.shared],
        totals=similarity.words.power(2) @ kinds,
        figures=_figures(index, spans),
        usual=np.quantile(sample, _USUAL_QUANTILE, axis=1).clip(0, idf.chance_cosine(index.corpus)),
        shortness=similarity.shortness,
        days=recency.days(index)[units.documents],
        outlets=outlets(index)[units.documents],
        languages=np.unique(similarity.languages, return_inverse=True)[1],
        meanings=on_grid(meanings),
        openings=[_text(index, *span) if read else "" for span, read in zip(spans.tolist(), readable, strict=True)],
        readings=None if index.vectors.model is None else _readings(index, units),
        needs_meaning=similarity.needs_meaning,
    )


def _places(similarity: Similarity) -> Mask:
    """Whether each term is a name that often follows a word such as "in"."""
    corpus, count = similarity.weights.index.corpus, len(similarity.names)
    located = corpus.terms[1:][corpus.terms_in(_LOCATIVES)[corpus.terms[:-1]]]
    uses = np.bincount(similarity.headwords, np.bincount(corpus.terms, minlength=count), count)
    places: Mask = similarity.names & (
        np.bincount(similarity.headwords[located], minlength=count) > _PLACE_SHARE * uses
    )
    return places


def _opening_spans(index: Index, units: Units) -> Ints:
    """For each article, its first token and the one after its opening."""
    taking_part = np.bincount(units.of + 1, index.corpus.lengths, len(units) + 1)[1:].astype(np.int64)
    starts = index.corpus.sentence_bounds[units.bounds[:, 0]]
    return np.column_stack([starts, starts + taking_part.clip(max=_OPENING_TOKENS)])


def _text(index: Index, first: int, end: int) -> str:
    corpus = index.corpus
    return corpus.text[corpus.token_starts[first] : corpus.token_ends[end - 1]] if end > first else ""


def _figures(index: Index, spans: Ints) -> sparse.csr_array:
    corpus, tokens = index.corpus, ranges(*spans.T)
    is_figure = corpus.flags[tokens] & flags.NUMBER != 0
    rows = np.arange(len(spans)).repeat(spans[:, 1] - spans[:, 0])[is_figure]
    terms, columns = np.unique(corpus.terms[tokens[is_figure]], return_inverse=True)
    held = sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=(len(spans), len(terms))).sign()
    # The longer a number, the less often two articles share it by chance.
    digits = (corpus.token_ends - corpus.token_starts)[corpus.first_tokens[terms]].clip(max=3)
    held.data *= (digits / np.sqrt(np.bincount(held.indices, minlength=len(terms))))[held.indices]
    return held


def _readings(index: Index, units: Units) -> Floats:
    """The user's model's vectors, less what unrelated texts have in common there: as much as 0.7 in some models."""
    unrelated = index.vectors.texts(_UNRELATED)
    floor = np.clip(np.median((unrelated @ unrelated.T)[np.triu_indices(len(unrelated), 1)]), 0, _HIGHEST_FLOOR)
    common = unrelated.mean(axis=0)
    vectors = index.vectors.units(units.of, len(units)) - common * floor / max(float(common @ common), 1e-9)
    return on_grid(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9))
