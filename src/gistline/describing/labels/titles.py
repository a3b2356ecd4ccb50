"""A story's label in two parts, as a person would put it: "Aldermoor flood"."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from gistline.describing.labels.candidates import LabelCandidates
from gistline.index import grammar
from gistline.index.terms import within
from gistline.support.arrays import Ints
from gistline.text import flags
from gistline.text.scripts import quarter_words

_MOST_WORDS = 4  # of a label in two parts
_LONGEST_SUBJECT = 2  # words
_PAIRED = 4  # the best names and subjects that are tried together
_WRITTEN_WHOLE = 1.3  # the factor for a name with a subject, if the articles write the two together
_UNWRITTEN = 0.75  # and if they do not
_LONE_SUBJECT = 1.3  # the factor for a single noun, which reads poorly alone but well after a name
_LONE_EVENT = 2.7  # what that factor gains with the noun's eventfulness
_EVENT = 0.15  # how eventful a subject must be after a person's name
_THING = -0.15  # and after any other name
_SHARED = 0.45  # the share of a story's articles that must write a part of its title
_WHOLE = 0.3  # the share of those that must write it as a whole phrase, and not within a longer one
_NEAR = 5  # tokens, within which one phrase comes before another


class Phrase(NamedTuple):
    """One of an issue's candidates, with its score as a label."""

    candidates: LabelCandidates
    number: int
    score: float
    eventful: float
    """Above 0 if its noun is more like an event than like a person or a place."""

    @property
    def text(self) -> str:
        return self.candidates.text(self.number)

    @property
    def tokens(self) -> Ints:
        return self.candidates.occurrences(self.number)

    @property
    def size(self) -> int:
        return self.candidates.sizes.item(self.number)

    @property
    def terms(self) -> set[int]:
        return set(self.candidates.terms[self.number].tolist())


def of_story(phrases: Sequence[Phrase], articles: int) -> str:
    """The best of a story's phrases. A name gains a subject, and a subject a name, if most articles have both."""
    best, candidates = phrases[0], phrases[0].candidates
    corpus = candidates.words.index.corpus
    shared = [each for each in phrases if each is best or _is_shared(each, articles)]
    firsts = candidates.words.first[candidates.places[[each.number for each in shared], 0]]
    spoken = grammar.languages_of(corpus, firsts).tolist()
    shared = [each for each, language in zip(shared, spoken, strict=True) if language == spoken[0]]
    if corpus.flags.item(firsts.item(0)) & flags.UNSPACED:
        return _side_by_side(best, shared)
    names, subjects, whole = [], [], []
    for phrase, named in zip(shared, candidates.named[[each.number for each in shared]].tolist(), strict=True):
        # "Brenholt hospital" is as good as a name.
        if named[0] and (named[-1] or phrase.eventful < _EVENT):
            names.append(phrase)
        elif not any(named):
            subjects.append(phrase)
        elif not named[-1]:
            whole.append(phrase)
    options = [(best.score, [best]), *((_WRITTEN_WHOLE * phrase.score, [phrase]) for phrase in whole[:1])]
    options += [(_pair_score(*pair), list(pair)) for pair in product(names[:_PAIRED], subjects[:_PAIRED])]
    parts = max(options, key=lambda option: option[0])[1]
    # Only English sets a name straight before a noun.
    return capitalised((" " if spoken[0] == "en" else ": ").join(p.text for p in parts))


def _is_shared(phrase: Phrase, articles: int) -> bool:
    """Whether enough articles write a phrase, and not merely as part of a longer one."""
    writers = phrase.candidates.writers.item(phrase.number)
    return bool(writers >= _SHARED * articles and phrase.candidates.support.item(phrase.number) >= _WHOLE * writers)


def _pair_score(name: Phrase, subject: Phrase) -> float:
    """What a name and a subject are worth together, or 0 if they make no short title."""
    if name.size + subject.size > _MOST_WORDS or subject.size > _LONGEST_SUBJECT or name.terms & subject.terms:
        return 0
    # A long name is often a person's, which goes with "trial" but not with "party".
    personal = name.size > 1 and name.candidates.named[name.number, -1]
    if subject.eventful < (_EVENT if personal else _THING):
        return 0
    lone = _LONE_SUBJECT + _LONE_EVENT * subject.eventful
    return _UNWRITTEN * (name.score + subject.score * (lone if subject.size == 1 else 1 + subject.eventful))


def _side_by_side(best: Phrase, others: Sequence[Phrase]) -> str:
    """Chinese and Japanese set two phrases side by side, if the text shows which comes first."""
    for other in others:
        if not set(best.text) & set(other.text) and best.size + other.size <= _MOST_WORDS:
            for before, after in ((best, other), (other, best)):
                if _leads(before, after) > 2 * _leads(after, before) + 1:
                    return before.text + after.text
    return best.text


def _leads(before: Phrase, after: Phrase) -> int:
    """How often one phrase comes within a few words before another."""
    ends = before.tokens + before.size
    return int(np.count_nonzero(after.tokens.searchsorted(ends + _NEAR) - after.tokens.searchsorted(ends)))


def joined(texts: Sequence[str]) -> str:
    """A label made of the first terms that do not repeat each other."""
    others = [text for text in texts[1:] if not (within(text, texts[0]) or within(texts[0], text))]
    return capitalised(comma("".join(texts[:2])).join([texts[0], *others[:1]]))


def capitalised(text: str) -> str:
    """A text as the start of a heading. A word with a case of its own, such as "iPod", keeps it."""
    initial = text[0].upper()
    return initial + text[1:] if text.split()[0].islower() and len(initial) == 1 else text


def comma(text: str) -> str:
    return "、" if quarter_words(text) else ", "
