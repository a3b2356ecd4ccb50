import gzip
import io
import os
import subprocess
import sys

import pytest

import gistline
from gistline import reading
from gistline.errors import ReadError

FRENCH = "Le café près de la rivière a fermé à Noël. Les habitués espèrent qu’il rouvrira dès l’été prochain.\n"
RUSSIAN = "Городская библиотека будет открыта до девяти вечера. Читатели давно просили об этом решении.\n"
CHINESE = "市图书馆从下周起延长开放时间，读者可以在晚上九点以前借书和还书。工作人员表示欢迎。\n"
JAPANESE = "市の図書館は来週から夜九時まで開きます。利用者はこの決定をとても喜んでいます。\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((FRENCH, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252", "mac-roman")),
        (RUSSIAN, "cp1251"),
        (RUSSIAN, "koi8-r"),
        (CHINESE, "gb18030"),
        (CHINESE, "utf-16"),
        (JAPANESE, "shift_jis"),
        (JAPANESE, "iso-2022-jp"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_in_any_encoding(load, text, encoding, newline):
    assert load("a.txt", (text * 2).replace("\n", newline).encode(encoding))[0].text == text * 2


def test_a_stray_byte_does_not_spoil_utf8(load):
    assert load("a.txt", FRENCH.encode() + b"\x92")[0].text == FRENCH + "\ufffd"


def test_an_encoding_that_shows_only_late_is_found(load):
    text = "Plain words.\n" * 100_000 + FRENCH
    assert load("a.txt", text.encode("cp1252"))[0].text.endswith(FRENCH)


def test_a_folder_is_read_in_order_without_clutter(save, tmp_path):
    for name in ("b.txt", "a/z.txt", "a/b.txt", ".hidden.txt", ".git/c.txt", "~$lock.docx", "Thumbs.db"):
        save(name, "Some text.")
    (tmp_path / "a" / "loop").symlink_to(tmp_path)
    documents = gistline.read(tmp_path)
    assert [document.id for document in documents] == ["a/b.txt", "a/z.txt", "b.txt"]
    assert [document.origin for document in documents] == reading.find(tmp_path)
    assert documents.skipped == ()


def test_files_of_one_name_stay_apart_and_one_file_is_read_once(save):
    may, june = save("may/notes.txt", "May."), save("june/notes.txt", "June.")
    for paths in ((may, june, may), (may.parent, june.parent, june)):
        assert [(d.id, d.text) for d in gistline.read(*paths)] == [
            ("may/notes.txt", "May."),
            ("june/notes.txt", "June."),
        ]


def test_unreadable_files_are_named_and_the_rest_go_on(save, tmp_path):
    save("good.txt", "Some text.")
    save("empty.txt", "")
    save("picture.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    save("style.css", "p { color: red }")
    (tmp_path / "gone.txt").symlink_to("nowhere")
    os.mkfifo(tmp_path / "pipe.txt")
    with pytest.warns(reading.SkippedWarning, match="empty.txt: it is empty"):
        documents = gistline.read(tmp_path)
    assert [document.id for document in documents] == ["good.txt"]
    causes = {
        "empty.txt": "empty",
        "gone.txt": "no such",
        "picture.png": "binary",
        "pipe.txt": "pipe",
        "style.css": "code",
    }
    assert [origin for origin, _ in documents.skipped] == [str(tmp_path / name) for name in causes]
    assert all(cause in reason for cause, (_, reason) in zip(causes.values(), documents.skipped, strict=True))


def test_reading_nothing_is_an_error(save, tmp_path):
    with pytest.raises(ReadError, match="no files in"):
        gistline.read(tmp_path)
    save("a.txt", " \n")
    save("b.txt", "")
    with pytest.raises(ReadError, match=r"No file could be read.*a\.txt: it holds no text.*b\.txt: it is empty"):
        gistline.read(tmp_path)


def test_a_missing_path_is_an_error_even_beside_a_good_one(save):
    with pytest.raises(ReadError, match=r"no file or folder 'typo\.txt'"):
        gistline.read(save("a.txt", "Some text."), "typo.txt")


@pytest.mark.parametrize(
    ("data", "texts"),
    [
        (b"First, a line.\nThen, a line.\nLast, a line.\n", ["First, a line.\nThen, a line.\nLast, a line.\n"]),
        (b"id,text\n1,It works well\n2,It broke at once\n", ["It works well", "It broke at once"]),
        (b'{"text": "It works well"}\n{"text": "It broke"}\n', ["It works well", "It broke"]),
        (gzip.compress(b"Packed text."), ["Packed text."]),
    ],
)
def test_standard_input_is_recognised_by_its_content(monkeypatch, data, texts):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert [document.text for document in gistline.read("-")] == texts


def test_an_upload_is_named_but_never_opened(save):
    path = save("a.txt", "On disk.")
    assert [(d.id, d.text) for d in reading.read_uploads([(str(path), b"Sent.")])] == [("a.txt", "Sent.")]
    documents = reading.read_uploads([("a.txt", b"One."), ("a.txt", b"Two."), ("t.csv", b"text\nThree words here")])
    assert [document.id for document in documents] == ["a.txt", "a.txt (2)", "t.csv:2"]


def test_word_lists_are_read_in_any_encoding(save):
    assert (
        reading.read_text(save("words", FRENCH.encode("utf-16"))) == reading.decode(FRENCH.encode("cp1252")) == FRENCH
    )
    assert reading.read_text(save("none", "")) == ""


def test_plain_text_imports_no_library(save):
    script = (
        "import sys, gistline; before = set(sys.modules); gistline.read(sys.argv[1]);"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    done = subprocess.run([sys.executable, "-c", script, save("a.txt", FRENCH)], capture_output=True, text=True)
    assert done.stdout.split() == ["gistline"]


def test_uploads_stop_at_the_callers_limit():
    uploads = [("a.txt.gz", gzip.compress(b"word " * 200))] * 2
    assert reading.read_uploads(uploads, max_characters=2000)[1].text == "word " * 200
    with pytest.raises(ReadError, match="over 1,999 characters"):
        reading.read_uploads(uploads, max_characters=1999)


@pytest.mark.parametrize(("word", "encoding"), [("très", "cp1252"), ("naïve", "cp1252"), ("don’t", "cp1252")])
@pytest.mark.parametrize("rows", [1, 200])
def test_one_foreign_word_among_english_rows(word, encoding, rows):
    text = "The battery lasts all week and it is quiet\n" * rows + f"I said {word} to them\n"
    assert reading.decode(text.encode(encoding)) == text


def test_colour_codes_are_dropped(load):
    assert load("a.txt", "\x1b[1;32mThe build passed.\x1b[0m")[0].text == "The build passed."
