"""The themes of reviews and survey answers: things that people raise, quoted with both praise and complaint."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from gistline.issues import grammar, labels, opinions, quotes
from gistline.issues.diverge import Candidates
from gistline.issues.index import NO_TOKENS, Term, ranges, tokens_of
from gistline.issues.pile import Group, Pile, Units
from gistline.issues.themes import Themes, copies
from gistline.text import flags
from gistline.text.corpus import Corpus
from gistline.text.flags import Floats, Ints, Mask
from gistline.text.scripts import quarter_words

_MOST_THEMES = 30
_UNITS_READ = 400
_COMMON_TONE = 0.1


class Reviews(Themes):
    """A unit is one review, and it belongs to every theme that it raises."""

    least_new, credit, most_taken, least_bond = 0.25, 0.25, 0.5, 0.8

    def __init__(self, pile: Pile, units: Units, query: Sequence[Term] = ()) -> None:
        super().__init__(pile, units, query)
        count = len(units.documents)
        names = self._product_names()
        unfit = self.vague() | names
        fit = ~(unfit[self.first_words] | unfit[self.last_words])
        worth = np.where(self.sizes == 1, 0.9, 0.8) * self.naming**0.5 * fit
        judging = np.array([text.split()[0] in self.lists.tones for text in self.spelled], bool)
        self._plain = ~(judging | unfit[self.first_words] | names[self.last_words])
        """The phrases that may stand as a label."""
        families = [terms for terms in map(self._listed_family, self.lists.families) if terms]
        listed = self.corpus.terms[tokens_of([term for terms in families for term in terms if term.size == 1])]
        worth[(self.sizes == 1) & np.isin(self.first_words, listed)] = 0
        self.find(worth, min(max(2, count**0.5 / 4, count / 300), max(count / 4, 1)), _MOST_THEMES, families)
        if not self.groups:
            self.find(self.naming, 1, _MOST_THEMES)

    def _listed_family(self, words: list[str]) -> list[Term]:
        """Those of some synonyms that the reviews use, spelled as they spell them."""
        terms = [term for term in map(self.index.find, words) if self.mentions([term]).any()]
        spell = self.index.spelling
        return self._ordered([t if quarter_words(t.text) else t._replace(text=spell(t.tokens, t.size)) for t in terms])

    def _product_names(self) -> Mask:
        """For each word, whether it names what is reviewed, as "this blender" does, or a name that many reviews use."""
        index, corpus, phrases = self.index, self.corpus, self.phrases
        names = np.zeros(index.word_count, np.bool_)
        judging = [column for column, text in enumerate(self.spelled) if text in self.lists.tones]
        # In headlines and the like, a frequent name is a theme.
        if self.frequency[judging].sum() < 0.25 * len(self._home) and self.pile.personal < 0.015:
            return names
        pointers = [index.find(word) for word in sorted(self.lists.pointers)]
        pointed = np.concatenate([NO_TOKENS, *(each.tokens + each.size for each in pointers)])
        pointed = np.bincount(corpus.terms[pointed[pointed < len(corpus.terms)]], minlength=index.word_count)
        named = (index.capitalised[phrases] > 0.3) | (pointed[self.first_words] >= 0.2 * index.counts[phrases] + 1)
        names[phrases[(self.sizes == 1) & named & (self.frequency >= max(0.01 * len(self._home), 3))]] = True
        for near, far in ((self.first_words, self.last_words), (self.last_words, self.first_words)):
            beside = (self.sizes == 2) & names[near] & (2 * index.counts[phrases] > index.counts[far])
            names[far[beside & (index.capitalised[far] > 0.15)]] = True
        return names

    def family(self, column: int) -> list[Term]:
        """A word with the forms of it that a stemmer misses, such as "uncomfortable"."""
        kin = [other for other, text in enumerate(self.spelled) if _same_root(self.spelled[column], text)]
        return self._ordered([self.index.term(self.phrases[each]) for each in [column, *kin]])

    def _ordered(self, terms: list[Term]) -> list[Term]:
        """The commonest first, and words that judge last."""
        terms = list({term.tokens.tobytes(): term for term in reversed(terms)}.values())[::-1]
        return sorted(labels.unrepeated(terms), key=lambda t: (t.text.lower() in self.lists.tones, -len(t.tokens)))

    def label(self, terms: Sequence[Term]) -> str:
        """The family's noun, if one is common, with the word that it mostly stands beside."""
        corpus, term = self.corpus, terms[0]
        fuller = self.fuller(term, 0.55, self._plain)
        if fuller.size > 1:
            return labels.capitalised(fuller.text)
        if term.size == 1 and len(completed := _before_general_word(corpus, term.tokens)):
            return labels.capitalised(self.index.spelling(completed, 2))
        kin = [each for each in terms if each.size == 1 and each.text[:4].lower() == term.text[:4].lower()]
        tokens = tokens_of([each for each in kin if each.text.lower() not in self.lists.tones] or [term])
        return labels.capitalised(grammar.as_noun(corpus, tokens))

    def candidates(self, group: Group) -> Candidates:
        """Short, typical sentences. Taking praise damps further praise, so that a common complaint follows it."""
        corpus = self.corpus
        sentences = self._sentences(group)
        lengths = corpus.words[sentences].clip(1)
        scores = _typicality(corpus, sentences) * np.minimum(lengths / 8, 1) ** 1.5 * np.minimum(20 / lengths, 1) ** 1.5
        scores *= np.where(corpus.leans[sentences], 0.7, 1)
        scores *= np.where(corpus.flags[corpus.sentence_bounds[sentences]] & flags.SHAPE, 1, 0.7)
        scores *= np.where(quotes.holds(corpus, sentences, group.terms[:1]), 1, 0.7)
        ends = corpus.sentence_bounds[sentences + 1]
        broken = corpus.stop[ends - 1] & (corpus.marks[sentences] & flags.TERMINAL == 0)
        scores *= np.where(broken | (corpus.gaps[ends] & flags.COLON != 0), 0.5, 1)
        own = {term.text for term in group.terms}
        for other in self.groups:
            if other.terms[0].text not in own:
                scores *= np.where(quotes.holds(corpus, sentences, other.terms), 0.3, 1)

        side, clarity = self._sides(group, sentences)
        scores *= clarity
        share = np.bincount(side + 1, minlength=3) / max(int(np.count_nonzero(side)), 1)
        standing = np.where(share >= _COMMON_TONE, 0.8 + 0.3 * share, 0.4)
        standing[1] = 0.4
        # Complaints are worded more variously than praise, so each side is measured against its own best.
        best = np.array([scores[side == each].max(initial=1e-9) for each in (-1, 0, 1)])
        scores *= (standing / best**0.7)[side + 1]
        return quotes.shortlist(self.pile, sentences, scores, self.query, side, 0.4)

    def _sides(self, group: Group, sentences: Ints) -> tuple[Ints, Floats]:
        """Whether each sentence praises (1), complains (-1) or neither, and how plainly."""
        focus = set(tokens_of(group.terms).tolist())
        tones = np.array([opinions.tone(self.corpus, each, self.lists, focus) for each in sentences.tolist()])
        rated = self._ratings[self.corpus.sentence_documents[sentences]]
        leaning = tones + 0.8 * rated.clip(-1, 0.5)
        side = np.sign(leaning).astype(int) * (np.abs(leaning) > 0.5)
        return side, (1 + 0.25 * side * rated) * np.where(np.abs(tones) >= 1, 1, 0.55)

    def _sentences(self, group: Group) -> Ints:
        """The sentences that hold a theme's terms, or follow a title that does, in an even sample of its reviews."""
        sample = np.sort(group.units)[:: len(group.units) // _UNITS_READ + 1]
        sentences = self.corpus.token_sentences[tokens_of(group.terms)]
        sentences = sentences[np.isin(self.units.of[sentences], sample)]
        return np.unique(self.pile.past_titles(sentences))

    @cached_property
    def _ratings(self) -> Floats:
        return opinions.ratings(self.corpus.documents)


def _before_general_word(corpus: Corpus, tokens: Ints) -> Ints:
    """A word's occurrences before a noun too general to be indexed, as in "flexible hours", if it nearly always is."""
    after = np.minimum(tokens + 1, len(corpus.terms) - 1)
    general = corpus.flags[after] & (flags.STOP | flags.WIDE_STOP) == flags.WIDE_STOP
    general &= (corpus.gaps[after] & flags.SPACE != 0) & (
        corpus.token_sentences[after] == corpus.token_sentences[tokens]
    )
    general &= corpus.terms[after] == np.bincount(corpus.terms[after]).argmax()
    if general.sum() < max(2, 0.8 * len(tokens)) or grammar.word_classes(corpus, after[general][:1])[0] < 0.35:
        return NO_TOKENS
    found: Ints = tokens[general]
    return found


def _typicality(corpus: Corpus, sentences: Ints) -> Floats:
    """How much of each sentence's wording the others use too. Slips and private details lower it."""
    bounds = corpus.sentence_bounds
    tokens = ranges(bounds[sentences], bounds[sentences + 1])
    owner = np.arange(len(sentences)).repeat(corpus.lengths[sentences])
    words = corpus.terms[tokens]
    pairs = words << 31 | np.where(tokens == bounds[sentences][owner], (1 << 31) - 1, np.roll(words, 1))
    repeats = copies(np.bincount(owner, np.sqrt(pairs)).astype(np.float64, copy=False))
    scores = np.ones(len(sentences))
    for keys, weights in ((pairs, np.ones(len(words))), (words, 0.1 + ~corpus.stop[tokens])):
        which = np.unique(keys, return_inverse=True)[1]
        others = (np.bincount(which, 1 / repeats[owner])[which] - 1).clip(0)
        scores *= np.bincount(owner, weights * (0.2 + others / (others + 1.5))) / np.bincount(owner, weights)
    worth: Floats = np.sqrt(scores) * repeats**0.1
    return worth


def _same_root(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    if len(short) < 6 or " " in long or len(long) > len(short) + 6:
        return False
    negated = long[:2] in ("un", "in") and long[2:].startswith(short[:7])
    return negated or (len(short) >= 8 and long.startswith(short[: max(len(short) - 2, len(long) - 4)]))
