"""Typing replays, and running the commands that cut and draw them."""

from click.testing import CliRunner

from ofrenda_editor.cli import main


def ofrenda(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    assert "Internal error" not in result.output
    return result


def typed(game, scene, inputs, more="", name="long"):
    file = game / f"{name}.replay.toml"
    file.write_text(f"format = 1\nscene = '{scene}'\nseed = 1\ninputs = '''\n{inputs}\n'''\n{more}")
    return file


def in_order(*texts):
    lines = [line for text in texts for line in text.splitlines() if line]
    return "\n".join(sorted(lines, key=lambda line: int(line.split()[0])))
