"""A project's sounds are checked by their headers, and decoded only to be played."""

import subprocess
import sys
from pathlib import Path

import pytest

from ofrenda.audio import output
from ofrenda.audio.files import check_sound, to_wav
from ofrenda.audio.synth import RATE, silence
from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import open_path
from ofrenda.platforms.qt.decoder import decode
from ofrenda.platforms.qt.speaker import Speaker
from ofrenda.theme import sound_files
from ofrenda.theme.art import Art
from ofrenda.theme.sounds import SoundBank

HERE = Path(__file__).parent
SAMPLE = HERE.parents[1] / "levels"
WAV = to_wav(silence(1))
OGG = (HERE / "tone.ogg").read_bytes()


@pytest.fixture
def decoded(tmp_path, monkeypatch):
    """The name of each file that is decoded, under a theme of three sounds."""
    names, speaker = [], Speaker()
    monkeypatch.setattr(speaker, "decode", lambda data, label: names.append(Path(label).stem) or decode(data, label))
    monkeypatch.setattr(output, "_output", speaker)
    (tmp_path / "data").mkdir()
    (tmp_path / "project.toml").write_text("format = 1")
    (tmp_path / "data/theme.toml").write_text("format = 1\n" + "".join(f'[{n}]\nfile = "../{n}.wav"\n' for n in "abc"))
    for name in "abc":
        (tmp_path / f"{name}.wav").write_bytes(WAV)
    return names


def test_checks_and_replays_of_a_game_with_music_never_import_the_decoder():
    replay = min(SAMPLE.rglob("*.replay.toml"), key=lambda file: file.stat().st_size)
    program = "import sys; sys.modules['miniaudio'] = None; from ofrenda_editor.cli import main; main()"
    for arguments in (["check", SAMPLE], ["replay", replay]):
        done = subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr


def test_a_sound_is_decoded_when_first_heard_and_only_the_latest_are_kept(decoded, tmp_path, monkeypatch):
    monkeypatch.setattr(sound_files, "MOST_DECODED_BYTES", 2.5 * 4 * RATE)
    project = open_path(tmp_path).project
    sound = SoundBank.of(project).get
    assert (list(project.table_problems()), decoded) == ([], [])
    assert [len(sound(name)) for name in "abacab"] == [RATE] * 6
    assert decoded == ["a", "b", "c", "b"]


def test_asking_for_a_projects_theme_again_reads_nothing(decoded, tmp_path, monkeypatch):
    project = open_path(tmp_path).project
    theme = Art.of(project), SoundBank.of(project)
    monkeypatch.setattr(project, "files", None)
    assert (Art.of(project), SoundBank.of(project)) == theme


def test_a_sound_that_turns_out_to_be_damaged_is_silent(decoded, tmp_path):
    sound = SoundBank.of(open_path(tmp_path).project).get
    (tmp_path / "a.wav").write_bytes(b"RIFF")
    assert len(sound("a")) == len(sound("nothing"))


@pytest.mark.parametrize("name", ["tone.ogg", "tone.mp3", "tone.flac", "piped.wav"])
def test_the_headers_of_each_format_pass(name):
    data = WAV[:40] + b"\xff" * 4 + WAV[44:] if name == "piped.wav" else (HERE / name).read_bytes()
    assert check_sound(data, name) is None


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"words",
        WAV[:30],
        WAV[:44],
        OGG[:40],
        OGG.replace(b"\x01vorbis\0", b"OpusHead"),
        b"fLaC",
        b"ID3" + bytes(99),
    ],
    ids=["empty", "text", "cut header", "no samples", "cut ogg", "opus", "cut flac", "tag alone"],
)
def test_what_cannot_be_played_is_refused_by_its_headers(data):
    with pytest.raises(OfrendaError, match="not a WAV, OGG, MP3 or FLAC"):
        check_sound(data, "song")
