"""`gistline mcp`."""

from importlib.util import find_spec
from typing import Any

import click

from gistline.cli import options
from gistline.cli.help_pages import subcommand
from gistline.errors import GistlineError
from gistline.support.extras import missing_extra


@subcommand("mcp", "gistline mcp ~/manuals ~/reports", "gistline mcp feedback/ --column comment")
@click.argument("folders", nargs=-1, required=True, metavar="FOLDER...")
@options.column_option
@options.role_options
@options.text_options
@options.model_option
@options.cache_option
def command(folders: tuple[str, ...], column: str | None, **flags: Any) -> None:
    """Let an agent ask, summarize and brief some folders.

    This is a Model Context Protocol server on standard input and output, for an MCP client to start. It reads nothing
    outside the folders, and changes nothing in them.
    """
    if not find_spec("mcp") or not find_spec("mcp.server.mcpserver"):
        raise GistlineError(f"The server {missing_extra('mcp')}")
    from gistline.mcp.library import Library
    from gistline.mcp.server import create_server

    create_server(Library(folders, column, **options.library_options(flags))).run()
