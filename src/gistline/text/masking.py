"""Masking of e-mail addresses and of card, account and telephone numbers.

A mask is as long as what it hides, so offsets into a text hold for its masked form too.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

MASK = "•"
Span = tuple[int, int]

_PHONE_DIGITS = range(7, 16)  # E.164 allows 15
_UNANNOUNCED_PHONE_DIGITS = range(9, 13)  # Shorter numbers are too often amounts or dates.
_CARD_DIGITS = (16, 19, 15, 14, 13)  # the commonest first
_CARD_GROUP = 3  # the fewest digits in a group; a date and a time have shorter ones
_ACCOUNT_DIGITS = range(6, 35)  # from a sort code to the longest IBAN
_SHORTEST_IBAN = 15  # characters, as in Norway's
_CONTEXT = 48  # the characters before a number that may say what it is
_TRUNK_REGIONS = ("GB", "DE", "FR", "JP", "IN", "AU", "ID", "NG")  # whose numbers are written with a leading 0
_OTHER_REGIONS = ("US", "CN", "IN")
_GROUPED_REGIONS = ("ES", "BR", "IT", "MX", "RU")  # Nearly any digits are valid in one, so the grouping must fit too.

# Full-width forms, and the spaces and dashes of word processors, become ASCII, one character for one.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN |= dict.fromkeys(map(ord, "\xa0\u2009\u202f\u3000"), ord(" ")) | dict.fromkeys(map(ord, "‐‑‒–−"), ord("-"))

_CANDIDATE = re.compile(r"[@＠0-9０-９](?:(?<=[@＠])\w|\d\d|\W{0,3}\d\W{1,3}\d)")
"""Most texts have no such mark or digits, and are not looked at again."""
_SHORT_CODE = re.compile(r"(?i)\b(?:cvv2?|cvc2?|security code)\b(?: code| number| is|[ :=#-]){0,6}(\d{3,4})(?!\d)")
_EXPIRY = re.compile(r"(?<![\d/])(?:0?[1-9]|1[0-2]) ?[/-] ?(?:20)?\d\d(?![\d/])(?:[ ,;]{1,3}\d{3,4}(?!\d))?")
_LETTER = "a-z0-9À-ɏ"
_EMAIL = re.compile(
    rf"(?i)(?<![{_LETTER}_.%+-])[{_LETTER}_.%+-]{{1,64}}(?:'[{_LETTER}_.]{{1,32}})?"
    rf"@(?!\dx\.)(?:[{_LETTER}-]{{1,63}}\.){{1,8}}[a-z]{{2,24}}"
)
_IBAN = re.compile(r"(?i)(?<![a-z0-9])(?<![a-z0-9]-)[a-z]{2}\d\d(?: ?[a-z0-9]){11,30}")
_NUMBER = re.compile(r"\(?\+?\d(?:(?:\) ?-?| ?\(| ?[-/] ?|\.| {1,2})?\d){5,}")
_GROUP = re.compile(r"\d+")
_DAY = r"(?:(?:19|20)\d\d([-/.])[01]?\d\1[0-3]?\d|[0-3]?\d([-/.])[0-3]?\d\2(?:19|20)?\d\d)"
_OTHER_NUMBER = re.compile(
    rf"{_DAY}(?: .*)?|(?:19|20)\d\d ?[-/] ?(?:19|20)\d\d|\+?\d+\.\d+|\d{{1,3}}(?:\.\d{{1,3}}){{3}}"
    r"|\+?[1-9]\d{0,2}(?:[ .]\d{3})*[ .]000|[1-9]0+|\d+000 ?- ?\d+000"
)
"""A date, a span of years, a decimal, an IP address, a round amount or a range of amounts."""
_NORTH_AMERICAN = re.compile(r"(?:1[ .-]?)?(?:\(\d{3}\) ?-?|\d{3}[.-])\d{3}[ .-]\d{4}")
_JOINED_BEFORE = re.compile(r"(?:[A-Za-z0-9_$€£¥₹]|[A-Za-z0-9][-/.=]|\d:)\Z")
_JOINED_AFTER = re.compile(r"(?!x\d|ext)[A-Za-z_%]|-[A-Za-z0-9]*\d")

_FILLER = (
    r"(?:[\W_]|numbers?|num|nr|no|n°|nummer|numéro|número|号码?|番号"
    r"|is|was|as|be|would|should|ist|est|es|[是为は]){0,8}\Z"
)
_REFERENCE = re.compile(
    r"(?i)(?:(?<![a-z])(?:order|invoice|ticket|case|tracking|ref|reference|booking|transaction|serial|error|code|build"
    r"|version|issue|id|imei|isbn|parcel|claim|bestell(?:ung)?|commande|pedido)|(?-i:Id|ID)|订单|单号|注文)" + _FILLER
)
_ACCOUNT = re.compile(
    r"(?i)(?:(?<![a-z0-9])(?:account|acct|acc|a/c|iban|sort code|routing|bank|policy|ssn|cc|card"
    r"|visa|mastercard|amex|konto|compte|cuenta"
    r"|karte|carte|tarjeta)|账号|账户|卡号|口座)" + _FILLER
)
_PHONE = re.compile(
    r"(?i)(?:(?<![a-z])(?:(?:tele|cell)?phone|t[eé]l(?:[eé]fono?|éphone)?|ph|mob(?:ile)?|cell|fax|whatsapp|call(?:ed)?"
    r"|ring|text|contact|reach|my number|handy|móvil)(?:[ ,]+(?:me|us|back|on|at|to|please))*|电话|手机|電話)" + _FILLER
)


def masked(text: str, label: str = "") -> str:
    """The text with each such detail replaced by `MASK`s. A `label`, such as a column's name, says what it holds."""
    if not _CANDIDATE.search(text):
        return text
    lead = f"{label}: " if label else ""
    plain, characters = (lead + text).translate(_PLAIN), list(lead + text)
    # What is left beside a mask may be a detail in its own right.
    while spans := list(_details(plain)):
        marks = list(plain)
        for start, end in spans:
            characters[start:end] = marks[start:end] = ["@" if mark == "@" else MASK for mark in plain[start:end]]
        plain = "".join(marks)
    return "".join(characters[len(lead) :])


