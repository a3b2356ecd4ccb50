"""The labelled heads and sentences that the judges of minutes are fitted on.

written/*.txt holds fictional minutes, written by a language model. A line "=== body/name.md" starts a file. A mark such
as {d} labels the text up to the next mark: a capital of TITLE_MARKS for a title, or a letter of ROLE_MARKS for a
sentence. Titles of one body that have the same digit, as in {S1}, are of one matter.

labelled.tsv holds model-made labels of real minutes, by a hash of each sentence's text.
"""

import hashlib
import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import gistline
from gistline.minutes.judges import NO_TITLE
from gistline.minutes.lines import Head, Lines, Text
from gistline.text.corpus import Corpus

FOLDER = Path(__file__).parent
TITLE_MARKS = "SCFP"
ROLE_MARKS = "daimopt"
REAL = {"minutes": "minutes", "committee": "reports/committee_minutes.md"}
"""Where each real body's minutes are in the data folder."""
_MARK = re.compile(r"\{([A-Za-z])(\d?)\}(?=([^{\n|*]*))")
_DIGEST_LETTERS = 12


class Mark(NamedTuple):
    start: int
    """In the corpus's text."""
    letter: str
    matter: str
    text: str


class Body(NamedTuple):
    """One body's minutes, with the class of each labelled head and sentence."""

    name: str
    corpus: Corpus
    titles: list[tuple[Head, int]]
    roles: list[tuple[Text, int]]
    matters: dict[int, str]
    """For each sentence that opens an item on a subject, a name that is the same for one matter."""

    @property
    def is_whole(self) -> bool:
        """Whether it is minutes, and not a list of phrases."""
        return not self.name.startswith("phrases")


def written(layout: Callable[[str], str] = str) -> Iterator[Body]:
    """Each fictional body, as written or in another layout."""
    files = defaultdict(list)
    for path in sorted(FOLDER.glob("written/*.txt")):
        _, *parts = re.split(r"^=== (\w+)/(.+)\n", path.read_text(encoding="utf-8"), flags=re.M)
        for body, name, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            files[body].append((name, text))
    for body, originals in files.items():
        own = [(name, layout(text)) for name, text in originals]
        corpus = Corpus([_read(name, text) for name, text in own])
        marks = [mark for place, (_, text) in enumerate(own) for mark in _marks(corpus, place, text)]
        yield _marked(body, corpus, marks)


def as_bullets(marked: str) -> str:
    """The same minutes as hasty notes: every title and sentence is an entry of a list, with no full stop."""
    return "".join(f"- {{{letter}{matter}}}{text.strip(' :.-–')}\n" for letter, matter, text in _MARK.findall(marked))


def as_plain(marked: str) -> str:
    """The same minutes with nothing to mark a title but a line of its own, and perhaps a number."""
    lines = (
        f"{place}. " * (letter in "SCF" and len(marked) % 2) + f"{{{letter}{matter}}}{text.strip(' :-–')}\n"
        for place, (letter, matter, text) in enumerate(_MARK.findall(marked), 1)
    )
    return "".join(lines)


def _read(name: str, marked: str) -> gistline.Document:
    """A file as Gistline reads it. Each line is a paragraph, but for the rows of a table and the entries of a list."""
    text = re.sub(r"\n(?![| ])|(?<!\|)\n(?=\|)", "\n\n", _MARK.sub("", marked))
    with TemporaryDirectory() as folder:
        (path := Path(folder, name)).write_text(text, encoding="utf-8")
        return gistline.read(path)[0]


def _marks(corpus: Corpus, document: int, marked: str) -> Iterator[Mark]:
    text, reached = corpus.documents[document].text, 0
    for letter, matter, words in _MARK.findall(marked):
        if (start := text.find(words := words.strip(" :.-–"), reached)) >= 0:
            reached = start + len(words)
            yield Mark(start + corpus.offsets.item(document), letter, matter, words)


def _marked(name: str, corpus: Corpus, marks: list[Mark]) -> Body:
    lines, starts = Lines(corpus), [mark.start for mark in marks]
    titles, roles, matters = [], [], {}
    for head in lines.heads:
        # A speaker's name, or a title that was taken for one, stands before its sentence.
        first = bisect(starts, corpus.ends.item(head.sentence - 1) - 1) if head.sentence else 0
        near = marks[first : bisect(starts, corpus.ends.item(head.sentence) - 1)]
        mark = next((each for each in near if each.letter.isupper() and _is_title(head, each)), None)
        titles.append((head, TITLE_MARKS.index(mark.letter) if mark else NO_TITLE))
        if mark and mark.letter == "S":
            matters[head.sentence] = mark.matter or mark.text
    for text in lines.sentences:
        last = bisect(starts, corpus.ends.item(text.sentence) - 1)
        own = [mark.letter for mark in marks[bisect(starts, corpus.starts.item(text.sentence) - 1) : last]]
        # A row of a table does the most important thing that any of its cells does.
        letter = min(filter(str.islower, own), key=ROLE_MARKS.index, default=marks[last - 1].letter)
        if letter.islower():
            roles.append((text, ROLE_MARKS.index(letter)))
    return Body(name, corpus, titles, roles, matters)


def _is_title(head: Head, mark: Mark) -> bool:
    """Whether a head is all of a marked title, but for its number."""
    return mark.text.endswith(head.text) and 2 * len(head.text) >= len(mark.text) - len("QS/24/21 ")


def real(data: Path) -> Iterator[Body]:
    """The bodies of REAL, with the sentences that are labelled."""
    rows = [line.split("\t") for line in (FOLDER / "labelled.tsv").read_text(encoding="utf-8").splitlines()]
    for name, path in REAL.items():
        letters = {digest: letter for body, digest, letter in rows if body == name}
        corpus = Corpus(gistline.read(data / path))
        lines, labelled = Lines(corpus), {}
        for text in lines.sentences:
            # A sentence that is repeated is taken once.
            if letter := letters.pop(hashlib.sha256(text.text.encode()).hexdigest()[:_DIGEST_LETTERS], None):
                labelled[text.sentence] = letter
        titles = [
            (head, TITLE_MARKS.index(letter) if letter.isupper() and not head.run_in else NO_TITLE)
            for head in lines.heads
            if (letter := labelled.get(head.sentence))
        ]
        texts = ((text, labelled.get(text.sentence, "")) for text in lines.sentences)
        yield Body(name, corpus, titles, [(text, ROLE_MARKS.index(own)) for text, own in texts if own.islower()], {})
