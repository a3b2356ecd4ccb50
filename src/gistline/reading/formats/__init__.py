"""The formats, and how a file's is recognised.

A format is a module here and a row of `FORMATS`. Its `read(file)` yields documents, and a `Skipped` for any part that
it had to pass over. A document's id is empty where it is the whole file; the caller adds the file's name and origin.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from gistline.document import Document, Skipped
from gistline.reading.decoding import decoded
from gistline.reading.file import File, Unreadable


class Format(NamedTuple):
    module: str
    kind: str
    """What messages call it."""
    suffixes: str
    signature: bytes | None = None
    """A pattern for how the content starts, for a file whose name doesn't say."""
    binary: bool = False
    """The signature is certain, and overrules the name."""
    slow: bool = False
    """Worth other processes when there are many."""
    table: bool = False

    @property
    def read(self) -> Callable[[File], Iterator[Document | Skipped]]:
        return _imported(self.module).read  # type: ignore[no-any-return]


@cache
def _imported(module: str) -> ModuleType:
    return import_module(f"{__name__}.{module}")


_PROLOG = rb"(?:\xef\xbb\xbf)?\s*+(?:<\?.*?\?>\s*|<!--.*?-->\s*|<!DOCTYPE r[^>]*>\s*)*+"
_FEED = _PROLOG + rb"<(?:rss|(?:\w+:)?feed|rdf:RDF)\b"
_JSON_FEED = rb"(?:\xef\xbb\xbf)?\s*+\{[^\[]*?jsonfeed\.org\\?/version"
_MAIL_FIELD = rb"(?i:from|to|subject|date|received|return-path|delivered-to|message-id|mime-version): "
_WEB_ARCHIVE = rb"From: [^\n]{0,3}Saved by |MIME-Version: 1.0\s+(?:X-[^\n]*\n)*+Content-Type: multipart/related"
MAILBOX_SEPARATOR = rb"From [^\n]{1,200} \d\d?:\d\d[^\n]{0,20} \d{4}[^\n]{0,20}\n(?=[A-Za-z][\w-]*+:)"
"""The line before each message of a mailbox: a sender and a date, with a header after it."""
_CAPTIONS = rb"(?:\xef\xbb\xbf)?(?:WEBVTT|\s*+(?:\d+\s+)?\d+:[\d:,.]+ --> \d)"
_SAVED_AS_TEXT = re.compile(rb"(?P<mbox>%b)|(?P<vtt>%b)" % (MAILBOX_SEPARATOR, _CAPTIONS))
"""Mailing lists publish their archives as .txt, and meeting software its captions."""
_MINUTES = re.compile(rb"[:.](?:(?<=\d[:.])[0-5]\d[\s:.\]),\xc2\xe2/]|\xd9[\xa0-\xa5])")
"""The end of a time of day, in Western or Arabic digits."""
_CHAT_OPENING = 500  # bytes, within which a chat has a time of day
_CHAT_SAMPLE = 32_768  # bytes, by which its layout is judged

