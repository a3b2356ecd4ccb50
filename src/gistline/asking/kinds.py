"""The kind of answer that a question expects, told by its question words."""

import re
from functools import cache

_QUESTION_WORDS = {
    "number": r"""how\ (?:many|much|long|old|far|big|large|high|tall|often|fast) | what\ (?:percent\w*|proportion|share)
        | (?:what|which)\ (?:\w+\ ){0,4}(?:number|rate|amount|size|cost|price|total|average|ratio|limit|maximum)
        | wie\ (?:viel\w*|lang\w*|alt|hoch|groß|oft|weit) | wieviel\w* | prozent\w* | cu[aá]nt[oa]s?
        | porcentaje | combien | quant[oaie]s? | hoeveel | сколько""",
    "time": r"""^when | (?:what|which)\ (?:year|date|day|month|century|decade|time) | wann | welchem\ jahr | cuándo
        | qué\ (?:año|fecha|siglo|década) | quand | quelle\ année | quando | wanneer | когда""",
    "name": r"""^(?:\w+\ )?(?:who|whom|whose|where) | named? | called | wer | wen | wem | wo | hei(?:ß|ss)t | hieß
        | quién\w* | dónde | llama\w* | nombre | ^qui | ^où | quem | onde | ^chi | ^dove
        | waar | кто | где""",
    "reason": r"why | warum | weshalb | wieso | por\ qué | pourquoi | por\ que | perché | waarom | почему | зачем",
    "steps": r"""how\ (?:do|can|should|would|might)\ (?:i|we|you|one) | how\ to
        | (?:what|which)\ (?:command|flag|option) | wie\ kann | wie\ \w+\ ich
        | cómo\ (?:puedo|se) | comment\ (?:puis|faire|\w+er)""",
}
_UNSPACED_QUESTION_WORDS = {
    "number": "多少|几|幾|多大|多长|多久|百分|いくつ|いくら",
    "time": "时候|時候|何时|何時|哪一?年|年代|いつ",
    "name": "谁|誰|哪里|哪裡|名字|名称|どこ",
    "reason": "为什么|為什麼|为何|原因|なぜ",
    "steps": "如何|怎么|怎样|怎麼|どうやって",
}
KINDS = tuple(_QUESTION_WORDS)
CAUSES = {
    "en": "because since therefore due reason cause",
    "de": "weil deshalb daher wegen aufgrund",
    "es": "porque debido causa razón",
    "fr": "parce car raison cause",
    "zh": "因为 由于 因此 原因",
}
"""Words that mark a sentence as giving a reason."""


@cache
def _patterns() -> list[re.Pattern[str]]:
    return [re.compile(rf"(?x)\b(?:{_QUESTION_WORDS[kind]})\b|{_UNSPACED_QUESTION_WORDS[kind]}") for kind in KINDS]


def expected(question: str) -> dict[str, bool]:
    """Whether a question asks for each kind of answer."""
    text = " ".join(question.lower().split()).lstrip("¿\"'“")
    return {kind: bool(pattern.search(text)) for kind, pattern in zip(KINDS, _patterns(), strict=True)}


def is_personal(question: str) -> bool:
    """Whether a question in English speaks of the asker. Such a one seldom borrows the documents' words."""
    return re.search(r"(?i)\b(?:i|me|my|we|us|our|you)\b", question) is not None
