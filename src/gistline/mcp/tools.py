"""The server's tools. A model chooses among them by their docstrings and their parameters' descriptions."""

from collections import Counter
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from gistline import rendering
from gistline.document import Document
from gistline.mcp import context
from gistline.mcp.library import Library
from gistline.options import Limits
from gistline.rendering import citations
from gistline.rendering.findings import counted
from gistline.rendering.listings import Matches, Result
from gistline.rendering.records import Record, record
from gistline.rendering.safety import line
from gistline.results import Paragraph

MOST_IDS = 5
"""How many entries a list of ids or of skipped files keeps by default. Thousands would fill a model's context."""
_LONG_LISTS = frozenset(
    {"documents", "praise", "complaints", "reprints", "set_aside", "unassigned", "general", "repeated", "skipped"}
)


def _about(description: str, **limits: Any) -> Any:
    return Field(description=description, **limits)


Within = Annotated[
    list[str] | None,
    _about("Use only these files, subfolders or document ids, as list_documents names them. The default is all."),
]
Words = Annotated[int | None, _about("The most words to quote. Give at most one budget.", ge=1)]
Sentences = Annotated[int | None, _about("The most sentences to quote, in place of words.", ge=1)]
Chars = Annotated[int | None, _about("The most characters to quote, in place of words.", ge=1)]
Tokens = Annotated[int | None, _about("The most tokens to quote, by a cautious estimate, in place of words.", ge=1)]
Where = Annotated[
    dict[str, str | bool | int | float | list[str | bool | int | float]] | None,
    _about('Keep only the rows with these values, such as {"country": "GB", "rating": [1, 2]}.'),
]
Since = Annotated[str | None, _about("Keep only what was written on this day or later, such as 2024-05-01.")]
Until = Annotated[str | None, _about("Keep only what was written on this day or earlier.")]
By = Annotated[
    str | None,
    _about('A column, or "day", "week" or "month", across which to compare the issues and find what changed.'),
]
Kind = Annotated[
    Literal["feedback", "stories", "sections"] | None,
    _about("What the documents are: reviews or answers, news, or a long text's parts. Left out, it is guessed."),
]
Themes = Annotated[
    list[str] | None,
    _about('Your own names, such as ["Late delivery", "Refunds"], under which to count rows of feedback.'),
]
Query = Annotated[str | None, _about("A subject to focus on, in a few words.")]


class Reply(NamedTuple):
    """A result for a model to read, and the same as data."""

    text: str
    record: Record


