"""From the issues that a user gives to a codebook. No later stage knows what earlier versions wrote."""

from collections.abc import Mapping, Sequence

from gistline.document import Document
from gistline.feedback import moves
from gistline.feedback.coding import codes_of
from gistline.feedback.reading import read_texts
from gistline.feedback.typed import typed_themes
from gistline.grouping.issues_file import FINDING_KINDS, MARK, Topic, unmarked
from gistline.meaning.encoder import KINDS

_MERGED = " + "  # stands between the labels of themes that the app has merged


def loaded(topics: Sequence[Topic], names: Sequence[str], documents: Sequence[Document], rows: int = 0) -> list[Topic]:
    """Some topics as a codebook, with a theme for each of some typed names.

    `rows` is the size of the table, if the documents are only those of it that are moved.
    """
    codebook = _with_names(migrated(topics, documents, rows), names)
    return [theme._replace(points=tuple(map(_with_kind, theme.points))) for theme in codebook]


def migrated(topics: Sequence[Topic], documents: Sequence[Document], rows: int = 0) -> list[Topic]:
    """The topics without the two things that versions before 0.3 wrote, and that depend on the other rows.

    A marked term stood for rows that were found by meaning, so its theme's label becomes a name. A move by a row's
    number, or by its file's name and its id, is tied to the row that has that among these documents.
    """
    bare = untied(topics)
    keys = {id: moves.BY_ID + id for id in bare}
    if bare:
        keys |= {id: moves.key_of(each, rows or len(documents)) for each in documents if (id := each.id) in bare}
    return [_tied(_unmarked(topic), keys) for topic in topics]


def untied(topics: Sequence[Topic]) -> set[str]:
    """The plain ids among some topics' moves, whose rows have to be looked up."""
    moved = (id for code in codes_of(topics) for id in (*code.moved_in, *code.moved_out))
    return {id for id in moved if not id.startswith((moves.BY_ID, moves.BY_TEXT))}


def _unmarked(theme: Topic) -> Topic:
    if not any(map(MARK.match, theme.terms)):
        return theme
    terms = tuple(dict.fromkeys(map(unmarked, theme.terms)))
    names = [name for name in (theme.label or "").split(_MERGED) if any(map(str.isalnum, name))]
    return theme._replace(terms=terms, names=theme.names or tuple(names or terms[:1]))


def _tied(code: Topic, keys: Mapping[str, str]) -> Topic:
    into, out_of = (tuple(dict.fromkeys(keys.get(id, id) for id in ids)) for ids in (code.moved_in, code.moved_out))
    return code._replace(moved_in=into, moved_out=out_of, points=tuple(_tied(each, keys) for each in code.points))


def _with_names(codebook: list[Topic], names: Sequence[str]) -> list[Topic]:
    """A name that a theme has stays as it was edited. Another joins the theme with that label, or else is added."""
    known = {name.casefold() for theme in codebook for name in theme.names}
    for typed in typed_themes(names) if names else ():
        label, labels = (typed.label or "").casefold(), [(theme.label or "").casefold() for theme in codebook]
        if label in known:
            continue
        if label in labels:
            place = labels.index(label)
            codebook[place] = codebook[place]._replace(names=(*codebook[place].names, *typed.names))
        else:
            codebook.append(typed._replace(fixed=codebook[0].fixed))
    return codebook


def _with_kind(finding: Topic) -> Topic:
    if finding.kind:
        return finding
    chances = dict(zip(KINDS, read_texts(finding.examples).kinds.sum(axis=0).tolist(), strict=True))
    return finding._replace(kind=max(FINDING_KINDS, key=chances.__getitem__))
