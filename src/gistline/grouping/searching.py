"""Backward search: from a sentence, an issue or a term to the paragraphs that hold it (Tang, section 6.3)."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from gistline.errors import InputError, OptionError
from gistline.grouping.base import Grouping
from gistline.grouping.edits import exact_term
from gistline.index.core import Index
from gistline.index.phrases import Term, best_first, tally, tokens_of
from gistline.index.scoring import Hits
from gistline.results import Issue, Paragraph, Sentence
from gistline.support.arrays import Floats, Ints, Mask
from gistline.text.corpus import Corpus

_OWN_WORDS = 4  # a sentence with no concept term is searched by so many of its rarest words
_REPRINT_WEIGHT = 0.25  # so that a reprint comes after its original


def search(index: Index, grouping: Grouping, subject: Sentence | Issue | str, limit: int | None) -> list[Paragraph]:
    """The paragraphs behind a subject, best first. A sentence stands for the issues' terms that it holds."""
    corpus = index.corpus
    concepts = {term.text.casefold(): term for group in reversed(grouping.groups) for term in reversed(group.terms)}
    leading = np.zeros(len(corpus.paragraph_bounds) - 1, np.bool_)
    if isinstance(subject, str):
        if (term := concepts.get(subject.casefold())) is None:
            return search_text(index, subject, limit)
        terms = [term._replace(text=str(subject))]
    elif isinstance(subject, Issue):
        terms = [concepts.get(text.casefold()) or exact_term(index, grouping.units, text) for text in subject.terms]
        members = [index.numbers[id] for id in subject.documents if id in index.numbers]
        leading = np.isin(corpus.sentence_documents[corpus.paragraph_bounds[:-1]], members)
    elif isinstance(subject, Sentence):
        sentence = _sentence(index, subject)
        terms = _terms_in(index, sentence, [*reversed(concepts.values())])
        leading[corpus.sentence_paragraphs[sentence]] = True
    else:
        raise InputError(f"A search is for a Sentence, an Issue or a term, not {type(subject).__name__}.")
    scores = _scores(index, index.scorer.match_tokens([term.tokens for term in terms]))
    scores *= np.where(grouping.census.counted, 1, _REPRINT_WEIGHT)[
        corpus.sentence_documents[corpus.paragraph_bounds[:-1]]
    ]
    return _ranked(index, terms, scores, leading, limit)


def search_words(index: Index, sentence: Sentence, limit: int | None) -> list[Paragraph]:
    """The paragraphs that hold any of a sentence's rarest shared words, best first."""
    terms = _terms_in(index, _sentence(index, sentence), ())
    scores = _scores(index, index.scorer.match_tokens([term.tokens for term in terms]))
    return _ranked(index, terms, scores, np.zeros(len(scores), np.bool_), limit)


def search_text(index: Index, text: str, limit: int | None) -> list[Paragraph]:
    """The paragraphs that hold a word or a phrase, and then those that are about it in other words."""
    if not text.strip():
        raise InputError("There is nothing to search for; give a term, a sentence or an issue.")
    corpus, count = index.corpus, len(index.corpus.paragraph_bounds) - 1
    phrase, relevance = index.phrases.find(" ".join(text.split())), index.scorer.match(text, by_meaning=True)
    exact = _scores(index, index.scorer.match_tokens([phrase.tokens]))
    related = _scores(index, relevance) * relevance.about(_paragraph_of(index), count) * relevance.bears
    # Outside the phrase itself, each word that matched is a term, as the documents spell it.
    tokens = relevance.tokens[exact[corpus.sentence_paragraphs[corpus.token_sentences[relevance.tokens]]] == 0]
    words = [tokens[corpus.terms[tokens] == word] for word in np.unique(corpus.terms[tokens])]
    terms = [phrase, *(Term(index.phrases.spelling(each, 1), each) for each in words)]
    return _ranked(index, terms, np.where(exact > 0, exact, related), exact > 0, limit)


def paragraphs_of(index: Index, id: str) -> list[Paragraph]:
    """A document's paragraphs, in order."""
    corpus, document = index.corpus, _number(index, id)
    sentences = np.arange(*corpus.document_bounds[document : document + 2])
    opening = sentences[corpus.opens_paragraph[sentences] & index.shown[sentences]]
    return _paragraphs(corpus, corpus.sentence_paragraphs[opening], [0.0] * len(opening), [()] * len(opening))


