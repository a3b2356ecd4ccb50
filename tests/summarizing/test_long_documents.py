"""The fitted judge of sentences, on long and structured documents. No sentence here is one that it was fitted to."""

import random

import numpy as np
import pytest

from gistline import Document, summarize, summarize_each
from gistline.summarizing.methods.auto import headlines, judge, model, quality, weighing
from gistline.summarizing.methods.auto.flaws import soundness
from gistline.text.corpus import Corpus

FURNITURE = [
    "This clause on harbour cranes is informative.",
    "Further details of harbour cranes are given in Section 7.2.",
    "The authors would like to thank the harbour crane committee for their helpful comments.",
    "Table 4 lists the harbour cranes that are described in this document.",
]
RULES = [
    "Harbour cranes SHALL be inspected at least once every 6 months.",
    "Operators SHALL NOT lift a load over a public road.",
    "Every crane SHALL have a wind gauge that sounds an alarm above 20 metres a second.",
    "Wire ropes SHALL be replaced after no more than 5 years of use.",
    "Brakes SHALL hold at least 150 percent of the rated load.",
    "Drivers SHALL pass an eyesight test every 2 years.",
    "Owners SHALL keep records of all repairs for at least 10 years.",
    "Motors SHALL stop automatically when the power supply fails.",
]
PARTS = "hook rope drum brake cab jib rail motor".split()


def background(part):
    """Twelve varied sentences that say little."""
    rng = random.Random(part)
    openings = ["At first", "Now and then", "Years ago", "In some ports", "Quite often", "At one time", "In winter"]
    people = ["visitors", "fitters", "dockers", "pilots", "owners", "painters", "clerks", "sailors", "students"]
    verbs = ["looked at", "talked of", "drew", "asked about", "walked past", "admired", "wondered at", "wrote of"]
    endings = ["for a while", "as well", "from afar", "now and again", "with some care", "on their way home", "too"]
    return " ".join(
        f"{rng.choice(openings)}, {rng.choice(people)} and {rng.choice(people)} {rng.choice(verbs)} that {part} "
        f"{rng.choice(endings)}."
        for _ in range(12)
    )


def standard():
    """Eight sections, each with furniture, background and two rules."""
    return "\n\n".join(
        f"# {part.title()}\n\n{FURNITURE[at % 4]} {background(part)}\n\n{RULES[at]} {RULES[at - 3]}"
        for at, part in enumerate(PARTS)
    )


def picks(source, **options):
    return [sentence.text for sentence in summarize(source, **options).sentences]


def verdicts_on(sentences):
    corpus = Corpus([Document("\n\n".join(sentences))])
    return judge.shipped().verdicts(corpus, slice(0, len(corpus)))


def test_a_standard_is_summarized_by_what_it_requires():
    found = picks(standard(), words=40)
    assert len(found) == 3
    assert set(found) <= set(RULES)


@pytest.mark.parametrize("words", [30, 100, 250])
def test_furniture_is_not_quoted_though_it_repeats_the_subject(words):
    assert not set(picks(standard(), words=words)) & set(FURNITURE)


def test_the_judge_tells_furniture_from_rules():
    verdicts = verdicts_on([*FURNITURE, *RULES])
    assert verdicts.furniture[:4].min() > verdicts.furniture[4:].max()
    assert verdicts.rule[:4].max() < verdicts.rule[4:].min()


def test_a_short_plain_text_is_not_judged(monkeypatch):
    monkeypatch.setattr(judge, "shipped", lambda: pytest.fail("The judge was loaded."))
    assert picks(" ".join(RULES[:3]), sentences=1) == RULES[:1]


def test_a_long_source_is_judged_alike_alone_and_among_others():
    sources = ["The pier reopened today.", background("hook"), standard(), RULES[0]]
    assert [each.text for each in summarize_each(sources)] == [summarize(each).text for each in sources]