class Tools:
    """Each public method is a tool."""

    NAMES = ("list_documents", "ask", "summarize", "brief", "read")

    def __init__(self, library: Library) -> None:
        self._library = library

    def list_documents(
        self,
        within: Within = None,
        offset: Annotated[int, _about("How many documents to pass over, for the next page.", ge=0)] = 0,
        limit: Annotated[int, _about("The most documents to list.", ge=1, le=1000)] = 50,
    ) -> Reply:
        """List the documents with their ids, titles and dates, the tables with their columns, and unreadable files.

        Use it to see what there is, or to find the names that the other tools take. Each row of a table is a
        document, but rows are listed only when `within` names their table. To find where something is said, use ask.
        """
        snapshot = self._library.current()
        documents = snapshot.chosen(within or ())
        listed = [document for document in documents if within or document.row is None]
        shown = listed[offset : offset + limit]
        rows = Counter(document.origin for document in documents if document.row is not None)
        columns = {document.origin: document.columns for document in reversed(documents) if document.row is not None}
        tables = [
            {"file": file.name, "rows": rows[file.path], "columns": list(columns[file.path])}
            for file in snapshot.files
            if file.path in rows
        ]
        # A result's record describes each document that it cites, so this one cites those to be listed.
        cited = record(Matches("", [Paragraph("", one.id, 0, 0) for one in shown], documents, documents.skipped))
        listing = {name: cited[name] for name in ("sources", "read", "skipped")}
        listing |= {"tables": tables[:limit], "more": offset + limit < len(listed) or limit < len(tables)}
        listing = _shortened(listing, limit)
        lines = [
            counted(len(documents), "document"),
            *(
                f"Table {t['file']}: {counted(t['rows'], 'row')}; columns: {', '.join(t['columns'])}"
                for t in listing["tables"]
            ),
            *map(_described, shown),
            *([f"There are more; give offset={offset + limit}, or a higher limit."] if listing["more"] else []),
            *(f"Skipped {skip['origin']}: {skip['reason']}." for skip in listing["skipped"]),
        ]
        return Reply("\n".join(map(line, lines)), listing)

    def ask(
        self,
        question: Annotated[str, _about("One question, in plain words, naming its subject.")],
        within: Within = None,
        words: Words = None,
        sentences: Sentences = None,
        chars: Chars = None,
        tokens: Tokens = None,
        where: Where = None,
        since: Since = None,
        until: Until = None,
    ) -> Reply:
        """Find the passages that answer a question, best first, quoted exactly and cited.

        Use it first for any fact, figure, date, command or instruction. It matches by words and by meaning, and can
        quote table rows and code. If nothing answers, the result is empty and says so. The default budget is 150 words.
        """
        limits = Limits(
            words=words, sentences=sentences, chars=chars, tokens=tokens, where=where, since=since, until=until
        )
        collection = self._library.current().collection(within or ())
        return _reply(collection.ask(question, **limits))

    def summarize(
        self,
        within: Within = None,
        query: Query = None,
        words: Words = None,
        sentences: Sentences = None,
        chars: Chars = None,
        tokens: Tokens = None,
        where: Where = None,
        since: Since = None,
        until: Until = None,
    ) -> Reply:
        """Sum up one document, or a few on one subject, in their own most important sentences, each cited.

        Use it for "what does this report say?", and name the report in `within`. For many documents on different
        subjects, use brief; for one fact, use ask. The default budget is 100 words.
        """
        limits = Limits(
            words=words, sentences=sentences, chars=chars, tokens=tokens, where=where, since=since, until=until
        )
        collection = self._library.current().collection(within or ())
        return _reply(collection.summarize(query=query, **limits))

    def brief(
        self,
        within: Within = None,
        query: Query = None,
        words: Words = None,
        sentences: Sentences = None,
        chars: Chars = None,
        tokens: Tokens = None,
        where: Where = None,
        since: Since = None,
        until: Until = None,
        by: By = None,
        kind: Kind = None,
        themes: Themes = None,
        max_ids: Annotated[int, _about("The most ids in each list of documents. Counts stay whole.", ge=0)] = MOST_IDS,
    ) -> Reply:
        """Group many documents or rows into their stories or themes, ranked, each with a count and cited quotes.

        Use it for an overview, or for "what do people complain about, and how many?", over articles, reviews,
        tickets or survey answers. With `by`, it also says what is getting worse, or differs between groups. For one
        fact, use ask. The default budget is 500 words of quotes.
        """
        limits = Limits(
            words=words, sentences=sentences, chars=chars, tokens=tokens, where=where, since=since, until=until
        )
        collection = self._library.current().collection(within or ())
        briefing = collection.brief(query=query, by=by, kind=kind, themes=themes, **limits)
        return _reply(briefing, max_ids)

    def read(
        self,
        document: Annotated[str, _about("A document's id, from a citation or from list_documents.")],
        paragraph: Annotated[int | None, _about("The number after ¶ in a citation.", ge=1)] = None,
        start: Annotated[int | None, _about("A character offset, such as a quote's `start`.", ge=0)] = None,
        page: Annotated[
            int | None, _about("A page or slide to read from its top, in place of a paragraph.", ge=1)
        ] = None,
        before: Annotated[int, _about("How many earlier paragraphs to include.", ge=0)] = 1,
        chars: Annotated[int, _about("The most characters to return.", ge=1)] = 2000,
    ) -> Reply:
        """Read a document's own text around a citation, or from its beginning if no place is given.

        Use it to check a quote in its context, or when an answer seems to go on. It gives the cited paragraph, the
        one before, and as many after as fit.
        """
        snapshot = self._library.current()
        source = snapshot.document(document)
        paragraphs = snapshot.paragraphs(source)
        offset = context.offset_of(source, paragraphs, start=start, paragraph=paragraph, page=page)
        shown = context.around(source, paragraphs, offset, 0 if page and not (paragraph or start) else before, chars)
        more = bool(shown) and shown[-1].end < paragraphs[-1].end
        # The text format would put each paragraph on one line, and so spoil code and tables.
        blocks = [f"[{citations.place(one, source) or citations.name(source)}]\n{one.text}" for one in shown]
        blocks.append(f"To read on, give start={shown[-1].end} and before=0." if more else "The document ends here.")
        return Reply(
            "\n\n".join([line(_described(source)), *blocks]), record(Matches(source.id, shown, [source], more=more))
        )


def _described(document: Document) -> str:
    return " | ".join(filter(None, [document.id, citations.title(document), document.date]))


def _reply(result: Result, most_ids: int = MOST_IDS) -> Reply:
    return Reply(str(rendering.render(result, "text", with_sources=True)), _shortened(record(result), most_ids))


def _shortened(whole: Record, most: int) -> Record:
    """A record whose long lists are cut. `NAME_left_out` then says how many entries the list `NAME` lost."""
    short: Record = {}
    for name, value in whole.items():
        if name in _LONG_LISTS and isinstance(value, list | tuple) and len(value) > most:
            short |= {name: value[:most], f"{name}_left_out": len(value) - most}
        elif isinstance(value, list | tuple):
            short[name] = [_shortened(item, most) if isinstance(item, dict) else item for item in value]
        else:
            short[name] = value
    return short
