"""Which columns give a row's text, id, title, link, date and rating."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from gistline.reading.file import Roles, Unreadable
from gistline.reading.tables import columns, dates
from gistline.reading.tables.columns import plain
from gistline.reading.tables.ratings import rating_of, scale_of

Sample = Sequence[Sequence[str]]

_JUDGED = 200
"""How many of a column's filled cells are tried as dates or ratings."""
_MOST = 0.7
"""The share of them that must read as such."""

# A date is when the row was written only if every part of its column's name is one of these. So the date of a birth,
# an order, a trip or a reply is never taken, whatever its language.
_WRITING = (
    "created|creation|create|posted|published|publication|publish|pub|submitted|submission|submit|written|reviewed"
    "|received|recorded|sent|opened|reported|logged|filed|answered|erstellt|erstellungs?|veröffentlicht"
    "|veröffentlichungs?|eingangs?|créé|création|publié|creado|creación|publicación|publicado|criado|criação|publicação"
    "|creazione|pubblicazione|aangemaakt|создания|публикации|创建|发布|发表|提交|作成|投稿|公開|작성"
)
_ROW = (
    "reviews?|comments?|feedback|response|survey|ticket|case|issue|complaint|tweet|post|message|article|entry|rating"
    "|call|chat|conversation|interview|bewertungs?|rezensions?|kommentar|avis|commentaire|reseña|comentario|opinión"
    "|avaliação|comentário|recensione|отзыва|评论|评价|レビュー|回答"
)
_WHEN = (
    "date|datetime|timestamp|time|day|ts|dt|at|when|datum|zeitstempel|zeitpunkt|zeit|horodateur|heure|fecha|hora|data"
    "|marcatemporal|carimbo|tijdstempel|dato|tarih|tanggal|дата|время|日期|时间|日時|日付|日|タイムスタンプ|날짜|일"
)
_CHANGE = "updated?|modified|edited|last"
_SITTING = "start(?:ed)?|end(?:ed)?|completion|completed"
_FILLER = frozenset(
    "of and the utc gmt local iso unix epoch ms millis since am le de du del da di la y e et und op".split()
)
_DATE_NAME = re.compile(
    f"(?:(?P<writing>{_WRITING})|(?P<row>{_ROW})|(?P<when>{_WHEN})|(?P<change>{_CHANGE})|(?P<sitting>{_SITTING})"
    f"|on){{1,8}}"
)
_WRAPPER = re.compile(r"^(?:(?:fields|attributes|properties|snippet|meta|metadata|node)\.)+", re.IGNORECASE)
_FORMAT_NOTE = re.compile(r"[(\[](?:[dmyhs\W]+|(?-i:[A-Z]{1,3}[SD]?T)|(?:UTC|GMT)[\d\W]*)[)\]]", re.IGNORECASE)

_RATING_NAME = re.compile(
    r"\b(?:ratings?|rated?|stars?|nps|csat|satisf\w+|recommend|sterne|[ée]toiles|estrel+as|stelle|sterren|valoraci[oó]n"
    r"|puntuaci[oó]n|calificaci[oó]n|avaliação|classificação|valutazione|[ée]valuation|beoordeling|ocena|puan|betyg"
    r"|оценка|рейтинг)\b|bewertung\b|zufrieden|评分|評分|星级|打分|满意度|評価|満足度|평점|별점"
)
_SCORE_NAME = re.compile(r"\b(?:score|overall|grade|(?:schul|gesamt)?note|nota|voto|punteggio|cijfer)\b|^(?:星|评价)$")
_NOT_RATING = re.compile(
    r"\b(?:count|number|num|total|votes?|helpful\w*|useful|average|avg|mean|anzahl|id|confidence|sentiment|credit|risk"
    r"|age|content|priority|severity|urgency|relevance|spam|toxicity|fraud|pain|lead|effort"
    r"|class|hotel stars?|\w+ rate$)\b"
)


def roles_of(names: Sequence[str], sample: Sample, wanted: Roles, labels: Sequence[str] = ()) -> Roles:
    """The roles that the user named, and the others as a sample shows them. `labels` is a second header row."""
    if not sample:
        raise Unreadable("it has no rows of data; check the export")
    labels = [label or name for name, label in zip(names, labels or names, strict=True)]
    text, *more = dict.fromkeys(_text_column(names, sample, name, labels) for name in wanted.texts or [None])

    def chosen(role: str, find: Callable[[], int | None]) -> int | None:
        name = getattr(wanted, role)
        if name is None:
            return None if (at := find()) in (text, *more) else at
        at = columns.position(names, name)
        if name and at is None and (at := columns.position(labels, name)) is None:
            raise Unreadable(f"it has no column {name!r} for the {role}; give one of {columns.listed(names)}")
        return at if name else None

    date = chosen("date", lambda: date_column(names, sample, text))
    rating = chosen("rating", lambda: rating_column(labels, sample, text))
    for role, at, reads in (("date", date, dates.is_date), ("rating", rating, rating_of)):
        if at is not None and getattr(wanted, role) and (cells := _filled(sample, at)) and not any(map(reads, cells)):
            raise Unreadable(f"its column {names[at]!r} holds no {role}s, but {cells[0][:40]!r}; name another")
    places = (
        text,
        date,
        rating,
        chosen("id", lambda: columns.id_column(names, sample)),
        chosen("title", lambda: _title_column(names, sample)),
        chosen("link", lambda: columns.named_column(names, columns.LINK_NAME)),
    )
    found = dict(zip(Roles._fields, (None if at is None else names[at] for at in places), strict=False))
    order = wanted.date_order or (None if date is None else dates.order_of(row[date] for row in sample))
    label = "" if rating is None else labels[rating]
    more_texts = tuple(names[at] for at in more)
    return Roles(**found, date_order=order, best_rating=wanted.best_rating, rating_label=label, more_texts=more_texts)


