import random

import pytest

from gistline.text.masking import MASK, is_iban, masked, passes_luhn

# What is to be masked stands between braces.
CASES = [
    "My card is {4111 1111 1111 1111}, expiry {04/29}, CVV {123}.",
    "{5555555555554444} {04/2029 123} was charged twice",
    "Amex {3782-822463-10005}, security code is {1234}",
    "I paid with {4111\xa01111\xa01111\xa01111} 2 days ago",
    "卡号{４１１１１１１１１１１１１１１１}被扣款",
    "My card number is {4111 1111 1111 1112}, mistyped or not",
    "Refund to {DE89 3704 0044 0532 0130 00} now please",
    "Refund to {gb82west12345698765432}.",
    "Sort code {20-00-00}, account no. {55779911}",
    "Write to {li.wei3+shop}@{mail.example.com}. Or {o'brien}@{example.ie}",
    "请发到{wei}@{example.cn}谢谢",
    "Call me on {+1 202 555 0112}.",
    "{(555) 123-4567} or {202.555.0143} or {202 555 0143}",
    "Ring me back on {07700 900123}",
    "I am at {020 7946 0958} 9 to 5",
    "Joignable au {06 12 34 56 78}",
    "{13812345678}是我的",
    "{+919876543210} and {9876543210}",
    "Order 4111111111111111 and order number 2025550143 never came",
    "Tracking: 9400 1000 0000 0000 0000 00, ticket #2025550143, ORD-2025550143",
    "I ordered 1234567890123456 on 2024-05-31 10:30, or 31.05.2024, for $1,250,000.50",
    "Version 10.0.19041.1237 at 192.168.100.200 gives 0x80070005 or 3.14159265358",
    "I called on 12/03/2024. My account was open 2019-2023, for 25 000 000 or 30000-40000.",
    "Ask @support about react@18.2.0, logo@2x.png and https://example.com/status/2025550143",
]


def _plain(case):
    return case.replace("{", "").replace("}", "")


@pytest.mark.parametrize("case", CASES)
def test_details_are_masked_and_other_numbers_are_not(case):
    parts = case.replace("}", "{").split("{")
    assert masked(_plain(case)) == "".join(MASK * len(part) if at % 2 else part for at, part in enumerate(parts))


def test_a_label_says_what_a_cell_holds():
    assert masked("5550112", "Phone") == MASK * 7
    assert masked("2025550143", "reviewId") == "2025550143"


def test_the_checks_by_worked_examples():
    assert [last for last in "0123456789" if passes_luhn(f"7992739871{last}")] == ["3"]
    assert [check for check in range(2, 99) if is_iban(f"GB{check:02} WEST 1234 5698 7654 32")] == [82]


def test_masking_keeps_offsets_and_is_idempotent():
    chance, words = random.Random(0), [word for case in CASES for word in _plain(case).split()]
    for _ in range(500):
        text = chance.choice([" ", "", "\n"]).join(chance.choices(words, k=12))
        once = masked(text)
        assert all(new in (old, MASK, "@") for old, new in zip(text, once, strict=True))
        assert masked(once) == once
