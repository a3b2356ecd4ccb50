"""The `known=` option for feedback: earlier rows, an earlier briefing or a memory, as the periods so far."""

from collections.abc import Callable
from typing import Any, NamedTuple

from gistline.document import Document
from gistline.errors import InputError, OptionError
from gistline.feedback.history import History, Rows
from gistline.feedback.repeats import Ids
from gistline.feedback.table import Table
from gistline.grouping import scope
from gistline.grouping.known import Knowledge, known_of
from gistline.index.core import Index
from gistline.options import Choices, TextOptions, conditions_of, in_words
from gistline.results import Briefing
from gistline.support.arrays import Mask
from gistline.text.corpus import Corpus
from gistline.text.masking import masked

_UNCOMPARED = "so this period is not compared with another."


class Past(NamedTuple):
    history: History
    notes: tuple[str, ...] = ()
    """Why there is nothing to compare with."""


class Earlier:
    """It keeps the earlier rows that it read last, so that a further briefing is quick."""

    def __init__(self, options: TextOptions) -> None:
        self._options, self._last = options, History()

    def past(self, known: Any, choices: Choices, digest: Callable[[], str]) -> Past:
        """`digest` gives that of this period's rows. A memory whose last period they are goes back to before it."""
        if known is None:
            return Past(History())
        if isinstance(known, Knowledge):
            return self._remembered(known, choices, digest)
        if not (isinstance(known, Briefing) and known._history):
            return self._filtered(self._read(known_of(known).documents), choices)
        history: History = known._history()._replace(digests=())
        if history.filters == filters_of(choices):
            return Past(history)
        if history.filters:
            raise _other_filters("The earlier briefing", history, "give its rows as known=")
        return self._filtered(history._replace(periods=()), choices)

    def _remembered(self, known: Knowledge, choices: Choices, digest: Callable[[], str]) -> Past:
        history = known.history or History()
        if history.digests[-1:] == (digest(),) and history.previous is not None:
            history = history.previous
        if not (rows := history.rows):
            is_old = known.history is None and (known.documents or known.fingerprints)
            return Past(history, (f"The memory holds no counts of an earlier period, {_UNCOMPARED}",) * bool(is_old))
        if history.filters != filters_of(choices):
            raise _other_filters("The memory", history, "name another file")
        return Past(history._replace(rows=rows._replace(table=Table(rows.table.documents, self._options))))

    def _read(self, documents: tuple[Document, ...]) -> History:
        last = self._last
        if not last.rows or last.rows.table.documents != documents:
            try:
                rows, ids = Rows.of(documents, self._options), Ids(documents)
            except InputError:
                return History()
            self._last = last = History(rows._replace(kept=~ids.repeated), marks=list(ids.marks.values()))
        return last

    def _filtered(self, history: History, choices: Choices) -> Past:
        """The earlier rows that pass `where` and are about the query. `since` and `until` bound this period alone."""
        if not (rows := history.rows):
            return Past(history, (f"The earlier rows have no text, {_UNCOMPARED}",))
        unfit = Past(history._replace(rows=None), (f"No earlier row passes the filters, {_UNCOMPARED}",))
        try:
            kept = rows.kept & rows.columns.matching(conditions_of(choices.get("where")))
            if query := choices.get("query"):
                kept &= about(Index(Corpus(rows.table.documents, self._options), self._options.get("model")), query)
        except OptionError:
            return unfit
        rows = rows._replace(kept=kept)
        return Past(history._replace(rows=rows)) if rows.counted.any() else unfit


def about(index: Index, query: str) -> Mask:
    """Whether each row is about a query."""
    return scope.about(index, query, index.corpus.sentence_documents, len(index.corpus.documents))[1]


def filters_of(choices: Choices) -> tuple[str, ...]:
    """The filters that two periods must share, in words."""
    subject = [f"about “{query}”"] if (query := choices.get("query")) else []
    return tuple(sorted(map(masked, [*in_words(conditions_of(choices.get("where"))), *subject])))


def _other_filters(source: str, history: History, remedy: str) -> OptionError:
    kept = f"only some rows ({'; '.join(history.filters)})" if history.filters else "rows without a filter"
    return OptionError(f"{source} counted {kept}, which cannot be compared with these; filter alike, or {remedy}.")
