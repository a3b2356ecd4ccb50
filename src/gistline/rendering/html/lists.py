"""The lists that a page can open, each under a key such as `sentence-3`, `issue-0` or `term-0-2`."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import compress
from typing import NamedTuple, cast

from gistline.collection import Collection
from gistline.document import Document
from gistline.index.columns import Columns
from gistline.rendering import feedback, wording
from gistline.rendering.html import charts, marking
from gistline.rendering.html.keys import Shown, groups_of, sentence_keys
from gistline.rendering.records import excerpts
from gistline.results import Briefing, Issue, Paragraph, Sentence, Timeline

OFFERED_TERMS = 8
"""How many of an issue's terms a page shows."""
_DEEPEST = 1000
"""Where the search for a sentence or an issue stops. Nearly every paragraph may hold one of their terms."""
_ROOT = 3  # the first letters of a term, which its inflections share
_OPERATOR = re.compile(" (?:AND|NOT) ")


class Listing(NamedTuple):
    """Paragraphs, or the ids of documents, under a heading."""

    heading: str
    items: Sequence[Paragraph | str]
    noun: str
    terms: Sequence[str] = ()
    onward: str | None = None
    """The key of an issue's backward search."""
    capped: bool = False
    issue: Issue | None = None
    """Whose cues are marked."""


Makers = dict[str, Callable[[], Listing]]


