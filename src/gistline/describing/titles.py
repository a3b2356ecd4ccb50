"""Putting an issue's best terms together as a person would: "Aldermoor flood", or "prison d'Abu Ghraib"."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gistline.index import grammar
from gistline.index.phrases import Phrases, Term
from gistline.index.terms import within
from gistline.text import flags
from gistline.text.corpus import Corpus
from gistline.text.flags import Ints
from gistline.text.scripts import quarter_words

_MOST_WORDS = 5
_CLOSE_SECOND = 0.33  # of the best term's score
_LINKING_WORDS = 2
_NEAR = 5  # tokens


class Head(NamedTuple):
    """A term that could stand in a label, with its occurrences in the issue."""

    term: Term
    is_name: bool
    score: float = 1.0


def title(phrases: Phrases, heads: Sequence[Head]) -> str:
    """The best term and, if it needs one, a second: best of all a name with a common noun, to say who and what."""
    corpus, first = phrases.corpus, heads[0]
    text, size = first.term.text, first.term.size
    others = [
        head
        for head in heads[1:]
        if size + head.term.size <= _MOST_WORDS
        and (size == 1 or _is_close(head, first))
        and not (within(head.term.text, text) or within(text, head.term.text))
    ]
    if not others or (size >= 3 and not first.is_name):
        return capitalised(text)
    language = corpus.languages[corpus.sentence_documents[corpus.token_sentences[first.term.tokens[0]]]]
    return capitalised((_in_english if language == "en" else _in_general)(phrases, first, others))


def _is_close(head: Head, first: Head) -> bool:
    return head.score >= _CLOSE_SECOND * first.score


def _in_english(phrases: Phrases, first: Head, others: Sequence[Head]) -> str:
    """A name can stand before a noun that it shares sentences with. Other pairs take "and"."""
    corpus = phrases.corpus
    for other in others[:3]:
        if written := _as_written(phrases, first.term, other.term, 0):
            return written
    heads = [first, *others]
    nouns = grammar.word_classes(corpus, np.array([_last_word(corpus, head.term) for head in heads]))[0]
    fit = [head for head, noun in zip(heads, nouns.tolist(), strict=True) if head.is_name or noun > 0.3]
    first, *others = fit or [first]
    for other in others:
        name, noun = (first.term, other.term) if first.is_name else (other.term, first.term)
        if other.is_name != first.is_name and _is_close(other, first) and _meet(corpus, name, noun):
            if len(roles := noun.tokens[np.isin(noun.tokens + noun.size, name.tokens)]) and name.size > 1:
                return _as_written(phrases, noun._replace(tokens=roles), name, 0, 1) or name.text
            return f"{name.text} {noun.text}" if noun.text.islower() else f"{name.text} and {noun.text}"
    terms = [head.term for head in (first, *others) if not _describes(corpus, head.term)][:2] or [first.term]
    return (
        " and ".join(term.text for term in terms) if sum(term.size for term in terms) < _MOST_WORDS else terms[0].text
    )


def _last_word(corpus: Corpus, term: Term) -> int:
    """The last token of an occurrence that is spelled as the term is, since its other forms may be verbs."""
    spelled = (token for token in term.tokens[:20].tolist() if corpus.spelling(token, term.size) == term.text)
    return int(next(spelled, term.tokens.item(0))) + term.size - 1


def _describes(corpus: Corpus, term: Term) -> bool:
    """Whether a term, such as "Libyan", is nearly always followed by a word that it describes."""
    after = np.minimum(term.tokens + term.size, len(corpus.terms) - 1)
    followed = (corpus.gaps[after] & flags.SPACE != 0) & (corpus.flags[after] & flags.WIDE_STOP == 0)
    return len(after) >= 5 and bool(followed.mean() >= 0.7)


def _in_general(phrases: Phrases, first: Head, others: Sequence[Head]) -> str:
    """With no grammar to go by, two terms are joined as the text joins them, or else listed."""
    corpus, one = phrases.corpus, first.term
    second = next((head for head in others if head.is_name != first.is_name and _is_close(head, first)), others[0]).term
    if corpus.flags[one.tokens[0]] & corpus.flags[second.tokens[0]] & flags.UNSPACED:
        # These scripts set words side by side, if the text shows which comes first.
        for before, after in ((one, second), (second, one)):
            if _leads(before, after) > 2 * _leads(after, before):
                return before.text + after.text
    written = (_as_written(phrases, one, other.term, _LINKING_WORDS) for other in others[:3])
    return next(filter(None, written), joined([one.text, second.text]))


def _leads(before: Term, after: Term) -> int:
    """How often one term comes within a few words before another."""
    ends = before.tokens + before.size
    return int(np.count_nonzero(after.tokens.searchsorted(ends + _NEAR) - after.tokens.searchsorted(ends)))


def _meet(corpus: Corpus, one: Term, other: Term) -> bool:
    """Whether a fair share of the rarer term's sentences hold the other too."""
    fewer, more = sorted((set(corpus.token_sentences[term.tokens].tolist()) for term in (one, other)), key=len)
    return len(fewer & more) >= 0.15 * len(fewer)


def _as_written(phrases: Phrases, one: Term, other: Term, most_between: int, fewest: int = 2) -> str | None:
    """The phrase in which the text often has two terms side by side, or with only stop words between."""
    least = max(fewest, 0.15 * min(len(one.tokens), len(other.tokens)))
    for before, after in ((one, other), (other, one)):
        following = after.tokens[after.tokens.searchsorted(before.tokens).clip(max=len(after.tokens) - 1)]
        distances = following - before.tokens - before.size
        for between in range(most_between + 1):
            starts, size = before.tokens[distances == between], before.size + between + after.size
            if len(starts) >= least and len(starts := _unbroken(phrases, starts, size, before.size, between)) >= least:
                return phrases.spelling(starts, size)
    return None


def _unbroken(phrases: Phrases, starts: Ints, size: int, gap: int, between: int) -> Ints:
    """The runs of `size` tokens that no punctuation parts, and that have `between` stop words from place `gap`."""
    corpus, rest = phrases.corpus, starts[:, None] + np.arange(1, size)
    tied = (corpus.gaps[rest] & (flags.SPACE | flags.JOINER) != 0) & phrases.mid_sentence[rest]
    found: Ints = starts[tied.all(axis=1) & corpus.stop[rest[:, gap - 1 : gap - 1 + between]].all(axis=1)]
    return found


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
