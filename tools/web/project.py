"""The sample, changed so that one export tries all that a game can bring to the web."""

import os
import re
import shutil

from PIL import Image

from tests.support import ROOT, SAMPLE

NAME = '</script><img src=x onerror="alert(1)"> & $engine'
SPANISH_NAME = "Día <b>dos</b>"
TEAL = (0, 128, 128)

_THEME = """
[own_logo]
replaces = "logo"
file = "../art/logo.png"

[masked]
file = "../art/masked.svg"
"""
_MASKED = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">
<clipPath id="left"><rect width="5" height="10"/></clipPath>
<rect width="10" height="10" fill="#ff00ff" clip-path="url(#left)"/></svg>"""


def make_project(folder):
    """It begins on a board and lists its levels. It has markup for a name, a plug-in, a PNG and an SVG with a clip."""
    project = shutil.copytree(SAMPLE, folder / "game")
    settings = re.sub(r"(?m)^(name|main_scene) = .*\n", "", (project / "project.toml").read_text("utf-8"))
    settings += f"name = {{ en = '{NAME}', es = '{SPANISH_NAME}' }}\nmain_scene = 'boards/02_veladoras.scene.toml'\n"
    (project / "project.toml").write_text(settings + "plugins = ['ofrenda-pinata']\n", "utf-8")
    Image.new("RGB", (16, 16), TEAL).save(project / "art/logo.png")
    (project / "art/masked.svg").write_text(_MASKED)
    with (project / "data/theme.toml").open("a") as theme:
        theme.write(_THEME)
    return project


def with_example_plugin(folder):
    """The environment of a process in which that is installed."""
    (metadata := folder / "site/ofrenda_pinata-1.0.dist-info").mkdir(parents=True)
    shutil.copy(ROOT / "docs/example-plugin/ofrenda_pinata.py", metadata.parent)
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: ofrenda-pinata\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text("[ofrenda.plugins]\npinata = ofrenda_pinata\n")
    (metadata / "RECORD").write_text(
        "".join(f"{metadata.name}/{name},,\n" for name in ("METADATA", "entry_points.txt"))
    )
    path = os.pathsep.join(filter(None, [str(metadata.parent), os.environ.get("PYTHONPATH")]))
    return os.environ | {"PYTHONPATH": path}
