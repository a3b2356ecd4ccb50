"""Sentences that no reader wants in a summary: captions, bylines, adverts, notices, references, tables and code."""

import re
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from gistline.support.arrays import Mask
from gistline.text import flags
from gistline.text.layout import HEADING

if TYPE_CHECKING:
    from gistline.text.corpus import Corpus

_NON_ANSWER = r"""\W*(?:n\W?a|none|nil|null|nan|nope|no|idk|dunno|unsure|not\ (?:sure|applicable|answered)
    | did\ not\ (?:answer|respond) | skipped | prefer\ not\ to\ (?:say|answer)
    | no\ (?:idea|comments?|answer|response|opinion)(?:\ given)? | (?:i\ )?(?:do\ ?n\W?t|do\ not)\ know
    | no(?:thing|ne)(?:\ (?:else|really|more|much|yet|to\ (?:add|say|report)|comes\ to\ mind|at\ (?:all|this\ time)))*
    | nada|rien|aucun|keine|nichts|无|無|没有|沒有|暂无|不知道|(?:特に)?なし)\W*"""
_OPENING = r"""\W*(?:
      (?:(?:file\ )?photo(?:graph)?s?|pictured?|image|illustration|foto|caption|credit)s?
          (?:\ (?:credit|caption|source|copyright))?\ ?(?:[:|/]|(?:by|courtesy)\b)
    | image\ (?:caption|copyright|source) | illustrated\ by | (?:figure|fig\.|table)\ ?[\dIVX]+[a-z]?\ ?[:.|—–]\s
    | (?:advert(?:isement)?|sponsored(?:\ content)?|publicité|publicidad|anzeige|werbung|广告|廣告)\W*(?:$|[-:|])
    | (?:story|article)\ continues | scroll\ down | (?:read|watch|related)(?:\ (?:more|also|next))?\ ?: | read\ more\b
    | share\ (?:this|on)\b | follow\ (?:us|@|.{0,40}\bon\ (?:twitter|facebook|instagram|x\b))
    | (?:please\ )?(?:subscribe|sign\ up)\ (?:to|for|now|today|here)\b
    | (?:additional\ )?(?:reporting|editing)\ by\b | by\ .{3,50}\b(?:correspondent|writer)\b.{0,30}$
    | (?:last\ |first\ )?(?:updated|published|posted)\b(?:\ on|\ at|\ by|:)?.{0,25}\d.{0,25}$
    | copyright\ (?:©|\(c\)|\d{4}) | https?://\S+\s*$ | www\.\S+\s*$
    | (?:责任编辑|責任編輯|责编|编辑|編輯|图片来源|圖片來源|来源|來源|图|摄影|攝影|写真)\ ?[:：/|]
)"""
_ANYWHERE = {
    "reserved": r"all rights reserved",
    "here": r"\b(?:click|tap) here",
    "unsubscribe": r"\bunsubscribe\b",
    "newsletter": r"\bour (?:\w+ )?newsletter",
    "getty": r"getty images|/ ?getty",
    "/": r"\(\w[^()/]{2,40}/ ?(?:reuters|ap|afp|epa|bloomberg|the [a-z ]{3,25})\)\W*$",
    "cookies": r"\b(?:we|site|website) uses? cookies",
    "javascript": r"enable javascript",
    "your browser": r"your browser (?:does not|is)",
    "photo": r"\bphoto(?:graph)?:|\b(?:ap|afp|file) photo",
    "contributed": r"contributed (?:to this (?:report|story|article)|reporting)",
    "gutenberg": r"project gutenberg",
    "may not be": r"may not be (?:published|reproduced)",
    "warrant": r"without (?:any )?warrant(?:y|ies) of",
    "in proceedings": r"in proceedings of",
    "licen": r"(?:licensed|distributed|released) under (?:the|a)\b.{0,60}licen[sc]e",
    "doi": r"\bdoi[: ] ?\d",
    "arxiv": r"arxiv[: ] ?\d",
    "isbn": r"isbn[: ] ?\d",
    "pp.": r"\bpp\. ?\d+ ?[-–]",
    "wrote:": r"^on .{5,80} wrote:",
    "©": r"©",
    "所有": r"版[权權]所有",
    "转载": r"未经.{0,6}转载",
    "点击": r"点击(?:这里|查看|关注)",
    "扫码": r"扫码关注",
    "摄": r"记者.{2,8}摄\W*$",
}
"""Patterns for anywhere in a sentence, each under a string that is far quicker to look for first."""
_OF_REFERENCES = ("in proceedings", "pp.")
_LONGEST_ENTRY = 4
"""In sentences. A longer paragraph is prose that cites a work, and no entry of a reference list."""
_CREDIT = r"\W*(?:file )?(?:photo|picture|image|illustration|foto|credit)"
_REFERENCES = r"[\d. ]*(?:references|bibliography|works cited|références|referencias|literatur|参考文献)\W*"
_LICENCE_MARK = r"\*\*\* ?(START|END) OF (?:THE|THIS) PROJECT GUTENBERG"
_BYLINE = r"(?:By|BY)(?: (?:[A-Z][\w.'’-]*,?|and|for|de|van)){2,8}"


@cache
def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE | re.DOTALL | (re.VERBOSE if "\n" in source else 0))


