"""Sentences that no reader wants in a summary: captions, bylines, adverts, notices, references, tables and code."""

import re
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from gistline.text import flags
from gistline.text.flags import Mask
from gistline.text.layout import HEADING

if TYPE_CHECKING:
    from gistline.text.corpus import Corpus

_NON_ANSWER = r"""\W*(?:n\W?a|none|nil|null|nan|nope|no|idk|dunno|unsure|not\ (?:sure|applicable)
    | no\ (?:idea|comments?|answer|opinion) | (?:i\ )?(?:do\ ?n\W?t|do\ not)\ know
    | no(?:thing|ne)(?:\ (?:else|really|more|much|yet|to\ (?:add|say|report)|comes\ to\ mind|at\ (?:all|this\ time)))*
    | nada|rien|aucun|keine|nichts|无|無|没有|沒有|暂无|不知道|(?:特に)?なし)\W*"""
_OPENING = r"""\W*(?:
      (?:(?:file\ )?photo(?:graph)?s?|picture|image|illustration|foto|caption|credit)s?
          (?:\ (?:credit|caption|source|copyright))?\ ?(?:[:|/]|(?:by|courtesy)\b)
    | image\ (?:caption|copyright|source) | illustrated\ by | (?:figure|fig\.|table)\ ?[\dIVX]+[a-z]?\ ?[:.|—–]\s
    | (?:advert(?:isement)?|sponsored(?:\ content)?|publicité|publicidad|anzeige|werbung|广告|廣告)\W*(?:$|[-:|])
    | (?:story|article)\ continues | scroll\ down | (?:read|watch)(?:\ (?:more|also|next))?\ ?: | read\ more\b
    | share\ (?:this|on)\b | follow\ (?:us|@|.{0,40}\bon\ (?:twitter|facebook|instagram|x\b))
    | (?:please\ )?(?:subscribe|sign\ up)\ (?:to|for|now|today|here)\b
    | (?:additional\ )?(?:reporting|editing)\ by\b | by\ .{3,50}\b(?:correspondent|writer)\b.{0,30}$
    | (?:last\ |first\ )?(?:updated|published|posted)\b(?:\ on|\ at|\ by|:)?.{0,25}\d.{0,25}$
    | copyright\ (?:©|\(c\)|\d{4}) | © | https?://\S+\s*$ | www\.\S+\s*$ | on\ .{5,80}\ wrote:
    | (?:责任编辑|責任編輯|责编|编辑|編輯|图片来源|圖片來源|来源|來源|图|摄影|攝影|写真)\ ?[:：/|]
)"""
_ANYWHERE = r"""\b(?:
      all\ rights\ reserved | (?:click|tap)\ here | unsubscribe\b | our\ (?:\w+\ )?newsletter | getty\ images
    | (?:we|site|website)\ uses?\ cookies | enable\ javascript | your\ browser\ (?:does\ not|is) | photo(?:graph)?:
    | (?:ap|afp|file)\ photo | contributed\ (?:to\ this\ (?:report|story|article)|reporting) | project\ gutenberg
    | may\ not\ be\ (?:published|reproduced) | without\ (?:any\ )?warrant(?:y|ies)\ of | in\ proceedings\ of
    | (?:licensed|distributed|released)\ under\ (?:the|a)\b.{0,60}licen[sc]e | (?:doi|arxiv|isbn)[:\ ]\ ?\d | pp\.\ ?\d+\ ?[-–]
) | ©\ ?\d | 版权所有 | 版權所有 | 未经.{0,6}转载 | 点击(?:这里|查看|关注) | 扫码关注 | 记者.{2,8}摄\W*$"""
_REFERENCES = r"[\d. ]*(?:references|bibliography|works cited|références|referencias|literatur|参考文献)\W*"
_LICENCE_MARK = r"\*\*\* ?(START|END) OF (?:THE|THIS) PROJECT GUTENBERG"
_BYLINE = r"(?:By|BY)(?: (?:[A-Z][\w.'’-]*,?|and|for|de|van)){2,8}"


@cache
def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE | re.DOTALL | (re.VERBOSE if "\n" in source else 0))


def is_non_answer(text: str) -> bool:
    """Whether a text says nothing, as "N/A" and "no comment" do."""
    return len(text) < 40 and bool(_pattern(_NON_ANSWER).fullmatch(" ".join(text.split())))


def find(corpus: "Corpus") -> Mask:
    """Which sentences are not prose, headings and titles among them."""
    counts = corpus.counts
    lengths = corpus.lengths
    noise = corpus.kinds >= HEADING
    # Mostly figures, or symbols, or capitals where the rest of the text has few: a table, code, or a caption.
    noise |= (2 * counts[:, flags.NUMBERS] > lengths) & (4 * counts[:, flags.STOPS] < lengths)
    noise |= 4 * counts[:, flags.SYMBOLS] > lengths + 2
    shouted = 3 * counts[:, flags.UPPERS] > 2 * lengths
    if shouted.any():
        documents = corpus.sentence_documents
        noise |= shouted & (2 * np.bincount(documents, shouted * lengths) < np.bincount(documents, lengths))[documents]

    doubtful = (corpus.marks & flags.SUSPECT != 0) | (lengths <= counts[:, flags.CAPITALS] + 1)
    licensed = set()
    for index in doubtful.nonzero()[0].tolist():
        text = corpus.sentence_text(index)[:600]
        if _pattern(_OPENING).match(text) or is_non_answer(text) or re.fullmatch(_BYLINE, text):
            noise[index] = True
        elif _pattern(_ANYWHERE).search(text):
            noise[index] = True
            licensed.add(int(corpus.sentence_documents[index]))
        elif len(text) < 25 and _pattern(_REFERENCES).fullmatch(text):
            _mark_references(corpus, index, noise)
    for document in licensed:
        _mark_licence(corpus, document, noise)
    return noise


def _mark_references(corpus: "Corpus", heading: int, noise: Mask) -> None:
    """A reference list runs on until prose does: several sentences in a row with the stop words that prose has."""
    end = int(corpus.document_bounds[corpus.sentence_documents[heading] + 1])
    lengths, counts = corpus.lengths[heading:end][:5000], corpus.counts[heading:end][:5000]
    prose = (lengths >= 10) & (10 * counts[:, flags.STOPS] >= 3 * lengths)
    resumes = (prose[:-1] & prose[1:]).nonzero()[0]
    noise[heading : heading + (resumes[0] if len(resumes) else len(prose))] = True


def _mark_licence(corpus: "Corpus", document: int, noise: Mask) -> None:
    """The front and back matter that Project Gutenberg wraps round a book."""
    text = corpus.documents[document].text
    first, last = corpus.document_bounds[document : document + 2].tolist()
    for mark in re.finditer(_LICENCE_MARK, text):
        at = first + int(corpus.ends[first:last].searchsorted(corpus.offsets[document] + mark.end()))
        noise[slice(first, at + 1) if mark[1] == "START" else slice(at, last)] = True
