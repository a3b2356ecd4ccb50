"""The default method on articles and reports."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

from gistline import Document, GistlineError, brief
from gistline.grouping import linkage

THEMES = {
    "Tunnel boring": "tunnel boring|granite|cutter|shaft",
    "Ticket prices": "ticket prices|commuters|discount|subsidy",
    "Signal software": "signal software|glitch|contractor|upgrade",
    "Station roofs": "station roofs|glazing|architect|canopy",
    "Freight wagons": "freight wagons|timber|siding|axle",
    "Noise barriers": "noise barriers|decibels|residents|hedge",
}
FRAMES = [
    "The {0} on the Kelvale railway were a question of the {1}, as well as of the {2}, for most of that year.",
    "It was the {2} that the Kelvale railway had to think about first, and after that the {3} and the {0}.",
    "Nobody at the Kelvale railway said much about {0} until both the {3} and the {1} had been seen to.",
]


def paragraphs(theme):
    return [frame.format(*THEMES[theme].split("|")) for frame in FRAMES]


def stories(briefing):
    return [sorted(issue.documents) for issue in briefing.issues]


def test_stories_are_found_and_ranked_by_size(news):
    briefing = brief(news)
    assert stories(briefing) == [
        ["ferry-1", "ferry-2", "ferry-3", "ferry-4"],
        ["strike-1", "strike-2", "strike-3"],
        ["comet-1", "comet-2"],
        ["cheese-1"],
    ]
    assert [issue.share for issue in briefing.issues] == [0.4, 0.3, 0.2, 0.1]
    for issue, word in zip(briefing.issues, ["ferry", "strike", "comet", "cheese"], strict=True):
        assert word in " ".join(issue.terms)
        assert all(part in " ".join(d.text for d in news).lower() for part in issue.label.lower().split())


def test_a_label_reads_as_a_phrase(news, chinese):
    labels = {issue.label for issue in brief(news + chinese).issues}
    assert {"Brenholt hospital strike", "青岚县地震"} <= labels


def test_a_label_takes_the_texts_own_linking_words():
    french = [
        "Le tremblement de terre a détruit le village. Après le tremblement de terre, les secours sont arrivés.",
        "Les pêcheurs bloquent le port depuis lundi. Ils refusent les nouveaux quotas.",
    ]
    assert "Tremblement de terre" in [issue.label for issue in brief(french, language="fr").issues]


def test_a_story_is_told_from_its_start_or_its_best_and_then_by_date(news):
    assert brief(news).issues[0].sentences[0].text.startswith("The Skarvik ferry ran aground")
    dated = [replace(document, date=f"2031-05-{20 - n}") for n, document in enumerate(news)]
    told = dict.fromkeys(sentence.document for sentence in brief(dated).issues[0].sentences)
    assert list(told) == ["ferry-1", "ferry-3", "ferry-2"]


def test_english_and_chinese_stories_stand_side_by_side(news, chinese):
    found = stories(brief(news + chinese))
    assert ["quake-1", "quake-2", "quake-3"] in found
    assert ["panda-1", "panda-2"] in found
    assert ["strike-1", "strike-2", "strike-3"] in found


def test_three_unrelated_articles_are_three_issues(news):
    briefing = brief([news[0], news[4], news[9]])
    assert sorted(issue.sentences[0].document for issue in briefing.issues) == ["cheese-1", "ferry-1", "strike-1"]


def test_reprints_are_listed_but_neither_quoted_nor_ranked(news):
    copies = [Document("ULMER (Wire) - " * (n % 2) + news[7].text, f"copy-{n}") for n in range(5)]
    briefing = brief(news + copies)
    comet = briefing.issues[2]
    assert briefing.reprints == comet.documents[2:] == tuple(copy.id for copy in copies)
    assert comet.share == 0.2
    assert {sentence.document for sentence in comet.sentences} == {"comet-1", "comet-2"}


def test_a_small_budget_goes_to_the_top_issues_and_the_rest_are_listed(news):
    briefing = brief(news, sentences=2)
    assert [[s.document.split("-")[0] for s in i.sentences] for i in briefing.issues] == [["ferry"], ["strike"], [], []]


def test_a_query_keeps_what_bears_on_it(news):
    briefing = brief(news, query="What did the nurses want?")
    assert stories(briefing) == [["strike-1", "strike-2", "strike-3"]]
    assert "ferry-1" in briefing.unassigned
    with pytest.raises(GistlineError, match="try other words"):
        brief(news, query="zeppelin")


def test_one_long_text_gives_its_sub_themes():
    briefing = brief("\n\n".join(paragraph for theme in list(THEMES) for paragraph in paragraphs(theme)))
    assert len(briefing.issues) >= 4
    for issue in briefing.issues:
        assert issue.label in THEMES
        assert {paragraphs(issue.label)[0]} <= {s.text for s in issue.sentences} <= set(paragraphs(issue.label))


def test_articles_on_one_story_give_its_sub_themes():
    themes = list(THEMES)
    articles = ["\n\n".join(paragraphs(theme)[(n + k) % 3] for k, theme in enumerate(themes)) for n in range(3)]
    briefing = brief(articles)
    assert len(briefing.issues) >= 4
    assert all(issue.label in THEMES and len(issue.documents) == 3 for issue in briefing.issues)


def test_a_report_is_briefed_by_its_headings():
    parts = {"# 1. Digging": "Tunnel boring", "2.1 Fares": "Ticket prices", "Chapter 3": "Signal software"}
    briefing = brief("\n\n".join(f"{heading}\n\n{' '.join(paragraphs(theme))}" for heading, theme in parts.items()))
    quoted = {issue.label: issue.sentences[0].text for issue in briefing.issues}
    assert quoted == {
        "Digging": paragraphs("Tunnel boring")[0],
        "Fares": paragraphs("Ticket prices")[0],
        "Signal software": paragraphs("Signal software")[0],
    }


def test_a_written_issue_quotes_only_sentences_with_its_terms(news):
    (issue,) = brief(news, issues=[["coastguard", "zeppelin"]]).issues
    assert [sentence.text for sentence in issue.sentences] == [
        "The coastguard said that the hull is leaking diesel.",
        "The coastguard has laid booms to hold the diesel.",
    ]


@pytest.mark.parametrize("text", ["電池", "\u0947\u0964\u0938"])
def test_one_short_word_is_a_briefing(text):
    assert brief(text).issues[0].sentences[0].start == 0


@pytest.mark.parametrize("block", [1500, 40])
def test_planted_clusters_are_found_whole_or_in_blocks(monkeypatch, block):
    monkeypatch.setattr(linkage, "_BLOCK", block)
    rng = np.random.default_rng(0)
    planted = rng.permutation(np.arange(60).repeat(rng.integers(1, 9, 60)))
    vectors = np.zeros((len(planted), 3000))
    for row, story in zip(vectors, planted, strict=True):
        row[20 * story + rng.choice(20, 12, replace=False)] = rng.uniform(1, 2, 12)
        row[rng.choice(3000, 10)] += 0.7
    rows = sparse.csr_array(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))

    def mean_cosines(group, pairs):
        means = linkage.pooled(rows, group).toarray() / np.bincount(group)[:, None]
        return (means[pairs[0]] * means[pairs[1]]).sum(axis=1)

    links = np.array(linkage.nearest(rows, rows, 4).nonzero())
    found = linkage.cluster(np.arange(len(planted)), links, mean_cosines, 0.1)
    assert (np.equal.outer(found, found) == np.equal.outer(planted, planted)).all()


def test_a_row_that_is_like_two_groups_does_not_join_them():
    alike = np.array([[1, 0.9, 0.7, 0, 0], [0.9, 1, 0.7, 0, 0], [0.7, 0.7, 1, 0.6, 0.6], [0, 0, 0.6, 1, 0.9]])
    alike = np.vstack([alike, alike[3]])

    def means(group, pairs):
        return np.array([alike[group == one][:, group == other].mean() for one, other in pairs.T])

    assert linkage.cluster(np.arange(5), np.array(alike.nonzero()), means, 0.5).tolist() == [0, 0, 0, 1, 1]


@pytest.mark.parametrize("seed", range(5))
def test_the_strongest_entries_are_those_that_a_sort_of_each_row_gives(seed):
    rng = np.random.default_rng(seed)
    dense = (rng.integers(1, 9, (40, 30)) * (rng.random((40, 30)) < rng.random((40, 1)) ** 3)).astype(np.float32)
    kept = linkage.strongest(sparse.csr_array(dense), 4)
    for number, row in enumerate(dense):
        expected = [column for column in np.argsort(-row, kind="stable")[:4] if row[column]]
        own = slice(*kept.indptr[number : number + 2])
        assert kept.indices[own].tolist() == expected
        assert kept.data[own].tolist() == row[expected].tolist()
