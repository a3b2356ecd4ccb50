"""The words by which a document says what one of its parts is for, in the languages that are best served."""

import re
from collections.abc import Iterable
from enum import Enum
from functools import cache, lru_cache
from itertools import product


class Role(Enum):
    """What a section is for."""

    DECISION = "decision"
    SUMMARY = "summary"
    ASIDE = "aside"
    BOILERPLATE = "boilerplate"


# Each pattern is for a whole heading in lower case, less its number. Words with other meanings, such as "abstract",
# "action" and "resolution", have to stand alone.
_DECISION = r"""
      (?:(?:key|main|final|general|our|agreed|discussion\ and|summary\ and|findings\ and)\ )?
      (?:conclusions?|concluding\ remarks|decisions?(?:\ made|\ taken)?|resolutions?|resolved|outcomes?|verdict
        |actions?(?:\ items?|\ points?)?|next\ steps|recommendations?)(?:\ (?:and|&)\ .{3,30})?
    | (?:relevé\ de\ )?décisions?|recommandations?|conclusi(?:ón|ones)|acuerdos?|decisi(?:ón|ones)|recomendaciones
    | fazit|beschl(?:uss|üsse)|schlussfolgerung(?:en)?|empfehlung(?:en)?|conclus(?:ão|ões|ion[ei]|ies?)
    | besluit(?:en)?|выводы?|заключение|решени[ея]|решили
    | (?:会议|會議|主要|研究)?(?:结论|結論|决议|決議|决定|決定)(?:事[项項]|[与與和及].{2,4})?
    | 结语|結語|结束语|おわりに"""
_SUMMARY = r"""
      abstract|synopsis|tl;?\ ?dr|in\ (?:brief|short)|(?:the\ )?bottom\ line|findings
    | (?:.{1,60}\ )?(?:summary|highlights|at\ a\ glance|takeaways
        |(?:key|main)\ (?:points|findings|messages)|key\ (?:results|figures))
    | summary\ (?:and\ .{3,30}|of\ (?:the\ )?(?:key\ |main\ )?\w+)
    | résumé|synthèse|en\ bref|l['’]essentiel|(?:points|chiffres)\ clés|faits\ (?:marquants|saillants)
    | resumen(?:\ ejecutivo)?|(?:puntos|cifras)\ clave|aspectos\ destacados|resumo|sumário\ executivo|riassunto|sintesi
    | kennzahlen|zusammenfassung|kurzfassung
    | das\ wichtigste\ in\ kürze|auf\ einen\ blick|samenvatting|аннотация|резюме
    | .{0,8}(?:摘\ ?要|提要|要点|要點|总结|總結|小结|小結|亮点|亮點)|要旨|要約|まとめ"""
_ASIDE = r"""
      (?:related|previous|prior)\ (?:work|research)|literature\ review|(?:appendix|annexe?|anexo|anhang)\b.*
    | (?:foot|end)notes|notes?\ (?:to|\d+)\b.*
    | glossary|definitions|(?:brief\ )?description\ of\ (?:the\ )?(?:drawings|figures)
    | (?:附录|附錄|付録).*|相关工作"""
_BOILERPLATE = r"""
      (?:table\ of\ )?contents|index|references|bibliography|works\ cited|further\ reading|see\ also|external\ links
    | acknowledge?ments?|funding|about\ (?:the\ authors?|us)|author\ contributions|contacts?(?:\ us|\ information)?
    | (?:conflicts?|declarations?)\ of\ (?:competing\ )?interests?|competing\ interests|data\ availability
    | signatures?|certifications?|exhibits?|disclaimers?|copyright|licen[cs]e|trademarks|(?:legal|important)\ notices?
    | .*(?:forward.looking\ (?:statements?|information)|safe\ harbou?r).*|.*(?:for|find)\ (?:more|further)\ information
    | attendees|attendance|(?:members\ )?(?:present|absent)|apologies(?:\ for\ absence)?|roll\ call|call\ to\ order
    | (?:approval|adoption)\ of\ (?:the\ )?(?:previous\ )?(?:minutes|agenda)
    | minutes\ of\ the\ (?:last|previous)\ meeting|adjournment|(?:date\ of\ (?:the\ )?)?next\ meeting|housekeeping
    | welcome(?:\ and\ (?:introductions|apologies))?|introductions|opening\ of\ the\ (?:meeting|session)
    | table\ des\ matières|sommaire|remerciements|références|bibliographie|mentions\ légales|présents|excusés
    | índice|agradecimientos|referencias|bibliografía|aviso\ legal|asistentes
    | inhalt(?:sverzeichnis)?|danksagung|literatur(?:verzeichnis)?|impressum|haftungsausschluss|anwesende?|weblinks
    | 目[录錄次]|致[谢謝]|謝辞|[参參]考文[献獻]|免[责責][声聲]明|版[权權][声聲]明|出席(?:人员|人員|者)|参会人员"""
