"""The body of a mail, without what mail programs add: quote marks, soft line breaks, signatures and routing."""

import re
from bisect import bisect
from dataclasses import replace
from itertools import accumulate, groupby

from lxml.html import HtmlElement

from gistline.reading.markup import parsed
from gistline.reading.markup.passages import BREAK, Passage, passages_of
from gistline.reading.markup.styles import apply_styles
from gistline.reading.prose import SENTENCE_END, Prose

_QUOTE_MARKS = re.compile(r"(?:>(?! ?=?\d+(?:[.,]\d+)? ?%) ?)*+")
_SIGNATURE_LINES = 10  # A longer passage after "-- " is more likely the message,
_SIGNATURE_WIDTH = 80  # and so is one with longer lines.
_SIGNATURE = re.compile(
    rf"^-- \n(?:(?!P\.? ?S\b).{{1,{_SIGNATURE_WIDTH}}}(?:\n|\Z)){{0,{_SIGNATURE_LINES}}}(?=\n|P\.? ?S\b|\Z)",
    re.MULTILINE,
)
# "On DATE, NAME wrote:" as the usual languages open and close it.
_OPENERS = ("On", "Am", "Le", "El", "Il", "Op", "Em", "在")
_VERBS = ("wrote", "schrieb", "a écrit", "escribió", "ha scritto", "schreef", "escreveu", "写道")
_OPENER = rf"(?:{'|'.join(_OPENERS)}) "
# It holds an address, or a time and a date. With less, the quote must follow at once, since authors write such lines
# too. If it is wrapped, its first line is no sentence.
_DATED = r"(?=.{0,200}@|(?=.{0,200}\d:\d\d).{0,200}(?:\d{4}|\d[./-]\d\d?[./-]\d))"
_WROTE = rf"(?:.{{5,200}}(?<![.!?])\n(?!{_OPENER}))??.{{0,200}}(?:{'|'.join(_VERBS)})(?: .{{1,80}})?\s?[:：]"
_ATTRIBUTION = rf"{_OPENER}(?:{_DATED}{_WROTE}|(?=.{{0,200}}(?:\d:\d\d|\d{{4}},|/\d\d,)){_WROTE}(?=\s*+\Z))"
_FROM = ("From", "Von", "De", "Da", "Van", "发件人")
_SUBJECT = ("Subject", "Betreff", "Objet", "Asunto", "Assunto", "Oggetto", "Onderwerp", "主题")
_OTHER_FIELDS = (
    "Sent|Date|To|Cc|Bcc|Reply-To|Importance|Attachments|Gesendet|Datum|An|Envoyé|À|Pour|Enviado(?: el)?|Enviada em"
    "|Fecha|Data|Para|Inviato|A|Verzonden|Aan|发送时间|日期|收件人|抄送"
)
_COLON = r"[ \xa0]?[:：]"
# A long list of addresses is wrapped.
_FIELD = rf"\n(?:\*?(?:{_OTHER_FIELDS}){_COLON}.*|[^@\n]*+@.*[>;,])"
_FROM_FIELD = rf"\*?(?:{'|'.join(_FROM)}){_COLON}.*(?:{_FIELD}){{0,30}}"
_SUBJECT_FIELD = rf"\*?(?:{'|'.join(_SUBJECT)}){_COLON}.*(?:{_FIELD}){{0,30}}"
_ROUTING = re.compile(
    rf"^ *(?:{_ATTRIBUTION}|{_FROM_FIELD}\n{_SUBJECT_FIELD}|{_SUBJECT_FIELD}\n{_FROM_FIELD}"
    r"|-{2,20} ?(?:Original|Forwarded|Ursprüngliche|Weitergeleitete|Mensa[jg]|Message|Messaggio)[\w' ]{1,25}-{2,20}"
    r"|Begin forwarded message:|_{20,}|Sent from my \w+(?: \w+)?|Get Outlook for \w+) *$",
    re.MULTILINE,
)
_LINK = re.compile(r" ?<(?:https?|mailto):[^<>\s]*>|\[(?:cid|image):[^\[\]]*\]")
_ADDED_BY_PROGRAMS = (
    "//*[contains(@class, 'gmail_attr') or @id='divRplyFwdMsg' or contains(@class, 'moz-email-headers')"
    " or @class='gmail_signature_prefix'][string-length(normalize-space()) < 1000]"
    # The line that a newsletter shows only in the list of messages.
    " | //*[contains(translate(@style, ' ', ''), 'max-height:0') and contains(@style, 'hidden')]"
)
_SIGNATURES = "//*[@class='gmail_signature' or @class='moz-signature' or @id='Signature' or @id='AppleMailSignature']"


