import json
import re
import shutil
from importlib.util import find_spec

import pytest

from ofrenda.platforms.qt.display import DEBIAN_PACKAGES
from ofrenda.replay.checking import Replay
from ofrenda_editor.shell.manual import slug
from tests.support import ROOT, SAMPLE, problems
from tools import messages, reference

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def examples(page):
    return re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


def code_spans(page):
    """What is in backticks, outside the blocks of code."""
    return re.findall(r"`([^`]+)`", re.sub(r"(?s)```.*?```", "", page.read_text("utf-8")))


def test_the_reference_is_up_to_date():
    assert reference.PAGE.read_text("utf-8") == reference.text()
    assert json.loads(reference.SCHEMA.read_text("utf-8")) == reference.schema()


@each_page
def test_links_lead_to_files_and_headings(page):
    for path, heading in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if heading:
            assert heading in map(slug, re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))), f"{path}#{heading}"


@each_page
def test_paths_in_the_repository_exist(page):
    paths = [span for span in code_spans(page) if re.fullmatch(r"(runtime|editor|tests|tools|docs|\.ci)/\S*", span)]
    assert [path for path in paths if not any(ROOT.glob(path))] == []


@each_page
def test_modules_that_are_run_exist(page):
    modules = re.findall(r"python -m (\w+(?:\.\w+)*)", page.read_text("utf-8"))
    assert [module for module in modules if not find_spec(module)] == []


@pytest.mark.parametrize("page", ["development.md", "contributing/glossary.md"])
def test_classes_and_constants_that_contributors_are_told_of_exist(page):
    source = "\n".join(file.read_text("utf-8") for file in [*messages.sources(), *ROOT.glob("tools/**/*.py")])
    defined = {*re.findall(r"(?m)^class (\w+)", source), *re.findall(r"(?m)^(?:def )?(\w+)", source)}
    named = {span for span in code_spans(ROOT / "docs" / page) if re.fullmatch(r"(?!OFRENDA_)[A-Z]\w+", span)}
    assert named - defined == set()


@pytest.mark.parametrize("package", ["runtime/ofrenda", "editor/ofrenda_editor"])
def test_the_layout_tables_list_every_package_and_nothing_that_is_gone(package):
    table = (ROOT / "docs/development.md").read_text("utf-8").split(f"| In `{package}` |")[1].split("\n\n")[0]
    listed = {name for row in table.splitlines()[2:] for name in re.findall(r"`(\w+)`", row.split("|")[1])}
    packages = {file.parent.name for file in (ROOT / package).glob("*/__init__.py")}
    modules = {file.stem for file in (ROOT / package).glob("*.py")}
    assert packages - listed == set()
    assert listed - packages - modules == set()


def test_every_criterion_of_the_requirements_names_a_test_that_exists():
    rows = re.findall(r"\| `([\w/]+)` `(\w+)` \|", (ROOT / "docs/requirements.md").read_text("utf-8"))
    sources = {file: (ROOT / f"tests/{file}.py").read_text("utf-8") for file, _ in rows}
    assert len(rows) > 50
    assert [(file, name) for file, name in rows if f"def test_{name}(" not in sources[file]] == []


def test_the_example_scenes_have_no_problems():
    board, field, world, *_ = examples("files.md")
    assert problems(board) + problems(field) + problems(world) == []


@pytest.mark.parametrize("page", ["replay-file.md", "assertions.md"])
def test_the_example_replay_passes(tmp_path, page):
    shutil.copytree(SAMPLE, tmp_path / "game")
    (file := tmp_path / "game/replays/example.replay.toml").write_text(examples(page)[0])
    assert Replay(file).run().problems == []


def test_the_setup_script_installs_what_the_error_message_advises():
    assert re.search(r'packages="([^"]*)"', (ROOT / "run").read_text())[1].split() == DEBIAN_PACKAGES.split()