TEXT = Format("text", "text", "txt text")
CHAT = Format("chat", "a chat", "")
FORMATS = (
    TEXT,
    Format("markdown", "Markdown", "md markdown mdown mdx rmd qmd"),
    Format("rst", "reStructuredText", "rst rest", slow=True),
    Format("html", "a web page", "html htm xhtml shtml", _PROLOG + rb"<(?i:!doctype html|html|head|body)\b", slow=True),
    Format("pdf", "a PDF", "pdf", rb"\s*%PDF-\d", binary=True, slow=True),
    Format("office", "an office document", "docx docm doc odt rtf epub ppt odp", rb"\{\\rtf", binary=True, slow=True),
    Format("office", "a PowerPoint file", "pptx pptm ppsx", slow=True),
    Format("web_archive", "a saved web page", "mhtml mht", _WEB_ARCHIVE, slow=True),
    Format("mail", "an e-mail", "eml", rb"(?:" + _MAIL_FIELD + rb"[^\n]*\n(?:[ \t][^\n]*\n)*+){3}"),
    Format("mailbox", "a mailbox", "mbox mbx", MAILBOX_SEPARATOR),
    Format("captions", "a caption file", "srt vtt sbv", _CAPTIONS),
    Format("feed", "an RSS or Atom feed", "rss atom rdf xml"),
    Format("opml", "a list of feeds", "opml", _PROLOG + rb"<opml\b"),
    Format("delimited", "a CSV file", "csv tsv tab", table=True),
    Format("workbook", "a spreadsheet", "xlsx xlsm xlsb xls ods", slow=True, table=True),
    Format("records", "JSON", "json jsonl ndjson", rb'(?:\xef\xbb\xbf)?\s*+\[?\s*+\{\s*+"[^"\n]*"\s*:', table=True),
    Format("parquet", "a Parquet file", "parquet pq", rb"PAR1[\x00-\x1f]", binary=True, table=True),
)
BY_SUFFIX = {suffix: format for format in FORMATS for suffix in format.suffixes.split()}
TABLES = frozenset("." + suffix for suffix, format in BY_SUFFIX.items() if format.table)
"""The suffixes of files that give one document a row."""
MEDIA_TYPES = {
    "text/html": "html",
    "application/xhtml+xml": "html",
    "text/markdown": "md",
    "text/x-rst": "rst",
    "text/csv": "csv",
    "text/tab-separated-values": "tsv",
    "application/json": "json",
    "message/rfc822": "eml",
    "application/mbox": "mbox",
    "multipart/related": "mhtml",
    "application/rss+xml": "rss",
    "application/atom+xml": "atom",
    "text/vtt": "vtt",
}


def suffix_of(name: str) -> str:
    # Sphinx publishes each page's source as NAME.rst.txt.
    _, dot, suffix = name.lower().removesuffix(".gz").replace(".rst.txt", ".rst").rpartition("/")[2].rpartition(".")
    return suffix if dot else ""


def format_of(file: File) -> Format:
    """The format that the content proves, or else the name says, or else the content suggests."""
    head = file.head(4096)
    if not head:
        raise Unreadable("it is empty; give a file with some text")
    if head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _container_format(file)
    named = BY_SUFFIX.get(file.suffix)
    # A name can be trusted, but for these: pages are saved as .xml or .doc, and other things as pages.
    doubted = named is None or file.suffix in ("xml", "html", "doc")
    # Servers call a feed plain text, JSON or whatever else. UTF-16 passes without its mark and its zeros.
    if re.match(_FEED, head.lstrip(b"\xff\xfe").replace(b"\0", b""), re.DOTALL):
        return BY_SUFFIX["rss"]
    if file.suffix in ("txt", "html", "xml", "rss") and re.match(_JSON_FEED, head):
        return BY_SUFFIX["json"]
    if named is TEXT and (renamed := _SAVED_AS_TEXT.match(head)):
        return BY_SUFFIX[renamed.lastgroup or ""]
    for format in FORMATS:
        if format.signature and (doubted or format.binary) and re.match(format.signature, head, re.DOTALL):
            return format
    if named in (None, TEXT) and not file.column and _is_chat(file, head):
        return CHAT
    if named in (None, TEXT) and (file.column or _looks_like_table(head)):
        from gistline.reading.formats.delimited import is_table

        if is_table(file):
            return BY_SUFFIX["csv"]
    return named or TEXT


def _is_chat(file: File, head: bytes) -> bool:
    # Nearly all text fails this quick test, and never loads the chats' patterns. UTF-16 passes it without its zeros.
    start = head[:_CHAT_OPENING].replace(b"\0", b"")
    if not _MINUTES.search(start):
        return False
    from gistline.reading.formats.chat import is_chat

    return is_chat(decoded(file.head(_CHAT_SAMPLE), file.charset))


def _looks_like_table(head: bytes) -> bool:
    """Whether the first line could be a header: short names with no space after their separators."""
    first = head.partition(b"\n")[0]
    return b"\0" in first or (len(first) < 1000 and re.search(rb"[^\s,;][,;\t][^\s\d]", first) is not None)


def _container_format(file: File) -> Format:
    from gistline.reading.formats.office.containers import kind_of

    format = BY_SUFFIX.get(kind_of(file.content()) or file.suffix)
    if format is None:
        raise Unreadable("it is an archive or a binary file of an unknown kind; unpack it, or save it as text or PDF")
    if format.module not in ("office", "workbook"):
        raise Unreadable(f"it is a binary file, not {format.kind}; give it the extension of its real format")
    return format
