import json
import re
import shutil

import pytest

from ofrenda.platforms.qt.display import DEBIAN_PACKAGES
from ofrenda.replay.checking import Replay
from ofrenda_editor.shell.manual import slug
from tests.support import ROOT, SAMPLE, problems
from tools import reference

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    return re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


def test_the_reference_is_up_to_date():
    assert reference.PAGE.read_text("utf-8") == reference.text()
    assert json.loads(reference.SCHEMA.read_text("utf-8")) == reference.schema()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for path, heading in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if heading:
            assert heading in map(slug, re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))), f"{path}#{heading}"


def test_every_criterion_of_the_requirements_names_a_test_that_exists():
    rows = re.findall(r"\| `([\w/]+)` `(\w+)` \|", (ROOT / "docs/requirements.md").read_text("utf-8"))
    sources = {file: (ROOT / f"tests/{file}.py").read_text("utf-8") for file, _ in rows}
    assert len(rows) > 50
    assert [(file, name) for file, name in rows if f"def test_{name}(" not in sources[file]] == []


def test_the_example_scenes_have_no_problems():
    board, field, world, *_ = examples("files.md")
    assert problems(board) + problems(field) + problems(world) == []


def test_the_example_replay_passes(tmp_path):
    shutil.copytree(SAMPLE, tmp_path / "game")
    (file := tmp_path / "game/replays/example.replay.toml").write_text(examples("replays.md")[0])
    assert Replay(file).run().problems == []


def test_the_setup_script_installs_what_the_error_message_advises():
    assert re.search(r'packages="([^"]*)"', (ROOT / "run").read_text())[1].split() == DEBIAN_PACKAGES.split()
