"""Chats and transcripts saved as text, by WhatsApp, Telegram, Discord, Slack, Teams, Zoom, LINE, IRC and others.

Dates and times are matched by their shape, so the phone's locale does not matter.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from gistline.document import Document
from gistline.reading.chat_marks import as_shown
from gistline.reading.decoding import text_of
from gistline.reading.file import File
from gistline.reading.prose import tidy
from gistline.reading.speech import Speech, looks_like_name

_DATE = r"\d{1,4}[./-] ?(?:\d{1,2}|[^\W\d]{3})[./-] ?\d{1,4}\.?"
# The words around a time are such as "um", "klo", "下午", "p. m." and "da tarde".
_WORD = r"[^\s\d:\[\]–-]{1,12}"
_CLOCK = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?"
_TIME = rf"{_CLOCK}(?: ?[AaPp]\.? ?[Mm]\.?)?"
_MOMENT = rf"(?:{_DATE}[,،]? {{1,2}}(?:{_WORD} ?){{0,2}}{_CLOCK}(?: ?{_WORD}){{0,2}}|{_TIME}, {_DATE})"
# Quotation marks tell a notice, such as a change of the group's name, from a speaker.
_NAME = r"(?P<name>[^:：\"“„«\t\[\]]{1,60}?)"
_SAYS = rf"{_NAME} ?(?::(?: |$)|：)"
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_APPS_OWN = "\u200e"
"""WhatsApp on iOS puts this mark before whatever it writes itself."""
_MOST_MARKS = 8  # that are tried in one line, since each takes a pass over it
_FILE_NAME = re.compile(r"\.[a-z]\w{1,3} (?:• )?$")


class Layout(NamedTuple):
    opening: str
    """What stands before a message's text. Without a name, the line is the program's own notice."""
    furniture: str = ""
    """Other lines that the program writes."""
    has_marks: bool = False
    """Its messages are typed with marks such as ~struck out~."""
    is_loose: bool = False
    """An agenda or a diary has such lines too."""


_SENT = rf"(?P<sent>{_MOMENT})"
_AT = rf"(?P<sent>{_TIME})"
_LAYOUTS = {
    "WhatsApp": Layout(rf"{_SENT} [-–] (?:{_SAYS})?", has_marks=True),
    "WhatsApp on iOS": Layout(rf"\[{_SENT}\] (?:{_SAYS})?", has_marks=True),
    "older WhatsApp": Layout(rf"(?P<sent>{_DATE},? {_TIME}): (?:{_SAYS})?", has_marks=True),
    "Telegram": Layout(rf"{_NAME}, \[{_SENT}\]:?$", r"\[[^\[\]]*\]"),
    "Discord": Layout(rf"\[{_SENT}\] {_NAME}$", r"\{\w+\}|=+|(?:Guild|Channel): .*|Exported \d.*", has_marks=True),
    "Zoom": Layout(
        rf"(?P<sent>(?:{_DATE} )?{_TIME})\s+From +{_NAME}(?: +[Tt]o +[^:]{{1,80}})? ?:\s*",
        r'(?:Reacted|Replying) to ".*',
    ),
    "Zoom's captions": Layout(rf"\[{_NAME}\] {_AT}\s*$"),
    "LINE": Layout(rf"{_AT}\t(?:{_NAME}:?\t|\t)", rf"(?:\w+, )?{_DATE} ?\(?\w*\)?|\[LINE\].*|Saved on: .*"),
    "IRC": Layout(rf"\[?(?P<sent>(?:{_DATE} )?{_TIME})\]?\s+(?:<[ @+]?{_NAME}> |\*\*\* |-!- )"),
    "transcript": Layout(rf"[\[(]{_AT}[\])] {_SAYS}"),
    "Teams": Layout(rf"\[{_AT}\] {_NAME}\s*$", is_loose=True),
    "Slack, Otter and Teams' transcripts": Layout(
        rf"{_NAME}\s++[\[(]?{_AT}(?:[\])]?:?\s*$|[\])]: )",
        r".{1,60} (?:started|stopped) transcription|Transcribed by \S+|(?:\d+h )?\d+m \d+s|\d+ repl(?:y|ies)",
        is_loose=True,
    ),
}
_TIME_UNDER_NAME = re.compile(rf"\n[ \xa0]++(?={_CLOCK}(?:\s?[AP]M)?\r?$)", re.MULTILINE)
"""Slack puts it there when a conversation is copied."""
_POLL = re.compile(r"POLL:|OPTION: .* \(\d+ votes?\)")
_LOG_LEVEL = re.compile(r"\b(?:TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|CRITICAL|FATAL)\b", re.IGNORECASE)
_NAME_WORDS = 6  # A longer label is a notice. Contacts' names can be long.

# On Android, only their shape or their wording tells these from messages.
_PLACEHOLDER = re.compile(
    r"""<[^<>]{2,80}> | null | [^()]{1,120}\.[a-z]\w{1,3}\ \((?:[^\W\d]+\ [^\W\d]+(?:\ [^\W\d]+)?|附件|附件檔案)\)
      | [^\W\d]+\ ?:\ https://maps\.google\.com/\S+ | live\ location\ shared | waiting\ for\ this\ message
      | (?:image|video|audio|sticker|gif|document|contact\ card)\ omitted | missed\ (?:group\ )?(?:voice|video)\ call
      | messages\ (?:and\ calls|to\ this\ \w+)\ are\ [\w ]{0,20}end-to-end\ encrypt.*
      | verpasster\ (?:sprach|video)anruf | appel\ (?:vocal|vidéo)\ manqué | (?:video)?llamada\ (?:de\ voz\ )?perdida
      | chamada\ de\ (?:voz|vídeo)\ perdida | (?:chiamata\ vocale|videochiamata)\ persa
      | gemiste\ (?:spraak|video)oproep
      | pinned\ a\ message\. | joined\ the\ server\.
      | this\ message\ was\ deleted | you\ deleted\ this\ message
      | diese\ nachricht\ wurde\ gelöscht | du\ hast\ diese\ nachricht\ gelöscht
      | ce\ message\ a\ été\ supprimé | vous\ avez\ supprimé\ ce\ message
      | (?:se\ eliminó|eliminaste)\ este\ mensaje | este\ mensaje\ fue\ eliminado
      | (?:esta\ |essa\ )?mensagem\ (?:foi\ )?apagada | (?:você\ )?apagou\ es[st]a\ mensagem
      | questo\ messaggio\ è\ stato\ eliminato | hai\ eliminato\ questo\ messaggio
      | dit\ bericht\ is\ verwijderd | (?:je\ hebt|u\ hebt)\ dit\ bericht\ verwijderd
      | (?:данное|это)\ сообщение\ удалено | вы\ удалили\ (?:данное|это)\ сообщение
      | bu\ mesaj\ silindi | bu\ mesajı\ sildiniz | pesan\ ini\ (?:telah\ )?dihapus
      | (?:这条|此)消息已被?删除 | 此訊息已被?刪除 | このメッセージは削除されました""",
    re.IGNORECASE | re.VERBOSE,
)
_EDITED = re.compile(r"<[^<>]{0,30}(?:edit|édit|bearbeitet|modifi|bewerkt|измен|düzenl|编辑|編輯|編集)[^<>]{0,20}>$")


def is_chat(start: str) -> bool:
    """Whether a text that starts so is a chat."""
    return _layout_of(_TIME_UNDER_NAME.sub(" ", start).splitlines()) is not None


def read(file: File) -> Iterator[Document]:
    source = text_of(file)
    yield conversation_in(source) or Document(source)


def conversation_in(source: str) -> Document | None:
    """The turns of a chat or a transcript. None for any other text."""
    lines = _TIME_UNDER_NAME.sub(" ", source).split("\n")
    layout = _layout_of(lines)
    if layout is None:
        return None
    speech = Speech()
    speaker, sent = None, ""
    for line in lines:
        text = _visible(line)
        if (opening := re.match(layout.opening, text)) and not (layout.is_loose and not _is_person(opening)):
            speaker, sent = _speaker_in(opening), opening["sent"]
            text = _typed_part(line, text[opening.end() :]) if speaker else ""
        elif line.startswith(_APPS_OWN) or re.fullmatch(layout.furniture, text.strip()):
            continue
        text = _EDITED.sub("", text) if text.endswith(">") else text
        text = tidy(as_shown(text) if layout.has_marks else text)
        is_notice = _POLL.fullmatch(text) or (opening and _PLACEHOLDER.fullmatch(text.rstrip(".。")))
        if any(map(str.isalnum, text)) and not is_notice:
            speech.add(text, speaker, new_paragraph=True, sent=sent)
    return speech.document()


def _visible(line: str) -> str:
    return line if line.isascii() else _DIRECTION_MARKS.sub("", line).replace("\u202f", " ").replace("\xa0", " ")


def _speaker_in(opening: re.Match[str]) -> str | None:
    name = tidy(opening["name"] or "").lstrip("~ ")
    return name if 0 < len(name.split()) <= _NAME_WORDS else None


def _is_person(opening: re.Match[str]) -> bool:
    """Whether what stands beside a time is a name, and not the start of a sentence such as "We meet at 10:30"."""
    name = _speaker_in(opening)
    return name is not None and looks_like_name(name)


def _take_turns(openings: list[re.Match[str] | None]) -> bool:
    """Whether someone speaks again after another has, and most openings have words under or beside them."""
    turns = [name for name, _ in groupby(opening["name"] for opening in openings if opening)]
    empty = sum(bool(one and other and one.end() == len(one.string)) for one, other in pairwise(openings))
    return len(set(turns)) < len(turns) and 4 * empty < len(turns)


def _typed_part(line: str, message: str) -> str:
    """A message up to where WhatsApp on iOS adds words of its own. The mark also comes before a mention or a number."""
    # A mark at the start of the line says that something is attached, whose description follows any caption.
    attached = line.startswith(_APPS_OWN)
    for mark in islice(re.finditer(_APPS_OWN, line), _MOST_MARKS):
        added = _visible(line[mark.end() :])
        if not message.endswith(added) or added.startswith(("@", "+")):
            continue
        if attached or added == message or added.startswith("<"):
            typed = message.removesuffix(added)
            return "" if attached and _FILE_NAME.search(typed) else typed
    return message


def _layout_of(lines: list[str]) -> Layout | None:
    """The layout in which the first lines are a conversation, and not a log, a diary or prose that quotes a chat."""
    lines = [text for line in lines[:400] if (text := _visible(line[:200]).rstrip())]
    best, most = None, 1
    for layout in _LAYOUTS.values():
        openings = [re.match(layout.opening, line) for line in lines]
        if layout.is_loose:
            openings = [opening if opening and _is_person(opening) else None for opening in openings]
            if not _take_turns(openings):
                continue
        names = Counter(_speaker_in(opening) for opening in openings if opening)
        notices, messages = names.pop(None, 0), names.total()
        # A group's export may open on a long run of notices, but then several people take turns.
        conversation = messages > notices or (len(names) > 1 and messages >= 2 * len(names))
        recurring = messages < 10 or messages > 1.2 * len(names)
        logged = sum(count for name, count in names.items() if _LOG_LEVEL.search(name or ""))
        if messages > most and any(openings[:6]) and conversation and recurring and 2 * logged < messages:
            best, most = layout, messages
    return best
