"""Ratings as people export them: numbers, "4 out of 5 stars", stars and the words of Likert scales."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

WORD_STEPS = 5  # as on the usual Likert scale
_LONGEST = 60  # characters; a longer cell is a comment
_STRAY = 0.02
"""Values past a scale's ends, such as 99 for "don't know", are left out while they are at most this share."""
_SCALES = ((1, 5), (0, 5), (-1, 1), (-2, 2), (-3, 3), (1, 6), (1, 7), (1, 10), (0, 10), (-5, 5), (0, 100))

# Each line is a step, from the worst to the best.
_JUDGEMENTS = """
terrible, awful, horrible, very poor, very bad, sehr schlecht, ungenügend, mangelhaft, très mauvais, muy malo, pésimo,
    péssimo, muito ruim, pessimo, zeer slecht, ужасно, очень плохо, 很差, 非常差, とても悪い
poor, bad, below average, negative, thumbs down, 👎, schlecht, mauvais, médiocre, malo, mala, ruim, mau, scarso, slecht,
    плохо, 差, 较差, 差评, 悪い
average, fair, ok, okay, neutral, mixed, mittel, befriedigend, teils teils, moyen, neutre, regular, normal, neutro,
    nella media, neutrale, gemiddeld, neutraal, нормально, 一般, 还行, 中评, 普通,
    どちらでもない, どちらともいえない
good, above average, positive, thumbs up, 👍, gut, bon, bien, bueno, buena, bom, buono, goed, хорошо,
    好, 推荐, 好评, 良い
excellent, very good, great, outstanding, sehr gut, ausgezeichnet, très bon, très bien, excelente, muy bueno, muito bom,
    ótimo, eccellente, ottimo, molto buono, uitstekend, zeer goed, отлично, 很好, 非常好, 力荐, とても良い
"""
_STEPS = {
    word.strip(): step
    for step, line in enumerate(re.split(r"\n(?! )", _JUDGEMENTS.strip()), 1)
    for word in line.split(",")
}
_FEELING = re.compile(
    r"(?:(?P<very>very|extremely|highly|completely|strongly|totally|sehr|très|muy|muito|molto|zeer|очень"
    r"|非常に?|很|とても|大変)|somewhat|slightly|fairly|quite|rather|moderately|mostly"
    r"|eher|plutôt|assez|algo|abbastanza|比较|やや)? ?"
    r"(?P<none>not at all |pas du tout |nada |gar nicht )?"
    r"(?P<not>not (?:very |so )?|nicht |pas |peu |poco |dis|un|in|on|не ?|不)?"
    r"(?:satisfied|happy|likely|agree|zufrieden|satisfaite?|satisfech[oa]|satisfeit[oa]|soddisfatt[oa]"
    r"|tevreden|доволен|满意|満足|(?<=不)満)"
)
_NUMBER_WORDS = {
    word: number for number, word in enumerate("one two three four five six seven eight nine ten".split(), 1)
}
_NUMBER_WORD = re.compile(rf"\b(?:{'|'.join(_NUMBER_WORDS)})\b")
_PREAMBLE = re.compile(r"^(?:rated|rating|score):? ")
_NUMBER = r"(\d{1,3}(?:[.,]\d+)?)"
_STARS = r"(?:stars?|sterne?n?|[ée]toiles?|estrel+as?|stell[ae]|ster(?:ren)?|зв[её]зд\w*|points?|[星分点★⭐%])"
_OUT_OF = re.compile(rf"{_NUMBER} ?{_STARS}? ?(?:/|out of|of|von|sur|de|su|van|из) ?(\d{{1,3}}) ?{_STARS}?")
_OUT_OF_REVERSED = re.compile(rf"(\d+)つ星のうち ?{_NUMBER}")
_PLAIN = re.compile(rf"([-+]?){_NUMBER}[ -]?({_STARS})?")
_EXPONENT = re.compile(r"-?\d(?:[.,]\d+)?e\+0?[0-2]")  # as NumPy and some spreadsheets write any number
_LABELLED = re.compile(r"\(?(\d\d?)(?: ?[-–=:.)] ?| \(?)(\D+?)\)?|(\D+?) ?[-–=:(] ?(\d\d?)\)?")
_RANGE = re.compile(r"(?<![\d.])(-?\d) ?(?:-|–|_|to|bis|à|a|~|\.\.) ?\+?(\d{1,3})(?!\d)|(?:out of|/) ?(\d{1,3})\b")
_ANCHOR = re.compile(r"(\d+) ?(?:=|:|is|being|means) ?(?:the )?([^\d,;()=]+?)(?= and |\s*[\d,;()?]|\s*$)")
_ANCHOR_STEPS = {"best": 5, "worst": 1, "beste": 5, "highest": 5, "lowest": 1}


