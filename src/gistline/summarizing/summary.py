"""`summarize`, `summarize_each` and `split`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple, Unpack

import numpy as np

from gistline.budgets.budget import ONE_SENTENCE, Budget, budget_of
from gistline.budgets.selection import Selection, cut_to_fit
from gistline.document import Document, Skipped, Source
from gistline.errors import NO_TEXT, InputError
from gistline.index import kinds
from gistline.options import Options, check, method_of
from gistline.reading.file_names import why_not_text
from gistline.reading.sources import documents_of, skipped_of
from gistline.results import Sentence, Summary
from gistline.summarizing import methods
from gistline.summarizing.methods import auto
from gistline.summarizing.methods.auto.emphasis import marks_outcomes
from gistline.summarizing.methods.auto.query import Focus
from gistline.support.arrays import Floats, Mask
from gistline.text import datelines, layout
from gistline.text.corpus import Corpus
from gistline.text.scripts import count_words, flatten

if TYPE_CHECKING:
    from gistline.index.scoring import Scorer

DEFAULT_WORDS = 100
_RUN_CHARACTERS = 60_000
"""Short sources are analysed together, this much at a time, to share NumPy's cost for each call."""
_Extract = tuple[tuple[Sentence, ...], str]
NOTHING_NEW = "Nothing here is new."
KNOWN_DISCOUNT = 0.5
"""How much of its worth a term loses if only the known sources use it much."""


class Known(NamedTuple):
    """What the reader has already seen of a corpus."""

    sentences: Mask
    """These are never taken."""
    terms: Floats
    """From 0 to 1, how much more the known sources use each term than the corpus does."""


def split(text: Source, *, language: str | None = None) -> list[Sentence]:
    """A text's sentences, headings and list items, in order, with their offsets."""
    check({"language": language})
    documents = documents_of(text)
    if not documents:
        return []
    corpus = Corpus(documents, {"language": language})
    found = []
    for document, (first, last) in zip(documents, pairwise(corpus.document_bounds.tolist()), strict=True):
        own = [corpus.sentence(index) for index in range(first, last) if corpus.kinds.item(index) != layout.HIDDEN]
        if dateline := document.text[: datelines.length_in(document)].rstrip():
            start = len(dateline) - len(dateline.lstrip())
            found.append(replace(own[0], text=dateline[start:], start=start, end=len(dateline), kind="heading"))
        found += own
    return found


def summarize(source: Source, **options: Unpack[Options]) -> Summary:
    """One summary of a text, a document or a list of them, in the authors' own sentences."""
    method, budget = plan(options)
    documents = documents_of(source)
    if not documents:
        raise InputError(NO_TEXT)
    return summary_of(Corpus(documents, options), method, budget, options, skipped_of(source))


def summarize_each(sources: Iterable[Source], **options: Unpack[Options]) -> Iterator[Summary]:
    """One summary for each source, lazily and in order. A blank source gives an empty summary that says why.

    Short sources are analysed some dozens at a time, so it reads a little ahead of what it has yielded.
    """
    method, budget = plan(options)
    if isinstance(sources, str | Document) or not isinstance(sources, Iterable):
        raise InputError("summarize_each takes many sources; put this one in a list, or call summarize.")
    runs = _runs(sources, _RUN_CHARACTERS if method == "auto" and not options.get("query") else 0)
    return (summary for run in runs for summary in _summarize_run(run, method, budget, options))


class _Entry(NamedTuple):
    documents: tuple[Document, ...]
    skipped: tuple[Skipped, ...] = ()
    reason: str = NO_TEXT


def _runs(sources: Iterable[Source], characters: int) -> Iterator[list[_Entry]]:
    """Runs of sources of about so many characters. The first runs are short, so that results start at once."""
    run: list[_Entry] = []
    size, most = 0, 1
    try:
        for source in sources:
            run.append(_entry(source))
            size += sum(len(document.text) + 100 for document in run[-1].documents)
            if size >= characters or len(run) >= most:
                yield run
                run, size, most = [], 0, min(8 * most, 1024)
    except Exception:
        # What was read before the caller's iterator failed is still summarized.
        yield run
        raise
    yield run


def _entry(source: Source) -> _Entry:
    if reason := why_not_text(source):
        return _Entry((), (), reason)
    try:
        return _Entry(documents_of(source), skipped_of(source))
    except InputError as error:
        return _Entry((), (), str(error))


