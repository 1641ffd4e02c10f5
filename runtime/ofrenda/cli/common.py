"""What all commands share: exit statuses, error reporting, JSON lines and progress."""

import io
import json
import os
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from ofrenda import __version__
from ofrenda.cli.click_words import translate_click
from ofrenda.game.plugins import load_plugins
from ofrenda.i18n import LANGUAGE_VARIABLE, LANGUAGES, choose_language, tr
from ofrenda.problems import OfrendaError, Problem, printable

FAILED = 1
"""`check` found an error, or a replay failed."""
UNUSABLE = 2
"""Any other input that cannot be used."""

DEBUG_VARIABLE = "OFRENDA_DEBUG"

PATH = click.Path(path_type=Path, readable=False)
json_option = click.option(
    "--json", "as_json", is_flag=True, help=tr("Print one JSON object a line, and nothing else.")
)


class Commands(click.Group):
    """With a `default` command, anything that names no other command goes to that one."""

    default: click.Command | None = None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        looks_like_path = os.path.exists(args[0]) or not args[0].isalpha()  # noqa: PTH110 - never raises
        if self.default and args[0] not in self.commands and looks_like_path:
            return self.default.name, self.default, args
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except OfrendaError as error:
            complain(error)
        except OSError as error:
            complain(Problem(str(error.filename or "ofrenda"), f"{error.strerror or error}."))
        except Exception as error:
            report_fault(error)
        raise click.exceptions.Exit(UNUSABLE)


def command_group(help: str, commands: Iterable[click.Command], default: click.Command | None = None) -> Commands:
    @click.group(
        cls=Commands,
        help=help,
        commands=list(commands),
        invoke_without_command=default is not None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    @click.version_option(__version__, prog_name="Ofrenda", help=tr("Show the version and exit."))
    @click.option(
        "--language", type=click.Choice(list(LANGUAGES)), help=tr("The language to speak, if not the system's.")
    )
    @click.pass_context
    def group(ctx: click.Context, /, language: str | None) -> None:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        if language:
            os.environ[LANGUAGE_VARIABLE] = language
            choose_language(language)
        for failure in load_plugins():
            complain(failure)
        if default and ctx.invoked_subcommand is None:
            ctx.invoke(default)

    translate_click()
    group.default = default
    return group


def say(text: str) -> None:
    click.echo(printable(text))


def complain(what: object) -> None:
    click.echo(str(what), err=True)


def print_json(line: dict[str, object]) -> None:
    click.echo(json.dumps(line))


def report_fault(error: BaseException) -> None:
    """An exception that no input should cause."""
    if os.environ.get(DEBUG_VARIABLE):
        traceback.print_exception(error)
    message = tr(
        "Ofrenda met a fault of its own: {cause}. Set {variable}=1 for the details to report.",
        cause=repr(error),
        variable=DEBUG_VARIABLE,
    )
    complain(printable(message))


@contextmanager
def progress(length: int, label: str, *, worth_showing: bool) -> Iterator[Callable[[int], None]]:
    """A function that advances a bar on the terminal, if standard error is one."""
    hidden = not (worth_showing and sys.stderr.isatty())
    with click.progressbar(length=length, label=printable(label), file=sys.stderr, hidden=hidden) as bar:
        yield bar.update
