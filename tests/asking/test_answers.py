import random
from pathlib import Path

import pytest

from gistline import Collection, Document, GistlineError, ask, read
from gistline.budgets import tokens
from gistline.document import Block
from gistline.meaning import encoder
from gistline.text.scripts import count_words


def quoted(answer):
    return [(passage.kind, passage.text) for passage in answer.sentences]


@pytest.mark.parametrize(
    ("question", "sentence"),
    [
        ("When did the library open?", "The library opened in 1962."),
        ("Who designed the library?", "Marta Oyelaran designed the library."),
        ("Why was the ferry cancelled?", "The ferry was cancelled on Monday because the wind was too strong."),
        ("How many cars does the ferry carry?", "It carries forty cars."),
        ("Where is baggage stowed?", "Luggage is stowed below deck."),
        ("How long does the harvset take?", "The harvest takes three weeks."),
        ("Wann wurde die Bibliothek eröffnet?", "The library opened in 1962."),
        ("CO2", "The CO₂ store keeps the fruit fresh."),
    ],
)
def test_the_best_sentence_is_the_answer(village, question, sentence):
    assert ask(village, question, sentences=1).text == sentence


def test_a_short_text_answers_a_question_in_other_words():
    text = "The price is 40 euros a month. Support is by mail."
    assert ask(text, "How much does it cost?").sentences[0].text.startswith("The price is 40 euros a month.")


def test_a_weak_sentence_does_not_open_the_passage_of_the_answer(village):
    assert ask(village, "Is luggage stowed below deck?").text.splitlines()[0] == "Luggage is stowed below deck."


def test_sentences_that_share_a_line_of_code_are_quoted_once():
    code = "echo Fans start. Fans stop. Fans rest."
    answer = ask(Document(code, blocks=[Block(0, len(code), "code")]), "fans", sentences=3)
    assert quoted(answer) == [("code", code)]


def test_a_question_in_chinese():
    text = "渡轮从北码头出发。图书馆于1962年开放。果园里种着苹果和梨。"
    assert ask(text, "图书馆什么时候开放？", chars=16).text == "图书馆于1962年开放。"


def test_passages_come_best_first_with_their_place(village):
    answer = ask(village, "Who designed the library?", sentences=3)
    best = answer.sentences[0]
    assert (best.text, best.document, best.paragraph) == ("Marta Oyelaran designed the library.", "library", 2)
    assert [each.score for each in answer.sentences] == sorted((each.score for each in answer.sentences), reverse=True)
    assert (answer.method, answer.query, answer.reason) == ("ask", "Who designed the library?", None)


def test_an_off_subject_question_is_refused_with_the_words_that_are_missing(village):
    answer = ask(village, "Which enzyme does the coronavirus use to open a cell?")
    assert (answer.text, answer.sentences) == ("", ())
    assert "“enzyme”" in answer.reason and "“coronavirus”" in answer.reason and "“open”" not in answer.reason


def test_a_question_without_words_gives_a_reason(village):
    assert ask(village, "???").reason == "The question has no words to look for."


@pytest.mark.parametrize("question", ["", "  ", None, 3])
def test_a_question_must_be_text(village, question):
    with pytest.raises(GistlineError, match="question"):
        ask(village, question)


def test_a_how_to_question_gets_the_command_and_its_lead_in(manual):
    answer = ask(manual, "How do I start a firing?", words=12)
    assert quoted(answer) == [
        ("sentence", "To start a firing, name the schedule:"),
        ("code", "kiln fire --schedule bisque.toml"),
    ]
    assert [each.heading for each in answer.sentences] == ["Firing", "Firing"]


def test_code_keeps_its_lines_and_closing_brackets(manual):
    code = '[sensor]\n    type = "K"\n    limits = [\n        0,\n        1300,\n    ]'
    assert (
        ask(manual, "How do I configure the sensor?", words=16).text
        == f"Write the sensor's settings like this:\n{code}"
    )


def test_a_list_comes_with_the_sentence_that_announces_it(manual):
    assert ask(manual, "What should I check before I open the lid?", words=18).text.splitlines() == [
        "Before you open the lid, check these:",
        "The display shows less than 90 degrees.",
        "The fan has stopped.",
    ]


def test_a_row_comes_whole_with_its_header(manual):
    assert quoted(ask(manual, "What colour is tenmoku?", words=16)) == [
        ("row", "Glaze | Cone | Colour"),
        ("row", "Tenmoku | 9 | Dark brown. It pools in grooves."),
    ]


