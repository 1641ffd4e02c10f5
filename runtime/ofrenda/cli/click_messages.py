"""Click's own messages in the reader's language.

Click asks gettext, which follows neither `--language` nor a catalogue that is not compiled, so it is given ours.
"""

from gettext import NullTranslations

from click import core, decorators, exceptions, formatting, parser, types

from ofrenda.i18n import N_, tr

_MESSAGES = (
    N_("Usage:"),
    N_("Options"),
    N_("Commands"),
    N_("Show this message and exit."),
    N_("default: {default}"),
    N_("required"),
    N_("Aborted!"),
    N_("Error: {message}"),
    N_("Try '{command} {option}' for help."),
    N_("Missing argument"),
    N_("Missing option"),
    N_("Missing command."),
    N_("No such command {name!r}."),
    N_("No such option {name!r}."),
    N_("Option {name!r} does not take a value."),
    N_("Invalid value: {message}"),
    N_("Invalid value for {param_hint}: {message}"),
    N_("{value!r} is not a valid {number_type}."),
    N_("{value} is not in the range {range}."),
    N_("Did you mean {possibility}?"),
    N_("Option {name!r} requires an argument."),
    N_("Got unexpected extra argument ({args})"),
    N_("Got unexpected extra arguments ({args})"),
    N_("{value!r} is not one of {choices}."),
)


def translate_click() -> None:
    """Each of click's singular and plural texts is a message of its own, so English picks which one to look up."""
    english = NullTranslations()
    for module in (core, decorators, exceptions, formatting, parser, types):
        vars(module).update(_=_message, ngettext=lambda one, many, n: _message(english.ngettext(one, many, n)))


def _message(text: str) -> str:
    return tr(text) if text in _MESSAGES else text
