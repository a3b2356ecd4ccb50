"""Label features. Each gives a factor for every candidate, and a candidate's score is their product."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from gistline.describing.labels.candidates import LabelCandidates
from gistline.index import grammar
from gistline.index.core import Index
from gistline.meaning.words import look_up
from gistline.phrases import usage
from gistline.support.arrays import Floats, Ints
from gistline.text import exact
from gistline.text.words import normalize

_LEAST_WORTH = 1e-3  # so that an issue whose candidates are all worthless still has a label
_WORD_COST = 0.02  # what a further word must be worth to be wanted
_SUPPORT_POWER = 0.3  # how much a candidate gains by being written by more members
_REST_OF_NAME = 0.35  # what each word after a name's first counts for, since together they say one thing
_ROLE_SHARE = 0.25  # of a noun's uses that stand straight before a name
_ROLE = 0.45  # what a role, such as "manager", keeps
_EVENTS = """explosion flood storm fire crash attack war kidnapping murder arrest trial lawsuit inquiry scandal election
    protest strike talks deal takeover sanctions ban crisis outbreak discovery launch award championship"""
_BYSTANDERS = """officials leader people man citizens player manager spokesman company government
    town island homes year party school residents workers candidates"""
"""Examples of what happens in a story, and of who and what is merely there. Other words are placed by their meaning."""
_PEOPLE = ("ers", "ors", "ists", "ians")  # endings of words for people: "voters" is near "election", but no event
_PEOPLE_LEAN = 0.3  # the eventfulness that such a word loses
_EVENT_SLOPE = 1.3  # how much the factor grows with eventfulness
_LEAST_EVENTFUL = 0.3  # the lowest factor, so that a story of no event can still be named
_MOST_EVENTFUL = 2.0  # the highest, so that an event which few members write does not win


@dataclass(frozen=True, eq=False)
class Shortlist:
    """The candidates that are still in the running for some issues."""

    index: Index
    candidates: LabelCandidates
    chosen: Ints

    @property
    def heads(self) -> Ints:
        """The token that each ends on."""
        heads: Ints = self.candidates.words.heads[self.candidates.places[self.chosen, -1]]
        return heads

    @cached_property
    def eventful(self) -> Floats:
        """How much nearer each one's noun is to an event than to a bystander, as a difference of cosines."""
        corpus, lean = self.index.corpus, np.zeros(len(self.chosen))
        common = (~self.candidates.named[self.chosen, -1]).nonzero()[0]
        heads = self.heads[common]
        spoken = grammar.languages_of(corpus, heads)
        for language in np.unique(spoken).tolist():
            nouns, which = np.unique(usage.spellings(corpus, heads[spoken == language]), return_inverse=True)
            vectors = _meanings(nouns.tolist(), language)
            events, bystanders = (
                exact.product(vectors, _examples(each)).max(axis=1) for each in (_EVENTS, _BYSTANDERS)
            )
            people = np.array([language == "en" and noun.endswith(_PEOPLE) for noun in nouns.tolist()])
            lean[common[spoken == language]] = (events - bystanders - _PEOPLE_LEAN * people)[which]
        return lean


def _meanings(words: list[str], language: str) -> Floats:
    return look_up(normalize(words), np.zeros(len(words), np.bool_), language, ()).vectors


@cache
def _examples(words: str) -> Floats:
    return _meanings(words.split(), "en").T


def coverage(candidates: LabelCandidates, values: Floats) -> Floats:
    """What a phrase's words are worth together, less a cost for each after the first. None may be there twice."""
    content = candidates.content
    counted = content.astype(np.float64)
    counted[:, 1:][candidates.named[:, 1:] & candidates.named[:, :-1]] *= _REST_OF_NAME
    worth = (values[candidates.places] * counted).sum(axis=1) - _WORD_COST * (content.sum(axis=1) - 1)
    terms = np.sort(np.where(content, candidates.terms, -1 - np.arange(content.shape[1])), axis=1)
    factors: Floats = worth.clip(0) * np.diff(terms, axis=1).all(axis=1) + _LEAST_WORTH
    return factors


def popularity(candidates: LabelCandidates) -> Floats:
    """More for a phrase that more members write, and much less for one that only one does."""
    factors: Floats = candidates.support ** (1 + _SUPPORT_POWER) / (candidates.support + 1)
    return factors


def eventfulness(shortlist: Shortlist) -> Floats:
    """More for a phrase whose noun tells what happened, such as "explosion", and less for one such as "officials"."""
    factors: Floats = (1 + _EVENT_SLOPE * shortlist.eventful).clip(_LEAST_EVENTFUL, _MOST_EVENTFUL)
    return factors


def no_role(shortlist: Shortlist) -> Floats:
    """Less for a role such as "manager", whether alone or before its holder's name."""
    candidates, chosen = shortlist.candidates, shortlist.chosen
    named = candidates.named[chosen]
    with_name = (candidates.content[chosen] & ~named).any(axis=1)
    return np.where(np.where(named[:, -1], with_name, candidates.before_name[chosen] >= _ROLE_SHARE), _ROLE, 1)
