"""RSS and Atom: one document for each entry."""

import html
import re
from collections.abc import Iterator

import fastfeedparser

from gistline.document import Document
from gistline.reading.decoding import text_of
from gistline.reading.file import File, Unreadable
from gistline.reading.markup import add_html, parsed
from gistline.reading.prose import Prose

_ROOT = re.compile(r"<(rss|(?:\w+:)?feed|rdf:RDF)\b")
_TAG = re.compile(r"</\w+>|<(?:br|p|img)\b", re.IGNORECASE)
_READ_MORE = """//p[string-length() < 300][
    starts-with(., 'Read more') or starts-with(., 'Continue reading') or starts-with(., 'To read this article')
    or starts-with(., 'The post ') and contains(., ' appeared first on ')
] | //a[translate(normalize-space(), 'RMC.…»→ ', 'rmc') = 'readmore' or normalize-space() = 'more']"""


def read(file: File) -> Iterator[Document]:
    source = text_of(file)
    root = _ROOT.search(source, 0, 10_000)
    if root is None:
        raise Unreadable("it is not an RSS or Atom feed, and no other XML is read; export it as CSV, JSON or text")
    if f"</{root[1]}" not in source:
        raise Unreadable("the feed is cut short; get a whole copy")
    # From the root on: the declared encoding is no longer true, and the parser would fetch a text that is an address.
    feed = fastfeedparser.parse(source[root.start() :].encode(), include_media=False, include_tags=False)
    for number, entry in enumerate(feed.entries, 1):
        title = entry.get("title") or ""
        prose = Prose(parsed(title, None).text_content() if _TAG.search(title) else html.unescape(title))
        bodies = [content.get("value") or "" for content in entry.get("content") or ()]
        body = max([*bodies, entry.get("description") or ""], key=len)
        if _TAG.search(body):
            add_html(prose, body, without=_READ_MORE)
        else:
            for paragraph in re.split(r"\n\s*\n", html.unescape(body)):
                prose.add(paragraph)
        date = entry.get("published") or entry.get("updated") or ""
        yield prose.document(str(number), link=entry.get("link") or None, date=date[:10] or None)