def test_verdicts_do_not_depend_on_the_blocks_that_sentences_are_judged_in(monkeypatch):
    whole = verdicts_on([standard()])
    monkeypatch.setattr(judge, "_BLOCK", 7)
    np.testing.assert_allclose(verdicts_on([standard()]), whole, atol=1e-6)


def test_a_logit_is_the_sum_of_its_features_weights():
    buckets, measures = np.arange(8.0).reshape(8, 1), np.array([[10.0]])
    evidence = judge.Evidence(
        np.array([[1] * 5 + [2] * 20]), np.array([[3, 4]]), np.array([[1, 0.5]]), np.array([5, 20])
    )
    # The first sentence has a quarter of the usual length, so its tokens count twice.
    assert judge.Judge(buckets, measures).logits(evidence).ravel().tolist() == [2 * 5 + 3 + 10, 40 + 4 + 5]


def test_the_judge_is_stricter_the_shorter_the_summary():
    corpus = Corpus([Document(standard())])
    span = slice(0, len(corpus))
    verdicts = judge.shipped().verdicts(corpus, span)
    strictness = [quality.apply(verdicts, corpus, span, words).strictness for words in (5, 40, 500, None)]
    assert strictness[0] > strictness[1] > strictness[2] > strictness[3] == 0


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("These costs fell again.", 0.6),
        ("Together, these factors closed the pier.", 0.6),
        ("This report finds that costs fell.", 1),
        ("The rules are the same as those in Section 5.1.", 0.4),
        ("The vote is at https://example.org/vote now.", 0.4),
        ("Keys come from an approved generator [SP 800-90].", 0.6),
    ],
)
def test_pointing_elsewhere_is_a_flaw(text, kept):
    assert soundness(text, cased=True) == kept


def test_a_standard_in_plain_text_is_known_by_its_modal_verbs():
    plain = " ".join(line for line in standard().splitlines() if not line.startswith("#"))
    assert set(picks(plain, words=25)) <= set(RULES)


def test_a_long_summary_gives_sums_no_more_weight_than_other_sentences():
    sums = [f"The harbour trust paid ${at + 2} million for the {part} of the crane." for at, part in enumerate(PARTS)]
    corpus = Corpus([Document(" ".join([*sums, *map(background, PARTS)]))])
    span, worth = slice(0, len(corpus)), weighing.weigh(corpus, model.shipped())
    densities = worth.densities(corpus, span)
    assert densities[:8].mean() > densities.mean()
    worth.emphasis.factors[:] = 1
    headlines.favour_figures(corpus, span, worth, brevity=0)
    assert (densities * worth.emphasis.factors)[:8].mean() == pytest.approx(densities.mean(), rel=1e-4)


def test_a_sentence_that_only_repeats_the_title_is_less_informative():
    def chance(title):
        corpus = Corpus([Document("Harbour cranes lift heavy cargo.", title=title)])
        return judge.shipped().verdicts(corpus, slice(0, len(corpus))).informative[-1]

    assert chance("Harbour cranes lift heavy cargo") < chance("Harbour notes")


def test_an_item_s_summary_that_only_lists_topics_is_not_quoted():
    topics = "The talk covered several topics, including updates on recent meetings and upcoming events."
    summaries = [topics, *RULES[:3]]
    text = "\n\n".join(
        f"## {part}\n\n{background(part)}\n\n### Summary\n\n{summary}"
        for part, summary in zip(PARTS, summaries, strict=False)
    )
    found = picks(text, words=70)
    assert topics not in found
    assert set(RULES[:3]) <= set(found)


def test_a_plain_text_with_many_headings_is_judged_strictly_and_a_story_is_not():
    def strictness(text):
        corpus = Corpus([Document(text)])
        span = slice(0, len(corpus))
        verdicts = judge.Verdicts(*np.full((4, len(corpus)), 0.01))
        return quality.apply(verdicts, corpus, span, words=10).strictness

    assert strictness("\n\n".join(f"{part.title()}\n\n{background(part)}" for part in PARTS)) == 1
    assert strictness("\n\n".join(map(background, PARTS))) == 0
