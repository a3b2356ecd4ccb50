"""Formulas on one line, as they would be typed: from MathML, Office Math and Word's older EQ fields."""

import re
from collections.abc import Sequence

from lxml.etree import Element

from gistline.reading.inline import in_formula

_SCRIPTS = {
    **dict.fromkeys(("msup", "mover"), (0, 1)),
    **dict.fromkeys(("msub", "munder"), (0, -1)),
    **dict.fromkeys(("msubsup", "munderover"), (0, -1, 1)),
}
_NO_THICKNESS = re.compile(r"0*\.?0+[a-z%]*")
_OFFICE_SHIFTS = {"sup": 1, "sub": -1}
_RUBY = re.compile(r"\\s\s*\\up\s*\d*\((?:[^()\\]|\\.)*\)\s*[,;]")
_GENERAL_SWITCH = re.compile(r'\\\*\s*(?:"[^"]*"|\w+)')
_INNERMOST = re.compile(r"\\([a-z])(?:\s*\\[a-z]{2}\s*(?:-?\d+|\\[^a-z])?)*\s*\(([^()]*)\)", re.IGNORECASE)
_DEEPEST_SWITCH = 20  # levels of an EQ field; each takes a pass over it
_BRACKETS = "\ufdd4\ufdd5"
"""They stand for round brackets that are to be shown, while an EQ field's own are resolved."""


def _grouped(part: str) -> str:
    return part if part.isalnum() or not part else f"({part})"


def _fraction(parts: Sequence[str]) -> str:
    return "/".join(map(_grouped, parts))


def _stack(parts: Sequence[str], *, is_bracketed: bool) -> str:
    """Terms above each other with no bar. In round brackets they are a binomial coefficient."""
    return " choose ".join(map(_grouped, parts)) if is_bracketed else ", ".join(parts)


def _root(radicand: str, degree: str = "") -> str:
    return f"{in_formula(degree, 1)}√{_grouped(radicand)}"


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def from_mathml(formula: Element) -> str:
    name = _name(formula)
    parts = [from_mathml(part) for part in formula if not _name(part).startswith("annotation")]
    if name == "mfrac" and _NO_THICKNESS.fullmatch(formula.get("linethickness", "")):
        return _stack(parts, is_bracketed=_follows_bracket(formula))
    if name == "mfrac":
        return _fraction(parts)
    if name == "mroot":
        return _root(*parts[:2] or [""])
    if name in ("mtable", "mtr"):
        return ("; " if name == "mtable" else ", ").join(filter(None, parts))
    if name == "mfenced":
        return ", ".join(parts).join([formula.get("open", "("), formula.get("close", ")")])
    if name in _SCRIPTS and formula.get("accent") != "true":
        parts = [in_formula(part, shift) for part, shift in zip(parts, _SCRIPTS[name], strict=False)]
    text = (formula.text or "").strip() + "".join(parts)
    return f"√({text})" if name == "msqrt" else text


def _follows_bracket(element: Element) -> bool:
    while len(parent := element.getparent()) == 1 and _name(parent) in ("mrow", "mstyle"):
        element = parent
    before = element.getprevious()
    return _name(parent) == "mfenced" or (before is not None and "".join(before.itertext()).strip() == "(")


def from_office_math(element: Element) -> str:
    """An `oMath`, or a part of one (ECMA-376, part 1, 22.1)."""
    name = _name(element)
    if name == "t":
        return element.text or ""
    if name.endswith("Pr") or name in ("del", "moveFrom") or _setting(element, "strike", "0") in ("1", "true"):
        return ""
    parts = [from_office_math(part) for part in element if not _name(part).endswith("Pr")]
    if name == "f" and _setting(element, "type") == "noBar":
        return _stack(parts, is_bracketed=any(_name(outer) == "d" for outer in element.xpath("../..")))
    if name == "f":
        return _fraction(parts)
    if name == "rad":
        return _root(*parts[:-3:-1] or [""])
    if name == "d":
        inside = _setting(element, "sepChr", "|").join(parts)
        return _setting(element, "begChr", "(") + inside + _setting(element, "endChr", ")")
    if name == "nary":
        return _setting(element, "chr", "∫") + "".join(parts)
    if name in ("limLow", "limUpp"):
        return "".join(parts[:1]) + in_formula("".join(parts[1:]), 1 if name == "limUpp" else -1)
    between = {"m": "; ", "eqArr": "; ", "oMathPara": "; ", "mr": ", ", "func": " "}.get(name, "")
    return in_formula(between.join(parts), _OFFICE_SHIFTS.get(name, 0))


def _setting(element: Element, name: str, default: str = "") -> str:
    found = element.find(f"{{*}}{_name(element)}Pr/{{*}}{name}")
    return default if found is None else next(iter(found.values()), "1")


def from_equation_field(instruction: str) -> str:
    """What follows "EQ" in a field. Word also stores a word with ruby so, and then that is the word alone."""
    text = _RUBY.sub("", _GENERAL_SWITCH.sub("", instruction)).replace("\\(", _BRACKETS[0]).replace("\\)", _BRACKETS[1])
    for _ in range(_DEEPEST_SWITCH):
        text = _INNERMOST.sub(_switched, text)
    return text.translate(str.maketrans(_BRACKETS, "()", "\\")).strip()


def _switched(switch: re.Match[str]) -> str:
    kind, parts = switch[1].lower(), [part.strip() for part in re.split(r"(?<!\\)[,;]", switch[2])]
    if kind == "f":
        text = _fraction(parts)
    elif kind == "r":
        text = _root(*parts[:-3:-1])
    elif kind == "s":
        text = in_formula("".join(parts), -1 if "\\do" in switch[0] else 1)
    else:
        text = {"b": "({})", "i": "∫{}"}.get(kind, "{}").format(("" if kind == "o" else ", ").join(parts))
    return text.translate(str.maketrans("()", _BRACKETS))
