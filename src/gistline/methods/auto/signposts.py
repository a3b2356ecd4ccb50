"""The words by which a document says what one of its parts is for, in the languages that are best served."""

import re
from collections.abc import Iterable
from enum import Enum
from functools import cache, lru_cache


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
        |(?:key|main)\ (?:points|findings|messages)|key\ results)
    | summary\ (?:and\ .{3,30}|of\ (?:the\ )?(?:key\ |main\ )?\w+)
    | résumé|synthèse|en\ bref|l['’]essentiel|points\ clés|faits\ (?:marquants|saillants)
    | resumen(?:\ ejecutivo)?|puntos\ clave|aspectos\ destacados|resumo|sumário\ executivo|riassunto|sintesi
    | zusammenfassung|kurzfassung|das\ wichtigste\ in\ kürze|auf\ einen\ blick|samenvatting|аннотация|резюме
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
    | table\ des\ matières|sommaire|remerciements|références|bibliographie|mentions\ légales|présents|excusés
    | índice|agradecimientos|referencias|bibliografía|aviso\ legal|asistentes
    | inhalt(?:sverzeichnis)?|danksagung|literatur(?:verzeichnis)?|impressum|haftungsausschluss|anwesende?|weblinks
    | 目[录錄次]|致[谢謝]|謝辞|[参參]考文[献獻]|免[责責][声聲]明|版[权權][声聲]明|出席(?:人员|人員|者)|参会人员"""
_NUMBERING = r"""
    (?:(?:item|section|part|chapter|note)\ )?(?:\d[\d.]*[a-z]?|[ivx]+|[a-z](?=[.)]))[.):\ –—-]+
    | [(（]?[一二三四五六七八九十\d]+[、.)）]\ ?"""

_DECIDERS = "it we committee board council group team members meeting motion"
_STATEMENTS = {
    "agreed resolved decided approved adopted rejected voted": _DECIDERS,
    "carried": "motion",
    "unanimously": "approved carried adopted agreed passed",
    "conclusion summary": "in en",
    "conclude summarize summarise recommend": "we",
    "décidé décide approuvé approuve adopté adopte": "il conseil comité assemblée",
    "résumé conclusión resumen": "en",
    "acordó acuerda aprobó aprueba decidió": "se",
    "beschlossen beschließt": "einstimmig rat vorstand ausschuss",
    "决定 決定 同意 审议": "会议 會議 一致",
}
"""Words that record a decision or sum up, when they follow one of some others."""
_FOLLOWS = {word: frozenset(before.split()) for words, before in _STATEMENTS.items() for word in words.split()}
_BETWEEN = frozenset("is was has have been then also unanimously a est été".split())
_OPENERS = frozenset("resolved zusammenfassend 总之 總之 综上 综上所述 綜上所述".split())
"""And those that do when they open a sentence."""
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


def label_of(sentence: str) -> Role | None:
    """The role of a summary or a decision whose heading runs into its first sentence, as in "Action: ..."."""
    found = re.match(_LABEL, sentence)
    role = role_of(found[found.lastindex or 0]) if found else None
    return role if role in (Role.DECISION, Role.SUMMARY) else None


def concludes(word: str, before: Iterable[str]) -> bool:
    """Whether a word says that its sentence sums up or decides. `before` runs back to the start of the sentence."""
    if word not in _FOLLOWS and word not in _OPENERS:
        return False
    previous = next((each for each in before if each not in _BETWEEN), None)
    return word in _OPENERS if previous is None else previous in _FOLLOWS.get(word, ())
