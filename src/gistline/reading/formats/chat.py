"""Chats saved as text: WhatsApp on Android and iOS, Telegram, Discord, Zoom, LINE, IRC and timed transcripts.

Dates and times are matched by their shape, so the phone's locale does not matter.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from gistline.document import Document
from gistline.reading.decoding import text_of
from gistline.reading.file import File
from gistline.reading.prose import tidy
from gistline.reading.speech import Speech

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
_MOST_MARKS = 8
_FILE_NAME = re.compile(r"\.[a-z]\w{1,3} (?:• )?$")


class Layout(NamedTuple):
    opening: str
    """What stands before a message's text. Without a name, the line is the program's own notice."""
    furniture: str = ""
    """Other lines that the program writes."""


_LAYOUTS = {
    "WhatsApp": Layout(rf"(?:{_MOMENT} [-–] |\[{_MOMENT}\] |{_DATE},? {_TIME}: )(?:{_SAYS})?"),
    "Telegram": Layout(rf"{_NAME}, \[{_MOMENT}\]:?$", r"\[[^\[\]]*\]"),
    "Discord": Layout(rf"\[{_MOMENT}\] {_NAME}$", r"\{\w+\}|=+|(?:Guild|Channel): .*|Exported \d.*"),
    "Zoom": Layout(
        rf"(?:{_DATE} )?{_TIME}\s+From +{_NAME}(?: +[Tt]o +[^:]{{1,80}})? ?:\s*", r'(?:Reacted|Replying) to ".*'
    ),
    "LINE": Layout(rf"{_TIME}\t(?:{_NAME}:?\t|\t)", rf"(?:\w+, )?{_DATE} ?\(?\w*\)?|\[LINE\].*|Saved on: .*"),
    "IRC": Layout(rf"\[?(?:{_DATE} )?{_TIME}\]?\s+(?:<[ @+]?{_NAME}> |\*\*\* |-!- )"),
    "transcript": Layout(rf"[\[(]{_TIME}[\])] {_SAYS}"),
}
_LOG_LEVEL = re.compile(r"\b(?:TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|CRITICAL|FATAL)\b", re.IGNORECASE)
_NAME_WORDS = 6

# On Android, only their shape or their wording tells these from messages.
_PLACEHOLDER = re.compile(
    r"""<[^<>]{2,80}> | null | [^()]{1,120}\.[a-z]\w{1,3}\ \((?:[^\W\d]+\ [^\W\d]+(?:\ [^\W\d]+)?|附件|附件檔案)\)
      | [^\W\d]+\ ?:\ https://maps\.google\.com/\S+ | live\ location\ shared | waiting\ for\ this\ message
      | (?:image|video|audio|sticker|gif|document|contact\ card)\ omitted | missed\ (?:group\ )?(?:voice|video)\ call
      | messages\ (?:and\ calls|to\ this\ \w+)\ are\ [\w ]{0,20}end-to-end\ encrypt.*
      | verpasster\ (?:sprach|video)anruf | appel\ (?:vocal|vidéo)\ manqué | (?:video)?llamada\ (?:de\ voz\ )?perdida
      | chamada\ de\ (?:voz|vídeo)\ perdida | (?:chiamata\ vocale|videochiamata)\ persa
      | gemiste\ (?:spraak|video)oproep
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
    return _layout_of(start.splitlines()) is not None


def read(file: File) -> Iterator[Document]:
    source = text_of(file)
    lines = source.split("\n")
    layout = _layout_of(lines)
    if layout is None:
        yield Document(source)
        return
    speech = Speech()
    speaker = None
    for line in lines:
        text = _visible(line)
        if opening := re.match(layout.opening, text):
            speaker = _speaker_in(opening)
            text = _typed_part(line, text[opening.end() :]) if speaker else ""
        elif line.startswith(_APPS_OWN) or re.fullmatch(layout.furniture, text.strip()):
            continue
        text = tidy(_EDITED.sub("", text) if text.endswith(">") else text)
        if any(map(str.isalnum, text)) and not (opening and _PLACEHOLDER.fullmatch(text.rstrip(".。"))):
            speech.add(text, speaker, new_paragraph=True)
    yield speech.document()


def _visible(line: str) -> str:
    return line if line.isascii() else _DIRECTION_MARKS.sub("", line).replace("\u202f", " ").replace("\xa0", " ")


def _speaker_in(opening: re.Match[str]) -> str | None:
    name = tidy(opening["name"] or "").lstrip("~ ")
    return name if 0 < len(name.split()) <= _NAME_WORDS else None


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
        names = Counter(_speaker_in(opening) for opening in openings if opening)
        notices, messages = names.pop(None, 0), names.total()
        # A group's export may open on a long run of notices, but then several people take turns.
        conversation = messages > notices or (len(names) > 1 and messages >= 2 * len(names))
        recurring = messages < 10 or messages > 1.2 * len(names)
        logged = sum(count for name, count in names.items() if _LOG_LEVEL.search(name or ""))
        if messages > most and any(openings[:6]) and conversation and recurring and 2 * logged < messages:
            best, most = layout, messages
    return best
