"""Following one story: from a briefing's issue, or a headline, to all the reports of it."""

import re
from typing import NamedTuple

import numpy as np

from gistline.errors import OptionError
from gistline.index.core import Index
from gistline.index.units import whole
from gistline.news import events
from gistline.news.headlines import headlines_of
from gistline.results import Issue
from gistline.support.arrays import Ints, Mask
from gistline.text.scripts import flatten


class Followed(NamedTuple):
    name: str
    reports: Mask
    """Whether each document is one of the story's."""


def followed(index: Index, story: Issue | str) -> Followed:
    """The story that an issue tells, or that an article does, given by its id, its link or its headline."""
    if isinstance(story, Issue):
        name, seeds = story.label, _documents_of(index, story)
    else:
        name, seeds = _article(index, story)
    if not len(seeds):
        raise OptionError(f"No article here tells the story {name!r:.80}; give one's headline, id or link, or a query.")
    return Followed(name, np.bincount(events.reports_of(index, seeds), minlength=len(index.sizes)) > 0)


def _documents_of(index: Index, issue: Issue) -> Ints:
    """An issue's documents. In a briefing of other files they had other ids, so its headline and quotes find them."""
    documents, quotes = index.corpus.documents, [sentence.text for sentence in issue.sentences]
    own = [index.numbers[id] for id in issue.documents if id in index.numbers]
    headline = _folded(issue.headline or "")

    def tells(number: int) -> bool:
        document = documents[number]
        is_headed = bool(headline) and _folded(document.title or document.text).startswith(headline)
        return is_headed or any(quote in document.text for quote in quotes)

    is_here = not (headline or quotes) or any(map(tells, own))
    return np.array(own if is_here else list(filter(tells, range(len(documents)))), np.int64)


def _article(index: Index, named: str) -> tuple[str, Ints]:
    """The headline and the number of the last article with an id, a link or a headline; or no number.

    Failing that, it is the last whose headline holds all the words.
    """
    articles = whole(index.corpus, np.ones(len(index.sizes), np.bool_))
    headlines = dict(zip(articles.documents.tolist(), headlines_of(index, articles), strict=True))
    documents, wanted = index.corpus.documents, _folded(named)
    found = [
        number
        for number, headline in headlines.items()
        if named in (documents[number].id, documents[number].link)
        or wanted in (_folded(headline), _folded(documents[number].title or ""))
    ]
    if not found and (words := _words(named)):
        found = [number for number, headline in headlines.items() if words <= _words(headline)]
    return (headlines[found[-1]] if found else "") or named, np.array(found[-1:], np.int64)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))


def _folded(text: str) -> str:
    return flatten(text).casefold()
