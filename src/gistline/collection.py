"""`Collection`, which analyses documents once for any number of calls, and the functions that use one just once."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Unpack, cast

from gistline import briefing, searching, summarizing
from gistline.document import Source, documents_of, skipped_of
from gistline.errors import NO_TEXT, InputError
from gistline.grouping.base import Grouping
from gistline.index.core import Index
from gistline.options import Choices, Options, TextOptions, check
from gistline.results import Briefing, Issue, Paragraph, Sentence, Summary
from gistline.text.corpus import Corpus

_GROUPINGS_KEPT = 4


def brief(source: Source, **options: Unpack[Options]) -> Briefing:
    """The issues of a text, a document or a list of them, ranked, and told in the authors' own sentences."""
    analysis, choices = _parted(options)
    briefing.plan_of(choices)  # Bad options are refused before any work.
    return Collection(source, **analysis).brief(**choices)


class Collection:
    """Documents that are analysed once. It may be used from several threads."""

    def __init__(self, source: Source, **options: Unpack[TextOptions]) -> None:
        check(options, TextOptions.__optional_keys__)
        self.documents = documents_of(source)
        if not self.documents:
            raise InputError(NO_TEXT)
        self._skipped = skipped_of(source)
        self._corpus = Corpus(self.documents, options)
        self._groupings: dict[str, Grouping] = {}

    def brief(self, **choices: Unpack[Choices]) -> Briefing:
        """As `gistline.brief`. The issues are found again only if an option that shapes them has changed."""
        plan = briefing.plan_of(choices)
        return briefing.briefing_of(self._index, self._found(plan), plan, self._skipped)

    def summarize(self, **choices: Unpack[Choices]) -> Summary:
        """As `gistline.summarize`."""
        check(choices, Choices.__optional_keys__)
        options = cast(Options, choices)
        return summarizing.summary_of(self._corpus, *summarizing.plan(options), options, self._skipped)

    def search(self, subject: Sentence | Issue | str, *, limit: int | None = None) -> list[Paragraph]:
        """As `Briefing.search`, for any sentence of the documents. The concept terms are the default briefing's."""
        if isinstance(subject, str):
            return searching.search_text(self._index, subject, limit)
        return searching.search(self._index, self._found(briefing.plan_of({})), subject, limit)

    def paragraphs(self, document: str) -> list[Paragraph]:
        """The paragraphs of the document with an id, numbered as citations number them."""
        return searching.paragraphs_of(self._index, document)

    @cached_property
    def _index(self) -> Index:
        return Index(self._corpus)

    def _found(self, plan: briefing.Plan) -> Grouping:
        found = self._groupings.get(plan.shape) or briefing.found_issues(self._index, plan)
        # The dictionary is replaced whole, so that no thread sees it change.
        others = [each for each in self._groupings.items() if each[0] != plan.shape]
        self._groupings = dict([*others, (plan.shape, found)][-_GROUPINGS_KEPT:])
        return found


def _parted(options: Mapping[str, Any]) -> tuple[TextOptions, Choices]:
    """The options for a collection, and those for one call on it."""
    check(options)
    analysis = {name: value for name, value in options.items() if name in TextOptions.__annotations__}
    choices = {name: value for name, value in options.items() if name not in analysis}
    return cast(TextOptions, analysis), cast(Choices, choices)
