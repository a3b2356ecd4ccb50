"""After any chain of edits, a rename keeps the documents, a merge is their union, and a term only adds or removes."""

import random
import re
from dataclasses import replace

import pytest

from gistline import Collection, Document, brief
from gistline.grouping.issues_file import Topic, dump, parse

WORDS = ["hull", "union", "telescope", "cheese", "diesel", "passengers", "lid", "battery", "blender", "daily", "熊猫"]


class AsIssues:
    """Edits to `Issue` objects, each passed back from the last briefing."""

    def __init__(self, briefing):
        self.items = list(briefing.issues)

    def terms(self, place):
        return list(self.items[place].terms)

    def change(self, place, label, terms):
        self.items[place] = replace(self.items[place], label=label, terms=tuple(terms))

    def absorb(self, place):
        points = self.items[place].points + self.items.pop(place + 1).points
        self.items[place] = replace(self.items[place], points=points)

    def write(self, term):
        self.items.append([term])

    def brief(self, collection, method):
        briefing = collection.brief(issues=self.items, method=method, words=40)
        self.items = list(briefing.issues)
        return briefing


class AsText:
    """Edits to the lines of one saved file, which is never saved again."""

    def __init__(self, briefing):
        text = re.sub("(?m)^#.*", "", dump(briefing.issues))
        # Each item is an issue's line, with those that are indented under it.
        self.items = [list(found) for found in re.findall(r"(?m)^(\S.*)((?:\n .*)*)", text)]

    def terms(self, place):
        return [term for term in self.items[place][0].rpartition(":")[2].strip().split(" / ") if term]

    def change(self, place, label, terms):
        id = self.items[place][0][:9] if self.items[place][0].startswith("[") else ""
        self.items[place][0] = f"{id}{label}: {' / '.join(terms)}"

    def absorb(self, place):
        self.items[place][1] += self.items.pop(place + 1)[1]

    def write(self, term):
        self.items.append([term, ""])

    def brief(self, collection, method):
        return collection.brief(issues=parse("\n".join(map("".join, self.items))), method=method, words=40)


@pytest.mark.parametrize("editor", [AsIssues, AsText])
@pytest.mark.parametrize("method", ["auto", "concept-space"])
@pytest.mark.parametrize("pile", ["news", "reviews"])
@pytest.mark.parametrize("seed", range(3))
def test_each_edit_does_just_what_it_says(request, chinese, editor, method, pile, seed):
    rng, collection = random.Random(seed), Collection(request.getfixturevalue(pile) + chinese * (pile == "news"))
    briefing = collection.brief(method=method)
    words = WORDS + [str(term) for issue in briefing.issues for term in issue.terms]
    edits = editor(briefing)
    for step in range(20):
        before = [(issue.id, set(issue.documents)) for issue in briefing.issues]
        place, label = rng.randrange(len(before)), rng.choice([f"Name {step}", "Same"])
        terms, (id, held) = edits.terms(place), before[place]
        kind = rng.choice(["rename", "add", "remove", "merge", "write"])
        if kind == "write":
            edits.write(rng.choice(words))
        elif kind == "merge" and place + 1 < len(before):
            terms += edits.terms(place + 1)
            held |= before.pop(place + 1)[1]
            edits.absorb(place)
        elif kind == "add":
            terms.insert(rng.randint(0, len(terms)), rng.choice(words))
        elif kind == "remove" and len(terms) > 1 and place:
            terms.pop(rng.randrange(len(terms)))
        edits.change(place, label, terms)

        briefing = edits.brief(collection, method)
        after = [set(issue.documents) for issue in briefing.issues]
        assert {"add": after[place] >= held, "remove": after[place] <= held}.get(kind, after[place] == held)
        assert all(after[other] == before[other][1] for other in range(len(before)) if other != place)
        assert briefing.issues[place].label == label
        if editor is AsIssues or edits.items[place][0].startswith("["):
            assert briefing.issues[place].id == id


