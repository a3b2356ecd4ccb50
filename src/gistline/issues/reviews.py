"""The themes of reviews and survey answers: things that people raise, quoted with both praise and complaint."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from gistline.issues import labels, opinions, quotes
from gistline.issues.diverge import Candidates
from gistline.issues.index import Term
from gistline.issues.pile import Group, Pile, Units
from gistline.issues.themes import Themes
from gistline.text import flags
from gistline.text.flags import Floats
from gistline.text.scripts import quarter_words

_MOST_THEMES = 30
_UNITS_READ = 400
_COMMON_TONE = 0.1


class Reviews(Themes):
    """A unit is one review, and it belongs to every theme that it raises."""

    def __init__(self, pile: Pile, units: Units, query: Sequence[Term] = ()) -> None:
        super().__init__(pile, units, query)
        count = len(units.documents)
        self._lists = opinions.wordlist(self.corpus)
        first = self.index.tokens[self.index.bounds[self.phrases]].tolist()
        sizes = self.index.sizes[self.phrases].tolist()
        self._spelled = [self.corpus.spelling(*each).lower() for each in zip(first, sizes, strict=True)]
        self._families: dict[int, list[Term]] = {}
        worth = self._worth()
        self.find(worth, min(max(2, count**0.5 / 4, count / 300), max(count / 4, 1)), _MOST_THEMES, 0.25)
        if not self.groups:
            self.find(np.ones(len(worth)), 1, _MOST_THEMES, 0.25)

    def _worth(self) -> Floats:
        """How fit each column is to be a theme. Bare judgements and the name of what is reviewed are not."""
        index, corpus, phrases = self.index, self.corpus, self.phrases
        spaced = " ".join(sorted(word for word in self._lists.vague if not quarter_words(word)))
        vague = np.zeros(index.word_count + 1, np.bool_)
        vague[[word for reading in corpus.terms_of(spaced) for word in reading]] = True
        words = index.sizes[phrases] == 1
        listed = np.array([text in self._lists.vague for text in self._spelled], np.bool_)
        vague[phrases[words & listed]] = True
        names = np.zeros_like(vague)
        names[phrases[words & (index.capitalised[phrases] > 0.3) & (self.frequency >= 0.02 * len(self._home))]] = True
        first = index.tokens[index.bounds[phrases]]
        head, tail = corpus.terms[first], corpus.terms[first + index.sizes[phrases] - 1]
        worth = np.where(words, 1.0, 0.9) * ~(vague[head] | vague[tail] | listed)
        if self._judges():
            worth *= ~(names[head] | names[tail])
        for family in self._lists.families:
            terms = [term for term in map(index.find, family) if self.mentions([term]).any()]
            for column in (column for column, text in enumerate(self._spelled) if text in family):
                self._families[column] = terms
        return worth

    def _judges(self) -> bool:
        """Whether the units give opinions, as headlines do not. Only then is a frequent name the product's."""
        judging = [column for column, text in enumerate(self._spelled) if text in self._lists.tones]
        personal = (self.corpus.flags & flags.PERSONAL != 0).mean()
        return bool(self.frequency[judging].sum() > 0.25 * len(self._home) or personal > 0.015)

    def family(self, column: int) -> list[Term]:
        """A word with its listed synonyms and the forms that a stemmer misses, such as "uncomfortable"."""
        seed, text = self.index.term(self.phrases[column]), self._spelled[column]
        kin = [
            self.index.term(self.phrases[other])
            for other, spelled in enumerate(self._spelled)
            if other != column and _same_root(text, spelled)
        ]
        terms = labels.unrepeated([seed, *self._families.get(column, ()), *kin])
        return sorted(terms, key=lambda term: (term.text.lower() in self._lists.tones, -len(term.tokens)))

    def label(self, terms: Sequence[Term]) -> str:
        """The first term, with the words that it mostly stands beside."""
        tokens, size = labels.completed(self.index, terms[0].tokens, terms[0].size, 0.55)
        text = self.index.spelling(tokens, size) if size > terms[0].size else terms[0].text
        judged = any(word in self._lists.tones or word in self._lists.vague for word in text.lower().split()[:-1])
        return labels.capitalised(terms[0].text if judged else text)

    def candidates(self, group: Group) -> Candidates:
        """Short, typical sentences. Taking praise damps further praise, so that a common complaint follows it."""
        corpus = self.corpus
        sentences = self.sentences_with(group, group.units[:: len(group.units) // _UNITS_READ + 1])
        words = quotes.word_matrix(corpus, sentences)
        uses = words.sum(axis=0)
        weights = np.sqrt((uses - 1).clip(0) * uses / np.maximum(self.index.counts[: len(uses)], 1))
        lengths = corpus.words[sentences]
        scores = (
            np.sqrt(words @ np.sqrt(weights) / (lengths + 6)) * np.minimum(lengths / 7, 1) * np.minimum(22 / lengths, 1)
        )
        tones = np.array([opinions.tone(corpus, sentence, self._lists) for sentence in sentences.tolist()])
        rated = self._ratings[corpus.sentence_documents[sentences]]
        side = np.sign(tones + 0.8 * rated.clip(-1, 0.5)) * (np.abs(tones + 0.8 * rated.clip(-1, 0.5)) > 0.5)
        share = np.bincount(side.astype(int) + 1, minlength=3) / max(np.count_nonzero(side), 1)
        scores *= np.where(
            side == 0, 0.5, np.where(share >= _COMMON_TONE, 0.8 + 0.4 * share, 0.4)[side.astype(int) + 1]
        )
        scores *= np.where(side * rated < 0, 0.7, 1) * np.where(np.abs(tones) >= 1, 1, 0.7)
        scores *= np.where(corpus.leans[sentences], 0.7, 1) * np.where(
            quotes.holds(corpus, sentences, group.terms[:1]), 1, 0.7
        )
        others = [each.terms for each in self.groups if each.terms[0].text not in {t.text for t in group.terms}]
        scores *= 0.5 ** sum((quotes.holds(corpus, sentences, terms) for terms in others), np.zeros(len(sentences)))
        found = quotes.shortlist(self.pile, sentences, scores, self.query)
        side = side[sentences.searchsorted(found.sentences)]
        assert found.damping is not None
        return found._replace(damping=np.sqrt(found.damping) * np.where(np.equal.outer(side, side), 0.4, 1))

    @cached_property
    def _ratings(self) -> Floats:
        return opinions.ratings(self.corpus.documents)


def _same_root(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    if len(short) < 6 or " " in long or len(long) > len(short) + 6:
        return False
    return (
        (long.startswith(short[:-2]) and len(short) >= 8) or (long[2:].startswith(short[:7]) and long[:2] in ("un", "in"))
    )
