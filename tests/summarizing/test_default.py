import numpy as np
import pytest

from gistline import Document, summarize, summarize_each
from gistline.budgets.budget import budget_of
from gistline.budgets.selection import Selection
from gistline.summarizing.methods.auto.covering import Cover
from gistline.summarizing.methods.auto.emphasis import Emphasis
from gistline.summarizing.methods.auto.model import GRID, Model, shipped
from gistline.summarizing.methods.auto.weighing import Worth
from gistline.text import lexicon
from gistline.text.corpus import Corpus

STORY = [
    "The council voted on Monday to replace the town's ageing water mains over the next five years.",
    "Burst water mains left two thousand homes dry last winter.",
    "The work will cost nine million pounds and starts in May.",
    "A local baker said that she had lost three days of trade.",
    "Parking on Mill Street will be suspended during the first phase.",
    "Engineers expect the new mains to halve the water lost to leaks.",
    "The meeting ended shortly after ten.",
]


def picks(source, **options):
    return [sentence.text for sentence in summarize(source, **options).sentences]


def test_a_news_story_leads_with_its_main_point():
    assert picks(" ".join(STORY), sentences=1) == STORY[:1]


@pytest.mark.parametrize(("query", "index"), [("parking", 4), ("How much will it cost?", 2), ("bakers", 3)])
def test_a_query_focuses_it(query, index):
    assert picks(" ".join(STORY), sentences=1, query=query) == [STORY[index]]


def test_a_query_that_matches_nothing_gives_an_empty_summary_that_says_so():
    summary = summarize(" ".join(STORY), query="the volcano")
    assert (summary.sentences, summary.text, summary.query) == ((), "", "the volcano")
    assert "“the volcano”" in summary.reason


def test_each_source_answers_a_query_for_itself():
    found = list(summarize_each([STORY[0], STORY[4], STORY[1]], query="parking"))
    assert [(each.text, each.reason is None, each.query) for each in found] == [
        ("", False, "parking"),
        (STORY[4], True, "parking"),
        ("", False, "parking"),
    ]


def test_a_match_that_refers_back_comes_with_the_sentence_before():
    extra = ["A survey was made of the reservoir.", "It found otters there."]
    assert picks(" ".join([*STORY, *extra]), sentences=2, query="otters") == extra


def test_input_that_fits_comes_back_whole_less_its_repeats():
    assert picks(" ".join([*STORY, STORY[1], "He left."]), words=90) == [*STORY, "He left."]


@pytest.mark.parametrize(
    "noise",
    [
        "Photo: Burst water mains in the town last winter.",
        "THE COUNCIL WILL REPLACE THE TOWN'S WATER MAINS.",
        "By Ada Water and Tom Mains",
        "Subscribe to our water mains newsletter for council news.",
        "This report on the town's water mains is ours, all rights reserved.",
        "Lee, A. The town's water mains. In Proceedings of the Water Council, pp. 3-9.",
        "Water mains | 2019 | 41.5 | 2020 | 38.2 | 2021 | 35.0",
        "water_mains = {town: replace(council_mains), years: 5};",
        "Figure 2: The town's water mains by age.",
        "N/A",
        "Prefer not to say",
        "Did not answer",
        "The town's water mains burst last winter. (Photo by Ada Lee)",
        "Pictured: the town's water mains.",
        "Related: Why the town's water mains burst.",
        "Ada Lee, Tom Hale, Department of Water Mains, Town University, Water Street, Leeds, England",
        "Burst water mains in the town last winter (Ada Lee/Reuters).",
    ],
)
def test_what_is_not_prose_is_left_out(noise):
    assert picks("\n\n".join([noise, *STORY[:4]]), sentences=4) == STORY[:4]


@pytest.mark.parametrize(
    "flawed",
    [
        "The council will replace the town's water mains as follows:",
        "replace the town's water mains, the council said, and",
    ],
)
def test_a_fragment_gives_way_to_a_whole_sentence(flawed):
    assert picks("\n\n".join([STORY[6], f"{flawed}\n\n{{x = 1}}", STORY[0]]), sentences=1) == STORY[:1]


def test_a_reference_list_is_left_out():
    text = "\n\n".join(
        [*STORY[:2], "References", "Hale, B. Replacing ageing water mains in a town. Pipe Review, 2011."]
    )
    assert picks(text, sentences=2) == STORY[:2]


def test_the_rules_give_way_when_nothing_else_is_left():
    assert sorted(picks(["N/A", "No idea.", "N/A"], sentences=5)) == ["N/A", "No idea."]


@pytest.mark.parametrize("words", range(8, 40, 3))
def test_it_never_opens_on_a_word_that_refers_to_nothing_shown(words):
    leaning = "But he says that the harbour wall, the harbour lights and the harbour gate need repair."
    text = f"Sam Reed runs a small shop. {leaning} The harbour wall is old. Gulls nest on the lights."
    found = picks(text, words=words)
    assert leaning not in found or found[0] == "Sam Reed runs a small shop."


