"""The server's tools. A model chooses among them by their docstrings and their parameters' descriptions."""

from typing import Annotated, Any, Literal

from pydantic import Field

from gistline.errors import OptionError
from gistline.mcp import context, listing, periods
from gistline.mcp.digest import briefing_reply
from gistline.mcp.library import Library
from gistline.mcp.replies import DEFAULT_TOKENS, Reply, summary_reply
from gistline.options import Limits

_QUOTED_PART = 2
"""Each quote comes twice, so quotes can take at most half of a reply."""
_FEWEST = 20  # tokens to quote, so that a budget which is too small is told what the shortest reply takes


def _about(description: str, **limits: Any) -> Any:
    return Field(description=description, **limits)


Names = list[str] | str | None
Within = Annotated[
    Names, _about("Use only these files, folders or document ids, as list_documents names them. The default is all.")
]
Words = Annotated[int | None, _about("The most words to quote.", ge=1)]
Sentences = Annotated[int | None, _about("The most sentences to quote, in place of words.", ge=1)]
Chars = Annotated[int | None, _about("The most characters to quote, in place of words.", ge=1)]
Tokens = Annotated[
    int | None,
    _about(
        f"The most tokens in the whole reply, its text and its data together. The default is {DEFAULT_TOKENS}.", ge=1
    ),
]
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
    Literal["feedback", "stories", "sections", "matters"] | None,
    _about(
        "What the documents are: reviews or answers, news, a long text's parts, or minutes. Left out, it is guessed."
    ),
]
Themes = Annotated[
    Names,
    _about(
        'Your own subjects or sentences, such as ["Refunds", "The parcel arrived damaged"]. Each gets the count of the '
        "rows that say it, in any words, and examples."
    ),
]
Watch = Annotated[
    Names,
    _about('For news: names or subjects, such as ["Acme", "port strikes"], whose stories come first.'),
]
Known = Annotated[
    Names,
    _about(
        "The files or folders of an earlier period. For feedback, the reply says what is up, down and new since then; "
        "for news, it leaves out what they told. To compare within one table, name it here too, and give since."
    ),
]
KnownSince = Annotated[str | None, _about("The first day of the earlier period, if it is not all of known.")]
Query = Annotated[str | None, _about("A subject to focus on, in a few words.")]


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
        tokens: Tokens = None,
    ) -> Reply:
        """List the documents with their ids, titles and dates, the tables with their columns, and unreadable files.

        Use it to see what there is, or to find the names that the other tools take. Each row of a table is a
        document, but rows are listed only when `within` names their table. To find where something is said, use ask.
        """
        snapshot = self._library.current()
        return listing.listed(snapshot, _names(within), offset, limit, tokens)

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
        quote table rows and code. `confidence` is the chance that they hold an answer, and when it is low a `caveat`
        says so. A question off the documents' subject gets none. The default budget is 150 words.
        """
        limits = _limits(tokens, Limits(words=words, sentences=sentences, chars=chars))
        limits |= Limits(where=where, since=since, until=until)
        collection = self._library.current().collection(_names(within))
        return summary_reply(collection.ask(question, **limits), tokens)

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
        limits = _limits(tokens, Limits(words=words, sentences=sentences, chars=chars))
        limits |= Limits(where=where, since=since, until=until)
        collection = self._library.current().collection(_names(within))
        return summary_reply(collection.summarize(query=query, **limits), tokens)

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
        watch: Watch = None,
        known: Known = None,
        known_since: KnownSince = None,
        max_ids: Annotated[int | None, _about("How many ids to give of each issue's documents.", ge=0)] = None,
    ) -> Reply:
        """Find what many documents or rows say: ranked findings, themes or stories, with counts and cited quotes.

        Use it for an overview, or for "what do people complain about, and how many?", over articles, reviews,
        tickets or survey answers. With `themes`, it counts the rows that say what you name. With `known`, it compares
        two periods, and with `by`, groups. For one fact, use ask. The default budget is 500 words of quotes.
        """
        limits = _limits(tokens, Limits(words=words, sentences=sentences, chars=chars))
        limits |= Limits(where=where, since=since, until=until)
        snapshot, earlier = self._library.current(), None
        if known:
            collection, earlier = periods.compared(snapshot, _names(within), _names(known), since, known_since)
        elif known_since:
            raise OptionError("known_since bounds the earlier period, so name its files in known.")
        else:
            collection = snapshot.collection(_names(within))
        briefing = collection.brief(
            query=query,
            by=by,
            kind=kind,
            themes=_names(themes) or None,
            watch=_names(watch) or None,
            known=earlier,
            **limits,
        )
        return briefing_reply(briefing, tokens, most_ids=max_ids, by=by)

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
        tokens: Tokens = None,
    ) -> Reply:
        """Read a document's own text around a citation, or from its beginning if no place is given.

        Use it to check a quote in its context, or when an answer seems to go on. It gives the cited paragraph, the
        one before, and as many after as fit.
        """
        snapshot = self._library.current()
        source = snapshot.document(document)
        paragraphs = snapshot.paragraphs(source)
        offset = context.offset_of(source, paragraphs, start=start, paragraph=paragraph, page=page)
        before = 0 if page and not (paragraph or start) else before
        return context.reply(source, paragraphs, offset, before, chars, tokens)


def _names(names: list[str] | str | None) -> list[str]:
    return [name for name in ([names] if isinstance(names, str) else names or ()) if name.strip()]


def _limits(tokens: int | None, quotes: Limits) -> Limits:
    """The budget for the quotes: the caller's own, or else what the whole reply's leaves them."""
    return quotes if any(quotes.values()) or not tokens else Limits(tokens=max(tokens // _QUOTED_PART, _FEWEST))
