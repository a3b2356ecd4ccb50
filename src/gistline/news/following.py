"""Following one story: from a briefing's issue, or a headline, to all the reports of it."""

from typing import NamedTuple

import numpy as np

from gistline.errors import OptionError
from gistline.index.core import Index
from gistline.news import events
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
        seeds = _article(index, story)
        name = flatten(index.corpus.documents[seeds[0]].title or story) if len(seeds) else story
    if not len(seeds):
        raise OptionError(f"No article here tells the story {name!r:.80}; give one's headline, id or link.")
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


def _article(index: Index, named: str) -> Ints:
    """The article with an id, a link or a headline, or else the one that matches the words best; or none."""
    documents, wanted = index.corpus.documents, _folded(named)
    exact = [
        n for n, each in enumerate(documents) if named in (each.id, each.link) or _folded(each.title or "") == wanted
    ]
    if exact:
        return np.array(exact[-1:])
    relevance = index.scorer.match(named)
    scores = relevance.units(index.corpus.sentence_documents, len(documents))
    return np.array([scores.argmax()] if relevance.bears else [], np.int64)


def _folded(text: str) -> str:
    return flatten(text).casefold()