def _summarize_run(run: list[_Entry], method: str, budget: Budget, options: Options) -> Iterator[Summary]:
    query, are_minutes = options.get("query") or None, [kinds.look_like_minutes(entry.documents) for entry in run]
    filled = [entry.documents for entry, apart in zip(run, are_minutes, strict=True) if entry.documents and not apart]
    results: Iterator[_Extract | None] = iter(())
    if filled:
        corpus = Corpus([document for each in filled for document in each], options, [len(each) for each in filled])
        # Under a query, a run has only one source.
        if query and _has_text(corpus):
            yield summary_of(corpus, method, budget, options, run[0].skipped)
            return
        results = iter(extracts(corpus, method, budget, options, auto.Guidance()))
    for (documents, skipped, reason), apart in zip(run, are_minutes, strict=True):
        if apart:
            yield summary_of(Corpus(documents, options), method, budget, options, skipped)
            continue
        extract = next(results) if documents else None
        yield Summary(*(extract or ((), "")), method, None if extract else reason, documents, skipped, query)


def plan(options: Options) -> tuple[str, Budget]:
    """Check the options, and return the method and the budget."""
    check(options)
    return method_of(options, methods.METHODS), budget_of(options, DEFAULT_WORDS)


def summary_of(
    corpus: Corpus,
    method: str,
    budget: Budget,
    options: Options,
    skipped: tuple[Skipped, ...] = (),
    *,
    known: Known | None = None,
    scorer: "Scorer | None" = None,
) -> Summary:
    """Summarize a corpus of one source that is already analysed, by a plan. A `scorer` of it spares making one."""
    documents, query = tuple(corpus.documents), options.get("query") or None
    focus = None
    if query and _has_text(corpus):
        from gistline.index.scoring import Scorer

        relevance = (scorer or Scorer(corpus)).match(query, by_meaning=True)
        if not relevance.bears:
            return Summary((), "", method, relevance.reason, documents, skipped, query)
        focus = Focus(relevance)
    elif method == "auto" and kinds.is_minutes(corpus) and not marks_outcomes(corpus):
        from gistline.minutes import summary

        if extract := summary.extract(corpus, budget, known.sentences if known else None):
            return Summary(*extract, method, None, documents, skipped, query)
    guidance = auto.Guidance(None, focus, 1 - KNOWN_DISCOUNT * known.terms if known else None)
    (extract,) = extracts(corpus, method, budget, options, guidance, known.sentences if known else None)
    if extract is None and not _has_text(corpus):
        raise InputError(NO_TEXT)
    return Summary(*(extract or ((), "")), method, None if extract else NOTHING_NEW, documents, skipped, query)


def _has_text(corpus: Corpus) -> bool:
    return bool((corpus.kinds != layout.HIDDEN).any())


def extracts(
    corpus: Corpus, method: str, budget: Budget, options: Options, guidance: auto.Guidance, seen: Mask | None = None
) -> list[_Extract | None]:
    """The sentences and joined text for each source; None for one that is blank, or all `seen`.

    Only `auto` takes several sources.
    """
    selections = _selections(corpus, method, budget, seen)
    _fill(corpus, method, [each for each in selections if each], options, guidance)
    results = [each.extract() if each else None for each in selections]
    # Where no whole sentence fits, the best one is cut.
    retries = {
        place: Selection(corpus, ONE_SENTENCE, each.allowed, first=each.span.start)
        for place, each in enumerate(selections)
        if each and not each.scores
    }
    if retries:
        _fill(corpus, method, list(retries.values()), options, guidance)
    for place, retry in retries.items():
        start = cut_to_fit(corpus, *retry.scores.popitem(), _budget_of(corpus, place, budget))
        results[place] = (start,), flatten(start.text)
    return results


def _selections(corpus: Corpus, method: str, budget: Budget, seen: Mask | None) -> list[Selection | None]:
    prose = ~corpus.noise if method == "auto" else corpus.kinds < layout.HEADING
    selections: list[Selection | None] = []
    for source, (first, last) in enumerate(pairwise(map(corpus.document_bounds.item, corpus.source_bounds))):
        allowed = prose[first:last]
        if not np.count_nonzero(allowed):
            allowed = corpus.kinds[first:last] != layout.HIDDEN
        barred = None if seen is None else seen[first:last]
        if np.count_nonzero(allowed if barred is None else allowed & ~barred):
            own = _budget_of(corpus, source, budget)
            selections.append(Selection(corpus, own, allowed, near_copies=method == "auto", first=first, barred=barred))
        else:
            selections.append(None)
    return selections


def _budget_of(corpus: Corpus, source: int, budget: Budget) -> Budget:
    if budget.unit != "ratio":
        return budget
    documents = corpus.documents[corpus.source_bounds[source] : corpus.source_bounds[source + 1]]
    return budget.of(sum(count_words(document.text) for document in documents))


def _fill(corpus: Corpus, method: str, selections: list[Selection], options: Options, guidance: auto.Guidance) -> None:
    if selections and method == "auto":
        auto.select_each(corpus, selections, guidance)
    elif selections:
        methods.load(method)(corpus, selections[0], options)
