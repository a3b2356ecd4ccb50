import json
import random
import time
from pathlib import Path

import pytest

_WORDS = "river bridge barrier mayor harbour engine vaccine market school council battery signal".split()


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def write_rows():
    """Writes a JSON Lines file of distinct texts."""

    def write(name, count, sentences):
        chance = random.Random(name)
        stock = [f"The {' '.join(chance.choices(_WORDS, k=5))} opened in {year}." for year in range(1000, 3000)]
        with Path(name).open("w") as file:
            for n in range(count):
                text = " ".join(chance.sample(stock, sentences))
                file.write(json.dumps({"id": f"r{n}", "shop": f"shop {n % 7}", "text": text}) + "\n")

    return write


@pytest.fixture
def records():
    def read(folder):
        return [
            json.loads(line) for part in sorted(Path(folder).glob("part-*")) for line in part.read_bytes().splitlines()
        ]

    return read


@pytest.fixture
def wait_for():
    def wait(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.02)

    return wait


@pytest.fixture
def gated(tmp_path):
    """Flags under which a worker that meets the word "gate" notes its process id, and waits while `shut` exists."""
    (tmp_path / "shut").touch()
    (tmp_path / "gate.py").write_text(
        "import os, pathlib, time\n"
        "HERE = pathlib.Path(__file__).parent\n"
        "def count(text):\n"
        "    while 'gate' in text and (HERE / 'shut').exists():\n"
        "        (HERE / f'waiting-{os.getpid()}').touch()\n"
        "        time.sleep(0.02)\n"
        "    return len(text.split())\n"
    )
    with (tmp_path / "rows.jsonl").open("w") as file:
        for n in range(240):  # About eight blocks, with the gate in the fifth.
            text = "The gate is shut." if n == 130 else f"Row {n} is here.{' ' * 4_000}It ends here."
            file.write(json.dumps({"id": f"r{n}", "text": text}) + "\n")
    return ["rows.jsonl", "--method", "lead", "--tokens", "4", "--count-tokens", "gate:count"]