class Rating(NamedTuple):
    """What one cell says."""

    number: float | None = None
    top: int | None = None
    """The 5 of "4 out of 5"."""
    step: int | None = None
    """What its words mean, from 1 for the worst to 5 for the best."""
    is_plain: bool = False
    """Whether it could only be a rating, whatever its column is called."""


class Scale(NamedTuple):
    low: float
    high: float
    low_is_best: bool | None
    """None where the table does not say."""
    values: Mapping[str, float]
    """The value of each cell that is on the scale."""
    is_stated: bool = False
    """Whether the name or the cells say where it ends."""
    is_words: bool = False

    @property
    def ends(self) -> tuple[float, float, bool]:
        """What two scales share if their values mean the same."""
        return self.low, self.high, bool(self.low_is_best)


def normalized(cell: str) -> str:
    """A cell in plain lower-case letters and figures, without a closing full stop."""
    text = cell[: _LONGEST + 1]
    if not text.isascii():  # NFKC would spell out the half of "★★½".
        text = "½".join(unicodedata.normalize("NFKC", part) for part in text.split("½"))
    return " ".join(text.replace("\ufe0f", "").replace("_", " ").casefold().split()).rstrip(".!。 ")


def rating_of(cell: str) -> Rating | None:
    if len(cell) <= 2 and cell.isdecimal():  # Most ratings are, and need no patterns.
        return Rating(float(cell))
    if len(cell := cell.strip()) > _LONGEST or not (text := normalized(cell)):
        return None
    text = _NUMBER_WORD.sub(lambda word: str(_NUMBER_WORDS[word[0]]), _PREAMBLE.sub("", text))
    if _EXPONENT.fullmatch(text):
        return Rating(_number(text))
    if found := _PLAIN.fullmatch(text):
        return Rating(_number(found[1] + found[2]), is_plain=bool(found[3]) and found[3][0] not in "%p分点")
    if found := _OUT_OF.fullmatch(text):
        return Rating(_number(found[1]), int(found[2]), is_plain=re.search(_STARS, text) is not None)
    if found := _OUT_OF_REVERSED.fullmatch(text):
        return Rating(_number(found[2]), int(found[1]), is_plain=True)
    if re.fullmatch(r"[★⭐*]*½?☆*", stars := text.replace(" ", "")):
        filled = len(stars.rstrip("☆")) - ("½" in stars) / 2
        return Rating(filled, len(stars) if "☆" in stars else None, is_plain="*" not in stars)
    if found := _LABELLED.fullmatch(text):
        return Rating(int(found[1] or found[4]), step=_step(found[2] or found[3]))
    if (step := _step(text)) is None:
        return None
    return Rating(step=step, is_plain=text not in _STEPS and not re.search("agree|likely", text))


