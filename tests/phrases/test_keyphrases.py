"""`keyphrases` as its callers see it."""

import os
import random
import subprocess
import sys
from itertools import permutations

import pytest

from gistline import Document, GistlineError, keyphrases

ARTICLE = """The town of Aldermoor will build a flood barrier along the river, the council said on Monday.

The flood barrier should protect 900 homes. Rising insurance premiums have driven families away, and engineers expect
insurance premiums to fall once the flood
barrier stands. The Environment Agency will pay for half of the work.

Farmers upstream fear that their fields will take the water instead. The Environment Agency denies it."""


def texts(source, count=10, **options):
    return [phrase.text for phrase in keyphrases(source, count, **options)]


def test_an_article():
    assert set(texts(ARTICLE, 4)) == {"flood barrier", "insurance premiums", "Environment Agency", "Aldermoor"}


def test_a_longer_list_starts_with_the_shorter():
    assert keyphrases(ARTICLE, 12)[:5] == keyphrases(ARTICLE, 5)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("气候变化正在影响农业生产。科学家认为，气候变化使干旱更加频繁。各国正在应对气候变化。", "气候变化"),
        ("永久凍土が溶けている。研究者は永久凍土の温度を調べた。永久凍土は北に広がる。", "永久凍土"),
        ("Le tremblement de terre a frappé la ville. Après le tremblement de terre, il a plu.", "tremblement de terre"),
        ("Die Zentralbank hat den Leitzins erhöht. Der Leitzins ist nun so hoch wie nie.", "Leitzins"),
        ("La inflación subió en el país. El banco teme que la inflación no baje.", "inflación"),
        ("Это был Центральный банк, и он не ждал. Но Центральный банк уже был там.", "Центральный банк"),
        ("我们用 machine learning 来做。因为 machine learning 很快，所以大家都在用它。", "machine learning"),
    ],
)
def test_languages(text, expected):
    assert expected in texts(text, 2)


def test_a_collection_is_led_by_what_many_documents_say():
    rng = random.Random(0)
    things = [a + b + c for a, b, c in permutations(["ka", "lo", "mi", "ne", "ru", "so", "ti", "vu"], 3)]
    reviews = [f"I use it with my {rng.choice(things)} {rng.choice(things)}." for _ in range(6000)]
    reviews += ["The battery life is poor."] * 400 + ["I like the sound quality."] * 300
    rng.shuffle(reviews)
    assert set(texts(reviews, 2)) == {"battery life", "sound quality"}


def test_a_title_counts_but_text_outside_the_callers_spans_does_not():
    assert texts(Document("It was so.", title="Tidal power")) == ["Tidal power"]
    assert texts(Document("Secret plans. It is a wind farm.", spans=[(14, 32)])) == ["wind farm"]


def test_capitals_are_those_used_inside_a_sentence():
    assert texts(Document("Solar panels are here. We have solar panels.", title="SOLAR PANELS")) == ["solar panels"]


@pytest.mark.parametrize(
    "text",
    [
        "We have an electric bus. They have electric buses.",
        "It was Mr Blair. It was Tony Blair.",
        "It is an e-mail. It is an email.",
        "It was an oil spill. It was the oil. It was a spill.",
    ],
)
def test_near_repeats_give_one_phrase(text):
    assert texts(text, 1) == [phrase for phrase in texts(text) if phrase not in ("Tony", "electric", "bus", "buses")]


def test_phrases_that_differ_in_a_number_both_stay():
    text = (
        "Some have type 1 diabetes. More have type 2 diabetes. With type 1 diabetes, as with type 2 diabetes, it is so."
    )
    assert set(texts(text, 2)) == {"type 1 diabetes", "type 2 diabetes"}


def test_speakers_addresses_and_notices_are_left_out():
    talk = "\n\n".join(
        ["Speaker Ann: We should be at the harbour wall.", "Speaker Bob: It is at www.port.example."] * 3
    )
    assert texts(talk + "\n\nCopyright 2020 Harbour Press, all rights reserved.") == ["harbour wall"]


def test_stop_words_in_all_their_forms():
    found = " ".join(texts(ARTICLE, extra_stop_words=["barriers", "premium"]))
    assert "flood" in found
    assert "barrier" not in found
    assert "premium" not in found


@pytest.mark.parametrize(("text", "expected"), [("cat", ["cat"]), ("the of and", []), ("12 34", []), ("a" * 999, [])])
def test_little_to_choose_from(text, expected):
    assert texts(text) == expected


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("", {}, "no words"),
        ([], {}, "no words"),
        (b"bytes", {}, "not bytes"),
        (ARTICLE, {"count": 0}, "count cannot be 0"),
        (ARTICLE, {"method": "lsa"}, "no option 'method'"),
        (ARTICLE, {"language": "xx"}, "no language"),
    ],
)
def test_bad_input(source, options, message):
    with pytest.raises(GistlineError, match=message):
        keyphrases(source, **options)


@pytest.mark.parametrize("seed", range(30))
def test_phrases_are_as_written_distinct_and_best_first(seed):
    rng = random.Random(seed)
    pieces = [*ARTICLE.split(), "\n\n", "-", "'s", "of", "气候", "变化", "。", "🙂", "3.5", ":", "U.S.", "l'eau"]
    source = [" ".join(["river", *rng.choices(pieces, k=rng.randint(0, 200))]) for _ in range(rng.choice([1, 3, 20]))]
    found = keyphrases(source, 15)
    assert 1 <= len(found) <= 15
    assert all(any(p.text.replace(" ", "") in "".join(text.split()) for text in source) for p in found)
    assert len({p.text.lower() for p in found}) == len(found)
    assert [p.score for p in found] == sorted((p.score for p in found), reverse=True)
    assert 0 < found[-1].score <= found[0].score <= 1


def test_a_fresh_process_gives_the_same_phrases_without_scipy():
    script = "import sys, gistline; print(gistline.keyphrases(sys.argv[1]), 'scipy' in sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", script, ARTICLE], env=os.environ | {"PYTHONHASHSEED": "7"})
    assert output.decode().strip() == f"{keyphrases(ARTICLE)} False"