def information_loss(index: Index, terms: Sequence[Term]) -> float:
    """The share of the paragraphs, titles aside, that hold none of the terms (section 7.1.2)."""
    corpus = index.corpus
    shown = index.shown[corpus.paragraph_bounds[:-1]]
    lost = shown.copy()
    lost[corpus.sentence_paragraphs[corpus.token_sentences[tokens_of(terms)]]] = False
    return float(lost.sum() / shown.sum())


def _paragraph_of(index: Index) -> Ints:
    return np.where(index.shown, index.corpus.sentence_paragraphs, -1)


def _scores(index: Index, hits: Hits) -> Floats:
    return hits.units(_paragraph_of(index), len(index.corpus.paragraph_bounds) - 1).astype(np.float64)


def _ranked(index: Index, terms: Sequence[Term], scores: Floats, leading: Mask, limit: int | None) -> list[Paragraph]:
    """The paragraphs that score, with the terms that each holds. Those marked `leading` come before all others."""
    if limit is not None and (not isinstance(limit, int) or limit < 1):
        raise OptionError(f"limit cannot be {limit!r:.60}; give a whole number from 1 up.")
    scores = scores + leading * (scores > 0) * scores.max()
    best = best_first(scores)[:limit]
    counts = tally(terms, index.corpus, _paragraph_of(index), len(scores)).tocsr()[best]
    texts = np.array([term.text for term in terms], object)[counts.indices].tolist()
    held = [tuple(texts[start:end]) for start, end in pairwise(counts.indptr.tolist())]
    return _paragraphs(index.corpus, best, scores[best].tolist(), held)


def _paragraphs(corpus: Corpus, which: Ints, scores: list[float], terms: list[tuple[str, ...]]) -> list[Paragraph]:
    opening, last = corpus.paragraph_bounds[which], corpus.paragraph_bounds[which + 1] - 1
    owners = corpus.sentence_documents[opening]
    starts, ends = corpus.starts[opening] - corpus.offsets[owners], corpus.ends[last] - corpus.offsets[owners]
    numbers = which - corpus.sentence_paragraphs[corpus.document_bounds[owners]] + 1
    documents = map(corpus.documents.__getitem__, owners.tolist())
    rows = zip(documents, starts.tolist(), ends.tolist(), scores, numbers.tolist(), terms, strict=True)
    return [
        Paragraph(d.text[start:end], d.id, start, end, score, number, d.page_at(start), d.time_at(start), held)
        for d, start, end, score, number, held in rows
    ]


def _number(index: Index, id: str) -> int:
    if id not in index.numbers:
        raise InputError(f"There is no document {id!r} here; give the id of one in this collection.")
    return index.numbers[id]


def _sentence(index: Index, sentence: Sentence) -> int:
    corpus, document = index.corpus, _number(index, sentence.document)
    found = int(corpus.ends.searchsorted(corpus.offsets[document] + sentence.start, "right"))
    text = corpus.documents[document].text
    if found >= corpus.document_bounds[document + 1] or text[sentence.start : sentence.end] != sentence.text:
        raise InputError(f"That sentence is not in document {sentence.document!r}; give one from this collection.")
    return found


def _terms_in(index: Index, sentence: int, concepts: Sequence[Term]) -> list[Term]:
    """The concept terms in a sentence. One that has none stands for its rarest words, if possible shared ones."""
    corpus, phrases = index.corpus, index.phrases
    start, end = corpus.sentence_bounds[sentence : sentence + 2].tolist()

    def holds(tokens: Ints) -> bool:
        return bool(tokens.searchsorted(start) < tokens.searchsorted(end))

    if held := [term for term in concepts if holds(term.tokens)]:
        return held
    words = [word for word in np.unique(corpus.terms[start:end]).tolist() if holds(phrases.occurrences(word))]
    words.sort(key=lambda word: (phrases.counts[word] == 1, phrases.counts[word]))
    return [phrases.term(word) for word in words[:_OWN_WORDS]] or [phrases.find(corpus.spelling(start))]
