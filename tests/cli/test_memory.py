"""`--known` and `--memory`."""

import errno
import json
import os
import shutil
import threading
from pathlib import Path

import pytest

from gistline import Document, brief
from gistline.briefing import memory
from gistline.cli import remembering
from gistline.support import files


def day(name, *files):
    Path(name).mkdir()
    for file in files:
        shutil.copy(f"news/{file}.txt", name)
    return name


@pytest.fixture
def tell(run):
    day("monday", "flood-1", "flood-2", "merger-1", "merger-2")
    day("tuesday", "flood-2", "flood-3", "vaccine-1", "vaccine-2")
    day("wednesday", "flood-4", "vaccine-3", "merger-1")
    return lambda folder, *more: run("brief", folder, "--memory", "memory.json", "--format", "json", *more)


def stories(result):
    return {issue["documents"][0].split("-")[0]: issue for issue in json.loads(result.stdout)["issues"]}


def test_stories_keep_their_ids_from_run_to_run_under_each_days_headline(tell):
    monday, tuesday, wednesday = (stories(tell(folder)) for folder in ("monday", "tuesday", "wednesday"))
    assert [{name: issue["status"] for name, issue in each.items()} for each in (monday, tuesday, wednesday)] == [
        {"flood": "new", "merger": "new"},
        {"flood": "continuing", "vaccine": "new"},
        {"flood": "continuing", "vaccine": "continuing"},
    ]
    assert monday["flood"]["id"] == tuesday["flood"]["id"] == wednesday["flood"]["id"]
    assert tuesday["flood"]["label"] == tuesday["flood"]["headline"] != monday["flood"]["label"]
    assert tuesday["flood"]["documents"] == ["flood-3.txt"]
    assert json.loads(tell("monday").stdout)["reason"] == "Nothing here is new."


def test_only_the_stories_that_were_quoted_are_told(tell):
    first, second, third = (stories(tell("monday", "--sentences", "1")) for _ in range(3))
    quoted = [name for each in (first, second) for name, issue in each.items() if issue["sentences"]]
    assert (sorted(quoted), len(first), len(second), third) == (["flood", "merger"], 2, 1, {})


def test_what_a_told_story_did_not_show_is_still_news_in_other_words():
    article = Document("The river flooded Tolle on Monday. The flood drowned 73 people in Tolle.", "a")
    briefing = brief([article], sentences=1, kind="stories")
    known = memory.Memory().after(briefing).known()
    reworded = {"On Monday the river flooded Tolle.": "Monday", "In Tolle the flood drowned 73 people.": "73"}
    assert {text: bool(brief([text], known=known).issues) for text in reworded} == {
        text: word not in briefing.text for text, word in reworded.items()
    }
    assert not brief([article], known=known).issues


@pytest.mark.parametrize("budget", [(), ("--sentences", "1")])
def test_a_retry_leaves_the_report_and_the_memory(tell, budget):
    tell("monday", "-o", "today.json", *budget)
    before = [Path(name).read_bytes() for name in ("today.json", "memory.json")]
    result = tell("monday", "-o", "today.json", *budget)
    assert (result.exit_code, result.stderr) == (0, "gistline: Nothing here is new, so today.json is left as it is.\n")
    assert [Path(name).read_bytes() for name in ("today.json", "memory.json")] == before


def test_a_report_stays_until_there_is_news_and_is_then_kept_aside(tell, monkeypatch):
    monkeypatch.setattr(remembering, "_MOST_EARLIER", 1)
    tell("monday", "-o", "today.json")
    monday = Path("today.json").read_bytes()
    tell("monday/flood-1.txt", "-o", "today.json")
    assert Path("today.json").read_bytes() == monday
    tell("tuesday", "-o", "today.json")
    tuesday = Path("today.json").read_bytes()
    assert [path.read_bytes() for path in Path(remembering.EARLIER).iterdir()] == [monday] != [tuesday]
    tell("wednesday", "-o", "today.json")
    assert [path.read_bytes() for path in Path(remembering.EARLIER).iterdir()] == [tuesday]