def add_html_body(prose: Prose, markup: str) -> None:
    root = parsed(markup, _ADDED_BY_PROGRAMS)
    opening = root.xpath("(//body//text()[normalize-space()])[1]/ancestor::*")
    for signature in root.xpath(_SIGNATURES):
        if signature not in opening and _is_only_signature(signature):
            signature.clear(keep_tail=True)
    apply_styles(root)
    for _, run in groupby(passages_of(root), lambda passage: next(passage.element.iterancestors("blockquote"), None)):
        passages = _without_routing(list(run))
        # Mail programs and ticket systems keep the lines of a plain message in a `pre`.
        is_plain = all(passage.kind == "code" for passage in passages)
        for passage in passages:
            if is_plain or passage.element.get("class") == "moz-quote-pre":
                add_plain_body(prose, passage.text.replace(BREAK, "\n"))
            else:
                passage.add_to(prose)


def _is_only_signature(element: HtmlElement) -> bool:
    """People also type their message inside the element that holds their signature."""
    lines = [line for text in element.itertext() if (line := text.strip())]
    has_sentence = any(" " in line and SENTENCE_END.search(line) for line in lines)
    return not has_sentence and len(lines) <= 2 * _SIGNATURE_LINES


def _without_routing(passages: list[Passage]) -> list[Passage]:
    """Passages less the lines that would be routing in plain text."""
    pieces = [passage.text.split(BREAK) for passage in passages]
    lines = [
        (number, at, line)
        for number, own in enumerate(pieces)
        for at, piece in enumerate(own)
        if (line := " ".join(piece.split()))
    ]
    ends = list(accumulate(len(line) + 1 for _, _, line in lines))
    for found in _ROUTING.finditer("\n".join(line for _, _, line in lines)):
        for number, at, _ in lines[bisect(ends, found.start()) : bisect(ends, found.end()) + 1]:
            pieces[number][at] = ""
    return [replace(passage, text=BREAK.join(own)) for passage, own in zip(passages, pieces, strict=True)]


def add_plain_body(prose: Prose, text: str) -> None:
    """Add plain text. Its lines stay as they are, and a paragraph ends where the depth of quoting changes."""
    for _, lines in groupby(map(_unquoted, text.split("\n")), key=lambda line: line[0]):
        passage = "\n".join(line for _, line in lines)
        passage = _LINK.sub("", _ROUTING.sub("", _SIGNATURE.sub("\n", passage)))
        for paragraph in re.split(r"\n\s*\n", passage):
            if paragraph := paragraph.strip():
                prose.add_exact(paragraph)


def unflowed(text: str, *, delete_space: bool) -> str:
    """Text in format=flowed (RFC 3676) with its soft line breaks undone: those that follow a space."""
    parts: list[str] = []
    open_depth = None
    for line in text.split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        line = line[depth:].removeprefix(" ")
        if depth != open_depth or line == "-- " or not line:
            # The space keeps a ">" of the author's own from being taken for a quote mark.
            parts.append("\n" + ">" * depth + (" " if depth or line.startswith(">") else ""))
        soft = line.endswith(" ") and line != "-- "
        parts.append(line[:-1] if soft and delete_space else line)
        open_depth = depth if soft else None
    return "".join(parts)


def _unquoted(line: str) -> tuple[int, str]:
    marks = _QUOTE_MARKS.match(line)
    assert marks
    return marks[0].count(">"), line[marks.end() + line.startswith(" >") :]
