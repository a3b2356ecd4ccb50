"""What holds of every briefing."""

import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from gistline import Collection, Document, GistlineError, brief

METHODS = ["auto", "concept-space"]
ODD = ["", "N/A", "the of and", "12 13", "好", "# Title", "word " * 200, "😍 wow", "One sentence."]


def count_tokens(text):
    return len(text) // 3 + 1


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("seed", range(30))
def test_budget_offsets_and_accounts(news, chinese, reviews, method, seed):
    rng = random.Random(seed)
    pool = rng.choice([news, news + chinese, reviews, []]) + [Document(text, f"odd-{n}") for n, text in enumerate(ODD)]
    documents = [*rng.sample(pool, rng.randint(1, len(pool))), Document("the", "last", rng.choice([None, "A title"]))]
    unit, limit = rng.choice(["words", "chars", "sentences", "tokens"]), rng.choice([2, 9, 60, 400])
    briefing = brief(documents, method=method, count_tokens=count_tokens if unit == "tokens" else None, **{unit: limit})

    texts = {document.id: document.text for document in documents}
    sentences = [sentence for issue in briefing.issues for sentence in issue.sentences]
    text = briefing.text
    sizes = {"words": len(text.split()), "chars": len(text), "sentences": len(sentences), "tokens": count_tokens(text)}
    # A title can put a row in a theme, and is never quoted.
    assert text or {id for issue in briefing.issues for id in issue.documents} == {"last"}
    assert sizes[unit] <= limit
    assert all(texts[s.document][s.start : s.end] == s.text for s in sentences)
    assert len({s.text for s in sentences}) == len(sentences)
    assert all(s.document in issue.documents for issue in briefing.issues for s in issue.sentences)
    assert len({issue.label.casefold() for issue in briefing.issues}) == len(briefing.issues)
    listed = {id for issue in briefing.issues for id in issue.documents}
    assert sorted([*listed, *briefing.unassigned, *briefing.general, *briefing.set_aside]) == sorted(texts)


def test_a_budget_below_any_sentence_cuts_the_best(news):
    (sentence,) = brief(news, words=3, issues=[["cheese"]]).issues[0].sentences
    assert (sentence.text, sentence.cut) == ("A goat cheese", True)


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ([], {}, "no words"),
        (["", " ?! "], {}, "no words"),
        ("Text.", {"method": "lsa"}, "auto, concept-space"),
        ("Text.", {"position": "head-tail"}, "use the method concept-space"),
        ("Text.", {"method": "concept-space", "query": "x"}, "use the method auto"),
        ("Text.", {"words": 5, "pages": 1}, "only one"),
    ],
)
def test_bad_input_is_named(source, options, message):
    with pytest.raises(GistlineError, match=message):
        brief(source, **options)


def test_output_is_the_same_under_any_hash_seed(news, chinese, reviews):
    piles = [[document.text for document in pile] for pile in (news + chinese, reviews)]
    script = f"import gistline\nfor p in {piles!a}:\n for m in {METHODS}: print(ascii(gistline.brief(p, method=m)))"
    here = "".join(f"{brief(pile, method=method)!a}\n" for pile in piles for method in METHODS)
    for seed in "12":
        env = os.environ | {"PYTHONHASHSEED": seed}
        assert subprocess.run([sys.executable], input=script, env=env, text=True, capture_output=True).stdout == here


def test_threads_can_share_a_collection(news):
    choices = [{}, {"query": "ferry"}, {"query": "nurses"}, {"method": "concept-space"}, {"issues": [["comet"]]}] * 4
    collection = Collection(news)
    with ThreadPoolExecutor(5) as pool:
        assert list(pool.map(lambda each: collection.brief(**each), choices)) == [brief(news, **c) for c in choices]