def is_non_answer(text: str) -> bool:
    """Whether a text says nothing, as "N/A" and "no comment" do."""
    return len(text) < 40 and bool(_pattern(_NON_ANSWER).fullmatch(" ".join(text.split())))


# Each rule is a linear threshold on a sentence's counts, its length and a constant. A sum above 0 means that it is
# mostly figures, symbols, capitals or names, or has hardly a content word.
_LENGTH = flags.SYMBOLS + 1
_ONE = flags.SYMBOLS + 2
_RULES = np.zeros((5, _ONE + 1), np.float32)
_FIGURES, _SYMBOLS, _SHOUTED, _NAMES, _EMPTY = range(5)
_RULES[_FIGURES, [_LENGTH, flags.NUMBERS, flags.STOPS]] = -1, 2, -2
_RULES[_SYMBOLS, [_LENGTH, _ONE, flags.SYMBOLS]] = -1, -2, 4
_RULES[_SHOUTED, [_LENGTH, flags.UPPERS]] = -2, 3
_RULES[_NAMES, [_LENGTH, _ONE, flags.CAPITALS, flags.NUMBERS, flags.STOPS]] = -1, 0.5, 1, 1, 0.5
_RULES[_EMPTY, [_LENGTH, _ONE, flags.STOPS]] = -1, 1.5, 1


def find(corpus: "Corpus") -> Mask:
    """Which sentences are not prose, headings and titles among them."""
    noise = corpus.kinds >= HEADING
    counts = np.empty((_ONE + 1, len(noise)), np.float32)
    counts[:_LENGTH], counts[_LENGTH], counts[_ONE] = corpus.counts.T, corpus.lengths, 1
    failures = (_RULES.dot(counts).ravel() > 0).nonzero()[0].tolist()
    doubtful = set(((corpus.marks & flags.SUSPECT) | (corpus.first_flags & flags.OPENS_NOISE)).nonzero()[0].tolist())
    shouted = []
    for failure in failures:
        rule, index = divmod(failure, len(noise))
        if rule == _SHOUTED:
            shouted.append(index)
        elif rule == _NAMES and _is_address(corpus, index):
            noise[index] = True
        elif rule >= _NAMES:
            doubtful.add(index)
        else:
            noise[index] = True
    if shouted:
        # Capitals mark a caption or an advert only where the rest of the text has few.
        documents = corpus.sentence_documents
        loud = np.bincount(documents[shouted], corpus.lengths[shouted], documents[-1] + 1)
        noise[shouted] |= (2 * loud < np.bincount(documents, corpus.lengths))[documents[shouted]]
    _match_patterns(corpus, doubtful, noise)
    return noise


def _is_address(corpus: "Corpus", index: int) -> bool:
    """Whether a sentence of names is a line of authors or an affiliation: it has commas, and no closing mark."""
    closed = corpus.gaps.item(corpus.sentence_bounds.item(index + 1)) & flags.TERMINAL
    return not closed and corpus.lengths.item(index) > 5 and bool(corpus.marks.item(index) & flags.COMMA)


def _match_patterns(corpus: "Corpus", doubtful: set[int], noise: Mask) -> None:
    licensed = set()
    for index in doubtful:
        text = corpus.sentence_text(index)[:600]
        opens = corpus.first_flags.item(index) & flags.OPENS_NOISE and _pattern(_OPENING).match(text)
        by = text[:2] in ("By", "BY") and (_pattern(_OPENING).match(text) or re.fullmatch(_BYLINE, text))
        if opens or by or is_non_answer(text):
            noise[_caption_of(corpus, index) if _pattern(_CREDIT).match(text) else index] = True
        elif len(text) < 25 and _pattern(_REFERENCES).fullmatch(text):
            _mark_references(corpus, index, noise)
        elif corpus.marks.item(index) & flags.SUSPECT:
            text = " ".join(text.lower().split())
            if signs := [sign for sign in _ANYWHERE if sign in text and _pattern(_ANYWHERE[sign]).search(text)]:
                noise[_entry_of(corpus, index) if signs[0] in _OF_REFERENCES else index] = True
                licensed.add(corpus.sentence_documents.item(index))
    for document in licensed:
        _mark_licence(corpus, document, noise)


def _caption_of(corpus: "Corpus", credit: int) -> slice:
    """A picture's credit, with the sentence before it if the two make up a paragraph."""
    opens = [*corpus.opens_paragraph[max(credit - 1, 0) : credit + 2].tolist(), True]
    return slice(credit - (opens[:3] == [True, False, True] and credit > 0), credit + 1)


def _entry_of(corpus: "Corpus", index: int) -> slice:
    """The paragraph of a sentence that names a publication, if that is short enough to be one reference."""
    paragraph = corpus.sentence_paragraphs.item(index)
    first, last = corpus.paragraph_bounds[paragraph : paragraph + 2].tolist()
    return slice(first, last) if last - first <= _LONGEST_ENTRY else slice(index, index + 1)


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
    if "*" not in text:
        return
    first, last = corpus.document_bounds[document : document + 2].tolist()
    for mark in re.finditer(_LICENCE_MARK, text):
        at = first + int(corpus.ends[first:last].searchsorted(corpus.offsets[document] + mark.end()))
        noise[slice(first, at + 1) if mark[1] == "START" else slice(at, last)] = True
