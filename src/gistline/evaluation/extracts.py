"""Scores against the sentences that people chose (Gong & Liu 2001, sections 4.1 and 4.2)."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from statistics import fmean

from gistline.document import Document
from gistline.evaluation.cases import Case
from gistline.evaluation.scores import Score


def extract_score(chosen: Collection[int], extract: Collection[int]) -> Score:
    """How the numbers of some chosen sentences compare with a person's."""
    return Score.of(len(set(chosen) & set(extract)), len(set(chosen)), len(set(extract)))


def majority(extracts: Sequence[Collection[int]]) -> list[int]:
    """The sentences that more than half of the people chose."""
    return sorted(index for index, votes in _votes(extracts).items() if 2 * votes > len(extracts))


def _votes(extracts: Sequence[Collection[int]]) -> Counter[int]:
    return Counter(index for extract in extracts for index in set(extract))


def targets(extracts: Sequence[Collection[int]]) -> dict[str, Collection[int]]:
    """Each person's extract and the majority's, by the name of the measure. Empty ones are left out."""
    named = {f"person{number}": extract for number, extract in enumerate(extracts, 1)}
    if len(extracts) > 1:
        named["majority"] = majority(extracts)
    return {name: extract for name, extract in named.items() if extract}


@dataclass(frozen=True, slots=True)
class Agreement:
    """How far people chose the same sentences, as means over the cases that have several extracts."""

    cases: int
    sentences: float
    chosen_by: tuple[float, ...]
    """The number of sentences that exactly one person chose, exactly two, and so on."""
    f: float
    """One person's F against another's."""


def agreement(cases: Iterable[Case]) -> Agreement | None:
    """The people's agreement, or None if no case has two extracts."""
    shared = [case for case in cases if len(case.extracts) > 1]
    if not shared:
        return None
    tally = Counter(votes for case in shared for votes in _votes(case.extracts).values())
    most = max(len(case.extracts) for case in shared)
    return Agreement(
        cases=len(shared),
        sentences=fmean(len(case.sentences) for case in shared),
        chosen_by=tuple(tally[people] / len(shared) for people in range(1, most + 1)),
        f=fmean(fmean(extract_score(*pair).f for pair in combinations(case.extracts, 2)) for case in shared),
    )


def with_own_sentences(case: Case) -> tuple[list[Document], dict[tuple[str, int], int]]:
    """Documents that are cut into the case's sentences, and each sentence's number by its document and start.

    They are the case's documents, with their titles and paragraphs, if those hold the sentences in order.
    """
    sentences = {number: text.strip() for number, text in enumerate(case.sentences) if text.strip()}
    documents: Sequence[Document] = case.documents
    spans = _locate(sentences.values(), documents)
    if len(spans) < len(sentences):
        title = documents[0].title if len(documents) == 1 else None
        documents = [Document(" ".join(sentences.values()), "0", title)]
        spans = _locate(sentences.values(), documents)
    cut = [replace(each, spans=[(start, end) for id, start, end in spans if id == each.id]) for each in documents]
    return cut, {(id, start): number for number, (id, start, _) in zip(sentences, spans, strict=True)}


def _locate(sentences: Iterable[str], documents: Sequence[Document]) -> list[tuple[str, int, int]]:
    """The document, start and end of each sentence, up to the first that is not found."""
    spans: list[tuple[str, int, int]] = []
    at, end = 0, 0
    for sentence in sentences:
        while at < len(documents) and (start := documents[at].text.find(sentence, end)) < 0:
            at, end = at + 1, 0
        if at == len(documents):
            break
        end = start + len(sentence)
        spans.append((documents[at].id, start, end))
    return spans
