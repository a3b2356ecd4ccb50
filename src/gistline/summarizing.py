"""`summarize`, `summarize_each` and `split`."""

from collections.abc import Iterable, Iterator
from typing import Unpack

from gistline import methods
from gistline.budget import ONE_SENTENCE, Budget, budget_of
from gistline.document import Document, Skipped, Source, documents_of, skipped_of
from gistline.errors import InputError
from gistline.options import Options, check, method_of
from gistline.results import Sentence, Summary
from gistline.selection import Selection, cut_to_fit
from gistline.text import layout
from gistline.text.corpus import Corpus
from gistline.text.scripts import count_words, flatten

DEFAULT_WORDS = 100
NO_TEXT = "The input holds no words; give it some text."


def split(text: Source, *, language: str | None = None) -> list[Sentence]:
    """A text's sentences, headings and list items, in order, with their offsets."""
    check({"language": language})
    documents = documents_of(text)
    if not documents:
        return []
    corpus = Corpus(documents, {"language": language})
    return [corpus.sentence(index) for index in (corpus.kinds != layout.HIDDEN).nonzero()[0].tolist()]


def summarize(source: Source, **options: Unpack[Options]) -> Summary:
    """One summary of a text, a document or a list of them, in the authors' own sentences."""
    method, budget = plan(options)
    documents = documents_of(source)
    if not documents:
        raise InputError(NO_TEXT)
    return summary_of(Corpus(documents, options), method, budget, options, skipped_of(source))


def summarize_each(sources: Iterable[Source], **options: Unpack[Options]) -> Iterator[Summary]:
    """One summary for each source, lazily and in order. A blank source gives an empty summary that says why."""
    method, budget = plan(options)
    for source in sources:
        try:
            yield summarize(source, **options)
        except InputError as error:
            yield Summary((), "", method, str(error))


def plan(options: Options) -> tuple[str, Budget]:
    """Check the options, and return the method and the budget."""
    check(options)
    return method_of(options, methods.METHODS), budget_of(options, DEFAULT_WORDS)


def summary_of(
    corpus: Corpus, method: str, budget: Budget, options: Options, skipped: tuple[Skipped, ...] = ()
) -> Summary:
    """Summarize a corpus that is already analysed, by a plan."""
    documents = tuple(corpus.documents)
    if budget.unit == "ratio":
        budget = budget.of(sum(count_words(document.text) for document in documents))
    allowed = ~corpus.noise if method == "auto" else corpus.kinds < layout.HEADING
    if not allowed.any():
        allowed = corpus.kinds != layout.HIDDEN
    if not allowed.any():
        raise InputError(NO_TEXT)
    selection = Selection(corpus, budget, allowed, near_copies=method == "auto")
    methods.load(method)(corpus, selection, options)
    order, text = selection.finish()
    if order:
        return Summary(tuple(map(selection.sentence, order)), text, method, None, documents, skipped)
    selection = Selection(corpus, ONE_SENTENCE, allowed)
    methods.load(method)(corpus, selection, options)
    start = cut_to_fit(corpus, *selection.scores.popitem(), budget)
    return Summary((start,), flatten(start.text), method, None, documents, skipped)