def scale_of(name: str, cells: Counter[str]) -> Scale | None:
    """The scale of a column, from its name and the count of each of its cells. None if they are not ratings."""
    ratings = {cell: rating for cell in cells if (rating := rating_of(cell))}
    values = {cell: rating.number for cell, rating in ratings.items() if rating.number is not None}
    if sum(cells[cell] for cell in values) * 2 < sum(cells[cell] for cell in ratings):
        return _scale_of_words({cell: rating.step for cell, rating in ratings.items() if rating.step})
    if not values:
        return None
    counts: Counter[float] = Counter()
    for cell, value in values.items():
        counts[value] += cells[cell]
    tops = Counter(rating.top for rating in ratings.values() if rating.top)
    ends = _ends(name, counts, tops.most_common(1)[0][0] if tops else None)
    if ends is None:
        return None
    low, high = ends
    if tops or any(rating.is_plain for rating in ratings.values()):
        low_is_best: bool | None = False
    else:
        labels = {value: step for cell, value in values.items() if (step := ratings[cell].step)}
        low_is_best = _direction(labels | _anchors(name), (low + high) / 2)
    on_scale = {cell: value for cell, value in values.items() if low <= value <= high}
    return Scale(low, high, low_is_best, on_scale, is_stated=bool(tops or _RANGE.search(name)))


def _scale_of_words(steps: Mapping[str, int]) -> Scale:
    """Five steps, unless the words are only a good one and a bad one, with or without one between them."""
    # To agree may be to praise or to complain, depending on the statement.
    low_is_best = None if any("agree" in cell.casefold() for cell in steps) else False
    used = set(steps.values())
    if used <= {2, 4}:
        low, high, values = 0, 1, {cell: float(step > 3) for cell, step in steps.items()}
    elif used <= {2, 3, 4}:
        low, high, values = 1, 3, {cell: step - 1.0 for cell, step in steps.items()}
    else:
        low, high, values = 1, WORD_STEPS, {cell: float(step) for cell, step in steps.items()}
    return Scale(low, high, low_is_best, values, is_stated=True, is_words=True)


def _ends(name: str, counts: Counter[float], top: int | None) -> tuple[float, float] | None:
    """The scale that the name or the cells state, or else the smallest usual one that holds the values."""
    stated = _RANGE.search(name)
    scales: list[tuple[float, float]] = []
    if stated and stated[1] and int(stated[1]) < int(stated[2]):
        scales.append((int(stated[1]), int(stated[2])))
    if top := top or int(stated[3] or 0 if stated else 0):
        scales += [(1, top), (0, top)]
    if re.search(r"(?i)(?<![a-z])nps(?![a-z])|promoter", name) or ("recommend" in name.casefold() and max(counts) > 5):
        scales.append((0, 10))
    if min(counts) < 1 and max(counts) <= 1:
        scales.append((0, 1))
    if counts.keys() <= {10, 20, 30, 40, 50} and max(counts) > 10:
        scales.append((10, 50))
    for low, high in (*scales, *_SCALES):
        outside = {value: count for value, count in counts.items() if not low <= value <= high}
        # A code for "no answer" stands apart from the scale, where the next step of a longer scale does not.
        if sum(outside.values()) <= _STRAY * counts.total() and all(v < 0 or v > high + 2 for v in outside):
            return low, high
    return None


def _anchors(name: str) -> dict[float, int]:
    """The steps that a name such as "Grade (1 = best)" gives to numbers."""
    steps = {
        float(number): _ANCHOR_STEPS.get(words.strip()) or _step(words)
        for number, words in _ANCHOR.findall(name.casefold())
    }
    return {number: step for number, step in steps.items() if step}


def _direction(steps: Mapping[float, int], middle: float) -> bool | None:
    agreement = sum((number - middle) * (step - 3) for number, step in steps.items())
    return agreement < 0 if agreement else None


def _step(words: str) -> int | None:
    words = words.strip()
    if words in _STEPS:
        return _STEPS[words]
    if words.startswith(("neither ", "weder ", "ni ")) and words.count(" ") < 5:
        return 3
    if (found := _FEELING.fullmatch(words)) is None:
        return None
    if found["none"] or found["not"]:
        return 1 if found["none"] or found["very"] else 2
    return 5 if found["very"] else 4


def _number(digits: str) -> float:
    return float(digits.replace(",", "."))
