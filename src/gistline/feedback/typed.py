"""The user's own codes: themes that they name, and what their moves of rows teach a code."""

from collections.abc import Sequence

import numpy as np

from gistline.feedback.judge import vectors_of
from gistline.feedback.reading import read_rows, read_texts
from gistline.grouping.issues_file import Topic
from gistline.meaning.encoder import SPECIFIC
from gistline.text.masking import masked

_RIVALS = 6  # the other names that each is told apart from


def typed_themes(names: Sequence[str]) -> list[Topic]:
    """A theme for each name, in order. It has the rows that say the name, in those words or in others."""
    names = list(dict.fromkeys(names))
    vectors = vectors_of(read_texts(names))
    nearest = np.argsort(-(vectors @ vectors.T), axis=1, kind="stable")[:, : _RIVALS + 1].tolist()
    return [
        Topic(name, (name,), names=(name,), rivals=tuple(names[n] for n in own if names[n] != name))
        for name, own in zip(names, nearest, strict=True)
    ]


def taught(code: Topic, into: Sequence[str], out_of: Sequence[str]) -> Topic:
    """A code that has learnt from some rows which were moved into it, and some which were moved out.

    Of each row, the specific statement that is nearest to the code becomes an example or a counterexample.
    """
    meant = vectors_of(read_texts([*code.names, *code.examples] or [code.label or "", *code.terms])).sum(axis=0)

    def nearest(rows: Sequence[str]) -> list[str]:
        statements = read_rows(rows, frozenset(code.fixed)).statements
        scores = (vectors_of(statements.readings) * meant).sum(axis=1) * statements.readings.qualities[:, SPECIFIC]
        order = np.argsort(-scores, kind="stable")
        return [
            masked(text) for text in statements.texts[order[np.unique(statements.rows[order], return_index=True)[1]]]
        ]

    examples, counterexamples = nearest(into), nearest(out_of)
    # A finding is judged mostly by its headline, so what it is taught becomes another wording of that.
    code = code._replace(counterexamples=_with(code.counterexamples, counterexamples, examples))
    if code.kind:
        return code._replace(names=_with(code.names, examples, counterexamples))
    return code._replace(examples=_with(code.examples, examples, counterexamples))


def _with(texts: Sequence[str], added: Sequence[str], removed: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*(text for text in texts if text not in removed), *added]))
