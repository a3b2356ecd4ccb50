"""The bits that describe a word, or the gap between two words.

Words and gaps use different bits, so that one bitwise OR over a sentence says all that it holds.
"""

# A word's shape. A word with none of these is in lower case.
CAPITAL = 1 << 0
NUMBER = 1 << 1
CASELESS = 1 << 2
SHAPE = CAPITAL | NUMBER | CASELESS
ABBREVIATION = 1 << 3
"""A full stop after it may not end the sentence."""
UPPER = 1 << 4
UNSPACED = 1 << 5
"""In a script that puts no spaces between words."""

# What the word lists say of it.
STOP = 1 << 6
WIDE_STOP = 1 << 7
"""On the longer list, which adds pure verbs and over-general words to the stop words."""
NEGATION = 1 << 8
QUANTITY = 1 << 9
"""A number, in digits or spelled out."""
REFERS = 1 << 10
"""At the start of a sentence, it refers to the one before."""
PERSONAL = 1 << 11
"""A first or second person pronoun."""
SUSPECT = 1 << 12
"""Common in adverts, notices and references, and rare in prose."""
POINTS = 1 << 13
"""A word such as "this", which refers back unless a noun follows."""
OPENS_NOISE = 1 << 14
"""It often starts a caption, a byline, an advert or a non-answer."""
CONCLUDES = 1 << 15
"""It often states a decision, an action or a conclusion."""
FORMULAIC = 1 << 25
"""Common in legal and procedural formulas, in cross-references and in small talk."""

# What a gap holds.
SPACE = 1 << 16
"""White space alone, or nothing at all."""
JOINER = 1 << 17
"""One mark that ties two words together, as in "well-known", "don't" or "3.5"."""
TERMINAL = 1 << 18
QUESTION = 1 << 19
QUOTE = 1 << 20
BRACKET = 1 << 21
COLON = 1 << 22
COMMA = 1 << 23
OPENS_QUOTE = 1 << 24
AMOUNT = 1 << 26
"""A currency or percent sign."""
BREAK_SHIFT = 27
"""The bits from here up hold the gap's `gaps.Break`."""

# A piece's tally packs several counts into one 64-bit number, so that one addition sums them all. Each of these names
# one of its low bytes, and the bits above them hold the piece's length in quarter words.
STOPS, CAPITALS, UPPERS, NUMBERS, SYMBOLS = range(5)
QUARTERS_SHIFT = 40


def lane(byte: int) -> int:
    """The number that adds one to a count."""
    return 1 << 8 * byte
