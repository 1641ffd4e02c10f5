"""The `ofrenda` command."""

from ofrenda.cli import PLAYING
from ofrenda.cli.common import command_group
from ofrenda.i18n import N_

main = command_group(
    N_(
        "Design, check, export and play match-3 boards, bubble fields and adventure worlds. "
        "With no command, opens the editor."
    ),
    {
        "edit": f"{__name__}.edit:edit",
        "new": f"{__name__}.produce:new",
        "check": f"{__name__}.examine:check",
        "inspect": f"{__name__}.examine:inspect",
        "render": f"{__name__}.render:render",
        **PLAYING,
        "coverage": f"{__name__}.report:coverage",
        "report": f"{__name__}.report:report",
        "trim": f"{__name__}.trim:trim",
        "explore": f"{__name__}.explore:explore",
        "playtest": f"{__name__}.playtest:playtest",
        "targets": f"{__name__}.targets:targets",
        "tune": f"{__name__}.tune:tune",
        "explain": f"{__name__}.tune:explain",
        "generate": f"{__name__}.generate:generate",
        "calibrate": f"{__name__}.calibrate:calibrate",
        "import": f"{__name__}.importing:import_files",
        "export": f"{__name__}.produce:export",
        "diff": f"{__name__}.versioning:diff",
        "merge": f"{__name__}.versioning:merge",
        "git-setup": f"{__name__}.versioning:git_setup",
    },
    default="edit",
    loader="ofrenda_editor.extensions:load_editor_plugins",
)
