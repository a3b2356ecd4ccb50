"""What is carried from one period of feedback to the next, and its form in a memory file."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from gistline.document import Document
from gistline.feedback.evidence import Scale
from gistline.feedback.reading import Block, joined
from gistline.feedback.table import Table
from gistline.grouping import issues_file
from gistline.grouping.issues_file import Topic
from gistline.index.columns import Columns
from gistline.index.ratings import Ratings
from gistline.options import TextOptions
from gistline.results import Period
from gistline.support.arrays import Mask
from gistline.text.masking import masked

MOST_PERIODS = 400  # over a year of daily runs
MOST_IDS = 200_000
_MOST_ROWS = 25_000  # of a period, that a file keeps
_MOST_CHARACTERS = 2_000_000  # in those rows
_MOST_STATEMENTS = 50_000  # that are searched for what is new: those of about 25,000 short reviews


class Rows(NamedTuple):
    """One period's rows, which are some of a table's."""

    table: Table
    columns: Columns
    kept: Mask

    @classmethod
    def of(cls, documents: Sequence[Document], options: TextOptions) -> "Rows":
        return cls(Table(documents, options), Columns(documents), np.ones(len(documents), np.bool_))

    @property
    def counted(self) -> Mask:
        return self.kept & (self.table.of >= 0)

    def sample(self, fixed: frozenset[str]) -> Block:
        """The first of their different texts, which are a random sample."""
        table, blocks = self.table, list[Block]()
        wanted = np.bincount(table.of[self.counted], minlength=len(table.texts)) > 0
        for numbers, (texts, languages, statements) in table.blocks(fixed, wanted):
            own = wanted[numbers]
            renumbered = statements._replace(rows=(own.cumsum() - 1)[statements.rows]).at(own[statements.rows])
            blocks.append(Block(list(compress(texts, own)), list(compress(languages, own)), renumbered))
            if sum(len(each.statements.rows) for each in blocks) >= _MOST_STATEMENTS:
                break
        return joined(blocks)


class History(NamedTuple):
    """The periods so far. Each part is empty until it is known."""

    rows: Rows | None = None
    """The last period's, or a sample of them, in which a new finding can be counted."""
    periods: tuple[Period, ...] = ()
    scale: Scale | None = None
    """That of the periods' ratings."""
    codebook: Sequence[Topic] = ()
    asked: str = ""
    """A digest of the user's own themes or issues, if the codebook grew from those."""
    filters: tuple[str, ...] = ()
    """In words, but for `since` and `until`."""
    marks: Sequence[str] = ()
    """Hashes of the rows' ids, the latest first."""
    digests: tuple[str, ...] = ()
    """Of each period's rows, by which a second run on them is known."""
    previous: "History | None" = None
    """As it was before the last period, for such a run."""


def stored(history: History) -> dict[str, Any]:
    """As plain data of a bounded size. All of people's words in it are masked."""
    previous = history.previous
    # The earlier ids are the last of the later ones.
    ids = {
        "ids": " ".join(history.marks[:MOST_IDS]),
        "new ids": len(history.marks) - len(previous.marks if previous else ()),
    }
    return _state(history) | ids | {"previous": _state(previous) if previous and previous.rows else None}


def restored(data: Any) -> History:
    """What `stored` gave. Anything else raises an error of a built-in kind, or an OptionError for its codebook."""
    marks = data["ids"].split()
    previous = _history(data["previous"], marks[data["new ids"] :]) if data["previous"] else History()
    return _history(data, marks)._replace(previous=previous)


def _state(history: History) -> dict[str, Any]:
    texts, ratings = _sample(history.rows) if history.rows else ([], [])
    return {
        "periods": [asdict(period) for period in history.periods],
        "scale": history.scale,
        "codebook": issues_file.dump(history.codebook).split("\n"),
        "asked": history.asked,
        "filters": history.filters,
        "digests": history.digests,
        "texts": texts,
        "ratings": ratings,
    }


def _sample(rows: Rows) -> tuple[list[str], list[float | None]]:
    """The texts and ratings of all the rows that fit, or else of a random sample, whatever their order was."""
    table, counted = rows.table, rows.counted.nonzero()[0]
    ratings = rows.columns.ratings.values if rows.columns.ratings else np.full(len(table.of), np.nan)
    ordered = counted[np.lexsort((ratings[counted], table.of[counted]))]
    places = np.random.default_rng(0).permutation(len(ordered))[:_MOST_ROWS]
    sizes = np.cumsum([len(table.texts[text]) for text in table.of[ordered[places]].tolist()])
    chosen = ordered[np.sort(places[: max(np.count_nonzero(sizes <= _MOST_CHARACTERS), 1)])]
    texts = [_masked(table.texts[text]) for text in table.of[chosen].tolist()]
    return texts, [None if np.isnan(each) else each for each in ratings[chosen].tolist()]


def _masked(text: str) -> str:
    """A row that was nothing but a telephone number still counts."""
    return hidden if any(map(str.isalnum, hidden := masked(text))) else "masked"


def _history(data: Any, marks: Sequence[str]) -> History:
    periods, scale = tuple(map(_period, data["periods"])), None
    pairs = list(zip(data["texts"], data["ratings"], strict=True))
    if not (periods and pairs):
        raise ValueError
    rows = Rows.of([Document(text, str(number)) for number, (text, _) in enumerate(pairs)], {})
    if data["scale"]:
        worst, best = map(float, data["scale"])
        if not abs(best - worst) > 0:
            raise ValueError
        scale, values = (worst, best), np.array(data["ratings"], np.float64)
        rows.columns.ratings = Ratings(values, min(scale), max(scale), best < worst, is_stated=True)
    codebook = issues_file.parse("\n".join(data["codebook"]))
    filters, digests = tuple(map(str, data["filters"])), tuple(map(str, data["digests"]))
    return History(rows, periods, scale, codebook, str(data["asked"]), filters, marks, digests)


def _period(data: Any) -> Period:
    rating, low = (None if data[name] is None else float(data[name]) for name in ("rating", "low_share"))
    if (rows := int(data["rows"])) < 1:
        raise ValueError
    return Period(tuple(map(str, data["dates"])), rows, rating, low, {id: int(n) for id, n in data["counts"].items()})
