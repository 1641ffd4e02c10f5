"""Lints the JavaScript with ESLint, which it installs beside this file: `python -m tools.web.lint`."""

import subprocess
import sys
from pathlib import Path

from ofrenda_editor.exchange.web.downloads import find_node
from ofrenda_editor.progress import ignore_progress
from tests.support import ROOT

HERE = Path(__file__).parent

if __name__ == "__main__":
    node, npm = find_node(ignore_progress)
    quietly = ["--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
    subprocess.run([*npm, "install", *quietly], cwd=HERE, check=True)
    eslint = [*node, HERE / "node_modules/eslint/bin/eslint.js", "--config", HERE / "eslint.config.mjs"]
    sys.exit(subprocess.call([*eslint, "runtime", "editor", "tools"], cwd=ROOT))
