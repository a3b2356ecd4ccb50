"""What mail, mailboxes and saved web archives share: MIME's headers and encoded parts."""

import codecs
import quopri
import re
from copy import copy
from email import message_from_bytes, policy
from email.errors import CloseBoundaryNotFoundDefect
from email.message import Message

from gistline.reading.decoding import cleaned, decoded

_PADDED_BREAK = re.compile(rb"=[ \t]++(?=\r?\n)")
_LONGEST_HEADER = 4000
"""Decoding takes quadratic time, and no real subject or file name comes near this."""


def parse(content: bytes) -> Message:
    # The default policy leaves headers unparsed, which is several times faster.
    return message_from_bytes(with_line_feeds(content).removeprefix(codecs.BOM_UTF8).lstrip())


def with_line_feeds(content: bytes) -> bytes:
    """Old Macs ended lines with a bare carriage return."""
    return content if b"\n" in content else content.replace(b"\r", b"\n")


def is_cut_short(message: Message) -> bool:
    """Only a message in several parts shows it."""
    return any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in message.defects)


def header(message: Message, name: str) -> str:
    """A header as a mail program shows it, or "" if there is none."""
    raw = next((value for key, value in message.raw_items() if key.lower() == name), "")
    return readable(raw, message.get_content_charset())


def readable(raw: str, charset: str | None = None) -> str:
    """A header's value on one line, with its raw bytes and encoded words decoded."""
    text = decoded(" ".join(raw[:_LONGEST_HEADER].split()).encode("utf-8", "surrogateescape"), charset)
    return str(policy.default.header_factory("subject", text)) if "=?" in text else text


def children(part: Message) -> list[Message]:
    payload = part.get_payload() if part.is_multipart() else []
    return [child for child in payload if isinstance(child, Message)]


def root_of(related: Message) -> list[Message]:
    """The part of a multipart/related that the others are pictures and styles for, if it has any part."""
    parts = children(related)
    start = related.get_param("start")
    return ([part for part in parts if start and part["content-id"] == start] or parts)[:1]


def bytes_in(part: Message) -> bytes:
    """A part's content. Gateways pad lines with spaces, which the standard library does not expect."""
    encoding = str(part.get("content-transfer-encoding", "")).strip().lower()
    part = copy(part)
    del part["content-transfer-encoding"]
    if encoding != "quoted-printable":
        part["content-transfer-encoding"] = encoding
    content = part.get_payload(decode=True)
    if encoding == "quoted-printable" and isinstance(content, bytes):
        return quopri.decodestring(_PADDED_BREAK.sub(b"=", content))
    return content if isinstance(content, bytes) else b""


def text_in(part: Message) -> str:
    return cleaned(decoded(bytes_in(part), part.get_content_charset()))
