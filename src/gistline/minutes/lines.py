"""What the judges of minutes read: each sentence, and each start of a line that could be a title, with its features.

A feature is a name, such as "numbered" or "word:agreed", that a text has or lacks.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from gistline.minutes.cues import cues
from gistline.text import layout
from gistline.text.corpus import Corpus
from gistline.text.scripts import flatten

UNMARKED = 10
"""The level of a title that its format does not mark as a heading. Entries of lists and run-in titles are deeper."""
_LONGEST_TITLE = 30  # words
_LONGEST_RUN_IN = 9  # words
_LONGEST_LEAD_IN = 5  # words, as in "It was unanimously resolved that"
_LONGEST_PREFIX = 120  # characters of bullets, numbers and a speaker's name before a sentence
_WORDS_READ = 40  # of a sentence, since what it does shows early
_LENGTHS = (1, 2, 4, 7, 11, 18, 30)  # words; each is a feature of the texts that are longer
_OF_LINE = frozenset(("cue:speaker", "cue:first person"))
"""The features that a sentence passes on to all of its line."""
_OF_NEIGHBOUR = frozenset(
    {"edge", "heading", "bullet", "nested", "numbered", "opens line", "closed", "over:7"}
    | {"cue:speaker", "cue:put off", "cue:vote", "cue:roll", "cue:formality"}
)
"""The features that it passes on to the sentences before and after it."""
_BULLET = re.compile(r"\s*[-*•–+]\s")
_NUMBER = re.compile(
    r"(?:(?i:(?:agenda )?item|minute) \d[\d.]*[.):]?|\d{1,3}(?:[./]\d+)*[a-z]?[.):]?"
    r"|[A-Z]{0,4}[./]?\d+(?:[./]\d+)+[.:]?|[IVX]+[.)]|[A-Za-z][.)]|\(\w{1,3}\))(?:\s+[-–—|](?=\s))?(?:\s+|$)"
)
_NUMERALS = [(re.compile(pattern), sign) for pattern, sign in ((r"\d+", "0"), ("[IVX]+", "1"), ("[A-Z]+", "A"))]
_MARKS = " \t\r#*_•–+-|"
_RUN_IN = re.compile(r":[*_]*\s|\s[-–—|]\s|—")
_AFTER_TICKET = re.compile(r"(.+? #\d+) ([A-Z].*)")
_ADDRESS = re.compile(r"<?https?://\S+")
_REFERENCE = re.compile(r"(?:#\d+|\b[A-Z]{2,}-\d+|\b\d{3,})\W*$")
_TOKEN = re.compile(r"[^\W\d_]+|\d[\d,.]*\d|\d|[:?@#$£€%,]")


class Text(NamedTuple):
    """A sentence, without its bullet or number."""

    sentence: int
    text: str
    features: list[str]


class Head(NamedTuple):
    """The start of a line, which may be a title."""

    sentence: int
    text: str
    features: list[str]
    level: int
    style: str
    """The same for titles that are numbered alike, or else set alike."""
    run_in: bool
    """The sentence goes on after it, as in "Playground: the swing is broken"."""


class _Line(NamedTuple):
    form: list[str]
    """The features of its layout."""
    numbering: str
    """The pattern of its number, such as "0.0" for 4.12, or nothing."""
    texts: list[Text]


class Lines:
    """The sentences of a corpus, titles of documents aside, and the heads among them."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        sections = corpus.outline.sections if corpus.outline else []
        self._levels = {section.heading: min(section.level, UNMARKED) for section in sections}
        self.sentences: list[Text] = []
        self.heads: list[Head] = []
        for document in range(len(corpus.documents)):
            lines = self._lines(document)
            heads = [head for line in lines for head in self._heads(line)]
            _describe(lines)
            texts = [text for line in lines for text in line.texts]
            _add_neighbours([*texts, *heads], texts)
            uses = Counter(head.text for head in heads)
            for head in heads:
                head.features.extend(["recurs"] * (uses[head.text] > 1))
            self.sentences += texts
            self.heads += heads

    def _lines(self, document: int) -> list[_Line]:
        corpus, source = self._corpus, self._corpus.documents[document]
        offset, nested = corpus.offsets.item(document), set(source.nested)
        lines: list[_Line] = []
        reached, carried = 0, ""
        for sentence in range(*corpus.document_bounds[document : document + 2].tolist()):
            if corpus.kinds.item(sentence) == layout.HIDDEN:
                continue
            start = corpus.starts.item(sentence) - offset
            _, broken, prefix = source.text[reached:start].rpartition("\n")
            reached, opens = corpus.ends.item(sentence) - offset, bool(broken or carried or not lines)
            whole = flatten(_ADDRESS.sub("", carried + prefix[-_LONGEST_PREFIX:] * opens + source.text[start:reached]))
            text = whole.strip(_MARKS)
            number = _NUMBER.match(text) if opens else None
            text = text[number.end() :].lstrip(_MARKS) if number else text
            # A number that was taken for a sentence belongs to the next.
            carried = f"{whole} " if number and not text else ""
            if carried:
                continue
            if opens:
                is_entry = _BULLET.match(whole) or number
                holds = {
                    "heading": corpus.kinds.item(sentence) == layout.HEADING,
                    "row": corpus.kinds.item(sentence) == layout.MATTER,
                    "bullet": _BULLET.match(whole),
                    "nested": start - len(prefix) in nested or (is_entry and prefix.startswith(("  ", "\t"))),
                    "numbered": number,
                }
                lines.append(_Line(_held(holds), _pattern(number[0]) if number else "", []))
            refers = ["refers back"] * corpus.needs_previous_sentence.item(sentence)
            lines[-1].texts.append(Text(sentence, text, [*refers, *_wording(text)]))
        return lines

    def _heads(self, line: _Line) -> Iterator[Head]:
        """A line's first sentence, and its words before a colon or a dash, if they are short enough for a title."""
        sentence, text, features = line.texts[0]
        level = self._levels.get(sentence, UNMARKED + ("bullet" in line.form) + ("nested" in line.form))
        ticketed = _AFTER_TICKET.match(text)
        start, *rest = ticketed.groups() if ticketed else _RUN_IN.split(text, 1)
        if text and len(text.split()) <= _LONGEST_TITLE and "row" not in line.form:
            own = [*line.form, *features, *_held({"divided": rest, "alone": len(line.texts) == 1})]
            style = line.numbering or f"{level} {text.isupper()}"
            yield Head(sentence, text.strip(_MARKS + ":."), own, level, style, run_in=False)
        if rest and "heading" not in line.form and (ticketed or 0 < len(start.split()) <= _LONGEST_RUN_IN):
            # A title is followed by a capital more often than a speaker's name or a component's is.
            own = [*line.form, *_wording(start), *_held({"run in": True, "then capital": rest[0][:1].isupper()})]
            style = line.numbering or f"{level} {start.isupper()} run in"
            yield Head(sentence, start.strip(_MARKS), own, level + 1, style, run_in=True)


