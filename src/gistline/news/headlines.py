"""The headline that heads a story: the one of its own articles' that states the event best."""

import re
from collections import Counter
from functools import cached_property
from itertools import compress

import numpy as np

from gistline.index import figures, grammar
from gistline.index.core import Index
from gistline.index.units import Units
from gistline.news.similarity import Similarity
from gistline.support.arrays import Floats, Ints, Mask
from gistline.text import flags, layout
from gistline.text.scripts import count_words, flatten

_ARTICLES_READ = 30  # of a story, the most central
_FEWEST_WORDS = 2  # of any headline
_MOST_WORDS = 30
_SHORT = 5  # words, under which a headline is marked down
_LONG = 14  # and over which
_MOST_LINE_WORDS = 20  # of a first line that serves as a title
_HEADED_SHARE = 0.5  # of the articles, which must have a title or such a line for any line to serve
_ORIGINAL_TITLE = re.compile(r"^原标题[:：]\s*")  # Chinese portals open a syndicated article so
_LENGTH_DAMPING = 8  # words added to a headline's length, so that a bare name is not the densest
_CONSENSUS_POWER = 1.5  # a word counts for more than its share when many of the articles use it
_MEANING_POWER = 1.2  # of a headline's cosine with the others
_WORTH_POWER = 0.4  # of its article's centrality and freshness
_STANDING = np.array([0.3, 1.0, 1.25])  # for a replaced figure, for none, and for the latest
_SUFFIX = re.compile(r"(?:\s+(?P<dash>[-–—])\s+|\s+[|·•»]\s+|\s*｜\s*)(?P<name>(?:(?!\s[-–—]\s)[^|｜]){2,40})$")
_NAME_WORDS = 5  # the most in an outlet's name
_GENRE_IN_LINK = re.compile(r"/(?:opinions?|comment\w*|columnists?|debate|videos?|av|gallery)/")
_COMMON_VERB = re.compile(r"(?i)\b(?:is|are|was|were|has|have|will|may|must|says?|gets?|goes|dead)\b")
_OTHER_GENRE = 0.5  # the factor for opinion or video
_VERBLESS = 0.3  # and for a headline with no verb
_VERB_PARTS = [grammar.PARTS.index("verb"), grammar.PARTS.index("participle")]
_VERB_SHARE = 0.1  # of a word's uses, from which it may be a verb
_FAULTS = tuple(
    (re.compile(pattern), factor)
    for pattern, factor in (
        # A question, or the promise of an explanation.
        (r"[?？¿]", 0.35),
        (r"(?i)(?:^|[:.] )(?:how|why|what|who|when|where|here|this|these|inside|meet|warum|pourquoi|comment)\b", 0.4),
        (r"(?:^|: )[A-Z]\w+ing (?:the|an?)\b", 0.5),
        # A label of the genre, or a columnist's name in capitals.
        (r"(?i)^(?:watch|hear|see|listen|read)\b|\b(?:live updates?|updates live|as it happened|in pictures)\b", 0.3),
        (r"(?i)\b(?:live|opinion|op-ed|column|editorial|analysis|comment|review|explainer|letters?|papers) ?[:|]", 0.3),
        (r"(?i)\b(?:liveblog|liveticker|kommentar|en direct|en directo|ao vivo|opinión)\b|直播|评论[:：]", 0.3),
        (
            r"(?i)\b(?:videos?|photos?|pictures|images|footage|highlights|reactions?|quotes|takeaways|explains?|explained|secrets?)\b",
            0.6,
        ),
        (r"^[A-Z]{2,} [A-Z]{3,}(?:'s|:)|, writes ", 0.3),
        # Someone's voice, where a statement is wanted.
        (r"\b(?:I|[Ww]e|[Yy]our?|[Mm]y|[Oo]ur)\b|[!！]|^(?:He|She|They|It)\b", 0.5),
        (r"^['\"‘“]", 0.7),
        (r"\b[A-Z]{5,}\b(?!-\d)|\b[A-Z]{3,} [A-Z]{3,}\b", 0.7),
        (r"[:：]", 0.85),
        (r"(?:^|\s)['‘\"“]\w", 0.85),
        (r"(?:\.\.\.|…)$", 0.5),
    )
)


def headlines_of(index: Index, units: Units) -> list[str]:
    """Each article's title, or else a first line that stands alone and does not end as a sentence does; or ""."""
    corpus, firsts = index.corpus, units.bounds[:, 0]
    documents = [corpus.documents[each] for each in units.documents.tolist()]
    alone = np.append(corpus.opens_paragraph, True)[firsts + 1]
    unstopped = corpus.marks[firsts] & (flags.TERMINAL | flags.QUESTION) != flags.TERMINAL
    lines = alone & unstopped & np.isin(corpus.kinds[firsts], (layout.SENTENCE, layout.HEADING))
    lines &= corpus.words[firsts] <= _MOST_LINE_WORDS
    titled = np.array([bool(document.title) for document in documents])
    # Where few articles open with such a line, it is a dateline or a note to editors.
    lines &= np.mean(lines | titled) >= _HEADED_SHARE
    texts = [
        flatten(document.title or (corpus.sentence_text(first) if line else ""))
        for document, first, line in zip(documents, firsts.tolist(), lines.tolist(), strict=True)
    ]
    texts = [_ORIGINAL_TITLE.sub("", text) for text in texts]
    suffixes = Counter(found["name"] for text in texts if (found := _SUFFIX.search(text)))
    return [
        _without_outlet(text, document.outlet or "", suffixes) if _is_headline(text) else ""
        for text, document in zip(texts, documents, strict=True)
    ]


