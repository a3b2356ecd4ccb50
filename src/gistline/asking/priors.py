"""What a manual's or a report's layout says about where an answer is.

The question sets that the ranking is fitted to are plain prose, so these numbers are set by reading answers. Each is
added to a sentence's logit.
"""

import numpy as np

from gistline.index.arrays import ranges
from gistline.index.scoring import Relevance
from gistline.index.structure import CHAPTER, CODE, LEAD_IN, ROW, SECTION, Structure
from gistline.text import flags
from gistline.text.flags import Floats, Ints

P = dict(label=5, section=2, chapter=2, code=2.5, lead=2, nocode=-1, why=-3, row=0, opens=1, decay=6, header=0.6, sub=0.7, leadin=0.8, head=0.7, upper=0.6)


def layout_logits(structure: Structure, found: Relevance, sentences: Ints, asked: dict[str, bool]) -> Floats:
    """The sum for each of some sentences."""
    corpus, roles = found.corpus, structure.roles[sentences]
    total = np.zeros(len(sentences))
    bounds = corpus.sentence_bounds
    rows = (roles == ROW).nonzero()[0]
    if len(rows):
        agreement = _agreement(found, bounds[sentences[rows]], structure.label_ends(sentences[rows]))
        total[rows] = P["why"] if asked["reason"] else P["label"] * agreement + P["row"]
    for row, weight in ((SECTION, P["section"]), (CHAPTER, P["chapter"])):
        headings = structure.above[row, sentences]
        if len(under := (headings >= 0).nonzero()[0]):
            headings = headings[under]
            nearness = P["decay"] / (P["decay"] + sentences[under] - headings - 1)
            total[under] += weight * nearness * _agreement(found, bounds[headings], bounds[headings + 1])
    following = np.minimum(sentences + 1, len(corpus) - 1)
    introduces = (structure.roles[following] == CODE) & (structure.above[LEAD_IN, following] == sentences)
    opens = structure.openers[sentences] == sentences
    total += (roles == CODE) * (P["code"] + P["opens"] * (opens - 1) if asked["steps"] else P["nocode"])
    total += introduces * asked["steps"] * P["lead"]
    return total


def _agreement(found: Relevance, starts: Ints, ends: Ints) -> Floats:
    """How nearly each of some labels, given as ranges of tokens, says what the question does and no more."""
    ends = np.maximum(ends, starts + 1)
    tokens, firsts = ranges(starts, ends), (ends - starts).cumsum() - (ends - starts)
    matches = found.strengths.take(found.corpus.terms[tokens], axis=1)
    matched = matches.max(0)
    content = (found.corpus.flags[tokens] & (flags.STOP | flags.NUMBER) == 0) | (matched > 0)
    precision = np.add.reduceat(matched, firsts) / np.maximum(np.add.reduceat(content, firsts, dtype=np.int64), 1)
    recall = found.weights @ np.maximum.reduceat(matches, firsts, axis=1)
    agreement: Floats = precision * np.sqrt(recall)
    return agreement
