import os
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from gistline.mcp.library import Library
from gistline.mcp.server import create_server

MANUAL = """# Pump manual

The pump moves water from the cellar to the street drain.

## Warranty

The warranty lasts for three years from the day of delivery.

It does not cover frost damage.

## Reset

To reset the controller, run this command:

```
pumpctl reset \\
    --force
```

Wait one minute before you start the pump again.
"""


class Agent:
    """The SDK's client, for tests that are not asynchronous."""

    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def tools(self):
        return {tool.name: tool for tool in self.portal.call(self.client.list_tools).tools}

    def call(self, tool, **arguments):
        return self.portal.call(self.client.call_tool, tool, arguments)

    def data(self, tool, **arguments):
        result = self.call(tool, **arguments)
        assert not result.is_error, result.content[0].text
        return result.structured_content

    def error(self, tool, **arguments):
        result = self.call(tool, **arguments)
        assert result.is_error
        return result.content[0].text

    def ids(self, **arguments):
        return [source["id"] for source in self.data("list_documents", **arguments)["sources"]]


@contextmanager
def connected(server, **options):
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server, **options)) as client:
        yield Agent(portal, client)


@pytest.fixture
def folder(tmp_path):
    served, examples = tmp_path.resolve() / "served", Path(__file__).parents[2] / "examples"
    shutil.copytree(examples / "news", served / "news")
    shutil.copy(examples / "reviews.csv", served)
    (served / "manual.md").write_text(MANUAL)
    return served


@pytest.fixture
def agent(folder):
    """A client of a server in this process."""
    with connected(create_server(Library([folder]))) as agent:
        yield agent


@pytest.fixture(scope="session")
def serving():
    """Gives a client of a server in this process, with the arguments of its library."""
    return lambda *arguments: connected(create_server(Library(*arguments)))


@pytest.fixture
def launch():
    """Starts the real command, as a client's configuration does."""

    def start(*folders, **options):
        arguments = ["-m", "gistline", "mcp", *map(str, folders)]
        return connected(StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ)), **options)

    return start