def test_a_near_copy_is_quoted_once():
    copy = STORY[0].replace("on Monday", "Monday").replace("ageing", "ageing iron")
    found = picks([STORY[0], copy, STORY[1]], sentences=3)
    assert found in ([STORY[0], STORY[1]], [copy, STORY[1]])


@pytest.mark.parametrize(
    "pair",
    [
        (
            "The fire destroyed 12 homes on the north side of town.",
            "The fire destroyed 21 homes on the north side of town.",
        ),
        (
            "The fire destroyed two homes on the north side of town.",
            "The fire destroyed ten homes on the north side of town.",
        ),
        ("The firm will renew the lease on its main office.", "The firm will not renew the lease on its main office."),
        ("The board approved the merger on Friday evening.", "The board rejected the merger on Friday evening."),
        ("The rate went from 5 to 10 in a year.", "The rate went from 10 to 5 in a year."),
        ("公司明年会在上海开设新的工厂。", "公司明年不会在上海开设新的工厂。"),
    ],
)
def test_sentences_that_differ_in_a_fact_are_not_copies(pair):
    assert picks(pair, sentences=2) == list(pair)


def test_a_summary_of_answers_covers_each_common_complaint():
    answers = [
        "The wifi drops every evening.",
        "Breakfast was cold and late.",
        "I could not get wifi in my room.",
        "Cold eggs at breakfast again.",
        "Please fix the wifi upstairs.",
        "The breakfast buffet is cold by nine.",
    ]
    assert sorted("wifi" in text for text in picks(answers, sentences=2)) == [False, True]


def test_a_stray_chinese_row_does_not_crowd_out_the_english():
    stray = "今天下午我们一起去公园散步，后来又去商店买了水果。"
    assert stray not in picks([*STORY[:3], stray, *STORY[3:]], sentences=2)


def test_across_documents_an_opening_sentence_comes_first():
    late = Document("Advertisement\n\nGulls flew by. Tea was served. Rain fell. " + STORY[5], "late")
    assert picks([late, Document(STORY[0], "lead")], sentences=2, query="water mains") == [STORY[0], STORY[5]]


def test_covering_by_a_worked_example():
    corpus = Corpus([Document("Ash birch cedar yew. Ash birch dock oak. Elm fir gorse ivy.")])
    weights = np.array([3, 3, 1, 0, 3, 3, 0.5, 0, 1, 1, 1, 0], np.float32)
    worth = Worth(corpus.terms, weights, corpus.sentence_bounds, Emphasis(np.ones(3)), np.zeros(3, bool))
    selection = Selection(corpus, budget_of({"words": 8}, 0), np.ones(3, bool))
    Cover(corpus, worth).fill(selection)
    # Each costs 4 + 4 words. After the first, the second is left with 0.25 * 6 + 0.5, which is less than 3.
    assert selection.scores == {0: 7 / 8, 2: 3 / 8}


@pytest.mark.parametrize("seed", range(10))
def test_lazy_covering_picks_what_rescoring_every_sentence_picks(seed):
    rng = np.random.default_rng(seed)
    rows = [[f"w{number}x" for number in rng.choice(25, 6, replace=False)] for _ in range(20)]
    corpus = Corpus([Document(" ".join(" ".join(row).capitalize() + "." for row in rows))])
    weights = rng.random(120).astype(np.float32)
    worth = Worth(corpus.terms, weights, corpus.sentence_bounds, Emphasis(np.ones(20)), np.zeros(20, bool))
    selection = Selection(corpus, budget_of({"sentences": 6}, 0), np.ones(20, bool))
    Cover(corpus, worth).fill(selection)
    uncovered, expected = np.ones(25), []
    for _ in range(6):
        gains = (weights * uncovered[corpus.terms]).reshape(20, 6).sum(axis=1)
        gains[expected] = 0
        expected.append(gains.argmax())
        uncovered[corpus.terms.reshape(20, 6)[expected[-1]]] *= 0.25
    assert list(selection.scores) == expected


def test_the_network_agrees_with_a_plain_one():
    rng = np.random.default_rng(0)
    model = Model(None, np.float32(-1), np.float32(1), rng.normal(size=(4, 2)), rng.normal(size=(6, 4)))
    tokens, sentences = rng.normal(size=(3, 5)), rng.normal(size=(2, 2)).astype(np.float32)
    expected = []
    for token, sentence in zip(tokens.T, sentences.T[[0, 0, 1, 1, 1]], strict=True):
        coefficients = model.output @ np.maximum(model.hidden @ sentence.clip(-1, 1), 0)
        expected.append(2 / (1 + np.exp(-2 * coefficients.reshape(2, 3) @ token)))
    assert pytest.approx(np.array(expected), abs=1e-3) == model.chances(tokens, sentences, np.array([2, 3])).T


def test_the_shipped_network_s_sums_fit_a_float64_exactly():
    model = shipped()
    assert all((layer % GRID == 0).all() for layer in (model.hidden, model.output))
    largest = np.abs(model.output) @ np.abs(model.hidden) @ np.maximum(-model.low, model.high)
    assert largest.max() / GRID**3 < 2**53
    assert model.priors.words.shape[1] == len(lexicon.vocabulary()) + len(lexicon.RARE_CLASSES)