def _describe(lines: list[_Line]) -> None:
    """Give each sentence the features of its line, and the words of any lead-in, such as "Resolved:", above that."""
    lead_in: list[str] = []
    for before, line in pairwise([_Line([], "", []), *lines]):
        last = before.texts[-1].text if before.texts else ""
        if last.endswith(":") or "heading" in before.form:
            words = _TOKEN.findall(last.lower()) if len(last.split()) <= _LONGEST_LEAD_IN else []
            lead_in = [f"under:{name}" for name in (*words, *cues(last))] if words else []
        elif line[:2] != before[:2] or not line.form:
            # A lead-in covers one paragraph, or one list.
            lead_in = []
        shared = sorted({f"line:{name}" for text in line.texts for name in text.features if name in _OF_LINE})
        line.texts[0].features.extend(["opens line", *line.form])
        for text in line.texts:
            text.features.extend([*shared, *lead_in])


def _add_neighbours(judged: list[Text | Head], texts: list[Text]) -> None:
    passed = {text.sentence: [name for name in text.features if name in _OF_NEIGHBOUR] for text in texts}
    places = {text.sentence: place for place, text in enumerate(texts)}
    padded = [["edge"], *passed.values(), ["edge"]]
    for each in judged:
        place = places[each.sentence]
        each.features.extend(f"before:{name}" for name in padded[place])
        each.features.extend(f"after:{name}" for name in padded[place + 2])


def _pattern(number: str) -> str:
    for numeral, sign in _NUMERALS:
        number = numeral.sub(sign, number)
    return re.sub("[a-z]+", "a", number).strip()


def _held(holds: Mapping[str, object]) -> list[str]:
    return [name for name, held in holds.items() if held]


def _wording(text: str) -> list[str]:
    """A text's words, word pairs, opening, length and punctuation."""
    tokens = _TOKEN.findall(text)[:_WORDS_READ]
    words = ["0" if token[0].isdigit() else token.lower() for token in tokens]
    shapes = ["Name" if token[0].isupper() else word for token, word in zip(tokens, words, strict=True)]
    holds = {
        "closed": text.endswith((".", "!")),
        "asks": text.endswith("?"),
        "leads in": text.endswith(":"),
        "capitals": text.isupper(),
        "lower case": text[:1].islower(),
        "ends on a reference": _REFERENCE.search(text),
    }
    pairs = {f"pair:{one} {other}" for each in (words, shapes) for one, other in pairwise(each)}
    return [
        *_held(holds),
        *(f"over:{length}" for length in _LENGTHS if len(text.split()) > length),
        *cues(text),
        *sorted({f"word:{word}" for word in words} | pairs),
        f"first:{' '.join(words[:1])}",
        *(f"opening:{' '.join(shapes[:size])}" for size in (2, 3)),
    ]
