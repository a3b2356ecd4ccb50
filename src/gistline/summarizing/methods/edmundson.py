"""Edmundson's method (Edmundson 1969), as section 2.1.2 of Tang (2001) describes it.

A sentence scores the sum of four clues: cue, key, title and location. Each is first scaled so that its strongest
sentence has 1. Edmundson drew his cue dictionary from a corpus of chemistry papers; the short lists here are general,
and the caller's own replace them.
"""

import numpy as np

from gistline.budgets.selection import Selection
from gistline.options import Options
from gistline.summarizing.methods.mentions import mentions
from gistline.summarizing.methods.picking import levelled
from gistline.support.arrays import Floats, Ints, Mask
from gistline.text import layout
from gistline.text.corpus import Corpus


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


BONUS_WORDS = _words(
    """significant important main major key essential crucial central principal best greatest largest conclude
    conclusion result finding demonstrate propose purpose aim summary overall announce decide agree
    重要 主要 关键 關鍵 显著 顯著 核心 总之 總之 结论 結論 表明 宣布 决定 決定"""
)
STIGMA_WORDS = _words(
    """hardly impossible perhaps maybe possibly unclear unimportant incidentally anyway example instance guess suppose
    也许 也許 或许 或許 大概 例如 比如 顺便 順便"""
)
HEADING_WORDS = _words(
    "abstract summary introduction purpose overview result finding conclusion 摘要 引言 概述 结论 結論 总结 總結"
)


def select(corpus: Corpus, selection: Selection, options: Options) -> None:
    """Take the sentences that the four clues favour."""
    found = clues(corpus, options)
    strongest = np.abs(found[:, selection.allowed]).max(axis=1, keepdims=True)
    selection.take_best(levelled((found / np.where(strongest > 0, strongest, 1)).sum(axis=0)))


def clues(corpus: Corpus, options: Options) -> Floats:
    """Rows of each sentence's cue, key, title and location weight."""
    null = mentions(corpus, options.get("null_words") or ())
    content = ~(corpus.stop | null)
    cue = _cue(corpus, options) * ~null
    key = np.bincount(corpus.terms, content)[corpus.terms] * content
    by_word = np.add.reduceat([cue, key, _title(corpus, content)], corpus.sentence_bounds[:-1], axis=1)
    return np.vstack((by_word, _location(corpus)))


def _cue(corpus: Corpus, options: Options) -> Ints:
    """1 for each bonus word and -1 for each stigma word. The caller's word overrules a built-in one."""
    own_bonus, own_stigma = options.get("bonus_words"), options.get("stigma_words")
    bonus = mentions(corpus, BONUS_WORDS if own_bonus is None else own_bonus)
    stigma = mentions(corpus, STIGMA_WORDS if own_stigma is None else own_stigma)
    return np.sign(bonus * (1 + (own_bonus is not None)) - stigma * (1 + (own_stigma is not None)))


def _title(corpus: Corpus, content: Mask) -> Ints:
    """2 for each word of its own document's title, and 1 for each other word of its headings."""
    keys = corpus.sentence_documents[corpus.token_sentences] << 32 | corpus.terms
    titles = corpus.starts < corpus.offsets[corpus.sentence_documents]
    weights = np.zeros(len(keys), np.int64)
    for weight, sentences in enumerate((corpus.kinds == layout.HEADING, titles), 1):
        if sentences.any():
            weights[content & np.isin(keys, keys[content & sentences[corpus.token_sentences]])] = weight
    return weights


def _location(corpus: Corpus) -> Floats:
    """The ordinal weight plus the heading weight. The thesis gives no values, so these are Gistline's.

    The nth sentence gets 2 / n. It gets 1 more in the first paragraph, 0.25 in the last, 0.5 for opening a paragraph,
    0.25 for closing one, and 1 under a heading such as "Conclusion".
    """
    scores = np.zeros(len(corpus))
    prose = (corpus.kinds < layout.HEADING).nonzero()[0]
    documents, paragraphs = corpus.sentence_documents[prose], corpus.sentence_paragraphs[prose]
    first, last = documents.searchsorted(documents), documents.searchsorted(documents, "right") - 1
    places = np.arange(len(prose))
    scores[prose] = (
        2 / (1 + places - first)
        + (paragraphs == paragraphs[first])
        + 0.25 * (paragraphs == paragraphs[last])
        + 0.5 * (places == paragraphs.searchsorted(paragraphs))
        + 0.25 * (places == paragraphs.searchsorted(paragraphs, "right") - 1)
    )
    headings = corpus.kinds == layout.HEADING
    if headings.any():
        telling = headings & np.logical_or.reduceat(mentions(corpus, HEADING_WORDS), corpus.sentence_bounds[:-1])
        above = np.maximum.accumulate(np.arange(len(corpus)) * headings)
        scores += telling[above] & (corpus.sentence_documents[above] == corpus.sentence_documents)
    return scores
