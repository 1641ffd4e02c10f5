import io
import wave

import numpy as np
import pytest
from PIL import Image

from ofrenda.audio import files
from ofrenda.audio.synth import RATE
from ofrenda.game.opening import open_path
from ofrenda.graphics.backend import backend
from ofrenda.kinds.board.view.pieces import piece_image
from ofrenda.theme.art import Art
from ofrenda.theme.library import builtin_svg
from ofrenda.theme.sounds import SoundBank
from ofrenda.theme.sprite import PictureFile
from tests.support import ONE_SWAP, ROOT, board_text, export_game, project_of
from tests.view.support import builtin_sound, pixels, qimage

DRAWING = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><rect width="8" height="8" fill="#ff00ff"/></svg>'


def png(color, size=(16, 16)):
    Image.new("RGB", size, color).save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()


def wav(seconds, rate=22_050):
    with wave.open(buffer := io.BytesIO(), "wb") as file:
        file.setparams((2, 2, rate, 0, "NONE", ""))
        file.writeframes(np.full(int(2 * rate * seconds), 16_384, "<i2").tobytes())
    return buffer.getvalue()


@pytest.fixture
def themed(qapp, tmp_path):
    def use(table, specials="", **media):
        (tmp_path / "data").mkdir(exist_ok=True)
        (tmp_path / "project.toml").write_text('format = 1\nmain_scene = "a.scene.toml"')
        (tmp_path / "a.scene.toml").write_text(board_text(ONE_SWAP))
        (tmp_path / "data/theme.toml").write_text(f"format = 1\n{table}")
        (tmp_path / "data/specials.toml").write_text(f"format = 1\n{specials}")
        for name, data in media.items():
            (tmp_path / name.replace("_", ".")).write_bytes(data)
        return open_path(tmp_path)

    return use


