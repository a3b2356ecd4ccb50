"""`brief`, and `Collection`, which analyses documents once for any number of briefings, summaries and searches."""

from functools import cached_property
from typing import Unpack, cast

from gistline.budget import Budget, budget_of
from gistline.document import Source, documents_of, skipped_of
from gistline.errors import NO_TEXT, InputError
from gistline.issues import auto, search
from gistline.issues.compose import compose
from gistline.issues.converged import Converged
from gistline.issues.file import Topic, topics_of
from gistline.issues.pile import Pile
from gistline.issues.tang import ConceptSpace
from gistline.methods import CONCEPT_OPTIONS
from gistline.methods.auto import sentence_scores
from gistline.options import Choices, Options, TextOptions, check, method_of
from gistline.results import Briefing, Issue, Paragraph, Sentence, Summary
from gistline.summarizing import plan, summary_of
from gistline.text.corpus import Corpus

DEFAULT_WORDS = 500
METHODS: dict[str, tuple[str, ...]] = {"auto": ("query", "issues", "per_issue"), "concept-space": CONCEPT_OPTIONS}
"""Each method's name, and the options of its own that it honours."""


def brief(source: Source, **options: Unpack[Options]) -> Briefing:
    """The issues of a text, a document or a list of them, ranked, and told in the authors' own sentences."""
    check(options)
    text = cast(TextOptions, {name: value for name, value in options.items() if name in TextOptions.__annotations__})
    choices = cast(Choices, {name: value for name, value in options.items() if name not in text})
    _plan(choices)
    return Collection(source, **text).brief(**choices)


class Collection:
    """Documents that are analysed once. It may be used from several threads."""

    def __init__(self, source: Source, **options: Unpack[TextOptions]) -> None:
        check(options, TextOptions.__optional_keys__)
        self.documents = documents_of(source)
        if not self.documents:
            raise InputError(NO_TEXT)
        self._skipped = skipped_of(source)
        self._corpus = Corpus(self.documents, options)
        self._latest: dict[str, tuple[object, Converged]] = {}

    def brief(self, **choices: Unpack[Choices]) -> Briefing:
        """As `gistline.brief`. The issues are found again only if an option that shapes them has changed."""
        method, budget, topics = _plan(choices)
        return compose(self._converged(method, choices), method, budget, topics, choices, self._skipped)

    def summarize(self, **choices: Unpack[Choices]) -> Summary:
        """As `gistline.summarize`."""
        check(choices, Choices.__optional_keys__)
        options = cast(Options, choices)
        return summary_of(self._corpus, *plan(options), options, self._skipped)

    def search(self, subject: Sentence | Issue | str, *, limit: int | None = None) -> list[Paragraph]:
        """As `Briefing.search`, for any sentence of the documents. The concept terms are the default briefing's."""
        if isinstance(subject, str):
            return search.search_term(self._pile, subject, limit)
        found = self._converged("auto", {})
        return search.search(found, [term for group in found.groups for term in group.terms], subject, limit)

    def paragraphs(self, document: str) -> list[Paragraph]:
        """The paragraphs of the document with an id, numbered as citations number them."""
        return search.paragraphs_of(self._pile, document)

    @cached_property
    def _pile(self) -> Pile:
        return Pile(self._corpus)

    def _converged(self, method: str, choices: Choices) -> Converged:
        """Each method's last result is kept, and one more for a query."""
        query = choices.get("query")
        slot = "query" if query else method
        shape = [choices.get(name) for name in METHODS[method] if name not in ("issues", "per_issue")]
        kept = self._latest.get(slot)
        if kept is None or kept[0] != shape:
            pile = self._pile
            found = auto.converge(pile, query, sentence_scores) if method == "auto" else ConceptSpace(pile, choices)
            kept = self._latest[slot] = shape, found
        return kept[1]


def _plan(choices: Choices) -> tuple[str, Budget, list[Topic] | None]:
    check(choices, Choices.__optional_keys__)
    issues = choices.get("issues")
    return method_of(choices, METHODS), budget_of(choices, DEFAULT_WORDS), None if issues is None else topics_of(issues)
