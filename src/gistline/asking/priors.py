"""What the layout of a manual or a report says about where an answer is.

The questions that the ranking is fitted to are about plain prose, so these numbers were set by reading answers. Each
is added to a sentence's logit.
"""

import numpy as np

from gistline.index.scoring import Relevance
from gistline.index.structure import CHAPTER, CODE, LEAD_IN, ROW, SECTION, Structure
from gistline.support.arrays import Floats, Ints, ranges
from gistline.text import flags

ROW_LABEL = 4.0
"""For a row whose first cell says just what the question does."""
ROW_FOR_A_REASON = -3.0
"""For any row when the question asks why. Tables give figures, not causes."""
HEADINGS = {SECTION: 3.0, CHAPTER: 3.0}
"""For the first sentence under a heading that says just what the question does."""
HALF_WAY = 8
"""After so many sentences, a heading counts half."""
COMMAND = 1.0
"""For code when the question asks how to do something."""
COMMAND_IN_BEST_DOCUMENT = 3.0
"""More for such code in the likeliest document, and less in the others."""
LEAD_IN_SHARE = 0.6
"""The sentence that introduces the code gets this share of its bonus."""
LONGEST_COMMAND = 200
"""In characters. Longer code is a program, which holds many words by chance, and gets less."""
OTHER_CODE = -1.0
"""For code when the question asks for anything else."""


def with_layout(
    structure: Structure, found: Relevance, sentences: Ints, asked: dict[str, bool], logits: Floats
) -> Floats:
    """The logits of some sentences, with their layout weighed in."""
    if not structure.dependents and len(structure.block_spans) == 1:
        return logits
    corpus, roles, logits = found.corpus, structure.roles[sentences], logits.copy()
    bounds = corpus.sentence_bounds
    if len(rows := (roles == ROW).nonzero()[0]):
        agreement = _agreement(found, bounds[sentences[rows]], structure.label_ends(sentences[rows]))
        logits[rows] += ROW_FOR_A_REASON if asked["reason"] else ROW_LABEL * agreement
    for row, weight in HEADINGS.items():
        if len(under := (structure.above[row, sentences] >= 0).nonzero()[0]):
            headings = structure.above[row, sentences[under]]
            nearness = HALF_WAY / (HALF_WAY + np.maximum(sentences[under] - headings - 1, 0))
            logits[under] += weight * nearness * _agreement(found, bounds[headings], bounds[headings + 1])
    if not asked["steps"]:
        logits[roles == CODE] += OTHER_CODE
        return logits
    following = np.minimum(sentences + 1, len(corpus) - 1)
    introduces = (structure.roles[following] == CODE) & (structure.above[LEAD_IN, following] == sentences)
    _, documents = np.unique(corpus.sentence_documents[sentences], return_inverse=True)
    chances = np.bincount(documents, np.exp(logits - logits.max()))
    command = COMMAND + COMMAND_IN_BEST_DOCUMENT * chances[documents] / chances.max()
    starts, ends = structure.block_spans[structure.blocks[np.where(introduces, following, sentences)]].T
    command *= np.minimum(LONGEST_COMMAND / np.maximum(ends - starts, 1), 1)
    weighed: Floats = logits + command * ((roles == CODE) + LEAD_IN_SHARE * introduces)
    return weighed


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