def middle(picture):
    return qimage(picture).pixelColor(picture.width // 2, picture.height // 4).name()


def piece(project, token="r"):
    return piece_image(Art.of(project), token, 40)


def test_a_picture_is_replaced_in_its_own_project_and_in_no_other(themed):
    usual = middle(piece(project_of("")))
    project = themed("[a]\nreplaces = 'pieces/r'\nfile = '../own.png'", own_png=png("lime")).project
    assert middle(piece(project)) == "#00ff00"
    assert middle(piece(project_of(""))) == usual != "#00ff00"


def test_a_picture_that_is_not_square_keeps_its_shape(themed):
    project = themed("[a]\nreplaces = 'pieces/r'\nfile = '../own.png'", own_png=png("lime", (48, 16))).project
    image = qimage(piece(project))
    assert [image.pixelColor(*at).alpha() for at in ((20, 8), (4, 20), (35, 20), (20, 32))] == [0, 255, 255, 0]


def test_a_projects_own_special_gets_a_drawing_whose_magenta_takes_its_colour(themed):
    target = themed("[a]\nreplaces = 'specials/kite'\nfile = '../own.svg'", "[kite]", own_svg=DRAWING)
    assert (middle(piece(target.project, "b:kite")), list(target.project.table_problems())) == ("#3aa0ff", [])


def test_a_square_picture_stands_for_every_frame_of_a_sheet(themed):
    project = themed("[a]\nreplaces = 'heroes/itzel'\nfile = '../own.png'", own_png=png("lime")).project
    assert middle(Art.of(project).frame("heroes/itzel", 32, 1, 1)) == "#00ff00"


@pytest.mark.parametrize(("size", "corner"), [((64, 48), (16, 32)), ((64, 16), (16, 0))])
def test_a_new_sheet_has_three_rows_of_four_frames_or_else_one_row(themed, size, corner):
    sheet = Image.new("RGB", size, "red")
    sheet.paste(Image.new("RGB", (16, 16), "lime"), corner)
    sheet.save(buffer := io.BytesIO(), "PNG")
    project = themed("[ghost]\nfile = '../own.png'", own_png=buffer.getvalue()).project
    assert [middle(Art.of(project).frame("ghost", 32, column, 2)) for column in (0, 1)] == ["#ff0000", "#00ff00"]


def test_a_sound_is_replaced_added_or_only_turned_down(themed):
    usual = builtin_sound("board/swap")
    rows = "[a]\nreplaces = 'board/match'\nfile = '../own.wav'\n[gong]\nfile = '../own.wav'\nvolume = 50\n"
    project = themed(rows + "[b]\nreplaces = 'board/swap'\nvolume = 25", own_wav=wav(0.5)).project
    sound = SoundBank.of(project).get
    assert len(sound("board/match")) == pytest.approx(22_050, abs=5)
    assert (sound("board/match")[999], sound("gong")[999]) == pytest.approx((0.5, 0.25), abs=0.01)
    assert sound("board/swap") == pytest.approx(usual / 4)


@pytest.mark.parametrize("suffix", ["ogg", "mp3", "flac"])
def test_a_compressed_sound_keeps_its_pitch_and_its_loudness(themed, suffix):
    """Each file is a quarter of a second of 440 Hz at half scale, in stereo at 22,050 Hz."""
    data = (ROOT / f"tests/sound/tone.{suffix}").read_bytes()
    target = themed(f"[gong]\nfile = '../own.{suffix.upper()}'", **{f"own_{suffix.upper()}": data})
    tone = SoundBank.of(target.project).get("gong")
    assert list(target.project.table_problems()) == []
    assert np.abs(np.fft.rfft(tone, RATE)).argmax() == pytest.approx(440, abs=1)
    assert (0.24 < len(tone) / RATE < 0.35, tone.max()) == (True, pytest.approx(0.5, abs=0.08))


def test_an_export_carries_the_themes_files(themed, tmp_path):
    target = themed("[a]\nreplaces = 'pieces/r'\nfile = '../own.png'", own_png=png("lime"))
    (tmp_path / "game.ofrenda").write_bytes(export_game(target))
    assert middle(piece(open_path(tmp_path / "game.ofrenda").project)) == "#00ff00"


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("replaces = 'pieces/rr'\nfile = '../own.png'", "Did you mean `pieces/r`?"),
        ("replaces = 'board/match'\nfile = '../own.png'", "a sound a sound"),
        ("replaces = 'board/match'\nfile = '../bad.wav'", "damaged or empty"),
        ("replaces = 'pieces/r'\nfile = '../bad.png'", "damaged or cut off"),
        ("replaces = 'pieces/r'\nfile = '../gone.png'", "is missing"),
        ("replaces = 'board/music'\nfile = '../long.wav'", "longer than the limit"),
    ],
)
def test_a_row_that_cannot_be_used_is_reported_and_the_built_in_one_stays(themed, monkeypatch, row, words):
    monkeypatch.setattr(files, "LONGEST_MINUTES", 0.01)
    usual = middle(piece(project_of(""))), len(builtin_sound("board/match"))
    media = {"own_png": png("lime"), "bad_png": png("lime")[:-9], "bad_wav": wav(1)[:30], "long_wav": wav(2)}
    project = themed(f"[a]\n{row}", **media).project
    (problem,) = project.table_problems()
    assert (words in problem.message, problem.is_error) == (True, True)
    assert (middle(piece(project)), len(SoundBank.of(project).get("board/match"))) == usual


def test_themes_share_the_drawings_that_they_do_not_replace(qapp, monkeypatch):
    first, second = (Art((PictureFile("pieces/r", builtin_svg(name), True),)) for name in ("pieces/g", "pieces/b"))
    first.image("pieces/y", 16)
    monkeypatch.setattr(type(backend()), "load_svg", lambda *_: pytest.fail("It was parsed again."))
    assert pixels(qimage(second.image("pieces/y", 16))).any()