class Headlines:
    """Some articles' headlines, among which each story's is chosen."""

    def __init__(self, index: Index, units: Units, days: Floats, similarity: Similarity) -> None:
        self._index, self._units, self._days, self._similarity = index, units, days, similarity
        self._texts = headlines_of(index, units)
        self._uses = Counter(self._texts)

    def best(self, members: Ints, worth: Floats) -> str | None:
        """A story's headline, if it has any. `worth` says how central and fresh each article is."""
        # A line that heads other stories too, such as "Morning briefing", names none of them.
        own = Counter(self._texts[each] for each in members.tolist())
        read = members[:_ARTICLES_READ]
        texts: list[str] = [self._texts[each] for each in read.tolist()]
        usable = np.array([bool(text) and own[text] == self._uses[text] for text in texts])
        if usable.sum() <= 1:
            return texts[int(usable.argmax())] if usable.any() else None
        sentences = self._units.sentences(read)
        heading = self._lines[sentences] >= 0
        standing = np.zeros(len(self._units), np.int64)
        standing[self._lines[sentences[heading]]] = figures.standing(self._index, sentences, self._days)[heading]
        scores = self._centrality(read, usable) * worth[read] ** _WORTH_POWER * _STANDING[standing[read] + 1]
        scores *= np.array([*map(_form, texts)]) * [*map(self._reporting, read.tolist())]
        return max(compress(zip(scores.tolist(), texts, strict=True), usable), key=lambda pair: pair[0])[1]

    def _reporting(self, article: int) -> float:
        """Less for an article whose link shows another genre than a report, or whose English headline has no verb."""
        corpus, document = self._index.corpus, self._units.documents.item(article)
        factor = _OTHER_GENRE if _GENRE_IN_LINK.search(corpus.documents[document].link or "") else 1.0
        if corpus.languages[document] != "en":
            return factor
        tokens = np.arange(*self._span(article))
        verbs = grammar.parts_of_speech(corpus, tokens)[:, _VERB_PARTS].sum(axis=1) * ~corpus.stop[tokens]
        return factor * (1.0 if verbs.max() >= _VERB_SHARE or _COMMON_VERB.search(self._texts[article]) else _VERBLESS)

    def _span(self, article: int) -> tuple[int, int]:
        """The tokens of an article's first paragraph."""
        corpus = self._index.corpus
        first = corpus.sentence_paragraphs[self._units.bounds[article, 0]]
        start, end = corpus.sentence_bounds[corpus.paragraph_bounds[first : first + 2]].tolist()
        return start, end

    def _centrality(self, articles: Ints, usable: Mask) -> Floats:
        """How much of what the articles have in common each one's first line says, in words and in meaning."""
        corpus, similarity = self._index.corpus, self._similarity
        centre = np.append(similarity.vectors[articles].sqrt().sum(axis=0) ** _CONSENSUS_POWER, 0)
        spans = map(self._span, articles.tolist())
        words = np.array([centre[np.unique(similarity.columns[corpus.terms[a:b]])].sum() for a, b in spans])
        meanings = self._meanings[articles]
        agreement = np.einsum("id,d->i", meanings, meanings[usable].mean(axis=0)).clip(0)
        centrality: Floats = np.sqrt(words) * agreement**_MEANING_POWER + 1e-6
        return centrality

    @cached_property
    def _lines(self) -> Ints:
        """For each sentence of an article's first paragraph that article, and -1 for the others."""
        paragraphs, units = self._index.corpus.sentence_paragraphs, self._units
        return np.where(paragraphs == paragraphs[units.bounds[units.of, 0]], units.of, -1)

    @cached_property
    def _meanings(self) -> Floats:
        return self._index.vectors.table_units(self._lines, len(self._units))


def _is_headline(text: str) -> bool:
    """A date, a byline or a line that leads into a list is not one."""
    if not _FEWEST_WORDS <= count_words(text) <= _MOST_WORDS or text.endswith((":", ",", "：")):
        return False
    return 2 * sum(map(str.isalpha, text)) > len(text) and not re.match(r"(?i)(?:by|published|updated|posted)\b", text)


def _without_outlet(text: str, outlet: str, suffixes: Counter[str]) -> str:
    """A headline without "| Section" or "- The Daily Post". After a dash, it has to look like a name."""
    while (found := _SUFFIX.search(text)) and count_words(name := found["name"]) <= _NAME_WORDS:
        rest = text[: found.start()]
        letters = re.sub(r"^the|\W", "", name.casefold())
        known = suffixes[name] > 1 or (bool(letters) and letters in re.sub(r"\W", "", outlet.casefold()))
        capitalised = all(word[0].isupper() or word in ("of", "and") for word in name.split()) and not rest.istitle()
        if count_words(rest) < count_words(name) or (found["dash"] and not known and not capitalised):
            break
        text = rest
    return text


def _form(text: str) -> float:
    """How much a headline reads as a statement that needs no other, for each word that it takes."""
    words = count_words(text)
    factor = min(words / _SHORT, 1) ** 2 * min(_LONG / max(words, 1), 1) / (words + _LENGTH_DAMPING) ** 0.5
    return float(factor * np.prod([fault for pattern, fault in _FAULTS if pattern.search(text)]))
