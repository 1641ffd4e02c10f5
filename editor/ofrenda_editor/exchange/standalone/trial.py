"""Opens a game's levels with only the plug-ins that it lists, as its player for another system will.

Run as `python -m ofrenda_editor.exchange.standalone.trial GAME LIST`, where the file LIST names a level on each line.
"""

import sys
from pathlib import Path

from ofrenda.diagnostics import OfrendaError
from ofrenda.extensions import load_entry_points, register_builtins
from ofrenda.game.opening import load_level, open_path
from ofrenda.scene.plugin_names import ENTRY_POINT

if __name__ == "__main__":
    register_builtins()
    try:
        load_entry_points(ENTRY_POINT, open_path(Path(sys.argv[1])).project.settings.plugins)
        project = open_path(Path(sys.argv[1])).project
        for level in Path(sys.argv[2]).read_text("utf-8").splitlines():
            load_level(project, level)
    except OfrendaError as error:
        sys.exit(str(error))
