import json
import re
import shutil

import pytest

from ofrenda.game.replay import Replay
from ofrenda.view.display import DEBIAN_PACKAGES
from tests import reference
from tests.support import ROOT, SAMPLE, problems

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    return re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


def test_the_reference_is_up_to_date():
    assert reference.PAGE.read_text("utf-8") == reference.text()
    assert json.loads(reference.SCHEMA.read_text("utf-8")) == reference.schema()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_example_scenes_have_no_problems():
    board, field, world, *_ = examples("files.md")
    assert problems(board) + problems(field) + problems(world) == []


def test_the_example_replay_passes(tmp_path):
    shutil.copytree(SAMPLE, tmp_path / "game")
    (file := tmp_path / "game/replays/example.replay.toml").write_text(examples("replays.md")[0])
    assert Replay(file).run().problems == []


def test_the_setup_script_installs_what_the_error_message_advises():
    assert re.search(r'packages="([^"]*)"', (ROOT / "run").read_text())[1].split() == DEBIAN_PACKAGES.split()