def test_a_run_waits_for_another_and_keeps_its_update(tell, monkeypatch):
    arrived, turn = threading.Event(), remembering.taking_turns
    monkeypatch.setattr(remembering, "taking_turns", lambda path: arrived.set() or turn(path))
    second = threading.Thread(target=tell, args=["monday"])
    with turn("memory.json"):
        second.start()
        assert arrived.wait(60)
        memory.save("memory.json", memory.Memory().after(brief(["A comet was seen near Jupiter."])))
    second.join()
    texts = " ".join(item.text for item in memory.load("memory.json").items)
    assert "comet" in texts
    assert Path("monday/flood-1.txt").read_text().split(".")[-2].strip() in texts


@pytest.mark.parametrize("flag", ["--memory", "--save-issues", "--output"])
def test_an_empty_name_is_refused(run, flag):
    assert f"{flag} is empty" in run("brief", "news", flag, "").stderr


def test_the_draft_of_a_killed_run_is_removed(tell, monkeypatch):
    with monkeypatch.context() as killed:
        killed.setattr(Path, "replace", lambda *_: None)
        killed.setattr(Path, "unlink", lambda *_, **__: None)
        files.write("memory.json", "{")
    assert list(Path().glob("*.tmp"))
    tell("monday")
    assert list(Path().glob("*.tmp")) == []


def test_a_memory_written_by_0_2_0_opens(tmp_path):
    path = shutil.copy(Path(__file__).with_name("memory-0.2.0.json"), tmp_path)
    teaser = "The explosion has caused widespread damage in the port."
    today = [
        Document(teaser, "told", "Blast hits Tolle"),
        Document("The choir sang in the old barn.", "passed", "Choir gives concert"),
        Document(teaser, "retitled", "Blast hits Tolle: 73 dead"),
    ]
    for _ in range(2):
        briefing = brief(today, known=memory.load(path).known(), kind="stories")
        assert (briefing.known, [issue.documents for issue in briefing.issues]) == (("told", "passed"), [("retitled",)])
        assert (briefing.issues[0].status, briefing.issues[0].label) == ("continuing", "Blast hits Tolle: 73 dead")
        memory.save(path, memory.load(path))


def test_known_takes_paths(run, tell):
    assert stories(run("brief", "tuesday", "--known", "monday", "--format", "json"))["flood"]["documents"] == [
        "flood-3.txt"
    ]
    assert "Nothing here is new." in run("summarize", "monday/flood-1.txt", "--known", "monday").stdout


@pytest.mark.parametrize("writes_before", [0, 1])
def test_a_full_disk_leaves_the_memory_as_it_was(tell, monkeypatch, writes_before):
    tell("monday")
    before, sync, calls = Path("memory.json").read_bytes(), os.fsync, []

    def fill(descriptor):
        calls.append(descriptor)
        if len(calls) > writes_before:
            raise OSError(errno.ENOSPC, "No space left on device")
        sync(descriptor)

    monkeypatch.setattr(os, "fsync", fill)
    result = tell("tuesday", "-o", "today.json")
    assert (result.exit_code, "No space left" in result.stderr) == (1, True)
    assert Path("memory.json").read_bytes() == before


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Dear diary", "not a memory"),
        ('{"format": "gistline-memory", "version": 1, "items": [{"te', "damaged"),
        ('{"format": "gistline-memory", "version": 1, "items": [3], "fingerprints": ""}', "damaged"),
        ('{"format": "gistline-memory", "version": 3}', "later Gistline"),
    ],
)
def test_another_file_is_refused_and_kept(tell, content, message):
    Path("memory.json").write_text(content)
    assert message in tell("monday").stderr
    assert Path("memory.json").read_text() == content


def test_a_memory_inside_the_folder_is_no_document(run, tell):
    for _ in range(2):
        result = run("brief", "monday", "--memory", "monday/memory.json", "--format", "json")
        assert (json.loads(result.stdout)["read"], result.stderr) == (4, "")


def test_the_memory_is_bounded_and_forgets_the_oldest(monkeypatch):
    monkeypatch.setattr(memory, "MOST_ITEMS", 3)
    monkeypatch.setattr(memory, "MOST_FINGERPRINTS", 5)
    kept, texts = memory.Memory(), [f"The toll from the Tolle flood rose to {count}." for count in range(20, 28)]
    for text in texts:
        kept = kept.after(brief([Document(text)], known=kept.known()))
    assert ([item.text for item in kept.items], len(kept.fingerprints)) == (texts[:-4:-1], 5)
    assert brief([texts[3], texts[0]], known=kept.known()).text == texts[0]
