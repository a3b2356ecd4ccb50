import random
import warnings
from pathlib import Path

import pytest

import gistline
from gistline import reading
from gistline.errors import ReadError
from gistline.reading.paths import found_among

FOLDERS = ["", "", "may/", "may/late/", "may 2/", "June/", "page_files/", "may/page_files/", ".git/", "__MACOSX/"]
NAMES = "a.txt B.txt é.md rows.csv page.html desktop.ini Thumbs.db .DS_Store ~$a.docx run.py empty.txt".split()


def content(name, number):
    if name.endswith(".csv"):
        return f"id,text\n1,Pump {number} leaks at the seal\n2,Valve {number} sticks in the cold\n".encode()
    if name.endswith(".html"):
        return f"<html><body><p>Gauge {number} showed a sharp rise overnight.</p></body></html>".encode()
    return b"" if name.endswith("empty.txt") else f"Note {number} is short.".encode()


@pytest.mark.filterwarnings("ignore::gistline.reading.SkippedWarning")
@pytest.mark.parametrize("seed", range(25))
def test_dropped_folders_read_as_they_do_on_disk(seed, save, tmp_path, monkeypatch):
    chance = random.Random(seed)
    tops = ["news", "post"][: chance.randint(1, 2)]
    paths = {f"{chance.choice(tops)}/{chance.choice(FOLDERS)}{chance.choice(NAMES)}" for _ in range(seed)}
    paths |= {f"{top}/{chance.choice(['a.txt', 'rows.csv'])}" for top in tops}
    uploads = [(path, content(path, number)) for number, path in enumerate(sorted(paths))]
    for path, data in uploads:
        save(path, data)
    monkeypatch.chdir(tmp_path)
    chance.shuffle(uploads)
    dropped, on_disk = reading.read_uploads(uploads), gistline.read(*tops)
    assert (dropped, dropped.skipped) == (on_disk, on_disk.skipped)


def test_a_dropped_folder_keeps_its_subfolders_and_loses_its_clutter():
    paths = ["in/may/a.txt", "in/desktop.ini", "in/page_files/ad.txt", "in/page.html", "in\\june\\a.txt"]
    documents = reading.read_uploads([(path, content(path, 1)) for path in paths])
    assert [document.id for document in documents] == ["june/a.txt", "may/a.txt", "page.html"]


def test_clutter_is_read_only_when_dropped_alone():
    assert [d.id for d in reading.read_uploads([("desktop.ini", b"Icon."), ("a.txt", b"Text.")])] == ["a.txt"]
    assert [d.id for d in reading.read_uploads([(".notes", b"Text.")])] == [".notes"]
    with pytest.raises(ReadError, match="nothing to read"):
        reading.read_uploads([("in/desktop.ini", b"Icon.")])


def test_uploads_of_one_name_get_the_same_ids_in_any_order():
    uploads = [("a.txt", b"Two."), ("a.txt", b"One.")]
    assert reading.read_uploads(uploads) == reading.read_uploads(uploads[::-1])


def test_an_unread_upload_raises_no_warning():
    with warnings.catch_warnings(action="error"):
        documents = reading.read_uploads([("a.txt", b"Text."), ("b.txt", b"")])
    assert [origin for origin, _ in documents.skipped] == ["b.txt"]


def test_each_table_may_have_its_own_column():
    one, two = found_among([(name, b"good,bad\nIt is quiet,It is heavy\n") for name in ("1.csv", "2.csv")])
    documents = reading.read_found([one, two._replace(column="bad")], column="good")
    assert [document.text for document in documents] == ["It is quiet", "It is heavy"]


def test_a_folder_1200_deep(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folders = [Path("d/" * depth) for depth in range(1, 1201)]
    file = folders[-1] / "a.txt"
    for folder in folders:
        folder.mkdir()
    try:
        file.write_text("At the bottom.")
        assert gistline.read("d") == reading.read_uploads([(file.as_posix(), b"At the bottom.")])
    finally:  # The usual clean-up would pass the recursion limit.
        file.unlink()
        for folder in reversed(folders):
            folder.rmdir()
