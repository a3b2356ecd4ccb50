"""What the judges of minutes read: each sentence, and each start of a line that could be a title, with its features.

A feature is a name, such as "numbered" or "word:agreed", that a text has or lacks.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from gistline.news.minutes.cues import cues
from gistline.text import layout
from gistline.text.corpus import Corpus
from gistline.text.scripts import flatten

UNMARKED = 10
"""The level of a title that its format does not mark as a heading. A list's entry is one deeper."""
_LONGEST_TITLE = 24  # words
_LONGEST_RUN_IN = 9  # words
_LONGEST_LEAD_IN = 4  # words, as in "Summary of key points"
_LONGEST_PREFIX = 120  # characters of bullets, numbers and a speaker's name before a sentence
_WORDS_READ = 40
_LENGTHS = (1, 2, 4, 7, 11, 18, 30)  # words; each is a feature of the texts that are longer
_CONTEXT = frozenset(
    ("edge", "heading", "bullet", "numbered", "opens line", "closed", "over:7", "cue:speaker", "cue:put off")
)
"""The features of its neighbours that a head has too."""
_BULLET = re.compile(r"\s*[-*•–+]\s")
_NUMBER = re.compile(
    r"(?:(?i:(?:agenda )?item|minute) \d[\d.]*[.):]?|\d{1,3}(?:[./]\d+)*[a-z]?[.):]?"
    r"|[A-Z]{0,4}[./]?\d+(?:[./]\d+)+[.:]?"
    r"|[IVX]+\.|[A-Za-z][.)]|\(\w{1,3}\))(?:\s+[-–—|](?=\s))?(?:\s+|$)"
)
_MARKS = " \t\r#*_•–+-|"
_RUN_IN = re.compile(r":[*_]*\s|\s[-–—|]\s|—")
_ADDRESS = re.compile(r"<?https?://\S+")
_REFERENCE = re.compile(r"(?:#\d+|\b[A-Z]{2,}-\d+|\b\d{3,})\W*$")
_TOKEN = re.compile(r"[^\W\d_]+|\d[\d,.]*\d|\d|[:?@#$£€%,]")


class Text(NamedTuple):
    """A text to be judged."""

    sentence: int
    text: str
    features: list[str]


class Head(NamedTuple):
    """The start of a line, which may be a title."""

    sentence: int
    text: str
    features: list[str]
    level: int
    run_in: bool
    """The sentence goes on after it, as in "Playground: the swing is broken"."""


class Lines:
    """The sentences of a corpus, titles of documents aside, and the heads among them."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        sections = corpus.outline.sections if corpus.outline else []
        self._levels = {section.heading: min(section.level, UNMARKED) for section in sections}
        self.sentences: list[Text] = []
        self.heads: list[Head] = []
        self.opens_line: set[int] = set()
        for first, last in pairwise(corpus.document_bounds.tolist()):
            self._read([each for each in range(first, last) if corpus.kinds.item(each) != layout.HIDDEN])

    def _read(self, sentences: list[int]) -> None:
        """One document's."""
        heads: list[Head] = []
        above, prefix = "", None
        for sentence in sentences:
            own = self._prefix(sentence, sentence == sentences[0])
            prefix = prefix if own is None else own
            line = flatten(_ADDRESS.sub("", f"{prefix or ''}{self._corpus.sentence_text(sentence)}"))
            text = _unnumbered(line)
            if not text and prefix is not None:
                # A number that was taken for a sentence belongs to the next.
                prefix = f"{line} "
                continue
            form = self._form(sentence, line, opens=prefix is not None)
            if prefix is not None:
                self.opens_line.add(sentence)
                heads += self._heads(sentence, text, form)
                if sentence in self._levels or text.endswith(":"):
                    above = text if len(text.split()) <= _LONGEST_LEAD_IN else ""
            under = [f"under:{word}" for word in _TOKEN.findall(above.lower())] if above != text else []
            self.sentences.append(Text(sentence, text, [*form, *under, *_wording(text)]))
            prefix = None
        uses = Counter(head.text for head in heads)
        texts = {text.sentence: text for text in self.sentences[-len(sentences) :]}
        for head in heads:
            head.features.extend(["recurs"] * (uses[head.text] > 1))
            for side, step in (("before", -1), ("after", 1)):
                near = texts[head.sentence + step].features if head.sentence + step in texts else ["edge"]
                head.features.extend(f"{side}:{name}" for name in near if name in _CONTEXT)
        self.heads += heads

    def _prefix(self, sentence: int, is_first: bool) -> str | None:
        """What stands before a sentence on its line, such as a number or a speaker. None if another sentence does."""
        corpus = self._corpus
        document = corpus.sentence_documents.item(sentence)
        offset = corpus.offsets.item(document)
        start = corpus.starts.item(sentence) - offset
        gap = corpus.documents[document].text[0 if is_first else corpus.ends.item(sentence - 1) - offset : start]
        return gap.rpartition("\n")[2][-_LONGEST_PREFIX:] if is_first or "\n" in gap else None

    def _form(self, sentence: int, line: str, *, opens: bool) -> list[str]:
        corpus = self._corpus
        holds = {
            "opens line": opens,
            "heading": corpus.kinds.item(sentence) == layout.HEADING,
            "row": corpus.kinds.item(sentence) == layout.MATTER,
            "bullet": opens and _BULLET.match(line),
            "numbered": opens and _NUMBER.match(line.lstrip(_MARKS)),
            "refers back": corpus.needs_previous_sentence.item(sentence),
        }
        return [name for name, held in holds.items() if held]

    def _heads(self, sentence: int, text: str, form: list[str]) -> Iterator[Head]:
        """A line's first sentence, and its words before a colon or a dash, if they are short enough for a title."""
        level = self._levels.get(sentence, UNMARKED + ("bullet" in form and "numbered" not in form))
        if len(text.split()) <= _LONGEST_TITLE:
            yield Head(
                sentence,
                text.strip(_MARKS + ":."),
                [*form, *["divided"] * bool(_RUN_IN.search(text)), *_wording(text)],
                level,
                run_in=False,
            )
        start = _RUN_IN.split(text, 1)[0]
        if start != text and "heading" not in form and 0 < len(start.split()) <= _LONGEST_RUN_IN:
            # A title is followed by a capital more often than a speaker's name or a component's is.
            goes_on = ["run in", *["then capital"] * _RUN_IN.split(text, 1)[1].lstrip(_MARKS)[:1].isupper()]
            yield Head(sentence, start.strip(_MARKS), [*form, *goes_on, *_wording(start)], level, run_in=True)


def _unnumbered(line: str) -> str:
    text = line.strip(_MARKS)
    return text[number.end() :].lstrip(_MARKS) if (number := _NUMBER.match(text)) else text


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
        *(name for name, held in holds.items() if held),
        *(f"over:{length}" for length in _LENGTHS if len(text.split()) > length),
        *cues(text),
        *sorted({f"word:{word}" for word in words} | pairs),
        f"first:{' '.join(words[:1])}",
        *(f"opening:{' '.join(shapes[:size])}" for size in (2, 3)),
    ]
