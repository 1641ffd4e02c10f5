"""The recipe for a world node, with its own code installed as it says."""

import os
import re
import subprocess
import sys
import tomllib

from tests.support import ROOT


def code_block(language):
    page = (ROOT / "docs/contributing/world-node.md").read_text("utf-8")
    return re.search(rf"```{language}\n(.*?)```", page, re.DOTALL)[1]


def test_the_crank_works_in_the_editor_the_proof_the_player_and_an_export(tmp_path):
    """In a process of its own, since a plug-in cannot be taken out again."""
    project = tomllib.loads(code_block("toml"))["project"]
    ((name, module),) = project["entry-points"]["ofrenda.plugins"].items()
    (tmp_path / f"{module}.py").write_text(code_block("python"), "utf-8")
    info = tmp_path / f"{module}-{project['version']}.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    (info / "entry_points.txt").write_text(f"[ofrenda.plugins]\n{name} = {module}\n")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "tests/editor/with_crank.py"]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
