"""From issues to a briefing: their sentences within the budget, and an account of every document."""

from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np

from gistline.budget import Budget
from gistline.document import Skipped
from gistline.issues import concepts, search
from gistline.issues.converged import Converged
from gistline.issues.diverge import TOLD, diverge
from gistline.issues.file import Topic
from gistline.issues.pile import Group
from gistline.options import Choices
from gistline.results import Briefing, Issue, Sentence
from gistline.selection import Selection, cut_to_fit
from gistline.text.flags import Ints
from gistline.text.scripts import count_words, flatten

_MOST_TOLD = 40
_WORDS_AN_ISSUE = 70  # a larger budget reaches more issues once each has about this many
_FAINTEST_LINK = 0.1


def compose(
    found: Converged,
    method: str,
    budget: Budget,
    topics: Sequence[Topic] | None,
    choices: Choices,
    skipped: tuple[Skipped, ...],
) -> Briefing:
    """The briefing of the found issues, or of the user's."""
    pile, corpus = found.pile, found.corpus
    budget = budget.of(pile.word_count)
    groups = found.groups if topics is None else found.refined(topics)
    count = max(TOLD, int(budget.limit // _WORDS_AN_ISSUE)) if budget.unit == "words" else TOLD
    # An issue that the user wrote is told wherever it stands in the list.
    added = [place for place, topic in enumerate(topics or ()) if place >= count and not found.parents(topic)]
    told = {place: groups[place] for place in [*range(min(count, len(groups))), *added] if len(groups[place].units)}
    told = told or {place: group for place, group in enumerate(groups) if len(group.units)}
    sentences, text = _tell(found, list(told.values()), method, budget, choices.get("per_issue"))
    quoted = dict(zip(told, sentences, strict=True))

    ids = np.array([document.id for document in corpus.documents], object)
    members = [pile.with_reprints(found.documents(group)) for group in groups]
    unassigned = pile.answered.copy()
    unassigned[np.concatenate(members)] = False

    def issue(place: int, group: Group, documents: Ints) -> Issue:
        terms = tuple(term.text for term in group.terms)
        return Issue(group.label, terms, quoted.get(place, ()), tuple(ids[documents]), found.share(group))

    terms = [term for group in groups for term in group.terms]
    least = choices.get("min_weight")
    if least is None:
        least = _FAINTEST_LINK if method == "auto" else concepts.MIN_WEIGHT
    return Briefing(
        issues=tuple(map(issue, range(len(groups)), groups, members)),
        text=text,
        method=method,
        compression_ratio=count_words(text) / pile.word_count,
        information_loss=search.information_loss(pile, terms),
        reprints=tuple(ids[pile.reprints]),
        set_aside=tuple(ids[~pile.answered]),
        unassigned=tuple(ids[unassigned]),
        links=concepts.links(
            corpus, [term for group in list(told.values())[:_MOST_TOLD] for term in group.terms], least
        ),
        sources=tuple(corpus.documents),
        skipped=skipped,
        _search=partial(search.search, found, terms),
    )


def _tell(
    found: Converged, groups: Sequence[Group], method: str, budget: Budget, per_issue: int | None
) -> tuple[list[tuple[Sentence, ...]], str]:
    """Each issue's sentences in reading order, and the text of them all."""
    corpus = found.corpus
    candidates = [found.quotable(group) for group in groups]
    selection = Selection(corpus, budget, found.pile.shown, near_copies=method == "auto")
    weights = [found.share(group) ** 0.5 if method == "auto" else 1.0 for group in groups]
    taken = diverge(selection, candidates, weights, per_issue)

    def arrange(kept: Iterable[int]) -> list[int]:
        return sorted(kept, key=order.__getitem__)

    taken = [found.ordered(own) for own in taken]
    order = {sentence: place for place, sentence in enumerate(each for own in taken for each in own)}
    selection.arrange = arrange
    kept, text = selection.finish()
    if kept:
        return [tuple(selection.sentence(each) for each in own if each in selection.scores) for own in taken], text
    place, best = next((place, each) for place, each in enumerate(candidates) if len(each.sentences))
    start = cut_to_fit(corpus, best.sentences.item(0), best.scores.item(0), budget)
    return [(start,) if each == place else () for each in range(len(groups))], flatten(start.text)
