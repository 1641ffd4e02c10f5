"""Installing a plug-in for the processes that a test starts, and for no others."""

import json
import os
import subprocess
import sys
import tomllib


def environment_with(package, folder):
    """Lays out in `folder` what an installer would, from the package's own `pyproject.toml`."""
    project = tomllib.loads((package / "pyproject.toml").read_text())["project"]
    info = folder / f"{project['name'].replace('-', '_')}-{project['version']}.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    groups = project["entry-points"].items()
    lines = [line for group, named in groups for line in (f"[{group}]", *map(" = ".join, named.items()))]
    (info / "entry_points.txt").write_text("\n".join(lines))
    paths = os.pathsep.join(map(str, [folder, package, *sys.path]))
    return os.environ | {"PYTHONPATH": paths, "PYTHONDONTWRITEBYTECODE": "1"}


def json_lines(environment, *arguments):
    """What the real command prints with `--json`."""
    command = [sys.executable, "-m", "ofrenda_editor", *map(str, arguments), "--json"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    return [json.loads(line) for line in done.stdout.splitlines()]
