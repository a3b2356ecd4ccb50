import gzip
import os
import random
import subprocess
import sys
import zipfile
import zlib

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

from gistline.errors import ReadError

NOISE = random.Random(0).randbytes(4000)
CAPPED = """
import resource, sys, gistline
resource.setrlimit(resource.RLIMIT_DATA, (300_000_000, 300_000_000))
try:
    gistline.read(sys.argv[1])
except gistline.GistlineError as error:
    print(error)
"""
MEGABYTE = b"word " * 200_000


def huge(path):
    path.write_text("Some text.")
    os.truncate(path, 5_000_000_000)


def gzip_bomb(path):
    path.write_bytes(gzip.compress(MEGABYTE) * 2000)


def zip_bomb(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive, archive.open("content.xml", "w") as part:
        for _ in range(60):
            part.write(MEGABYTE)


def many_elements(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(
            "word/document.xml" if path.suffix == ".docx" else "content.xml",
            b"<document><body>" + b"<p/>" * 8_000_000 + b"</body></document>",
        )


def understated(path):
    """A part of 400 MB whose headers say 1,000 bytes."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("word/document.xml" if path.suffix == ".docx" else "xl/sharedStrings.xml", "w") as part:
            for _ in range(400):
                part.write(MEGABYTE)
        archive.writestr("xl/workbook.xml", "<workbook/>")
    size = (400 * len(MEGABYTE)).to_bytes(4, "little")
    path.write_bytes(path.read_bytes().replace(size, (1000).to_bytes(4, "little")))


def pdf_bomb(path):
    packer = zlib.compressobj()
    first, more = (packer.compress(MEGABYTE) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    stream = first + more * 900
    path.write_bytes(
        b"%%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        b"3 0 obj<</Type/Page/Parent 2 0 R/Contents 4 0 R>>endobj\n4 0 obj<</Filter/FlateDecode/Length %d>>stream\n%b"
        b"\nendstream endobj\ntrailer<</Root 1 0 R>>" % (len(stream), stream)
    )


def far_cell(path, cell="XFD1048576"):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active[cell] = "text"
    book.save(path)


def stray_cell(path):
    far_cell(path, "CL1048576")


def stray_binary_cell(path):
    def cell(row, column):
        return b"\x00\x04" + row.to_bytes(4, "little") + b"\x02\x0c" + column.to_bytes(12, "little")

    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("xl/workbook.bin", b"")
        archive.writestr(
            "xl/_rels/workbook.bin.rels", '<a><b Id="1" Type="/worksheet" Target="worksheets/sheet1.bin"/></a>'
        )
        archive.writestr("xl/worksheets/sheet1.bin", cell(0, 0) + cell(1_000_000, 89))


def shared_text(path):
    with xlsxwriter.Workbook(path) as book:
        book.add_worksheet().write_column(0, 0, [MEGABYTE[:30_000].decode()] * 20_000)


def repeated_text(path):
    texts = pa.DictionaryArray.from_arrays([0] * 3000, [MEGABYTE.decode()])
    pq.write_table(pa.table({"text": texts}), path, store_schema=False, compression="zstd")


def repeated_text_in_lists(path):
    texts = pa.DictionaryArray.from_arrays([0] * 3000, [MEGABYTE.decode()])
    pq.write_table(pa.table({"text": pa.ListArray.from_arrays([0, 3000], texts)}), path, store_schema=False)


def repeated_prefix(path):
    table = pa.table({"text": [MEGABYTE[:100_000].decode()] * 1000})
    pq.write_table(table, path, use_dictionary=False, column_encoding="DELTA_BYTE_ARRAY", data_page_size=1 << 30)


def empty_rows(path):
    pq.write_table(pa.table({"text": pa.nulls(5_000_000, pa.string())}), path)


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")
@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.txt", huge, "over the limit of 1 GB"),
        ("a.txt.gz", gzip_bomb, "expands to over 200 times"),
        *((f"a.{suffix}", zip_bomb, "expands to over 200 times") for suffix in ("docx", "pptx", "xlsx")),
        *((f"a.{suffix}", many_elements, "XML elements for each") for suffix in ("docx", "ods")),
        ("a.html.gz", lambda path: path.write_bytes(gzip.compress(b"<p>" * 8_000_000)), "XML elements for each"),
        *((f"a.{suffix}", understated, "damaged") for suffix in ("docx", "xlsx")),
        ("a.pdf", pdf_bomb, "expands to over 200 times"),
        ("a.xlsx", far_cell, "more cells than the limit"),
        ("a.xlsx", stray_cell, "reaches row 1,048,576 and column 90"),
        ("a.xlsx", shared_text, "expands to over 200 times"),
        ("a.xlsb", stray_binary_cell, "reaches row 1,000,001 and column 90"),
        *(
            ("a.parquet", make, "expands to over 200 times")
            for make in (repeated_text, repeated_text_in_lists, repeated_prefix, empty_rows)
        ),
    ],
)
def test_past_a_limit_a_file_is_refused_in_little_memory(tmp_path, name, make, cause):
    make(tmp_path / name)
    done = subprocess.run([sys.executable, "-c", CAPPED, tmp_path / name], capture_output=True, text=True, timeout=60)
    assert cause in done.stdout
    assert done.stderr == ""


@pytest.mark.parametrize("suffix", ["txt", "md", "html", "csv", "json", "srt", "rss", "eml", "bin"])
def test_a_binary_file_is_not_taken_for_text(load, suffix):
    with pytest.raises(ReadError, match="binary"):
        load(f"a.{suffix}", NOISE)


@pytest.mark.parametrize("suffix", ["pdf", "docx", "pptx", "xlsx", "odt", "epub", "parquet"])
def test_a_file_that_is_not_what_its_name_says(load, suffix):
    with pytest.raises(ReadError, match="damaged, cut short or not really"):
        load(f"a.{suffix}", NOISE)


def test_truncated_files_say_so(load, zipped):
    for name, whole in [
        ("a.txt.gz", gzip.compress(NOISE)),
        ("a.docx", zipped({"word/document.xml": NOISE})),
        ("a.xlsx", zipped({"xl/workbook.xml": NOISE})),
    ]:
        with pytest.raises(ReadError, match="cut short"):
            load(name, whole[:2000])


def test_an_archive_is_to_be_unpacked(load, zipped):
    with pytest.raises(ReadError, match="unpack it"):
        load("a.zip", zipped({"a.txt": "Some text."}))
