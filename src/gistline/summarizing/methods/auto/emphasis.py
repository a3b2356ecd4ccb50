"""What a document says about itself: which of its sentences sum up or decide, and which are only there for form."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, islice, pairwise
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from gistline.summarizing.methods.auto import signposts
from gistline.summarizing.methods.auto.signposts import Role
from gistline.support.arrays import Floats
from gistline.text import flags, layout
from gistline.text.corpus import Corpus
from gistline.text.outline import Outline, Section

OPENING_BONUS = 0.4
"""How much more a short document's first sentence is worth than the model says. The nth gets an nth of it."""
SHORT_DOCUMENT = 40
"""In sentences. The bonus of a longer one shrinks in proportion."""
FACTORS = {Role.SUMMARY: 3.0, Role.DECISION: 1.5, Role.ASIDE: 0.5, Role.BOILERPLATE: 0.02}
"""What the sentences of a section are worth, by what its heading says."""
OPENS_SUMMARY = 1.5
"""The factor for the first sentence, and the first amount, of a document's first summary."""
DISCUSSION = 0.5
"""The factor for all else, in a document whose items each end in their own decision or summary."""
SUMS_UP = 1.5
"""The factor for a sentence that says that it sums up."""
LABELLED = 5.0
"""The factor for a paragraph that opens on a label such as "Action:" or "Summary:"."""
DETAIL = 0.5
"""In a summary of over _LONG_SUMMARY sentences, the factor for all but the first sentence of each paragraph."""
_LONG_SUMMARY = 20
"""In sentences. Such a summary takes a paragraph for each point."""
_LONGEST_SUMMARY = 30
"""In sentences. What follows so far below a heading such as "Summary" is more likely a part whose heading was lost."""
_COVER_SHARE = 0.1
"""A cover takes no more than this share of a long document."""
_USUAL_COVER = 10
"""In sentences. Any document's cover may be this long."""
_LONGEST_LABELLED = 8
"""In sentences. A label is not trusted further, since the text may have lost its paragraph breaks."""
_LONGEST_OUTCOME = 4
"""In sentences. What follows under "Decision" is its detail."""
_SHORT_REMARK = 12
"""In words. A remark this short makes no sense away from its exchange."""
_FEWEST_ITEMS = 3
"""Two sections may end alike by chance."""
_FEWEST_PARTS = 3
"""A level with fewer headings than this holds the title, or the body and its appendix."""


class Emphasis(NamedTuple):
    """What a corpus's sentences are worth beyond their words, and how they hang together."""

    factors: Floats
    outcomes: Sequence[Sequence[int]] = ()
    """For each item of a document that ends in its own decision, that decision; or the start of its own summary."""
    items: Mapping[int, int] = MappingProxyType({})
    """For each sentence of such a document, the heading of its item, without which it cannot be understood."""
    parts: Sequence[int] = ()
    """Where the main parts of the structured documents start and end, in order."""
    tables: Sequence[range] = ()
    """The rows of each document's key figures: a table of amounts in its own summary."""
    figures: Sequence[int] = ()
    """The sentences of a summary or a conclusion that state an amount, in order."""
    decisions: Sequence[int] = ()
    """The sentences elsewhere that record a decision, in order."""

    def part_of(self, sentence: int) -> int | None:
        """The main part that holds a sentence."""
        place = bisect(self.parts, sentence)
        return place if place & 1 else None


def emphasize(corpus: Corpus, earliness: Floats) -> Emphasis:
    """Read a corpus's signposts. `earliness` is 1 / n for a document's nth sentence."""
    factors = earliness.astype(np.float64)
    for low, high in pairwise(corpus.source_bounds):
        first, last = corpus.document_bounds.item(low), corpus.document_bounds.item(high)
        factors[first:last] *= OPENING_BONUS * SHORT_DOCUMENT / max(last - first, SHORT_DOCUMENT) * (high - low == 1)
    factors += 1
    emphasis = _by_outline(corpus, corpus.outline, factors) if corpus.outline else Emphasis(factors)
    cues = (corpus.flags & flags.CONCLUDES).nonzero()[0].tolist()
    decisions = {corpus.token_sentences.item(token) for token in cues if _weigh_statement(corpus, token, factors)}
    return emphasis._replace(decisions=sorted(decisions)) if decisions else emphasis


def marks_outcomes(corpus: Corpus) -> bool:
    """Whether a corpus is one document whose items each end under a heading such as "Decision"."""
    outline = corpus.outline if len(corpus.documents) == 1 else None
    return outline is not None and bool(_closing_sections(corpus, outline.sections))


def _by_outline(corpus: Corpus, outline: Outline, factors: Floats) -> Emphasis:
    outcomes: list[list[int]] = []
    items: dict[int, int] = {}
    parts: list[int] = []
    tables: list[range] = []
    figures: list[int] = []
    for _, group in groupby(outline.sections, lambda each: corpus.sentence_documents.item(each.heading)):
        sections = list(group)
        closing = _closing_sections(corpus, sections)
        figures += _weigh_sections(corpus, sections, factors)
        if closing:
            outcomes += [_outcome_in(corpus, section) for section in closing]
            items |= _items(sections, closing)
            _weigh_discussion(corpus, slice(sections[0].heading, sections[-1].end), closing, factors)
        parts += [bound for section in _main_parts(sections) for bound in (section.heading, section.end)]
        tables += islice(_key_figures(corpus, sections), 1)
    return Emphasis(factors, outcomes, items, parts, tables, figures)


