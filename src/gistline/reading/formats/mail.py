"""An e-mail's subject and body, with the messages that it quotes or forwards. Attached files are named, not read."""

import base64
from collections.abc import Iterator, Sequence
from email.message import Message
from itertools import chain

from gistline.document import Document, Skipped
from gistline.reading import mime
from gistline.reading.dates import when
from gistline.reading.file import File, Unreadable, locked
from gistline.reading.prose import Prose
from gistline.reading.replies import add_html_body, add_plain_body, unflowed

_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_WITHOUT_PROSE = ("image/", "application/pgp-", "application/pkcs7-s", "application/x-pkcs7-s", "message/d")
_NAMES_SHOWN = 3  # of the attachments, so that the notice stays short


def read(file: File) -> Iterator[Document | Skipped]:
    message = mime.parse(file.content())
    document, attachments = document_of(message)
    if attachments and not document.text:
        raise Unreadable(left_out(attachments).reason)
    yield document
    if attachments:
        yield left_out(attachments)
    if mime.is_cut_short(message):
        yield Skipped("", "its end is missing; get a whole copy")


def document_of(message: Message, id: str = "") -> tuple[Document, list[str]]:
    """A message's document, and the names of its attachments."""
    if message.get_content_type() in _ENCRYPTED:
        raise locked()
    prose = Prose(mime.header(message, "subject"))
    attachments = []
    for part in _leaves(message):
        if not _add(prose, part):
            attachments.append(mime.readable(part.get_filename() or part.get_content_type()))
    return prose.document(id, **when(mime.header(message, "date"))), attachments


def left_out(attachments: Sequence[str]) -> Skipped:
    names = ", ".join(attachments[:_NAMES_SHOWN])
    more = f" and {len(attachments) - _NAMES_SHOWN:,} more" if len(attachments) > _NAMES_SHOWN else ""
    return Skipped("", f"attached files are not read ({names}{more}); save any that you need, and name them too")


def _leaves(part: Message) -> Iterator[Message]:
    """The parts that a mail program would show or offer, in order, through any forwarded messages."""
    kind = part.get_content_type()
    if kind.startswith(_WITHOUT_PROSE):
        return
    if part.is_multipart() and kind not in _ENCRYPTED:
        versions = [list(_leaves(child)) for child in _children(part)]
        yield from _fullest(versions) if kind == "multipart/alternative" else chain.from_iterable(versions)
    elif (part.get_filename() or "").lower().endswith(".eml"):
        yield from _leaves(mime.parse(mime.bytes_in(part)))
    else:
        yield part


def _add(prose: Prose, part: Message) -> bool:
    """Add a part's text, and say whether it is a part of the body."""
    kind = part.get_content_type()
    if part.get_content_disposition() == "attachment" or kind in _ENCRYPTED:
        return False
    if kind == "text/html":
        add_html_body(prose, mime.text_in(part))
    elif kind.startswith(("text/plain", "multipart/")):  # A multipart whose boundary never comes is plain text.
        text = mime.text_in(part)
        if str(part.get_param("format")).lower() == "flowed":
            text = unflowed(text, delete_space=str(part.get_param("delsp")).lower() == "yes")
        add_plain_body(prose, text)
    else:
        return False
    return True


def _children(part: Message) -> list[Message]:
    children = mime.children(part)
    match part.get_content_type():
        case "multipart/related":
            return mime.root_of(part)
        case "message/rfc822" if str(part["content-transfer-encoding"]).lower() == "base64":
            # The standard forbids this, so the parser has taken the encoded message for a body.
            return [mime.parse(base64.b64decode(mime.bytes_in(child) + b"==")) for child in children]
    return children


def _fullest(versions: list[list[Message]]) -> list[Message]:
    """The last version, which is the sender's preferred one, unless another says twice as much: it is then a stub."""
    sizes = []
    for parts in versions:
        trial = Prose()
        for part in parts:
            _add(trial, part)
        sizes.append(sum(len(word) for word in trial.document().text.split() if "://" not in word))
    enough = max(sizes, default=0) / 2
    return next((parts for parts, size in zip(versions[::-1], sizes[::-1], strict=True) if size >= enough), [])
