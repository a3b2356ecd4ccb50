"""What a result says to a reader, and in what order. Text and Markdown are two layouts of this outline."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gistline.document import Document
from gistline.rendering import citations
from gistline.rendering.citations import Excerpt
from gistline.rendering.listings import Matches, Phrases, Result
from gistline.rendering.records import excerpts
from gistline.rendering.safety import line
from gistline.results import Briefing, Issue, Sentence, Summary

CUT = "… (cut)"
_MOST_TERMS = 8
_MOST_NAMES = 8
_MOST_ISSUES = 25
_LONGEST_KEY = 32
_CONTEXT = 600


class Quote(NamedTuple):
    text: str
    citation: str = ""


class Section(NamedTuple):
    """Every string in a section is one line that is safe to print."""

    heading: str = ""
    size: str = ""
    terms: str = ""
    quotes: Sequence[Quote] = ()
    notes: Sequence[str] = ()


class Outline(NamedTuple):
    title: str
    sections: Sequence[Section]


def outline(result: Result) -> Outline:
    """The title, the findings, the sources that they cite, and an account of the rest."""
    cite = _Citer(result)
    read = _read(result.sources)
    if isinstance(result, Briefing):
        title = f"Briefing of {read}: {counted(len(result.issues), 'issue')}"
        findings = _issues(result, cite)
    elif isinstance(result, Summary):
        title = f"Summary of {read}"
        findings = [Section(quotes=cite.quotes(result.sentences), notes=[line(result.reason)] if result.reason else [])]
    elif isinstance(result, Phrases):
        title = f"Key phrases of {read}{'' if result.phrases else ': none'}"
        findings = [Section(quotes=[Quote(line(phrase.text)) for phrase in result.phrases])]
    else:
        title = f"“{line(result.subject)}” in {read}: {_found(result)}"
        findings = [Section(quotes=cite.quotes(result.paragraphs))]
    sections = [*findings, Section("Sources", notes=cite.sources()), Section("Notes", notes=_account(result))]
    return Outline(title, [section for section in sections if section.quotes or section.notes])


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(share: float) -> str:
    """A share that is never rounded to all or nothing."""
    if 0 < share < 0.001:
        return "under 0.1%"
    if 0.999 < share < 1:
        return "over 99.9%"
    return f"{share:.1%}" if 0 < share < 0.01 or 0.99 < share < 1 else f"{share:.0%}"


class _Citer:
    """Cites by id, which the list of sources completes. Where ids are too long to repeat, it numbers them."""

    def __init__(self, result: Result) -> None:
        cited = dict.fromkeys(excerpt.document for excerpt in excerpts(result))
        found = {document.id: document for document in result.sources if document.id in cited}
        self.documents = {id: found.get(id) or Document("", id) for id in cited}
        self.keys = {id: citations.name(document) for id, document in self.documents.items()}
        self.alone = len(result.sources) == 1
        if any(len(key) > _LONGEST_KEY for key in self.keys.values()):
            self.keys = {id: str(number) for number, id in enumerate(cited, 1)}

    def quotes(self, quoted: Iterable[Excerpt]) -> list[Quote]:
        return [Quote(_shown(excerpt), self._cite(excerpt)) for excerpt in quoted]

    def _cite(self, excerpt: Excerpt) -> str:
        place = citations.place(excerpt, self.documents[excerpt.document])
        return place if self.alone and place else ", ".join(filter(None, [self.keys[excerpt.document], place]))

    def sources(self) -> list[str]:
        entries = []
        for id, document in self.documents.items():
            key, name = self.keys[id], citations.name(document)
            details = [
                citations.title(document),
                document.date if document.row is None else None,
                None if key == name else name,
            ]
            said = ", ".join(line(part) for part in [*details, None if document.link == id else document.link] if part)
            if said and (key == name or not self.alone):
                entries.append(f"{key}: {said}")
            elif said:
                entries.append(said)
        return entries


def _shown(excerpt: Excerpt) -> str:
    """A sentence or a paragraph. Of a paragraph that would fill the screen, the part around its first term."""
    text = line(excerpt.text)
    if isinstance(excerpt, Sentence):
        return text + CUT * excerpt.cut
    if len(text) <= 3 * _CONTEXT:
        return text
    term = re.search("|".join(rf"(?<![a-z]){re.escape(term)}" for term in excerpt.terms), text, re.IGNORECASE)
    start = max(term.start() - _CONTEXT, 0) if term else 0
    end = start + 2 * _CONTEXT
    return "… " * (start > 0) + text[start:end].strip() + " …" * (end < len(text))


def _noun(sources: Sequence[Document]) -> str:
    return "row" if sources and all(document.row is not None for document in sources) else "document"


def _read(sources: Sequence[Document]) -> str:
    if len(sources) == 1 and sources[0].origin not in (None, "-") and sources[0].row is None:
        return citations.name(sources[0])
    return counted(len(sources), _noun(sources))


def _found(matches: Matches) -> str:
    return f"{'the best ' if matches.more else ''}{counted(len(matches.paragraphs), 'paragraph')}"


def _issues(briefing: Briefing, cite: _Citer) -> list[Section]:
    noun = _noun(briefing.sources)

    def size(issue: Issue) -> str:
        share = percent(issue.share)
        return share if cite.alone else f"{counted(len(issue.documents), noun)}, {share}"

    told, untold = [], []
    for rank, issue in enumerate(briefing.issues, 1):
        heading = f"{rank}. {line(issue.label)}"
        if issue.sentences:
            terms = ", ".join(line(term) for term in issue.terms[:_MOST_TERMS])
            told.append(Section(heading, size(issue), terms, cite.quotes(issue.sentences)))
        else:
            untold.append(f"{heading} ({size(issue)})")
    listed = untold[:_MOST_ISSUES]
    if len(untold) > len(listed):
        listed.append(f"and {len(untold) - len(listed):,} more, which the JSON and CSV formats list")
    return [*told, Section(f"{counted(len(untold), 'more issue')}, not quoted", notes=listed)]


def _account(result: Result) -> list[str]:
    notes = _coverage(result) if isinstance(result, Briefing) else []
    if result.skipped:
        notes.append(f"Skipped: {len(result.skipped):,}")
        notes += [line(f"{origin}: {reason}") for origin, reason in result.skipped[:_MOST_NAMES]]
        if len(result.skipped) > _MOST_NAMES:
            notes.append(f"and {len(result.skipped) - _MOST_NAMES:,} more, which the JSON format lists")
    return notes


def _coverage(briefing: Briefing) -> list[str]:
    groups = {
        "Reprints": briefing.reprints,
        "Set aside as blank or no answer": briefing.set_aside,
        "In no issue": briefing.unassigned,
    }
    shown = {id for ids in groups.values() for id in ids[:_MOST_NAMES]}
    names = {document.id: citations.name(document) for document in briefing.sources if document.id in shown}
    notes = []
    for group, ids in groups.items():
        if ids:
            rest = f" and {len(ids) - _MOST_NAMES:,} more" if len(ids) > _MOST_NAMES else ""
            notes.append(f"{group}: {len(ids):,} ({', '.join(names[id] for id in ids[:_MOST_NAMES])}{rest})")
    return [
        *notes,
        f"Compression ratio: {percent(briefing.compression_ratio)} of the sources' words",
        f"Information loss: {percent(briefing.information_loss)} of the paragraphs hold no concept term",
    ]