_NUMBERING = r"""
    (?:(?:item|section|part|chapter|note)\ )?(?:\d[\d.]*[a-z]?|[ivx]+|[a-z](?=[.)]))[.):\ –—-]+
    | [(（]?[一二三四五六七八九十\d]+[、.)）]\ ?"""

# Words that record a decision or sum up, when they follow one of some others. "^" is the start of the sentence.
_DECIDING = {
    "agreed decided approved adopted rejected voted": "it committee board council members meeting motion",
    "resolved": "^ it committee board council members meeting",
    "carried": "motion",
    "unanimously": "approved carried adopted agreed passed",
    "décidé décide approuvé approuve adopté adopte": "conseil comité assemblée",
    "acordó acuerda aprobó aprueba decidió": "se",
    "beschlossen beschließt": "einstimmig rat vorstand ausschuss",
    "决定 決定 同意 审议": "会议 會議 一致",
}
_SUMMING_UP = {
    "conclusion summary résumé conclusión resumen": "in en",
    "conclude summarize summarise recommend agreed decided": "we",
    "zusammenfassend 总之 總之 综上 综上所述 綜上所述": "^",
}
_STATEMENTS = {
    (previous, word): role
    for role, table in ((Role.DECISION, _DECIDING), (Role.SUMMARY, _SUMMING_UP))
    for words, before in table.items()
    for previous, word in product(before.split(), words.split())
}
_STATING = frozenset(word for _, word in _STATEMENTS)
_BETWEEN = frozenset("is was has have been then also unanimously a".split())
_AFTER_COVER = ("abstract", "table of contents", "table des matières", "inhaltsverzeichnis", "摘要", "目录", "目錄")
_LABEL = (
    r"[\[【]?([^:：—–\]】.]{2,30}?)\s*(?:[:：—–\]】]| - )"
    r"|([A-Z][A-Z ]{4,40}[A-Z])\s(?=\[|[A-Z]?[a-z ])|([Ss]ummary of the \w+)\s"
)
_ROLES = {Role.BOILERPLATE: _BOILERPLATE, Role.DECISION: _DECISION, Role.SUMMARY: _SUMMARY, Role.ASIDE: _ASIDE}


@cache
def _headings() -> re.Pattern[str]:
    roles = "|".join(f"(?P<{role.value}>{pattern})" for role, pattern in _ROLES.items())
    return re.compile(rf"\W*(?:{_NUMBERING})?(?:{roles})\W*", re.VERBOSE)


@lru_cache(1024)
def role_of(heading: str) -> Role | None:
    """What a heading says that its section is for."""
    found = _headings().fullmatch(heading[:120].lower())
    return Role(found.lastgroup) if found else None


def ends_cover(heading: str) -> bool:
    """Whether what comes before a heading near the start is a cover: names, addresses, dates and formalities."""
    return heading.lower().rstrip(":.") in _AFTER_COVER


def is_labelled(sentence: str) -> bool:
    """Whether the heading of a summary or a decision runs into a sentence, as in "Action: ..."."""
    found = re.match(_LABEL, sentence)
    return found is not None and role_of(found[found.lastindex or 0]) in (Role.DECISION, Role.SUMMARY)


def statement_of(word: str, before: Iterable[str]) -> Role | None:
    """Whether a word records a decision or sums up. `before` runs back from it to the start of its sentence."""
    if word not in _STATING:
        return None
    passive = False
    for previous in before:
        if previous not in _BETWEEN:
            # "It was agreed" records a decision, and "it has agreed" tells of somebody's.
            return _STATEMENTS.get((previous, word)) if passive or previous != "it" else None
        passive |= previous in ("is", "was", "been")
    return _STATEMENTS.get(("^", word))
