import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import loky
import pytest

import gistline
from gistline.document import Skipped
from gistline.reading import parallel
from gistline.reading.paths import Found

pytestmark = pytest.mark.skipif(loky.cpu_count() < 2, reason="one core reads without other processes")


@pytest.fixture
def folder(save, pdf, tmp_path):
    for number in range(30):
        save(f"in/{number:02}.pdf", pdf([(60, 100, f"Gauge {number} showed a rise.")]))
    save("in/10.txt", "A note between them.")
    return tmp_path / "in"


def test_threads_each_get_the_folder_in_order(folder):
    steps = []
    with ThreadPoolExecutor() as threads:
        first, second = threads.map(
            lambda note: gistline.read(folder, progress=note), [lambda *step: steps.append(step), None]
        )
        one_by_one = [documents[0] for documents in threads.map(gistline.read, sorted(folder.iterdir()))]
    assert first == second == one_by_one
    assert steps == [(done, 31) for done in range(1, 32)]


def test_a_script_needs_no_main_guard(save, folder):
    script = save(
        "script.py", "import sys, gistline\nprint(gistline.read(sys.argv[1])[-1].text, 'loky' in sys.modules)"
    )
    done = subprocess.run([sys.executable, script, folder], capture_output=True, text=True, timeout=60)
    assert (done.stdout, done.stderr) == ("Gauge 29 showed a rise. True\n", "")


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
def test_ctrl_c_ends_the_workers_quietly(folder):
    script = (
        "import os, signal, sys, gistline\n"
        "try: gistline.read(sys.argv[1], progress=lambda *_: os.killpg(0, signal.SIGINT))\n"
        "except KeyboardInterrupt: print('stopped')"
    )
    # The pipes reach their end only when every worker has gone too.
    done = subprocess.run(
        [sys.executable, "-c", script, folder],
        capture_output=True,
        text=True,
        timeout=60,
        start_new_session=True,
    )
    assert (done.stdout, done.stderr) == ("stopped\n", "")


def test_a_file_that_crashes_its_parser_costs_only_itself():
    def load(found):
        return os._exit(1) if found.name == "bad" else [Skipped(found.name, "read")]

    results = parallel.loaded(load, [Found(name, name) for name in ("a", "bad", "c")])
    assert [reason.split(";")[0] for ((_, reason),) in results] == [
        "read",
        "its parser crashed or ran out of memory",
        "read",
    ]
