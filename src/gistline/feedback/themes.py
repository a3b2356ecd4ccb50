"""The themes above the findings."""

from collections.abc import Sequence

import numpy as np

from gistline.describing.labels import labelled
from gistline.document import Document
from gistline.feedback.findings import Finding
from gistline.feedback.reading import Block
from gistline.grouping import finding
from gistline.index.core import Index
from gistline.issues_file import Topic
from gistline.options import TextOptions
from gistline.text.corpus import Corpus


def themes(sample: Block, findings: Sequence[Finding], options: TextOptions) -> list[Topic]:
    """The themes of a sample. Each finding is under one of them."""
    index = Index(Corpus([Document(text, str(row)) for row, text in enumerate(sample.texts)], options))
    grouping = labelled(index, finding.find(index, {"kind": "feedback"}))
    if grouping.kind != "feedback":
        return []
    rows = [grouping.units.documents[group.units] for group in grouping.groups]
    homes = [
        np.argmax([np.isin(sample.statements.rows[each.statements], own).mean() / len(own) ** 0.2 for own in rows])
        for each in findings
    ]
    return [
        Topic(
            group.label,
            tuple(term.text for term in group.terms),
            points=tuple(each.code for each, home in zip(findings, homes, strict=True) if home == place),
        )
        for place, group in enumerate(grouping.groups)
    ]
