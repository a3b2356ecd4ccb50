"""Backward search: from a sentence, an issue or a term to the paragraphs that hold it (Tang, section 6.3)."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from gistline.errors import InputError, OptionError
from gistline.issues.converged import Converged, best_first
from gistline.issues.index import Term, tally, tokens_of
from gistline.issues.pile import Pile
from gistline.results import Issue, Paragraph, Sentence
from gistline.text.corpus import Corpus
from gistline.text.flags import Floats, Ints

_OWN_WORDS = 4


def search(
    found: Converged, concepts: Sequence[Term], subject: Sentence | Issue | str, limit: int | None
) -> list[Paragraph]:
    """The paragraphs behind a subject, best first. A sentence stands for those of `concepts` that it holds."""
    if isinstance(subject, str):
        return search_term(found.pile, subject, limit)
    pile, corpus = found.pile, found.corpus
    first = np.zeros(len(corpus.paragraph_bounds) - 1)
    if isinstance(subject, Issue):
        terms = [found.term(text) for text in subject.terms]
        members = np.zeros(len(corpus.documents))
        members[[pile.numbers[id] for id in subject.documents if id in pile.numbers]] = 1
        first = members[corpus.sentence_documents[corpus.paragraph_bounds[:-1]]]
    elif isinstance(subject, Sentence):
        sentence = _sentence(pile, subject)
        terms = _terms_in(pile, sentence, concepts)
        first[corpus.sentence_paragraphs[sentence]] = 1
    else:
        raise InputError(f"A search is for a Sentence, an Issue or a term, not {type(subject).__name__}.")
    return _ranked(pile, terms, limit, first)


def search_term(pile: Pile, text: str, limit: int | None) -> list[Paragraph]:
    """The paragraphs that hold a word or a phrase; failing any, those that hold all its words apart."""
    if not text.strip():
        raise InputError("There is nothing to search for; give a term, a sentence or an issue.")
    term = pile.index.find(" ".join(text.split()))
    terms = [term] if len(term.tokens) else pile.index.content_words(text)
    return _ranked(pile, terms, limit, least=len(terms))


def paragraphs_of(pile: Pile, id: str) -> list[Paragraph]:
    """A document's paragraphs, in order."""
    corpus, document = pile.corpus, _number(pile, id)
    sentences = np.arange(*corpus.document_bounds[document : document + 2])
    opening = sentences[corpus.opens_paragraph[sentences] & pile.shown[sentences]]
    return _paragraphs(corpus, corpus.sentence_paragraphs[opening], [0.0] * len(opening), [()] * len(opening))


def information_loss(pile: Pile, terms: Sequence[Term]) -> float:
    """The share of the paragraphs, titles aside, that hold none of the terms (section 7.1.2)."""
    corpus = pile.corpus
    shown = pile.shown[corpus.paragraph_bounds[:-1]]
    lost = shown.copy()
    lost[corpus.sentence_paragraphs[corpus.token_sentences[tokens_of(terms)]]] = False
    return float(lost.sum() / shown.sum())


def _ranked(
    pile: Pile, terms: Sequence[Term], limit: int | None, first: Floats | None = None, least: int = 1
) -> list[Paragraph]:
    """Paragraphs with more of the terms, rarer ones and more uses of them lead; before all, those marked `first`."""
    if limit is not None and (not isinstance(limit, int) or limit < 1):
        raise OptionError(f"limit cannot be {limit!r:.60}; give a whole number from 1 up.")
    corpus, total = pile.corpus, len(pile.corpus.paragraph_bounds) - 1
    counts = tally(terms, corpus, np.where(pile.shown, corpus.sentence_paragraphs, -1), total)
    rarity = np.log1p(total / np.maximum(np.diff(counts.indptr), 1))
    counts = counts.tocsr()
    counts.data = 1 + np.log(counts.data) / 2
    scores = counts @ rarity * (np.diff(counts.indptr) >= least)
    scores /= np.where(pile.counted[corpus.sentence_documents[corpus.paragraph_bounds[:-1]]], 1, 4)
    if first is not None:
        scores += first * (scores > 0) * scores.max()

    best = best_first(scores)[:limit]
    counts = counts[best]
    texts = np.array([term.text for term in terms], object)[counts.indices].tolist()
    held = [tuple(texts[start:end]) for start, end in pairwise(counts.indptr.tolist())]
    return _paragraphs(corpus, best, scores[best].tolist(), held)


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


def _number(pile: Pile, id: str) -> int:
    if id not in pile.numbers:
        raise InputError(f"There is no document {id!r} here; give the id of one in this collection.")
    return pile.numbers[id]


def _sentence(pile: Pile, sentence: Sentence) -> int:
    corpus, document = pile.corpus, _number(pile, sentence.document)
    index = int(corpus.ends.searchsorted(corpus.offsets[document] + sentence.start, "right"))
    text = corpus.documents[document].text
    if index >= corpus.document_bounds[document + 1] or text[sentence.start : sentence.end] != sentence.text:
        raise InputError(f"That sentence is not in document {sentence.document!r}; give one from this collection.")
    return index


def _terms_in(pile: Pile, sentence: int, concepts: Sequence[Term]) -> list[Term]:
    """The concept terms in a sentence. One that has none stands for its rarest words, if possible shared ones."""
    start, end = pile.corpus.sentence_bounds[sentence : sentence + 2].tolist()

    def holds(tokens: Ints) -> bool:
        return bool(tokens.searchsorted(start) < tokens.searchsorted(end))

    if held := {term.text: term for term in concepts if holds(term.tokens)}:
        return list(held.values())
    index = pile.index
    words = np.unique(pile.corpus.terms[start:end]).tolist()
    words = [word for word in words if holds(index.occurrences(word))]
    words.sort(key=lambda word: (index.counts[word] == 1, index.counts[word]))
    return [index.term(word) for word in words[:_OWN_WORDS]] or [index.find(pile.corpus.spelling(start))]