def _details(text: str) -> Iterator[Span]:
    if "@" in text:
        yield from (found.span() for found in _EMAIL.finditer(text))
    yield from (found.span(1) for found in _SHORT_CODE.finditer(text))
    for found in _IBAN.finditer(text):
        yield from _iban(text, *found.span())
    for found in _NUMBER.finditer(text):
        yield from _number(text, *found.span())


def _iban(text: str, start: int, limit: int) -> Iterator[Span]:
    """The next words look like more of an IBAN, so each end is tried against its check digits."""
    for end in range(limit, start + _SHORTEST_IBAN - 1, -1):
        if text[end - 1].isalnum() and not text[end : end + 1].encode().isalnum() and is_iban(text[start:end]):
            yield start, end
            return


def is_iban(written: str) -> bool:
    """Whether a code is mostly digits, and passes the check of ISO 13616."""
    code = written.replace(" ", "")
    if len(code) < _SHORTEST_IBAN or 2 * sum(map(str.isdecimal, code)) < len(code) or not code.isascii():
        return False
    if int("".join(str(int(character, 36)) for character in code[4:] + code[:4])) % 97 != 1:
        return False
    from phonenumbers import SUPPORTED_REGIONS

    return code[:2].upper() in SUPPORTED_REGIONS


def passes_luhn(digits: str) -> bool:
    """The check of ISO/IEC 7812: with every second digit from the right doubled, all the digits sum to a ten."""
    return sum(sum(divmod(int(digit) * (1 + place % 2), 10)) for place, digit in enumerate(reversed(digits))) % 10 == 0


