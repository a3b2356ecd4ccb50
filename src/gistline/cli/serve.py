"""`gistline serve`."""

import os
import socket
from contextlib import suppress

import click

from gistline.cli import options
from gistline.cli.help_pages import subcommand
from gistline.cli.streams import emit, load
from gistline.errors import OptionError

_HOST = "127.0.0.1"
_PORT = 8437  # one that no common service uses


@subcommand("serve", "gistline serve", "gistline serve articles/", "gistline serve reviews.csv --column text")
@options.input_options
@options.role_options
@options.model_option
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=_PORT,
    metavar="N",
    help=f"The default is {_PORT}; 0 takes any free port.",
)
def command(paths: tuple[str, ...], column: str | None, model: str | None, port: int) -> None:
    """Start the local app and its JSON API, for this computer only.

    The app opens on the documents in any PATH that is given. Files can also be dropped on its page.
    The column flags are for those PATHs, and --model is for everything that the app and the API do.
    """
    import uvicorn

    from gistline.meaning.models import encoder_for
    from gistline.web.app import create_app

    with _listener(port) as listener:
        encoder = None if model is None else encoder_for(model)
        app = create_app(load(paths, column) if paths else (), paths, column, encoder)
        emit(f"Gistline is at http://{_HOST}:{listener.getsockname()[1]}/ (Ctrl+C stops it)\n")
        config = uvicorn.Config(app, log_level="warning", ws="none", proxy_headers=False)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listener(port: int) -> socket.socket:
    try:
        return socket.create_server((_HOST, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise OptionError(f"Cannot listen on port {port}: {cause}; choose another with --port.") from None
