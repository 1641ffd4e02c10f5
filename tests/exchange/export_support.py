"""What the tests of exports share."""

from click.testing import CliRunner

from ofrenda_editor.cli import main
from tests.support import ONE_SWAP, board_text, node_text

BOARD = board_text(ONE_SWAP, node_text("goal", "ScoreGoal"))


def ofrenda(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)))
    assert result.exit_code == status, result.output
    return result.output


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def names(folder):
    return {entry.name for entry in folder.iterdir()}


def tree(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def two_boards(tmp_path):
    settings = "format = 1\nname = 'Día: Uno'\nmain_scene = 'a.scene.toml'\n"
    return write(tmp_path / "game", {"project.toml": settings, "a.scene.toml": BOARD, "b.scene.toml": BOARD})


def install(site, name, files, *, needs=(), is_plugin=True, origin=""):
    """As pip would. A plug-in's entry point is its first file."""
    info = f"{name.replace('-', '_')}-1.0.dist-info"
    about = [f"Name: {name}", "Version: 1.0", "License: MIT", *(f"Requires-Dist: {each}" for each in needs)]
    module = next(iter(files)).partition("/")[0].removesuffix(".py")
    files = files | {f"{info}/METADATA": "\n".join(about), f"{info}/INSTALLER": "pip", f"{info}/licenses/COPY": "Mine"}
    if is_plugin:
        files[f"{info}/entry_points.txt"] = f"[ofrenda.plugins]\n{module} = {module}\n"
    if origin:
        files[f"{info}/direct_url.json"] = origin
    return write(site, files | {f"{info}/RECORD": "".join(f"{path},,\n" for path in files)})
