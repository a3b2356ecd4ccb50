"""The `gistline` command. Each subcommand is a module here that defines `command`, loaded only when it is used."""

import os
import re
import sys
from difflib import get_close_matches
from importlib import import_module
from typing import Any, NoReturn

import click

from gistline.cli.help_pages import examples
from gistline.cli.streams import say
from gistline.errors import GistlineError, OptionError
from gistline.options import Options

COMMANDS = ("summarize", "brief", "ask", "timeline", "keyphrases", "search", "serve", "mcp", "evaluate", "batch")
_INTERRUPTED = 130  # the shell's status for SIGINT
_BEFORE_KEYWORD = re.compile(r"(^|\b(honour|no use for|[Bb]oth|both \w+ and|is after) )$")
"""What comes before an option's name in a message. No other message starts in lower case."""
_FLAG_NAMES = {"themes": "theme"}


class _Gistline(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            command: click.Command = import_module(f"{__name__}.{cmd_name}").command
            return command
        if ctx.resilient_parsing:
            return None
        near = get_close_matches(cmd_name, COMMANDS, 1) or COMMANDS
        raise OptionError(f"There is no command {cmd_name!r}; use {', '.join(near)}.")

    def main(self, *args: Any, **kwargs: Any) -> NoReturn:
        """Run a command. Whatever bad input or the system causes ends as one line on standard error."""
        # The arrays here are too small to gain from BLAS threads, which are slow to start and fight with workers.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        kwargs["standalone_mode"] = False
        try:
            sys.exit(super().main(*args, **kwargs) or 0)
        except click.UsageError as error:
            helped = error.ctx.command_path if error.ctx else "gistline"
            _fail(f"{error.format_message()} See '{helped} --help'.", 2)
        except click.ClickException as error:
            _fail(error.format_message(), error.exit_code)
        except OptionError as error:
            _fail(_with_flags(str(error)), 2)
        except GistlineError as error:
            _fail(str(error), 1)
        except MemoryError:
            _fail("There is not enough memory; give fewer documents at once, or use gistline batch.", 1)
        except OSError as error:
            _fail(f"The system refused: {error}; mend that and try again.", 1)
        except (click.Abort, KeyboardInterrupt):
            _fail("Interrupted.", _INTERRUPTED)


def _fail(message: str, status: int) -> NoReturn:
    say(message)
    sys.exit(status)


def _with_flags(message: str) -> str:
    """The library's message, with its keywords spelled as flags wherever they cannot be ordinary words."""

    def flag(match: re.Match[str]) -> str:
        name, equals = match["name"], match["equals"]
        if not name or not ("_" in name or equals or _BEFORE_KEYWORD.search(message, 0, match.start())):
            return match[0]
        return "--" + _FLAG_NAMES.get(name, name).replace("_", "-") + (" " if equals else "")

    message = re.sub(r"(?<==)\[('[^']*')\]", r"\1", message)  # A flag takes one value, not a list.
    # What stands in quotes is the user's own.
    return re.sub(
        rf"(?<!\w)'[^']*'|(?<![\w/-])(?P<name>{'|'.join(Options.__annotations__)})\b(?P<equals>=?)", flag, message
    )


@click.group(
    "gistline",
    cls=_Gistline,
    invoke_without_command=True,
    subcommand_metavar="COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=examples(
        "gistline brief reviews.csv -o report.html     # what is wrong, for how many",
        "gistline brief june.csv --known may.csv       # what is up, down and new",
        "gistline brief feeds.opml --watch Acme        # today's stories, yours first",
        "gistline brief minutes/                       # decisions and actions",
        "gistline ask 'When does the lease renew?' contracts/",
        "gistline summarize report.pdf --words 150",
        "gistline serve                                # all this, in the browser",
        "gistline brief --help                         # a command's flags",
    ),
)
@click.version_option(package_name="gistline", message="gistline %(version)s")
@click.pass_context
def main(context: click.Context) -> None:
    """Turn one document, or thousands, into a page of the authors' own sentences, each traceable to its place.

    It runs offline, and gives the same answer every time.
    """
    if context.invoked_subcommand is None:
        click.echo(context.get_help())
