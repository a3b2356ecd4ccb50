"""`Collection`, which analyses documents once for any number of calls."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, Unpack, cast

from gistline.budgets.budget import budget_of
from gistline.document import Source
from gistline.errors import NO_TEXT, InputError, OptionError
from gistline.grouping.issues_file import Topic, is_codebook, topics_of
from gistline.grouping.known import is_of_feedback, known_of
from gistline.index.core import Index
from gistline.meaning.models import encoder_for
from gistline.options import Analysis, Asking, Choices, Filters, Options, check, conditions_of, filters_in_words
from gistline.reading.file_names import refuse_names
from gistline.reading.sources import documents_of, skipped_of
from gistline.results import Briefing, Issue, Paragraph, Scope, Sentence, Summary, Timeline
from gistline.text import languages
from gistline.text.corpus import Corpus

if TYPE_CHECKING:
    from gistline.feedback.briefing import Feedback
    from gistline.feedback.teaching import Lesson
    from gistline.grouping.base import Grouping
    from gistline.grouping.plans import Plan
    from gistline.index.columns import Columns
    from gistline.news.updating import Update

_KEPT = 4  # the most groupings, and the most filtered collections, that are kept
GUESSED_FROM = 2000  # documents, which are enough to tell what kind a larger collection is
_T = TypeVar("_T")


class Collection:
    """Documents that are analysed once, when first needed. It may be used from several threads.

    Each stage is imported by the call that needs it, so that a question does not wait for SciPy to load.
    """

    def __init__(self, source: Source, **options: Unpack[Analysis]) -> None:
        check(options, Analysis.__optional_keys__)
        if language := options.get("language"):
            languages.code_of(language)
        if (model := options.get("model")) is not None:
            options["model"] = encoder_for(model)
        refuse_names(source)
        self.documents = documents_of(source)
        if not self.documents:
            raise InputError(NO_TEXT)
        self._skipped, self._options = skipped_of(source), options
        self._groupings: dict[str, Grouping] = {}
        self._filtered: dict[str, Collection] = {}

    def brief(self, **choices: Unpack[Choices]) -> Briefing:
        """As `gistline.brief`. The issues are found again only if an option that shapes them has changed."""
        from gistline.briefing import stages
        from gistline.grouping import plans

        plan = plans.plan_of(choices)
        if self._is_feedback(choices, plan.topics):
            if choices.get("watch"):
                raise OptionError(
                    "watch is for news, and these rows are feedback; use themes=['Refunds'] or kind='stories'."
                )
            if report := self._feedback.brief(plan):
                return replace(report, skipped=self._skipped)
        part, scope = self._within(choices)
        # The columns are typed first: a mistake in `by` is told at once, and the peak of memory is lower.
        _ = part._columns.dates
        if by := choices.get("by"):
            part._columns.groups(by)
        update = part._update(choices)
        found = stages.found_issues(part._index, plan, update) if update else part._found(plan)
        return stages.briefing_of(part._index, found, plan, self._skipped, scope)

    def teach(self, issues: Sequence[Any]) -> "Lesson":
        """What the moves among some issues of feedback teach: the issues with further examples, and what follows."""
        return self._feedback.teach(topics_of(issues))

    def summarize(self, **choices: Unpack[Choices]) -> Summary:
        """As `gistline.summarize`."""
        from gistline.summarizing.summary import Known, plan, summary_of

        check(choices, Choices.__optional_keys__)
        options = cast(Options, {name: value for name, value in choices.items() if name != "known"})
        method, budget = plan(options)
        part, scope = self._within(choices)
        update = part._update(choices)
        known = Known(update.seen, update.known_terms) if update else None
        scorer = part._index.scorer if options.get("query") else None
        summary = summary_of(part._corpus, method, budget, options, self._skipped, known=known, scorer=scorer)
        return replace(summary, scope=scope)

    def ask(self, question: str, **limits: Unpack[Asking]) -> Summary:
        """As `gistline.ask`."""
        from gistline import asking

        check(limits, Asking.__optional_keys__)
        budget = budget_of(limits, asking.DEFAULT_WORDS)
        part, scope = self._within(limits)
        answer = asking.answer(part._index.scorer, question, budget, self._skipped, quick=bool(limits.get("quick")))
        return replace(answer, scope=scope)

    def timeline(self, **choices: Any) -> Timeline:
        """As `gistline.timeline`."""
        from gistline.news import timelines

        return timelines.timeline_of(self._index, timelines.Plan.of(**choices), self._skipped)

    def search(self, subject: Sentence | Issue | str, *, limit: int | None = None) -> list[Paragraph]:
        """As `Briefing.search`, for any sentence of the documents. The concept terms are the default briefing's."""
        from gistline.grouping import plans, searching

        if isinstance(subject, str):
            return searching.search_text(self._index, subject, limit)
        if self._is_feedback({}):
            return self.brief().search(subject, limit=limit)
        return searching.search(self._index, self._found(plans.plan_of({})), subject, limit)

    def paragraphs(self, document: str) -> list[Paragraph]:
        """The paragraphs of the document with an id, numbered as citations number them."""
        from gistline.grouping import searching

        return searching.paragraphs_of(self._index, document)

    def _sharing_words(self, sentence: Sentence, limit: int) -> list[Paragraph]:
        from gistline.grouping import searching

        return searching.search_words(self._index, sentence, limit)

    @cached_property
    def _corpus(self) -> Corpus:
        return Corpus(self.documents, self._options)

    @cached_property
    def _columns(self) -> "Columns":
        from gistline.index.columns import Columns

        return Columns(self.documents)

    @cached_property
    def _index(self) -> Index:
        return Index(self._corpus, self._options.get("model"), lambda: self._columns)

    @cached_property
    def _feedback(self) -> "Feedback":
        from gistline.feedback.briefing import Feedback

        return Feedback(self._columns, self._options, lambda: self._index)

    def _is_feedback(self, choices: Choices, topics: list[Topic] | None = None) -> bool:
        """Whether a briefing is of feedback: as the caller says, or as their themes show, or else by a guess."""
        kind, names, method = choices.get("kind"), choices.get("themes"), choices.get("method") or "auto"
        if names and kind not in (None, "feedback"):
            raise OptionError(f"themes sorts rows of feedback, so it cannot be used with kind={kind!r}.")
        if (coded := is_codebook(topics or ())) and (kind not in (None, "feedback") or method != "auto"):
            raise OptionError("These issues have findings or names, which are for feedback; leave out kind and method.")
        if method != "auto":
            return False
        if kind:
            return kind == "feedback"
        return bool(names) or coded or is_of_feedback(choices.get("known")) or self._reads_as_feedback

    @cached_property
    def _reads_as_feedback(self) -> bool:
        step = len(self.documents) // GUESSED_FROM
        some = [each for each in self.documents[:: step or 1] if each.text.strip()] if step > 1 else None
        return (Index(Corpus(some, self._options)) if some else self._index).is_feedback

    def _found(self, plan: "Plan") -> "Grouping":
        from gistline.briefing import stages

        found = self._groupings.get(plan.cache_key) or stages.found_issues(self._index, plan)
        self._groupings = _with_latest(self._groupings, plan.cache_key, found)
        return found

    def _update(self, choices: Choices) -> "Update | None":
        if (known := choices.get("known")) is None:
            return None
        from gistline.news.updating import Update

        return Update(self._index, known_of(known), self._options)

    def _within(self, filters: Filters) -> tuple["Collection", Scope | None]:
        """The documents that pass the filters, and a statement of them."""
        where, since, until = conditions_of(filters.get("where")), filters.get("since"), filters.get("until")
        if not (stated := filters_in_words(where, since, until)):
            return self, None
        key = repr((where, since, until))
        if (part := self._filtered.get(key)) is None:
            columns = self._columns.filtered(where, since, until)
            part = Collection(columns.documents, **self._options)
            part._columns = columns
        self._filtered = _with_latest(self._filtered, key, part)
        return part, Scope(tuple(stated), len(part.documents), len(self.documents))


def _with_latest(kept: dict[str, _T], key: str, value: _T) -> dict[str, _T]:
    """A new dictionary, so that no thread sees the old one change."""
    return dict([*(each for each in kept.items() if each[0] != key), (key, value)][-_KEPT:])
