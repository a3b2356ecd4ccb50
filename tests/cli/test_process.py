"""What only a real process shows: pipes, terminals, signals and imports."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes and terminals")
GISTLINE = [sys.executable, "-m", "gistline"]


def start(*arguments, stdin=None, stdout=None, stderr=subprocess.PIPE, **environment):
    environment = os.environ | {"TERM": "xterm"} | environment
    return subprocess.Popen([*GISTLINE, *arguments], stdin=stdin, stdout=stdout, stderr=stderr, env=environment)


def read_terminal(screen, until=None):
    shown = b""
    with suppress(OSError):  # Linux ends a terminal with an error.
        while not (until and until in shown) and (chunk := os.read(screen, 4096)):
            shown += chunk
    return shown


def test_a_closed_pipe_ends_the_command_silently():
    reader, writer = os.pipe()
    os.close(reader)
    process = start("summarize", "report.md", stdout=writer)
    os.close(writer)
    assert (process.communicate()[1], process.returncode) == (b"", 141)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_gets_one_line():
    with Path("/dev/full").open("wb") as full:
        process = start("summarize", "report.md", stdout=full)
    (message,) = process.communicate()[1].splitlines()
    assert b"Cannot write to standard output" in message
    assert process.returncode == 1


def test_a_file_that_is_standard_input_is_not_written_over():
    with Path("report.md").open("rb") as report:
        assert b"is one of the inputs" in start("summarize", "-o", "report.md", stdin=report).communicate()[1]


def test_naming_standard_output_adds_to_the_log_that_it_goes_to():
    Path("log").write_text("Earlier.\n")
    with Path("log").open("ab") as log:
        start("summarize", "report.md", "-o", "/dev/stdout", stdout=log).communicate()
    assert Path("log").read_text("utf-8").startswith("Earlier.\nSummary of report.md")


def test_a_pipe_gets_utf8_and_an_ascii_terminal_what_it_can_show():
    Path("cafe.txt").write_text("The café’s roof fell.", "utf-8")
    piped = start("summarize", "cafe.txt", stdout=subprocess.PIPE, PYTHONIOENCODING="ascii")
    assert "• The café’s roof fell. [¶1]" in piped.communicate()[0].decode()
    screen, terminal = os.openpty()
    process = start("summarize", "cafe.txt", stdout=terminal, PYTHONIOENCODING="ascii")
    os.close(terminal)
    assert b"* The caf?'s roof fell." in read_terminal(screen)
    assert process.communicate()[1] == b""
    os.close(screen)


def test_long_work_shows_progress_and_ctrl_c_ends_it_cleanly():
    screen, terminal = os.openpty()
    process = start("summarize", "-o", "out.txt", stdin=subprocess.PIPE, stderr=terminal)
    os.close(terminal)
    process.stdin.write(b"More than a pipe holds. " * 10_000)
    assert b"Reading" in read_terminal(screen, until=b"Reading")
    process.send_signal(signal.SIGINT)
    process.stdin.close()
    shown = read_terminal(screen)
    os.close(screen)
    process.wait()
    assert shown.endswith(b"gistline: Interrupted.\r\n")
    assert b"Traceback" not in shown
    assert (process.returncode, Path("out.txt").exists()) == (130, False)


def test_summarizing_a_text_file_loads_no_heavy_library():
    process = start("summarize", "news/flood-1.txt", stdout=subprocess.DEVNULL, PYTHONPROFILEIMPORTTIME="1")
    loaded = {line.split("|")[-1].strip().split(".")[0] for line in process.communicate()[1].decode().splitlines()}
    assert "numpy" in loaded
    assert not loaded & {"scipy", "rich", "pyarrow", "fastapi", "jinja2", "httpx", "lxml", "distributed", "loky"}
