"""Discovering a codebook in a sample of the rows: findings, and the themes above them."""

from collections.abc import Sequence
from hashlib import blake2b

from gistline.feedback import findings, themes
from gistline.feedback.table import Table
from gistline.grouping.issues_file import Topic

_ID_BYTES = 3


def discover(table: Table) -> list[Topic]:
    """The themes, each with its findings. They depend on which texts the table has, and not on their order."""
    sample = table.sample(table.fixed)
    return with_fixed(themes.themes(sample, findings.findings(sample.statements), table.options), table)


def with_fixed(codebook: Sequence[Topic], table: Table) -> list[Topic]:
    """A new codebook, which leaves a table's fixed text unread."""
    fixed = tuple(sorted(table.fixed))
    return [theme._replace(fixed=fixed) for theme in codebook]


def identified(codebook: Sequence[Topic]) -> list[Topic]:
    """The codebook, with a label and an id of its own for every theme and finding."""
    # Each id that was given stays with the first code that has it.
    given, taken = {code.id for theme in codebook for code in (theme, *theme.points)}, set[str]()

    def named(code: Topic) -> Topic:
        seed = next(iter([*code.names, *code.terms, *code.examples]), code.label or "")
        id = code.id
        while not id or id in taken or (id != code.id and id in given):
            id = blake2b((id or seed).casefold().encode(errors="replace"), digest_size=_ID_BYTES).hexdigest()
        taken.add(id)
        label = code.label or seed[:1].upper() + seed[1:] or code.points[0].label
        return code._replace(id=id, label=label, points=tuple(map(named, code.points)))

    return list(map(named, codebook))