def _number(text: str, start: int, end: int) -> Iterator[Span]:
    """What is to be masked of a run of digits, by its own form and the words before it."""
    start += text[start] == "(" and ")" not in text[start:end]
    before, number = text[max(start - _CONTEXT, 0) : start], text[start:end]
    digits = sum(map(str.isdecimal, number))
    is_account = bool(_ACCOUNT.search(before))
    is_phone = bool(_PHONE.search(before))
    if not (is_account or is_phone or "+" in number) and (_REFERENCE.search(before) or _JOINED_BEFORE.search(before)):
        return
    if cards := list(_cards(text, start, end)):
        yield from cards
    elif _JOINED_AFTER.match(text, end) or (_OTHER_NUMBER.fullmatch(number) and not _is_sort_code(before)):
        return
    elif (is_account and digits in _ACCOUNT_DIGITS) or (is_phone and digits in _PHONE_DIGITS):
        yield start, end
    else:
        yield from _phones(text, start, end)


def _is_sort_code(before: str) -> bool:
    """A British sort code is written like a date."""
    return "sort code" in before.casefold()


def _cards(text: str, start: int, end: int) -> Iterator[Span]:
    """A card's number, by its issuer's digit, length and check digit; and the expiry date and code that follow it."""
    groups = list(_GROUP.finditer(text, start, min(end, start + _CONTEXT)))
    for first, opening in enumerate(groups[:2]):
        if len(opening[0]) < 4 or opening[0][0] not in "23456":
            continue
        digits, ends = "", {}
        for group in takewhile(lambda group: len(group[0]) >= _CARD_GROUP, groups[first:]):
            digits += "".join(str(int(digit)) for digit in group[0])
            ends[len(digits)] = group.end()
        for size in _CARD_DIGITS:
            if size in ends and text.count(".", opening.start(), ends[size]) != 1 and passes_luhn(digits[:size]):
                yield opening.start(), ends[size]
                if expiry := _EXPIRY.search(text, ends[size], ends[size] + _CONTEXT):
                    yield expiry.span()
                return


def _phones(text: str, start: int, end: int) -> Iterator[Span]:
    """A telephone number that opens or closes a run, which may also hold a second one, a time or a count."""
    gaps = [at for at in range(start, min(end, start + _CONTEXT)) if text[at] in " /"]
    ends = [(start, at) for at in reversed(gaps)] + [(at + 1, end) for at in gaps[:1]]
    for low, high in [(start, end), *ends]:
        number = text[low:high].rstrip(" -/")
        if not _OTHER_NUMBER.fullmatch(number) and _is_phone(number):
            yield low, low + len(number)
            return


@lru_cache(maxsize=4096)
def _is_phone(number: str) -> bool:
    """Whether digits are a telephone number, though no word says so."""
    digits = "".join(_GROUP.findall(number))
    if _NORTH_AMERICAN.fullmatch(number):
        return True
    is_international = "+" in number or digits.startswith("00")
    if len(digits) not in (_PHONE_DIGITS if is_international else _UNANNOUNCED_PHONE_DIGITS):
        return False
    from phonenumbers import Leniency, PhoneNumberMatcher

    def is_found(leniency: int, regions: tuple[str, ...]) -> bool:
        matches = (match for region in regions for match in PhoneNumberMatcher(number, region, leniency, 1))
        return any(match.end == len(number) and match.start <= 1 for match in matches)

    if is_international:
        return is_found(Leniency.POSSIBLE if "+" in number else Leniency.VALID, ("GB",))
    if digits.startswith("0"):
        return is_found(Leniency.VALID, _TRUNK_REGIONS)
    is_grouped = number != digits
    return is_found(Leniency.STRICT_GROUPING, _OTHER_REGIONS) or (
        is_grouped and is_found(Leniency.EXACT_GROUPING, _GROUPED_REGIONS)
    )
