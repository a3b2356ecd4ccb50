"""An e-mail's subject and body. Attachments are left out."""

import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.message import Message

from gistline.document import Document
from gistline.reading.decoding import encoding_of
from gistline.reading.file import File
from gistline.reading.markup import add_html
from gistline.reading.prose import Prose

_QUOTE_MARKS = re.compile(r"^(?:> ?)+", re.MULTILINE)
_SIGNATURE = re.compile(r"^-- \n(?:[^>\n].*\n?){0,10}", re.MULTILINE)
_ROUTING = re.compile(
    r"^(?:On .{5,200}(?:\n.{0,100})?wrote:|-+ ?(?:Original|Forwarded) [Mm]essage ?-+|Sent from my .{1,30}"
    r"|From: .*(?:\n(?:Sent|Date|To|Cc|Subject): .*)+) *$",
    re.MULTILINE,
)
_LINK = re.compile(r" ?<(?:https?|mailto):[^<>\s]*>|\[(?:cid|image):[^\[\]]*\]")
# In HTML, mail programs mark the same things with these.
_HTML_ROUTING = (
    "//*[@class='gmail_attr' or @class='moz-cite-prefix' or @class='gmail_signature' or @id='divRplyFwdMsg']"
)


def read(file: File) -> Iterator[Document]:
    message = message_from_bytes(file.content().removeprefix(b"\xef\xbb\xbf").lstrip(), policy=policy.default)
    subject = str(message["subject"] or "").encode("utf-8", "surrogateescape").decode("utf-8", "replace")
    sent = getattr(message["date"], "datetime", None)
    date = sent.date().isoformat() if sent else None
    prose = Prose(subject)
    body = message.get_body(("html", "plain"))
    if body is None:
        return
    if body.get_content_subtype() == "html":
        add_html(prose, _decoded(body), without=_HTML_ROUTING)
    else:
        text = _QUOTE_MARKS.sub("", _SIGNATURE.sub("\n", _decoded(body)))
        if text := re.sub(r"\n\s*\n", "\n\n", _LINK.sub("", _ROUTING.sub("", text))).strip():
            prose.add_exact(text)
    yield prose.document(date=date)


def _decoded(part: Message) -> str:
    content = part.get_payload(decode=True)
    assert isinstance(content, bytes)
    try:
        # Mail that says Latin-1 means Windows-1252, curly quotes and all.
        charset = part.get_content_charset("utf-8")
        text = content.decode("cp1252" if charset == "iso-8859-1" else charset)
    except (LookupError, ValueError):
        text = content.decode(encoding_of([content]), "replace")
    return text.replace("\r\n", "\n")
