"""What all commands share: exit statuses, error reporting, JSON lines and progress."""

import io
import json
import os
import sys
import traceback
from collections import UserDict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import click

from ofrenda import __version__
from ofrenda.cli.click_messages import translate_click
from ofrenda.diagnostics import Diagnostic, OfrendaError, printable
from ofrenda.faults import describe_fault, plugin_line
from ofrenda.garbage_collector import importing
from ofrenda.i18n import LANGUAGE_VARIABLE, LANGUAGES, N_, choose_language, tr

FAILED = 1
"""`check` found an error, or a replay failed."""
UNUSABLE = 2
"""Any other input that cannot be used."""

DEBUG_VARIABLE = "OFRENDA_DEBUG"

PATH = click.Path(path_type=Path, readable=False)
json_option = click.option(
    "--json", "as_json", is_flag=True, help=tr("Write only JSON to standard output, an object on each line.")
)


class _LazyCommands(UserDict[str, Any]):
    """Commands by name. One that is given as `module:function` is imported when it is wanted, and no sooner."""

    def __getitem__(self, name: str) -> Any:
        with importing():
            return resolve_name(command) if isinstance(command := self.data[name], str) else command


class CommandGroup(click.Group):
    """A group of commands that reports errors plainly. Arguments that name no command go to `default`, if set."""

    default = ""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        looks_like_path = os.path.exists(args[0]) or not args[0].isalpha()  # noqa: PTH110 - never raises
        if self.default and args[0] not in self.commands and looks_like_path:
            return self.default, self.commands[self.default], args
        return super().resolve_command(ctx, args)

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Its own texts were declared before `--language` was read."""
        translated = copy(self)
        translated.help, translated.add_help_option = tr(self.help or ""), False
        translated.params = list(map(copy, self.get_params(ctx)))
        for option in translated.params:
            if isinstance(option, click.Option):
                option.help = tr(option.help or "")
        click.Group.format_help(translated, ctx, formatter)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except OfrendaError as error:
            print_error(error)
        except OSError as error:
            print_error(Diagnostic.in_file(str(error.filename or "ofrenda"), f"{error.strerror or error}."))
        except Exception as error:
            report_internal_error(error)
        raise click.exceptions.Exit(UNUSABLE)


def command_group(
    help: str,
    commands: Mapping[str, click.Command | str],
    default: str = "",
    *,
    loader: str = "ofrenda.extensions:load_plugins",
) -> CommandGroup:
    """`help` is not yet translated. `loader` names the function that fills the registry before any command runs."""

    @click.group(
        cls=CommandGroup,
        help=help,
        commands=_LazyCommands(commands),
        invoke_without_command=bool(default),
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    @click.version_option(__version__, prog_name="Ofrenda", help=N_("Show the version and exit."))
    @click.option(
        "--language",
        type=click.Choice(list(LANGUAGES)),
        is_eager=True,
        expose_value=False,
        callback=_set_language,
        help=N_("The language to speak, if not the system's."),
    )
    @click.pass_context
    def group(ctx: click.Context, /) -> None:
        with importing():
            warnings = resolve_name(loader)()
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        for warning in warnings:
            print_error(warning)
        if ctx.invoked_subcommand is None:
            ctx.invoke(group.commands[default])

    translate_click()
    group.default = default
    return group


def _set_language(ctx: click.Context, option: click.Parameter, language: str | None) -> None:
    if language:
        os.environ[LANGUAGE_VARIABLE] = language
        choose_language(language)


def print_line(text: str) -> None:
    click.echo(printable(text))


def print_error(what: object) -> None:
    click.echo(str(what), err=True)


def print_json(line: dict[str, object]) -> None:
    click.echo(json.dumps(line))


def report_internal_error(error: BaseException) -> None:
    """Report an exception that no input should cause: a bug in Ofrenda, or in a plug-in."""
    if os.environ.get(DEBUG_VARIABLE):
        traceback.print_exception(error)
    if plugin_line(error):
        message = tr("A plug-in failed: {cause}. Set {variable}=1 for the traceback.")
    else:
        message = tr("Internal error in Ofrenda: {cause}. Set {variable}=1 for a traceback to report.")
    print_error(printable(message.format(cause=describe_fault(error), variable=DEBUG_VARIABLE)))


@contextmanager
def progress(length: int, label: str, *, worth_showing: bool) -> Iterator[Callable[[int], None]]:
    """A function that advances a bar on the terminal, if standard error is one."""
    hidden = not (worth_showing and sys.stderr.isatty())
    with click.progressbar(length=length, label=printable(label), file=sys.stderr, hidden=hidden) as bar:
        yield bar.update


def clear_progress() -> None:
    """Wipe a progress bar off the terminal's line, before printing there."""
    if sys.stderr.isatty():
        click.echo("\r\033[K", err=True, nl=False)
