"""Telling each row's language, and glossing it into English."""

import random

import pytest

from gistline.meaning.glossary import FOLDER, english_for
from gistline.meaning.glossing import glossed, languages_of

ENGLISH = ["nyc app", "osm", "gud", "Lag", "so bad", "I can't log in", "Nice 👍", "👍", "", "10/10", "cut \ud83d"]
GLOSSES = [
    ("es", "Muy buena", "very good"),
    ("es", "Sin embargo, ya no funciona.", "however, no longer works."),
    ("es", "¡La aplicacion es pesima!", "the app is terrible!"),
    ("es", "Pagué 3,50 € con Correos Express", "paid 3,50 € with Correos Express"),
    ("de", "Personal sehr freundlich", "staff very friendly"),
    ("de", "Das Frühstück war nicht gut.", "the breakfast was not good."),
    ("fr", "L’appli ne marche plus depuis la mise à jour.", "the app not works anymore since the update."),
    ("fr", "Ce n'est pas cher, c'est plus rapide", "it not is expensive, it is more fast"),
    ("fr", "Il y a trop de pubs", "there is too much ads"),
    ("zh", "房间很干净", "room very clean"),
    ("zh", "房間很乾淨，但是隔音不好。", "room very clean, but soundproofing bad."),
    ("ru", "Приложение не работает", "application not work"),
]


@pytest.mark.parametrize("text", ENGLISH)
def test_short_or_misspelt_english_is_left_alone(text: str) -> None:
    assert languages_of([text]) == ["en"]
    assert glossed([text], ["en"]) == [text]


@pytest.mark.parametrize(("language", "text", "gloss"), GLOSSES)
def test_a_statement_is_glossed_in_its_own_order(language: str, text: str, gloss: str) -> None:
    assert languages_of([text]) == [language]
    assert glossed([text], [language]) == [gloss]


@pytest.mark.parametrize(
    ("word", "language", "gloss"),
    [
        ("freundlichen", "de", "friendly"),
        ("unbequem", "de", "not comfortable"),
        ("frühstückspreis", "de", "breakfast price"),
        ("democracia", "es", "democracy"),
        ("xqzzyk", "es", None),
    ],
)
def test_a_word_that_is_not_listed(word: str, language: str, gloss: str | None) -> None:
    assert english_for(word, language) == gloss


def test_a_language_that_the_table_lacks_is_unchanged() -> None:
    assert glossed(["Sovellus ei toimi"], ["fi"]) == ["Sovellus ei toimi"]


def test_a_row_does_not_depend_on_the_others() -> None:
    chance = random.Random(0)
    words = " ".join([*ENGLISH, *(text for _, text, _ in GLOSSES)]).split()
    texts = [" ".join(chance.sample(words, chance.randrange(5))) for _ in range(100)]
    languages = languages_of(texts)
    together = glossed(texts, languages)
    english_for.cache_clear()
    assert [languages_of([text])[0] for text in texts] == languages
    assert glossed(texts[::-1], languages[::-1]) == together[::-1]
    assert languages_of([]) == []


def test_every_entry_is_listed_once_in_lower_case() -> None:
    for path in FOLDER.glob("*.txt"):
        entries = [entry for entry, _ in (line.split("\t") for line in path.read_text("utf-8").splitlines())]
        assert len(set(entries)) == len(entries)
        assert all(entry == entry.lower() and len(entry.removeprefix("ne … ").split()) <= 3 for entry in entries)
