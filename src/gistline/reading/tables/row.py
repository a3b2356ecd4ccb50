"""A row's cells, held in little memory."""

from collections.abc import ItemsView, Iterator, Mapping, Sequence, ValuesView
from operator import itemgetter

from gistline.reading.file import Roles

_SEPARATOR = "\0"


class Header:
    """What the rows of a table share: their columns' names, and what each is for."""

    __slots__ = ("fields", "names", "places", "roles", "text", "texts")

    def __init__(self, names: Sequence[str], roles: Roles) -> None:
        self.names = tuple(names)
        self.roles = roles
        self.places = {name: at for at, name in enumerate(names)}
        self.text = self.places.get(roles.text or "")
        self.texts = [(name, self.places[name]) for name in roles.texts if name in self.places]
        """Each text column's name and place."""
        self.fields = itemgetter(
            *(self.places.get(n or "", -1) for n in (roles.id, roles.title, roles.link, roles.date))
        )
        """Picks the id, title, link and date from a row's cells. The last cell stands in for any that is missing."""


class Row(Mapping[str, str]):
    """A row's cells by column name.

    A dict of strings would take several times the memory of their text. So the text cell is shared with the document,
    and the others are packed into one string.
    """

    __slots__ = ("_others", "_text", "header")

    def __init__(self, header: Header, cells: Sequence[str]) -> None:
        others = list(cells)
        self.header = header
        self._text = ""
        if header.text is not None:
            self._text, others[header.text] = others[header.text], ""
        self._others = _SEPARATOR.join(others)
        if self._others.count(_SEPARATOR) >= len(others):
            self._others = _SEPARATOR.join(cell.replace(_SEPARATOR, "") for cell in others)

    def __getitem__(self, name: str) -> str:
        at = self.header.places[name]
        return self._text if at == self.header.text else self._others.split(_SEPARATOR, at + 1)[at]

    def __iter__(self) -> Iterator[str]:
        return iter(self.header.names)

    def __len__(self) -> int:
        return len(self.header.names)

    def __repr__(self) -> str:
        return repr(self._unpacked())

    def items(self) -> ItemsView[str, str]:
        return self._unpacked().items()

    def values(self) -> ValuesView[str]:
        return self._unpacked().values()

    def _unpacked(self) -> dict[str, str]:
        cells = self._others.split(_SEPARATOR)
        if self.header.text is not None:
            cells[self.header.text] = self._text
        return dict(zip(self.header.names, cells, strict=False))
