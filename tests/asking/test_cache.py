import os
import random
import stat

import pytest
from click.testing import CliRunner

import gistline
from gistline import reading
from gistline.cli.ask import command
from gistline.meaning import encoder
from gistline.support import cache

PAGES = {
    "ferry.html": "<h1>Ferry</h1><p>The ferry sails from the north pier. Tickets cost nine euros.</p>",
    "library.html": "<h1>Library</h1><p>The library opened in 1962. Its reading room has a glass roof.</p>",
}


@pytest.fixture
def database(tmp_path, monkeypatch):
    monkeypatch.setenv(cache.FOLDER_VARIABLE, str(tmp_path / "cache"))
    return tmp_path / "cache" / "cache.sqlite"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "pages").mkdir()
    for name, text in PAGES.items():
        (tmp_path / "pages" / name).write_text(f"<html><body>{text}</body></html>")
    return tmp_path / "pages"


def asked(folder, *flags):
    result = CliRunner().invoke(command, ["How much is a ticket?", str(folder), "--format", "json", *flags])
    assert result.exit_code == 0, result.exception
    return result.stdout


def test_a_result_is_the_same_without_the_cache_with_it_and_after_damage(database, folder):
    plain = asked(folder, "--no-cache")
    assert "nine euros" in plain and not database.parent.exists()
    assert asked(folder) == asked(folder) == plain
    sound, rng = database.read_bytes(), random.Random(0)
    scrambled = [bytes(rng.randrange(256) if rng.random() < share else b for b in sound) for share in (0.001, 0.02)]
    for damaged in (b"no database" * 100, sound[: len(sound) // 2], *scrambled):
        database.write_bytes(damaged)
        assert asked(folder) == asked(folder) == plain


def test_one_changed_file_costs_one_files_work(database, folder, monkeypatch):
    asked(folder)
    read, encoded, load, embed = [], [], reading.load, encoder.embed
    monkeypatch.setattr(reading, "load", lambda found, **rest: read.append(found.name) or load(found, **rest))
    monkeypatch.setattr(encoder, "embed", lambda texts: encoded.extend(texts) or embed(texts))
    asked(folder)
    assert (read, encoded) == ([], [])

    page, before = folder / "ferry.html", (folder / "ferry.html").stat()
    page.write_text(page.read_text().replace("nine", "four"))
    os.utime(page, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert "four euros" in asked(folder)
    assert read == ["ferry.html"] and {"four euros" in text for text in encoded} == {True}


def test_kept_documents_equal_those_that_were_read(database, folder):
    with cache.keeping():
        assert gistline.read(folder) == gistline.read(folder)
    assert database.exists()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
def test_only_the_user_can_read_the_cache(database, folder):
    asked(folder)
    assert [stat.S_IMODE(each.stat().st_mode) for each in (database.parent, database)] == [0o700, 0o600]


def test_a_cache_folder_that_cannot_be_made_is_done_without(database, folder):
    database.parent.write_text("a file in the way")
    assert "nine euros" in asked(folder)


def test_the_oldest_entries_make_room(database, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 200_000)
    keys = [cache.key_of(str(number)) for number in range(60)]
    with cache.keeping():
        for key in keys:
            cache.store({key: bytes(10_000)})
        kept = list(cache.fetch(keys))
    assert len(kept) >= 10 and kept == keys[-len(kept) :] and database.stat().st_size <= 200_000


def test_the_library_keeps_nothing(database, folder):
    gistline.ask(gistline.read(folder), "How much is a ticket?")
    assert not database.parent.exists()
