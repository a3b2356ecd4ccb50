import os
import signal

import pytest

# A shell's background job starts with Ctrl-C ignored, and would pass that on to the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def own_cache_folder(tmp_path_factory):
    os.environ["GISTLINE_CACHE"] = str(tmp_path_factory.mktemp("cache"))
