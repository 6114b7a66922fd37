"""The command line. Each command is the `command` of the module named after it, imported only when it is called."""

import gc
import importlib
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from engine.errors import MissingExtraError
from glowboard.errors import EXPECTED, WrongCallError

COMMANDS = (
    *("play", "learn", "games", "history", "scores", "show", "export", "import", "rename", "strike", "sheets"),
    *("check", "perft", "simulate", "replay", "hint", "review", "puzzles", "match", "vision"),
    *("flash", "setup", "doctor", "service", "address"),
)


@contextmanager
def _plain_errors() -> Iterator[None]:
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:  # It was closed before the start.
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper) and stream.errors != "backslashreplace":
            stream.reconfigure(errors="replace")  # A terminal may lack a letter of someone's name.
    try:
        yield
    except click.UsageError as error:
        if isinstance(error.__cause__, MissingExtraError):
            raise click.UsageError(_advised(error.message, error), error.ctx) from error
        raise
    except WrongCallError as error:
        raise click.UsageError(str(error)) from error
    except EXPECTED as error:
        raise click.ClickException(_advised(str(error), error)) from error
    except BrokenPipeError:
        # The reader, such as `head`, has all it wants. Python flushes once more at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise click.exceptions.Exit from None
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        raise click.ClickException(f"{place}{error.strerror or error}") from error


def _advised(message: str, error: BaseException) -> str:
    from hw_config.installation import as_installed, command_for

    causes = (error, error.__cause__)
    remedies = [f". Run `{command_for(it.extra)}`" for it in causes if isinstance(it, MissingExtraError)]
    return as_installed(message) + "".join(remedies)


@contextmanager
def importing_for_good() -> Iterator[None]:
    """What an import makes is never garbage, so the collector is kept from looking through it, now or later."""
    # Otherwise pydantic reads every installed package's metadata, in search of plugins that Glowboard has no use for.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        name = f"{__name__}.{cmd_name}"
        if name not in sys.modules:
            with importing_for_good():
                importlib.import_module(name)
        command: click.Command = sys.modules[name].command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Help and the version are printed here."""
        with _plain_errors():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        with _plain_errors():
            return super().invoke(ctx)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="glowboard")
def main() -> None:
    """A referee and teacher for chess and eight other games, on a real chessboard."""
