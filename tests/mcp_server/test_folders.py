"""The server follows its folders as they change, and never leaves them."""

import gc
import os
import shutil
import socket
import weakref

import pytest

from gistline.mcp import library
from gistline.reading import loading

needs_links = pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")


@pytest.fixture
def opened(monkeypatch):
    """The names of the files that have been read."""
    names, contents = [], loading.contents

    def noting(file, found, **options):
        names.append(found.name)
        return contents(file, found, **options)

    monkeypatch.setattr(loading, "contents", noting)
    return names


@pytest.fixture
def private(folder):
    """A folder beside the served one, whose name starts the same."""
    beside = folder.with_name("served-not")
    beside.mkdir()
    (beside / "secret.txt").write_text("The party is a surprise.")
    return beside


def text_of(agent, id):
    return agent.data("read", document=id)["paragraphs"][0]["text"]


@pytest.fixture
def analyses(monkeypatch):
    """A weak reference to each collection that has been made. Nothing is collected unasked meanwhile."""
    made, collection = [], library.Collection

    def noting(documents, **options):
        made.append(weakref.ref(own := collection(documents, **options)))
        return own

    monkeypatch.setattr(library, "Collection", noting)
    gc.disable()
    yield made
    gc.enable()


def test_an_analysis_is_kept_until_its_own_documents_change(agent, folder, analyses):
    for name in ("news", "./news", "served/news"):
        (folder / "note.txt").write_text(f"The gate to {name} opens at six.")
        agent.data("summarize", within=name)
    assert len(analyses) == 1
    (folder / "news/cup-1.txt").write_text("The final is put off.")
    assert "put off" in agent.data("ask", question="Is the final put off?", within="news")["text"]


def test_changes_leave_no_old_analysis_in_memory(agent, folder, analyses):
    for hour in range(4):
        (folder / "news/note.txt").write_text(f"The gate opens at {hour}.")
        agent.data("brief", within="news")
        assert [each() is not None for each in analyses] == [False] * hour + [True]


def test_overlapping_parts_are_not_all_kept(agent, folder, analyses):
    (folder / "reviews.csv").unlink()
    names = agent.ids()
    for name in names[:5]:
        agent.data("summarize", within=[each for each in names if each != name])
    assert [each() is not None for each in analyses] == [False, False, False, True, True]


def test_a_named_column_is_used_only_by_the_tables_that_have_it(serving, folder):
    (folder / "staff.csv").write_text("pros,cons,stars\nThe canteen is very good.,The hours are too long.,3\n")
    (folder / "calls.csv").write_text("asked,said,due\nWhere is my lamp now?,It is on its way.,2024-05-01\n")
    with serving([folder], {"text": ["cons", "asked"], "date": "due"}) as agent:
        listing = agent.data("list_documents")
    used = {table["file"]: (table["used"]["text"], table["used"].get("date")) for table in listing["tables"]}
    assert used == {"staff.csv": ("cons", None), "calls.csv": ("asked", "due"), "reviews.csv": ("text", "date")}
    assert listing["skipped"] == []


def test_only_new_and_changed_files_are_read_again(agent, folder, opened):
    note = folder / "note.txt"
    note.write_text("The gate opens at six.")
    assert text_of(agent, "note.txt") == "The gate opens at six."
    opened.clear()

    status = note.stat()
    note.write_text("The gate opens at ten.")
    os.utime(note, ns=(status.st_atime_ns, status.st_mtime_ns))
    (folder / "news/new.txt").write_text("A ferry sails on Sundays.")
    (folder / "manual.md").unlink()
    assert text_of(agent, "note.txt") == "The gate opens at ten."
    assert {"news/new.txt", "manual.md"}.intersection(agent.ids()) == {"news/new.txt"}
    assert opened == ["news/new.txt", "note.txt"]


def test_an_emptied_folder_is_served_until_it_fills_again(agent, folder):
    agent.ids()
    shutil.rmtree(folder)
    assert agent.ids() == []
    assert "There is no document" in agent.error("summarize")
    folder.mkdir()
    (folder / "a.txt").write_text("Bees make honey.")
    assert agent.data("summarize")["text"] == "Bees make honey."


def test_no_name_reaches_outside(agent, folder, private, opened):
    secret = private / "secret.txt"
    for name in (
        str(secret),
        str(private),
        "../served-not/secret.txt",
        f"{folder}/../served-not",
        secret.as_uri(),
        "-",
    ):
        assert "There is no document" in agent.error("read", document=name)
        assert "There is no document" in agent.error("summarize", within=[name])
    assert "secret.txt" not in opened


@needs_links
def test_no_link_is_followed_outside(agent, folder, private, opened):
    (folder / "file.txt").symlink_to(private / "secret.txt")
    (folder / "folder").symlink_to(private)
    (folder / "indirect.txt").symlink_to("folder/secret.txt")
    (folder / "up").symlink_to("..")
    (folder / "within.md").symlink_to("manual.md")
    skipped = agent.data("list_documents")["skipped"]
    assert [(os.path.relpath(skip["origin"], folder), "leads out" in skip["reason"]) for skip in skipped] == [
        (name, True) for name in ("file.txt", "folder", "indirect.txt", "up")
    ]
    assert {name for name in opened if not name.startswith("news/")} == {"manual.md", "reviews.csv", "within.md"}


@needs_links
def test_a_served_folder_that_becomes_a_link_is_not_followed(agent, folder, private):
    agent.ids()
    shutil.rmtree(folder)
    folder.symlink_to(private)
    assert agent.ids() == []


@needs_links
def test_a_file_that_becomes_a_link_after_the_listing_is_not_served(agent, folder, private, monkeypatch):
    found_under = library.found_under

    def then_swap(*arguments, **options):
        files = found_under(*arguments, **options)
        (folder / "manual.md").unlink()
        (folder / "manual.md").symlink_to(private / "secret.txt")
        return files

    monkeypatch.setattr(library, "found_under", then_swap)
    assert "There is no document" in agent.error("read", document="manual.md")


def test_no_address_is_fetched(agent, folder):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/feed"
        (folder / "feeds.opml").write_text(f'<opml version="2.0"><body><outline xmlUrl="{address}"/></body></opml>')
        assert "list of feeds" in agent.error("summarize", within=["feeds.opml"])
        assert "There is no document" in agent.error("summarize", within=[address])
        assert "There is no document" in agent.error("read", document=address)
        with pytest.raises(BlockingIOError):
            listener.accept()