@pytest.mark.parametrize(
    ("question", "rows"),
    [
        ("What was revenue?", ["Revenue | 912 | 804"]),
        ("How much were wages?", ["Operating expenses", "Wages | 240 | 221"]),
        ("What was the profit?", ["Profit | 166 | 113"]),
    ],
)
def test_a_figure_comes_with_its_unit_header_and_subheading(accounts, question, rows):
    lines = ["(In thousands)", "| 2031 | 2030", *rows]
    assert ask(accounts, question, words=count_words(" ".join(lines))).text.splitlines() == lines


def test_a_reprint_is_quoted_once():
    answer = ask(
        ["The bridge closes in May. Gulls nest there.", "The bridge closes in May."], "When does the bridge close?"
    )
    assert answer.text.count("closes") == 1


def test_the_best_sentence_is_cut_if_nothing_fits(village):
    (passage,) = ask(village, "Why was the ferry cancelled?", words=4).sentences
    assert (passage.text, passage.cut) == ("The ferry was cancelled", True)


def test_a_model_finds_what_shares_no_word_with_the_question(village):
    class Model:
        def encode(self, texts):
            return [[1.0, 0.0] if "Bees" in text or "xyzzy" in text else [0.0, 1.0] for text in texts]

    assert ask(village, "xyzzy").text == ""
    assert ask(village, "xyzzy", model=Model(), sentences=1).text == "Bees pollinate the trees in spring."


@pytest.mark.parametrize("seed", range(4))
def test_every_budget_holds_and_every_passage_is_a_slice(manual, accounts, village, seed):
    rng = random.Random(seed)
    documents = [*manual, *accounts, *village, Document("渡轮从北码头出发。\n\n图书馆于1962年开放。", "zh")]
    collection, texts = Collection(documents), {each.id: each.text for each in documents}
    words = " ".join(texts.values()).split()
    measures = {"words": count_words, "chars": len, "tokens": tokens.estimate}
    for _ in range(60):
        start = rng.randrange(len(words))
        question = rng.choice(["", "How do I ", "Why "]) + " ".join(words[start : start + rng.randint(1, 5)])
        unit = rng.choice([*measures, "sentences"])
        limit = rng.randint(1, 5) if unit == "sentences" else rng.randint(8, 120)
        answer = collection.ask(question, **{unit: limit})
        assert (len(answer.sentences) if unit == "sentences" else measures[unit](answer.text)) <= limit
        assert bool(answer.text) != bool(answer.reason)
        assert all(texts[each.document][each.start : each.end] == each.text for each in answer.sentences)
        assert "".join(answer.text.split()) == "".join("".join(each.text for each in answer.sentences).split())


def test_a_speakers_name_is_never_inside_a_passage(tmp_path):
    cues = ["<v Ada>The ferry is late.", "<v Bo>The ferry hit fog."]
    text = "WEBVTT\n\n" + "\n\n".join(f"00:0{n}.000 --> 00:0{n + 1}.000\n{cue}" for n, cue in enumerate(cues))
    (tmp_path / "talk.vtt").write_text(text)
    assert ask(read(tmp_path / "talk.vtt"), "Why is the ferry late?").text == "The ferry is late.\nThe ferry hit fog."


@pytest.mark.parametrize("budget", [{"sentences": 1}, {"words": 25}])
def test_a_small_budget_gets_the_sentence_of_the_best_passage_that_answers(budget):
    news = read(Path(__file__).parents[2] / "examples" / "news")
    assert "flooded more than 600 homes" in ask(news, "How many homes were flooded?", **budget).text


@pytest.mark.parametrize(
    "padding",
    [
        "Let's get started!",
        "See Section 4.2 for more information.",
        "Mill Lane Pottery, Wendbury",
        "Kilns",
        "The kiln settings are:",
    ],
)
def test_room_that_is_left_is_not_filled_with_padding(padding):
    answer = "The kiln must cool for twelve hours before it is opened. Opening it sooner cracks the glaze."
    assert ask(f"{answer}\n\n{padding}", "How long must the kiln cool?").text.replace("\n", " ") == answer


def test_a_short_line_is_quoted_if_it_is_the_answer():
    text = "The kiln must cool before it is opened.\n\nTelephone 01632 960123\n\nClay is sold by the bag."
    assert ask(text, "What is the telephone number?").sentences[0].text == "Telephone 01632 960123"


def test_no_text_is_encoded_twice(village, monkeypatch):
    texts, embed = [], encoder.embed
    monkeypatch.setattr(encoder, "embed", lambda some: texts.extend(some) or embed(some))
    collection = Collection([*village, Document("The ferry has a green funnel.", "funnel")])
    for question in ("What colour is the ferry's funnel?", "Has the ferry a funnel?"):
        collection.ask(question)
    assert "The ferry has a green funnel." in texts and len(texts) == len(set(texts))
