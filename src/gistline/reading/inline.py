"""Superscripts, subscripts and text that is cut out of a sentence, in any format.

What a superscript means depends on its neighbours. So a reader only marks it, with characters that Unicode sets
aside for a program's own use, and `resolved` settles the marks once the paragraph is whole.
"""

import re

_RAISED = "\ufdd0"  # opens a superscript
_LOWERED = "\ufdd1"  # opens a subscript
_END = "\ufdd2"  # closes either
CUT = "\ufdd3"
"""Stands for text that was struck out, deleted or hidden, so that no space is left before a comma or a full stop."""

_MARK = re.compile(f"[{_RAISED}-{CUT}]")
_SPAN = re.compile(f"([{_RAISED}{_LOWERED}])([^{_RAISED}-{_END}]*){_END}")
_NEIGHBOURS = re.compile(f"([{_RAISED}{_LOWERED}])([^{_RAISED}-{_END}]*){_END}(?:\\1[^{_RAISED}-{_END}]*{_END})+")
_STRANDED_SPACE = re.compile(f"(?<![ \xa0{CUT}])[ \xa0]++{CUT}[ \xa0{CUT}]*+(?=[.,;:!?)](?!\\w))")
_STOP = re.compile(r" ?(?=[.,;:，。；：](?!\d))")
_CONTEXT = 40  # characters on each side of a superscript, by which its meaning is judged

_SUPERSCRIPTS = dict(
    zip("0123456789+-−–=()abcdefghijklmnoprstuvwxyzT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀ", strict=True)
)
_SUBSCRIPTS = dict(zip("0123456789+-−–=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))
_SIGNS = {"TM": "™", "SM": "℠", "®": "®", "™": "™", "©": "©", "°": "°", "º": "º", "ª": "ª", "′": "′"}
# Ordinals and French titles are raised only for looks: 4th, 1er, XIXe, Mme.
_ENDING = re.compile(r"(?:\d|\b[IVX]{2,}|\b[MD])\^(?i:st|nd|rd|th|[eè]re?s?|[eè]?mes?|es?|lles?|r)$")
_ALWAYS_NOTE = re.compile(r"\[[^\]]{1,30}\](?:[\s,–-]*\[[^\]]{1,30}\])*|[*∗†‡§¶]+|,|\d{0,3}/")
_NOTE = re.compile(r"\(?(?:\d{1,3}|[a-z]|[ivx]{2,4})(?:\s*[,;–-]\s*\d{1,3}|,\s*[a-z*†‡])*[),]?")
# Numbers that are never raised to a power: 2019, 1,200, $250, and those in names such as COVID-19.
_YEAR_OR_AMOUNT = re.compile(
    r"(?:(?<![\d.,])(?:1[5-9]|20)\d\d|\d,\d{3}(?:\.\d+)?|(?:[$€£¥][\d.]*|[^\W\d_]{3}-?\d*)\d(?<!\D10))$"
)
_UNIT_OR_VARIABLE = re.compile(
    r"(?<![^\W\d_])(?<![’'])(?:[A-Za-zµ\u0370-\u03ff]|[kcdmnµμ][msg]|ft|in|yd|mi|Hz|sec|mol|sin|cos|tan|log|[Cc]hi"
    r"|mc|sp|[abcdπ][rtxyz])$|[米₀-₉]$"
)
_FORMULA = re.compile(r"\((?![^()]*[^\W\d_]{3})[^()]*[-+−–*/×][^()]*\)$")
_ISOTOPE_OR_FRACTION = re.compile(r"[/⁄]|(?!A |I |In |It |As |At |No |We |He )[A-Z][a-z]?(?![a-z’'])")


def raised(text: str) -> str:
    return _RAISED + _MARK.sub("", text) + _END


def lowered(text: str) -> str:
    return _LOWERED + _MARK.sub("", text) + _END


def shifted(text: str, shift: float) -> str:
    """Text that stands above its line if `shift` is positive, and below it if negative."""
    return raised(text) if shift > 0 else lowered(text) if shift < 0 else text


def in_formula(text: str, shift: int) -> str:
    """The same for a part of a formula, where nothing is a note's mark."""
    if not shift or not text.strip():
        return text
    return _spelled(text.strip(), *((_SUPERSCRIPTS, "^") if shift > 0 else (_SUBSCRIPTS, "_")))


def without_opening_mark(line: str) -> str:
    """A line whose raised opening, which is a footnote's own number, is plain text."""
    span = _SPAN.match(line)
    if not span or span[1] != _RAISED or _ISOTOPE_OR_FRACTION.match(line, span.end()):
        return line
    return f"{span[2]} {line[span.end() :].lstrip()}"


def resolved(text: str) -> str:
    """Text with its exponents and indexes written out, and without the marks of notes."""
    if text.isascii() or not _MARK.search(text):
        return text
    text = _STRANDED_SPACE.sub("", text).replace(CUT, "")
    text = _NEIGHBOURS.sub(lambda spans: spans[1] + _MARK.sub("", spans[0]) + _END, text)
    parts, before, reached = [], "", 0
    for span in _SPAN.finditer(text):
        plain, reached, script = text[reached : span.start()], span.end(), span[2].strip()
        before = (before + plain)[-_CONTEXT:]
        after = text[reached : reached + _CONTEXT]
        written = script and (_superscript(before, script, after) if span[1] == _RAISED else _subscript(before, script))
        if script and not written and (stop := _STOP.match(after)):
            plain, reached = plain.rstrip(" "), reached + stop.end()
        written = span[2].replace(script, written) if script else span[2]
        parts += [plain, written]
        before += written
    return _MARK.sub("", "".join(parts) + text[reached:])


def _superscript(before: str, script: str, after: str) -> str:
    if script in _SIGNS:
        return _SIGNS[script]
    if script in ("o", "0") and re.match(r"[CF]\b", after):
        return "°"
    if _ENDING.search(f"{before}^{script}"):
        return script
    if script.isalpha() and re.search(r"[^\W\d_]{2}$", before) and after[:1].islower():  # Within a word.
        return script
    if script in ("o", "a") and re.search(r"(?:\b\d{1,2}\.?|\b[Nn])$", before):
        return "º" if script == "o" else "ª"
    if _ALWAYS_NOTE.fullmatch(script) or (_NOTE.fullmatch(script) and not _is_value(before, script, after)):
        return ""
    return script if _is_small_print(before, script) else _spelled(script, _SUPERSCRIPTS, "^")


def _is_value(before: str, script: str, after: str) -> bool:
    """Whether what could be a note's mark is an exponent. In doubt it is, since it then stays as it was written."""
    if not before.strip() or before[-1] in " \xa0\n([":
        return script.isdigit() and _ISOTOPE_OR_FRACTION.match(after) is not None
    if before[-1].isdecimal():
        return not _YEAR_OR_AMOUNT.search(before)
    return bool(_UNIT_OR_VARIABLE.search(before) or _FORMULA.search(before))


def _subscript(before: str, script: str) -> str:
    return script if _is_small_print(before, script) else _spelled(script, _SUBSCRIPTS, "_")


def _is_small_print(before: str, script: str) -> bool:
    """Whether words were raised or lowered only to make them small."""
    return re.search(r"[^\W\d_]{2}", script) is not None and (not before[-1:].strip() or len(script.split()) > 3)


def _spelled(script: str, letters: dict[str, str], sign: str) -> str:
    """In Unicode's raised or lowered letters, or else as it would be typed: 10^(2.5)."""
    if all(letter in letters for letter in script):
        return "".join(letters[letter] for letter in script)
    return sign + (script if script.isalnum() or len(script) == 1 else f"({script})")
