"""The `ofrenda` command."""

from ofrenda.cli.common import command_group
from ofrenda.cli.play import play
from ofrenda.cli.replay import replay
from ofrenda.i18n import tr
from ofrenda_editor.cli.edit import edit
from ofrenda_editor.cli.examine import check, inspect
from ofrenda_editor.cli.importing import import_files
from ofrenda_editor.cli.playtest import playtest
from ofrenda_editor.cli.produce import export, new, render

main = command_group(
    tr(
        "Design, check, export and play match-3 boards, bubble fields and adventure worlds. "
        "With no command, opens the editor."
    ),
    [edit, play, new, check, inspect, render, replay, playtest, import_files, export],
    default=edit,
)