def test_an_edited_briefing_is_saved_and_given_again(news):
    ferry, strike, *_ = brief(news).issues
    edited = brief(news, issues=[ferry.terms[1:] + strike.terms[:2], ["diesel", "cheese"]])
    assert brief(news, issues=parse(dump(edited.issues))) == edited


def test_an_added_issue_that_shares_a_term_with_a_found_one_is_quoted(reviews):
    found = brief(reviews).issues
    mine = brief(reviews, issues=[*found, "Mine: lid"]).issues[-1]
    assert mine.sentences
    assert all("lid" in sentence.text for sentence in mine.sentences)


def test_adding_an_issue_leaves_the_found_ones_their_ids(news):
    found = brief(news).issues
    mine, *rest = brief(news, issues=[[str(found[0].terms[0])], *found]).issues
    assert [issue.id for issue in rest] == [issue.id for issue in found]
    assert mine.id not in {issue.id for issue in found}


@pytest.mark.parametrize(
    ("term", "ids"),
    [
        ("bag AND lost", ["0"]),
        ("bag NOT lost", ["1", "3"]),
        ("bags NOT lost NOT tag", ["1"]),
        ("bag and tag", ["3"]),
        ("DOES NOT WORK", ["4"]),
    ],
)
def test_terms_join_with_and_and_not(term, ids):
    rows = ["They lost it. My bag is gone.", "The bag came.", "I lost my seat.", "Bag and tag.", "It does not work."]
    assert sorted(brief(rows, issues=[[term]]).issues[0].documents) == ids


def test_a_document_is_moved_from_one_issue_to_another(news):
    ferry, strike, *_ = brief(news).issues
    moved = [replace(ferry, moved_out=("ferry-4",)), replace(strike, moved_in=("ferry-4",))]
    for issues in (moved, parse(dump(moved))):
        assert [sorted(issue.documents) for issue in brief(news, issues=issues).issues] == [
            ["ferry-1", "ferry-2", "ferry-3"],
            ["ferry-4", "strike-1", "strike-2", "strike-3"],
        ]


def test_any_id_can_be_moved_in_the_file():
    topic = Topic("[abcdef] x", ("+[y]",), "", ("https://example.com/a?b=[1]", "two  spaces"), ("#3",))
    assert parse(dump([topic._replace(id="00ff00"), topic])) == [topic._replace(id="00ff00"), topic]


def test_a_file_of_the_first_release_gives_its_stories(news):
    saved = (
        "Tolle reef and Skarvik ferry: Tolle reef / Skarvik ferry / passengers / hull / diesel / coastguard\n"
        "Brenholt hospital nurses: Brenholt hospital / nurses / strike / union / night shifts / wages\n"
        "Ulmer observatory comet: Ulmer observatory / comet / astronomers / telescope / Jupiter / tails\n"
        "Pradel cheese: cheese / Pradel / flavour / rind / village / goat\n"
    )
    assert [(issue.label, sorted(issue.documents)) for issue in brief(news, issues=parse(saved)).issues] == [
        ("Tolle reef and Skarvik ferry", ["ferry-1", "ferry-2", "ferry-3", "ferry-4"]),
        ("Brenholt hospital nurses", ["strike-1", "strike-2", "strike-3"]),
        ("Ulmer observatory comet", ["comet-1", "comet-2"]),
        ("Pradel cheese", ["cheese-1"]),
    ]


def test_a_marked_term_matches_exactly_in_other_documents():
    other = [Document("A ferry sank.", "a"), Document("A bus crashed.", "b")]
    assert brief(other, issues=["[abcdef] Boats: ~123456~ferry / ~hull"]).issues[0].documents == ("a",)


def test_a_reprint_is_moved_with_its_original(news):
    pile = [*news, Document(news[3].text, "copy")]
    ferry = brief(pile).issues[0]
    assert sorted(brief(pile, issues=[replace(ferry, moved_out=("copy",))]).issues[0].documents) == [
        "ferry-1",
        "ferry-2",
        "ferry-3",
    ]
