"""`--known` and `--memory`."""

import errno
import json
import os
import shutil
from pathlib import Path

import pytest

from gistline import Document, brief, memory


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


def test_stories_keep_their_ids_and_labels_from_run_to_run(tell):
    monday, tuesday, wednesday = (stories(tell(folder)) for folder in ("monday", "tuesday", "wednesday"))
    assert [{name: issue["status"] for name, issue in each.items()} for each in (monday, tuesday, wednesday)] == [
        {"flood": "new", "merger": "new"},
        {"flood": "continuing", "vaccine": "new"},
        {"flood": "continuing", "vaccine": "continuing"},
    ]
    assert len({(each["flood"]["id"], each["flood"]["label"]) for each in (monday, tuesday, wednesday)}) == 1
    assert tuesday["flood"]["documents"] == ["flood-3.txt"]
    assert json.loads(tell("monday").stdout)["reason"] == "Nothing here is new."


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
        ('{"format": "gistline-memory", "version": 2}', "later Gistline"),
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
