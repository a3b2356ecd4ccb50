"""A saved codebook on rows of feedback. The files in saved/ were written by the versions that they are named for."""

import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

import gistline
from gistline import Collection, GistlineError
from gistline.grouping.issues_file import Topic, dump, parse, unmarked

SAVED = Path(__file__).parent / "saved"
ROWS = gistline.read(Path(__file__).parents[2] / "examples/reviews.csv")
SPEAKER = Collection(ROWS)
TEXTS = ["The lid leaks.", "The motor is loud.", "Soup came out all over the counter.", "The lid is stiff."]


def rows_by_code(briefing):
    return {code.id: set(code.documents) for theme in briefing.issues for code in (theme, *theme.points)}


def texts_of(briefing):
    return sorted(each.text for each in briefing.sources if each.id in briefing.issues[0].documents)


def table(path, header, lines):
    path.write_text("\n".join([header, *lines]), encoding="utf-8")
    return gistline.read(path, column="text")


@pytest.mark.parametrize("themes", [None, ["Price", "The battery runs out quickly"]])
def test_a_saved_codebook_counts_the_same_rows_among_any_others(themes):
    first = SPEAKER.brief(themes=themes)
    saved, expected = parse(dump(first.issues)), rows_by_code(first)
    assert all(expected.values())
    assert rows_by_code(SPEAKER.brief(issues=saved)) == expected
    assert dump(SPEAKER.brief(issues=saved).issues) == dump(first.issues)
    for seed in range(3):
        some = random.Random(seed).sample(ROWS, 30)
        ids = {each.id for each in some}
        assert rows_by_code(gistline.brief(some, issues=saved)) == {id: own & ids for id, own in expected.items()}


def test_a_finding_can_be_written_by_hand_and_makes_the_briefing_feedback(news):
    said = "The speaker keeps losing its Bluetooth connection."
    issues = parse(f"Faults:\n  finding: {said}")
    briefing = gistline.brief([*news, said], issues=issues)
    assert briefing.kind == "feedback"
    assert [(each.label, each.kind, each.documents) for each in briefing.findings] == [(said, "problem", ("10",))]
    with pytest.raises(GistlineError, match="for feedback"):
        gistline.brief(news, issues=issues, kind="stories")


def test_typed_themes_are_edited_by_the_issues_or_added_to_them():
    price, battery = SPEAKER.brief(themes=["Price", "Battery"]).issues
    both = SPEAKER.brief(issues=[replace(price, label="Cost")], themes=["Price", "Battery"]).issues
    assert [(each.label, each.documents) for each in both] == [
        ("Cost", price.documents),
        ("Battery", battery.documents),
    ]


@pytest.mark.parametrize("header", ["text,stars", "text,id"])
def test_a_move_follows_its_text_where_rows_are_only_numbered(tmp_path, header):
    def export(texts):
        return table(tmp_path / "a.csv", header, [f"{text},{n}" for n, text in enumerate(texts, 1)])

    rows = export(TEXTS)
    edited = Topic("Lid", ("lid",), moved_in=(rows[2].id,), moved_out=(rows[3].id,))
    saved = parse(dump(gistline.brief(rows, issues=[edited], kind="feedback").issues))
    for texts in (TEXTS, TEXTS[::-1]):
        assert texts_of(gistline.brief(export(texts), issues=saved, kind="feedback")) == sorted(TEXTS[::2])


def test_a_move_follows_its_id_into_other_files_and_through_a_change_of_text(tmp_path):
    rows = table(tmp_path / "a.csv", "id,text", [f"T{n},{text}" for n, text in enumerate(TEXTS)])
    saved = dump(gistline.brief(rows, issues=["Lid: leak / +[T2]"], kind="feedback").issues)
    table(tmp_path / "a.csv", "id,text", [f"T8,{TEXTS[2]}", f"T0,{TEXTS[0]}"])
    table(tmp_path / "b.csv", "id,text", ["T2,Soup went everywhere.", "T9,It is blue."])
    later = gistline.brief(gistline.read(tmp_path, column="text"), issues=parse(saved), kind="feedback")
    assert texts_of(later) == ["Soup went everywhere.", TEXTS[0]]


def test_moves_teach_and_say_which_other_rows_would_follow():
    late = [f"My parcel arrived {n} days late." for n in ("two", "three", "four", "five", "six")]
    collection = Collection([*late, "The shirt is a lovely colour."])
    issues = [Topic("Delays", ("queue",), "00000a", moved_in=("0", "1", "2"))]
    lesson = collection.teach(issues)
    assert (sorted(lesson.joining["00000a"]), lesson.leaving) == (["3", "4"], {})
    assert texts_of(collection.brief(issues=issues, kind="feedback")) == sorted(late[:3])
    assert texts_of(collection.brief(issues=parse(dump(lesson.issues)))) == sorted(late)
    assert collection.teach(lesson.issues) == (lesson.issues, {}, {})


@pytest.mark.parametrize("version", ["0.1.0", "0.2.0"])
def test_an_earlier_versions_file_opens_whole_and_is_saved_in_todays_form(version):
    topics = parse((SAVED / f"{version}-reviews.txt").read_text(encoding="utf-8"))
    briefing = SPEAKER.brief(issues=topics)
    assert [(each.label, each.terms) for each in briefing.issues] == [
        (each.label, tuple(map(unmarked, each.terms))) for each in topics
    ]
    saved = dump(briefing.issues)
    assert not any(term.startswith("~") for each in parse(saved) for term in each.terms)
    assert rows_by_code(SPEAKER.brief(issues=parse(saved))) == rows_by_code(briefing)


def test_an_earlier_file_keeps_its_ids_its_moves_and_nearly_all_its_rows():
    briefing = SPEAKER.brief(issues=parse((SAVED / "0.2.0-reviews.txt").read_text(encoding="utf-8")))
    then = {id: set(rows.split()) for id, rows in json.loads((SAVED / "0.2.0-reviews.json").read_bytes()).items()}
    now = rows_by_code(briefing)
    assert list(now) == list(then)
    assert all(len(now[id] & rows) >= 0.8 * len(rows) for id, rows in then.items())
    _, merged, battery, *_, outdoors = parse(dump(briefing.issues))
    assert (merged.names, outdoors.names) == (("Sound", "App"), ())
    assert now[battery.id] & {"R1002", "R1004"} == {"R1002"}
