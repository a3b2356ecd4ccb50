"""The stop word lists hold function words only, in the form that the text layer looks up."""

import unicodedata
from pathlib import Path

import pytest
import Stemmer

import gistline

FOLDER = Path(gistline.__file__).parent / "text" / "stopwords"
CODES = {
    "arabic": "ar", "armenian": "hy", "basque": "eu", "catalan": "ca", "czech": "cs", "danish": "da", "dutch": "nl",
    "english": "en", "esperanto": "eo", "estonian": "et", "finnish": "fi", "french": "fr", "german": "de",
    "greek": "el", "hindi": "hi", "hungarian": "hu", "indonesian": "id", "irish": "ga", "italian": "it",
    "lithuanian": "lt", "nepali": "ne", "norwegian": "no", "persian": "fa", "polish": "pl", "portuguese": "pt",
    "romanian": "ro", "russian": "ru", "serbian": "sr", "sesotho": "st", "spanish": "es", "swedish": "sv",
    "tamil": "ta", "turkish": "tr", "yiddish": "yi",
}  # fmt: skip


def words(name):
    return (FOLDER / f"{name}.txt").read_text("utf-8").splitlines()


def test_every_stemmed_or_segmented_language_has_a_list():
    assert set(CODES) <= set(Stemmer.algorithms())
    assert [code for code in [*CODES.values(), "zh", "ja", "th", "ko"] if len(words(code)) < 100] == []


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.txt")))
def test_entries_are_sorted_distinct_lower_case_words(name):
    entries = words(name)
    assert entries == sorted({unicodedata.normalize("NFC", word.lower()) for word in entries})
    assert [word for word in entries if {unicodedata.category(c)[0] for c in word} - {"L", "M"} or not word] == []
    assert name == "en" or not {"the", "and", "with", "that"} & set(entries)


@pytest.mark.parametrize(
    ("code", "held", "absent"),
    [
        ("en", "the don t ll would", "computer fire war us won say"),
        ("fr", "le l qu est", "guerre état"),
        ("es", "el que según", "estado estados"),
        ("ru", "и её ее который", "война жизнь человек"),
        ("sr", "који koji ће će", "rat"),
        ("zh", "的 我们 我們", "表示 政府"),
    ],
)
def test_function_words_are_in_and_content_words_out(code, held, absent):
    assert set(held.split()) <= set(words(code))
    assert not set(absent.split()) & set(words(code))


@pytest.mark.parametrize("code", ["en", "zh", "fr", "es", "de"])
def test_a_wide_list_only_adds(code):
    assert not set(words(code)) & set(words(f"{code}-wide"))
