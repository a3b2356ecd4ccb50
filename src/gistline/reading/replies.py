"""The body of a mail, without what mail programs add: quote marks, soft line breaks, signatures and routing."""

import re
from itertools import groupby

from gistline.reading.markup import add_html
from gistline.reading.prose import Prose

_QUOTE_MARKS = re.compile(r"(?:>(?! ?=?\d+(?:[.,]\d+)? ?%) ?)*+")
_SIGNATURE_LINES, _SIGNATURE_WIDTH = 10, 80
_SIGNATURE = re.compile(
    rf"^-- \n(?:(?!P\.? ?S\b).{{1,{_SIGNATURE_WIDTH}}}(?:\n|\Z)){{0,{_SIGNATURE_LINES}}}(?=\n|P\.? ?S\b|\Z)",
    re.MULTILINE,
)
# "On DATE, NAME wrote:" as the usual languages open and close it.
_OPENERS = ("On", "Am", "Le", "El", "Il", "Op", "Em", "在")
_VERBS = ("wrote", "schrieb", "a écrit", "escribió", "ha scritto", "schreef", "escreveu", "写道")
_OPENER = rf"(?:{'|'.join(_OPENERS)}) "
# It holds a time, an address or a year and comma. If it is wrapped, its first line is no sentence and has a date.
_ATTRIBUTION = (
    rf"{_OPENER}(?=.{{0,200}}(?:\d:\d\d|@|\d{{4}},|/\d\d,))(?:.{{5,200}}(?<![.!?])\n(?!{_OPENER}))??"
    rf".{{0,200}}(?:{'|'.join(_VERBS)})(?: .{{1,80}})?\s?[:：]"
)
_FROM = ("From", "Von", "De", "Da", "Van", "发件人")
_SUBJECT = ("Subject", "Betreff", "Objet", "Asunto", "Assunto", "Oggetto", "Onderwerp", "主题")
_OTHER_FIELDS = (
    "Sent|Date|To|Cc|Bcc|Reply-To|Importance|Attachments|Gesendet|Datum|An|Envoyé|À|Pour|Enviado(?: el)?|Enviada em"
    "|Fecha|Data|Para|Inviato|A|Verzonden|Aan|发送时间|日期|收件人|抄送"
)
_COLON = r"[ \xa0]?[:：]"
# A long list of addresses is wrapped.
_FIELD = rf"\n(?:\*?(?:{_OTHER_FIELDS}){_COLON}.*|[^@\n]*+@.*[>;,])"
_ROUTING = re.compile(
    rf"^ *(?:{_ATTRIBUTION}"
    rf"|\*?(?:{'|'.join(_FROM)}){_COLON}.*(?:{_FIELD}){{0,30}}\n\*?(?:{'|'.join(_SUBJECT)}){_COLON}.*(?:{_FIELD}){{0,30}}"
    r"|-{2,20} ?(?:Original|Forwarded|Ursprüngliche|Weitergeleitete|Mensa[jg]|Message|Messaggio)[\w' ]{1,25}-{2,20}"
    r"|Begin forwarded message:|_{20,}|Sent from my \w+(?: \w+)?|Get Outlook for \w+) *$",
    re.MULTILINE,
)
_LINK = re.compile(r" ?<(?:https?|mailto):[^<>\s]*>|\[(?:cid|image):[^\[\]]*\]")


def _any_of(test: str, words: tuple[str, ...]) -> str:
    return "(" + " or ".join(test.format(word) for word in words) + ")"


# In HTML, mail programs mark the same things by a class, or give them an element of their own.
_HTML_ROUTING = " | ".join(
    [
        "//*[contains(@class, 'gmail_attr') or @class='moz-cite-prefix' or @id='divRplyFwdMsg'"
        " or @class='gmail_signature' or @class='moz-signature' or contains(@class, 'moz-email-headers')]"
        "[string-length(normalize-space()) < 400]",
        "(//div | //p)[not(div or p or blockquote)][contains(., '@')][string-length(normalize-space()) < 200]"
        "[not(br[preceding-sibling::text()[normalize-space()]][following-sibling::text()[normalize-space()]])]"
        "[substring(normalize-space(), string-length(normalize-space())) = ':']"
        + "[{}]".format(_any_of("starts-with(normalize-space(), '{} ')", _OPENERS))
        + "[{}]".format(_any_of("contains(., '{}')", _VERBS)),
        "//p[b][br][{}][{}][not(br[following-sibling::node()[1][self::br]])]".format(
            _any_of("starts-with(normalize-space(), '{}')", _FROM),
            _any_of("b[starts-with(normalize-space(), '{}')]", _SUBJECT),
        ),
    ]
)


def add_html_body(prose: Prose, markup: str) -> None:
    add_html(prose, markup, without=_HTML_ROUTING)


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