def _key_figures(corpus: Corpus, sections: list[Section]) -> Iterator[range]:
    """The tables of amounts that stand near the start of a document's first summary."""
    summary = next((each for each in sections if signposts.role_of(each.text) == Role.SUMMARY), None)
    if summary is None:
        return
    number = corpus.sentence_documents.item(summary.heading)
    offset, last = corpus.offsets.item(number), min(summary.end, summary.heading + _LONGEST_SUMMARY)
    for block in corpus.documents[number].blocks:
        if block.kind == "table":
            first, end = corpus.starts.searchsorted((offset + block.start, offset + block.end)).tolist()
            if summary.heading < first < last and (corpus.marks[first:end] & flags.AMOUNT).any():
                yield range(first, end)


def _weigh_statement(corpus: Corpus, token: int, factors: Floats) -> bool:
    """Weigh the sentence of a word that may label it or sum up, and say whether it records a decision instead."""
    index = corpus.token_sentences.item(token)
    if factors.item(index) >= FACTORS[Role.DECISION]:
        return False
    first = corpus.sentence_bounds.item(index)
    before = (corpus.spelling(earlier).lower() for earlier in range(token - 1, first - 1, -1))
    if token == first and signposts.is_labelled(corpus.sentence_text(index)):
        last = min(index + _LONGEST_LABELLED, len(corpus))
        end = next((later for later in range(index + 1, last) if corpus.opens_paragraph.item(later)), last)
        factors[index:end] *= LABELLED
        return False
    role = signposts.statement_of(corpus.spelling(token).lower(), before)
    if role == Role.SUMMARY:
        factors[index] *= SUMS_UP
    return role == Role.DECISION


def _weigh_sections(corpus: Corpus, sections: list[Section], factors: Floats) -> list[int]:
    """Weigh one document's sections, and return its `figures`. A section's role holds for its subsections too."""
    first = corpus.document_bounds.item(corpus.sentence_documents.item(sections[0].heading))
    longest_cover = max((sections[-1].end - first) * _COVER_SHARE, _USUAL_COVER)
    weighed, summarized, figures = 0, False, []
    for section in sections:
        if section.heading < weighed or not (role := signposts.role_of(section.text)):
            continue
        start, weighed = section.heading, section.end
        if role in (Role.SUMMARY, Role.DECISION):
            weighed = min(weighed, start + _LONGEST_SUMMARY)
            amounts = (
                start + ((corpus.marks[start:weighed] & flags.AMOUNT != 0) > corpus.noise[start:weighed]).nonzero()[0]
            )
            figures += amounts.tolist()
            if weighed - start > _LONG_SUMMARY:
                factors[start:weighed] *= np.where(corpus.opens_paragraph[start:weighed], 1, DETAIL)
            if role == Role.SUMMARY and not summarized:
                factors[[*_outcome_in(corpus, section), *amounts[:1]]] *= OPENS_SUMMARY
                summarized = True
        factors[start:weighed] *= FACTORS[role]
        if start - first <= longest_cover and signposts.ends_cover(section.text):
            factors[first:start] *= FACTORS[Role.BOILERPLATE]
    return figures


def _weigh_discussion(corpus: Corpus, document: slice, closing: list[Section], factors: Floats) -> None:
    discounts = np.where(corpus.words[document] < _SHORT_REMARK, DISCUSSION**2, DISCUSSION)
    for section in closing:
        discounts[section.heading - document.start : section.end - document.start] = 1
    factors[document] *= discounts


def _outcome_in(corpus: Corpus, section: Section) -> list[int]:
    most = _LONGEST_OUTCOME if signposts.role_of(section.text) == Role.DECISION else 1
    stated = (index for index in range(section.heading, section.end) if corpus.kinds.item(index) < layout.HEADING)
    return list(islice(stated, most))


def _closing_sections(corpus: Corpus, sections: list[Section]) -> list[Section]:
    """For each item of an agenda or chapter of a book, the section that holds its decision, or else its summary."""
    recurring = [section for section in sections if section.topic is not section]
    closing: dict[int, Section] = {}
    for role in (Role.SUMMARY, Role.DECISION):
        for section in recurring:
            item = section.topic
            if signposts.role_of(section.text) == role and not signposts.role_of(item.text):
                closing |= {item.heading: section} if _outcome_in(corpus, section) else {}
    return sorted(closing.values(), key=lambda section: section.heading) if len(closing) >= _FEWEST_ITEMS else []


def _items(sections: list[Section], closing: list[Section]) -> dict[int, int]:
    levels = {section.topic.level for section in closing}
    items = (section for section in sections if section.level in levels)
    return {sentence: item.heading for item in items for sentence in range(item.heading + 1, item.end)}


def _main_parts(sections: list[Section]) -> list[Section]:
    """The sections of the highest level that has several."""
    counts = Counter(section.level for section in sections)
    level = min((level for level, count in counts.items() if count >= _FEWEST_PARTS), default=None)
    return [section for section in sections if section.level == level]
