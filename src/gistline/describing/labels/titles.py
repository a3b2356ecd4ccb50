"""A story's label in two parts, as a person would put it: "Aldermoor flood"."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from gistline.describing.labels.candidates import Wordings
from gistline.index import grammar
from gistline.index.terms import within
from gistline.support.arrays import Ints
from gistline.text import flags
from gistline.text.scripts import quarter_words

_MOST_WORDS = 4
_LONGEST_SUBJECT = 2
_PAIRED = 4  # the best names and subjects that are tried together
_WRITTEN_WHOLE, _UNWRITTEN = 1.3, 0.75  # for a name with a subject, if the articles write it so and if they do not
_LONE_SUBJECT, _LONE_EVENT = 1.3, 2.7  # a noun that reads poorly alone does well after a name, and an event best
_EVENT, _THING = 0.15, -0.15  # how eventful a subject must be, after a person's name and after another
_SHARED = 0.45  # the share of a story's articles that must write a part of its title
_WHOLE = 0.3  # its support for each of them
_NEAR = 5  # tokens


class Phrase(NamedTuple):
    """One of an issue's wordings, with its score as a label."""

    wordings: Wordings
    number: int
    score: float
    eventful: float
    """Above 0 if its noun is more like an event than like a person or a place."""

    @property
    def text(self) -> str:
        return self.wordings.text(self.number)

    @property
    def tokens(self) -> Ints:
        return self.wordings.occurrences(self.number)

    @property
    def size(self) -> int:
        return self.wordings.sizes.item(self.number)

    @property
    def terms(self) -> set[int]:
        return set(self.wordings.terms[self.number].tolist())


def of_story(phrases: Sequence[Phrase], articles: int) -> str:
    """The best of a story's phrases. A name gains a subject, and a subject a name, if most articles have both."""
    best, wordings = phrases[0], phrases[0].wordings
    corpus = wordings.words.index.corpus
    shared = [each for each in phrases if each is best or _is_shared(each, articles)]
    firsts = wordings.words.first[wordings.places[[each.number for each in shared], 0]]
    spoken = grammar.languages_of(corpus, firsts).tolist()
    shared = [each for each, language in zip(shared, spoken, strict=True) if language == spoken[0]]
    if corpus.flags.item(firsts.item(0)) & flags.UNSPACED:
        return _side_by_side(best, shared)
    names, subjects, whole = [], [], []
    for phrase, named in zip(shared, wordings.named[[each.number for each in shared]].tolist(), strict=True):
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
    writers = phrase.wordings.writers.item(phrase.number)
    return bool(writers >= _SHARED * articles and phrase.wordings.support.item(phrase.number) >= _WHOLE * writers)


def _pair_score(name: Phrase, subject: Phrase) -> float:
    """What a name and a subject are worth together, or 0 if they make no short title."""
    if name.size + subject.size > _MOST_WORDS or subject.size > _LONGEST_SUBJECT or name.terms & subject.terms:
        return 0
    # A long name is often a person's, which goes with "trial" but not with "party".
    personal = name.size > 1 and name.wordings.named[name.number, -1]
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
