"""What a browser must be told to set a text well."""

import re
from collections import Counter
from unicodedata import bidirectional

_SAMPLE = 400  # characters, enough to tell the script
_SCRIPTS = {"ja": re.compile("[ぁ-ヺ]"), "ko": re.compile("[가-힣]"), "zh": re.compile("[一-鿿]")}


def glyph_language(text: str) -> str:
    """Chinese, Japanese and Korean draw the same characters differently. Other texts need no language."""
    return next((code for code, script in _SCRIPTS.items() if script.search(text, 0, _SAMPLE)), "")


def direction(text: str) -> str:
    """The direction of most of the letters. A browser goes by the first, which may be a foreign name's."""
    classes = Counter(map(bidirectional, text[:_SAMPLE]))
    return "rtl" if classes["R"] + classes["AL"] > classes["L"] else "ltr"
