"""Merging findings, so that the merged one has the rows of them all and no others."""

from collections.abc import Sequence

from gistline.collection import Collection
from gistline.errors import OptionError
from gistline.feedback import moves
from gistline.grouping.issues_file import Topic, topic_of
from gistline.results import Issue

_WORDINGS = 3  # examples of each other finding that become wordings of the merged one, the headline first


def merged(collection: Collection, issues: Sequence[Topic], ids: Sequence[str]) -> list[Topic]:
    """A codebook in which the largest of some findings has taken in the others.

    Their sentences become further wordings of it, by which it counts most of their rows, here and in later files.
    The few rows on which the wordings differ from the findings are moved, so that the count is exact here.
    """
    before = collection.brief(issues=issues).issues
    parts = sorted(_findings(before, ids), key=lambda each: -len(each.documents))
    if len(parts) < 2:
        raise OptionError("The findings have changed since they were ticked; tick two or more again.")
    first, *others = map(topic_of, parts)
    wordings = [text for each in others for text in (*each.examples[:_WORDINGS], *each.names)]
    joined = first._replace(names=tuple(dict.fromkeys([*first.names, *wordings])))
    codebook = _with_findings(list(map(topic_of, before)), joined, others)

    (trial,) = _findings(collection.brief(issues=codebook).issues, [parts[0].id])
    wanted, counted = {id for each in parts for id in each.documents}, set(trial.documents)
    documents = collection.documents
    lost, gained = (
        tuple(dict.fromkeys(moves.key_of(each, len(documents)) for each in documents if each.id in rows))
        for rows in (wanted - counted, counted - wanted)
    )
    kept_out = (key for key in joined.moved_out if key not in lost)
    exact = joined._replace(moved_in=joined.moved_in + lost, moved_out=(*kept_out, *gained))
    return _with_findings(codebook, exact, ())


def _findings(themes: Sequence[Issue], ids: Sequence[str]) -> list[Issue]:
    return [point for theme in themes for point in theme.points if point.id in ids]


def _with_findings(codebook: Sequence[Topic], changed: Topic, gone: Sequence[Topic]) -> list[Topic]:
    """A codebook with one finding changed and some gone. A theme that was nothing but those goes with them."""
    ids = {each.id for each in gone}
    themes = (
        theme._replace(
            points=tuple(changed if each.id == changed.id else each for each in theme.points if each.id not in ids)
        )
        for theme in codebook
    )
    return [theme for theme in themes if theme.terms or theme.names or theme.examples or theme.points]
