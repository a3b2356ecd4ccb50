"""A quoted sentence, as the templates show it."""

from collections.abc import Sequence
from typing import NamedTuple

from gistline.document import Document
from gistline.rendering import citations, matters, timelines, wording
from gistline.rendering.html.keys import Shown, sentence_keys
from gistline.rendering.html.naming import Names
from gistline.rendering.records import excerpts
from gistline.rendering.safety import line
from gistline.results import Briefing, Day, Sentence, Summary


class Quote(NamedTuple):
    key: str
    sentence: Sentence
    document: int | None
    title: str
    cite: Sequence[str]
    tally: tuple[str, str] | None = None
    """For a finding's statement, the key of its rows and their count in words."""
    headline: str = ""

    @property
    def rows(self) -> list[list[str]]:
        """The cells of a table's rows, as many in each."""
        rows = [[cell.strip() for cell in row.split("|")] for row in self.sentence.text.splitlines()]
        width = max(map(len, rows), default=0)
        return [row + [""] * (width - len(row)) for row in rows]


class Quoter:
    """Cites the sentences of one result."""

    def __init__(self, result: Shown, names: Names) -> None:
        self._result, self._names, self._keys = result, names, sentence_keys(result)
        cited = {excerpt.document for excerpt in excerpts(result)}
        self._numbers = {each.id: number for number, each in enumerate(result.sources) if each.id in cited}

    def __call__(self, sentence: Sentence, day: Day | None = None) -> Quote:
        result, number = self._result, self._numbers.get(sentence.document)
        document = Document("", sentence.document) if number is None else result.sources[number]
        name, place = self._names.cite(sentence, document)
        cite = [line(timelines.byline(day, document) if day else document.outlet or "") or name]
        if isinstance(result, Summary) and result.method == "ask" and sentence.heading:
            cite.append(line(sentence.heading))
        if isinstance(result, Briefing) and document.row is not None:
            cite += map(line, wording.row_details(result, document))
        if isinstance(result, Briefing) and result.kind == "matters":
            matter = next(each for each in result.issues if sentence in each.sentences)
            cite = [citations.day(document), matters.other_title(sentence, matter), *cite]
        title, key = self._names.title(document), self._keys[sentence.document, sentence.start]
        headline = title if day and timelines.headline(sentence, document) else ""
        return Quote(key, sentence, number, title, [*cite, place], headline=headline)