class Lists:
    """Makes a list only when it is asked for. Feedback's are all of rows, so they need no index of its words."""

    def __init__(self, result: Shown, numbers: dict[str, int], whole: Callable[[], Collection]) -> None:
        """`numbers` has each source's place by its id, and `whole` gives them all as a collection."""
        self._result, self._numbers, self._whole, self._noun = result, numbers, whole, wording.noun(result)
        self._is_feedback = isinstance(result, Briefing) and result.kind == "feedback"
        self._by_value: dict[str, defaultdict[int, list[str]]] = {}

    def makers(self) -> Makers:
        result, keys = self._result, sentence_keys(self._result)
        lists: Makers = {
            keys[sentence.document, sentence.start]: partial(self._beside, sentence)
            for sentence in excerpts(result)
            if isinstance(sentence, Sentence)
        }
        for key, (heading, ids) in groups_of(result).items():
            lists[key] = partial(Listing, heading, ids, self._noun)
        if isinstance(result, Briefing):
            for number, issue in enumerate(result.issues):
                lists |= self._of_issue(issue, number)
            for place, flood in enumerate(result.floods):
                lists[f"flood-{place}"] = partial(Listing, "The same text", flood.documents, self._noun)
        for place, span in enumerate(charts.spans(result) if isinstance(result, Timeline) else ()):
            lists[f"span-{place}"] = partial(Listing, span.name, span.documents, self._noun)
        return lists

    def _of_issue(self, issue: Issue, number: int) -> Makers:
        """The lists behind an issue's count, its terms, its findings and the marks of its charts."""
        lists: Makers = {
            f"issue-{number}": partial(self._members, issue, number),
            **self._values_of(issue, f"{number}"),
        }
        if issue.sentences:
            for place, term in enumerate(issue.terms[:OFFERED_TERMS]):
                lists[f"term-{number}-{place}"] = partial(self._term, term, issue)
            if not self._is_feedback:
                lists[f"search-{number}"] = partial(self._search, issue)
        if issue.praise or issue.complaints:
            lists[f"complaints-{number}"] = partial(self._rows, issue, "complaints", issue.complaints)
            lists[f"praise-{number}"] = partial(self._rows, issue, "praise", issue.praise)
            lists[f"neutral-{number}"] = partial(self._neutral, issue)
        for place, point in enumerate(issue.points):
            lists[f"point-{number}-{place}"] = partial(self._rows, point, "", point.documents)
            lists |= self._values_of(point, f"{number}-{place}")
        return lists

    def _values_of(self, issue: Issue, key: str) -> Makers:
        values = self._result.totals if isinstance(self._result, Briefing) else ()
        return {
            f"value-{key}-{place}": partial(self._with_value, issue, place, value)
            for place, value in enumerate(values)
            if issue.counts.get(value)
        }

    def _rows(self, issue: Issue, which: str, ids: Sequence[str]) -> Listing:
        heading = f"{issue.label.rstrip('.')}: {which}" if which else issue.label
        return Listing(heading, ids, self._noun, issue.terms, issue=issue)

    def _neutral(self, issue: Issue) -> Listing:
        judged = {*issue.praise, *issue.complaints}
        return self._rows(issue, "neither praise nor complaint", [id for id in issue.documents if id not in judged])

    def _with_value(self, issue: Issue, place: int, value: str) -> Listing:
        if issue.id not in self._by_value:
            found = defaultdict(list)
            for id in issue.documents:
                found[self._values[self._numbers[id]]].append(id)
            self._by_value[issue.id] = found
        return self._rows(issue, wording.period(value), self._by_value[issue.id][place])

    @cached_property
    def _values(self) -> list[int]:
        """Each document's place among the values of `by`. A blank comes last."""
        by = self._result.by if isinstance(self._result, Briefing) else None
        values, numbers = Columns(self._result.sources).groups(by or "")
        return [len(values) if number < 0 else number for number in numbers.tolist()]

    def _source(self, id: str) -> Document:
        return self._result.sources[self._numbers[id]]

    def _beside(self, sentence: Sentence) -> Listing:
        """What is listed under a quote's source: in feedback, the rows of its finding or else of its theme."""
        if not isinstance(self._result, Briefing):
            # Only a briefing has concept terms. Finding some for any other result would cost more than the result did.
            search = partial(self._whole()._sharing_words, sentence)
            return self._found("Paragraphs that share its rarest words", search, sentence)
        if not self._is_feedback:
            return self._found("Paragraphs that share its terms", partial(self._result._search, sentence), sentence)
        themes = self._result.issues
        stated = (point for theme in themes for point in theme.points if feedback.states(sentence, point))
        issue = next(stated, None) or next(theme for theme in themes if sentence in theme.sentences)
        return self._rows(issue, "", issue.documents)

    def _found(self, heading: str, search: Callable[[int], list[Paragraph]], quote: Sentence | None = None) -> Listing:
        """What a search finds within a limit, apart from a quote's own paragraph."""
        found = [each for each in search(_DEEPEST + 2) if not (quote and _holds(each, quote))]
        return Listing(heading, found[:_DEEPEST], "paragraph", capped=len(found) > _DEEPEST)

    def _search(self, issue: Issue) -> Listing:
        return self._found(issue.label, partial(cast(Briefing, self._result)._search, issue))

    def _members(self, issue: Issue, number: int) -> Listing:
        if self._is_feedback:
            return self._rows(issue, "", issue.documents)
        if len(self._numbers) == 1:
            return self._search(issue)
        return self._rows(issue, "", issue.documents)._replace(onward=f"search-{number}" if issue.sentences else None)

    def _term(self, term: str, issue: Issue) -> Listing:
        """The paragraphs that hold a term. In feedback, or failing any, the issue's documents that hold it."""
        if isinstance(self._result, Briefing) and not self._is_feedback and (found := self._result.search(term)):
            return Listing(f"“{term}”", found, "paragraph")
        phrase = term if term.isupper() else _OPERATOR.split(term)[0]
        root = phrase.casefold()[:_ROOT]
        texts = {each.id: f"{each.title or ''}\n\n{each.text}" for each in map(self._source, issue.documents)}
        likely = {id: text for id, text in texts.items() if root in text.casefold()}
        marks = marking.occurrences(list(likely.values()), [[phrase]] * len(likely)) if likely else []
        return Listing(f"{issue.label}: “{phrase}”", list(compress(likely, marks)), self._noun, [phrase])


def _holds(paragraph: Paragraph, quote: Sentence) -> bool:
    return quote.document == paragraph.document and paragraph.start <= quote.start < paragraph.end