def _text_column(names: Sequence[str], sample: Sample, wanted: str | None, labels: Sequence[str]) -> int:
    """The column that the user named, by its name or its question, or else the one that holds the text."""
    if wanted and wanted not in names and (asked := columns.position(labels, wanted)) is not None:
        return asked
    try:
        return columns.text_column(names, sample, wanted, labels)
    except Unreadable as error:
        error.columns = tuple(names)
        raise


def _title_column(names: Sequence[str], sample: Sample) -> int | None:
    at = columns.named_column(names, columns.TITLE_NAME)
    # A title that many rows share is the product's, not the row's.
    return at if at is not None and len({row[at] for row in sample}) * 2 > len(sample) else None


def _filled(sample: Sample, at: int) -> list[str]:
    cells = [cell for row in sample if (cell := row[at].strip()) and not columns.is_missing(cell)]
    return cells[:: len(cells) // _JUDGED + 1]


def _mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    passed = failed = 0
    for cell, count in Counter(cells).items():
        if test(cell):
            passed += count
        else:
            failed += count
        if passed >= _MOST * len(cells) or len(cells) - failed < _MOST * len(cells):
            break
    return bool(cells) and passed >= _MOST * len(cells)


def date_column(names: Sequence[str], sample: Sample, text: int | None) -> int | None:
    """The column that says when each row was written."""
    # In a nested record, the text's own parent is the row.
    parent = names[text].rpartition(".")[0] + "." if text is not None else ""
    ranks = {}
    for at, name in enumerate(names):
        rank = _date_rank(_WRAPPER.sub("", name.removeprefix(parent)), sample, at)
        if rank and at != text:
            ranks[at] = rank
    return max(ranks, key=ranks.__getitem__, default=None)


def _date_rank(name: str, sample: Sample, at: int) -> int:
    """How surely a column says when its rows were written; 0 if it does not."""
    words = plain(_FORMAT_NOTE.sub("", name))
    if re.fullmatch(r"column \d+", words):
        # Nobody records the minute of a birth. With no name to go by, a bare number is no date.
        return 2 if _mostly(lambda cell: ":" in cell and _has_time(cell), _filled(sample, at)[:20]) else 0
    found = _DATE_NAME.fullmatch("".join(word for word in words.split() if word not in _FILLER))
    if found is None or not (found["writing"] or found["when"] or found["change"]):
        return 0
    cells = _filled(sample, at)
    if not _mostly(dates.is_date, cells):
        # "Last week" is still worth citing. A column that starts empty may fill later.
        return 1 if words in ("date", "review date", "published") else 0
    if found["when"] == "time" and not found["writing"] and _mostly(lambda cell: len(cell.split(".")[0]) < 6, cells):
        return 0  # These are durations, not a spreadsheet's day numbers.
    if found["sitting"]:
        # A survey's sitting has a time of day, and a contract's start has none.
        return 3 if _mostly(_has_time, cells) else 0
    if found["change"]:
        return 2 if found["change"] != "last" or found["writing"] else 0
    return 6 if found["writing"] else 5 if found["row"] else 4


def _has_time(cell: str) -> bool:
    return "T" in (dates.iso(cell, "dmy") or "")


def rating_column(names: Sequence[str], sample: Sample, text: int | None) -> int | None:
    """The column of each row's own overall rating."""
    ranks = {}
    for at, name in enumerate(names):
        words = plain(name)
        if at == text or (_NOT_RATING.search(words) and words.count(" ") < 3):
            continue
        if not _mostly(rating_of, cells := _filled(sample, at)):
            continue
        counts = Counter(cells)
        is_named, is_score = bool(_RATING_NAME.search(words)), bool(_SCORE_NAME.search(words))
        is_plain = sum(counts[cell] for cell in counts if (r := rating_of(cell)) and r.is_plain) * 2 >= len(cells)
        scale = scale_of(name, counts) if is_named or is_score or is_plain else None
        # A score past ten, or up to one, is more often votes or a model's output.
        if scale and (is_named or is_plain or 1 < scale.high <= 10):
            aspects = len(re.findall(r"\b(?!review|user|customer|star|your|out|of|to)[^\W\d]+", words))
            ranks[at] = (len(counts) > 1, "overall" in words, is_named, is_score, -aspects)
    return max(ranks, key=ranks.__getitem__, default=None)
