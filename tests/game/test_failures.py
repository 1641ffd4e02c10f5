"""What the report of a broken replay points at, and in which words."""

import json

import pytest

from ofrenda.game.opening import open_path
from ofrenda.i18n import choose_language
from ofrenda.replay.checking import CurrentProject, Replay
from ofrenda.scene.project import Project
from ofrenda.scene.storage import Folder
from ofrenda.theme.table import THEME
from tests.game.support import ALTAR, CRYPT, TRIP, VILLAGE, edit, play, recorder_of
from tests.game.test_assertions import typed
from tests.game.test_regression import keep, run, table

HARDER_ALTAR = (ALTAR, "count = 3", "count = 4")
MOVED_ALTAR = (VILLAGE, "[16, 48]", "[208, 48]")
FEWER_GUARDS = (CRYPT, "count = 3", "count = 2")
OTHER_KEY = (VILLAGE, "key = 'llave_plata'", "name = 'Silver chest'\nkey = 'llave_oro'")


def change(game, scene, old, new):
    edit(game / scene, old, new)


@pytest.fixture
def trip(game):
    play(recorder := recorder_of(game, VILLAGE), TRIP, 150)
    return keep(game, recorder)


@pytest.mark.parametrize(
    ("edited", "level", "sentence"),
    [
        (OTHER_KEY, VILLAGE, "Silver chest was opened, and is locked."),
        (HARDER_ALTAR, ALTAR, "Outcome was won, and is lost."),
        ((ALTAR, "moves = 1", "moves = 4"), ALTAR, "Moves left was 1, and is 4."),
        (MOVED_ALTAR, VILLAGE, f"The level in play was altar ({ALTAR}), and is village ({VILLAGE})."),
        ((VILLAGE, "['llave_plata']", "['atole']"), VILLAGE, "Atole is new in Xóchitl's items."),
        (FEWER_GUARDS, CRYPT, "guards #2 (enemies) is gone."),
    ],
)
def test_a_recording_names_the_level_and_says_what_differs(game, trip, edited, level, sentence):
    change(game, *edited)
    result = run(trip, "--json", status=1)
    report = json.loads(result.stdout)
    assert (report["first_level"], sentence in report["divergence"]["sentences"]) == (level, True)
    assert f"({level}). The run first differs" in result.stderr
    assert sentence in result.stderr


def test_the_sentences_are_in_the_readers_language(game, trip):
    change(game, *OTHER_KEY)
    choose_language("es")
    assert Replay(trip).run().divergence.sentences == [
        "Silver chest: antes, abierto; ahora, bajo llave.",
        "Expansor de Ranuras (especiales): antes, 1; ahora, 0.",
        "Punto de control: ha cambiado.",
    ]


@pytest.mark.parametrize(
    ("edited", "level", "sign"),
    [
        (HARDER_ALTAR, ALTAR, "It is lost at tick 10"),
        (("typed.replay.toml", "2,3 2,4", "0,0 9,9"), ALTAR, "It is left without a win at tick 20"),
        (MOVED_ALTAR, VILLAGE, "It is still in play at tick 10 (0:00), where `swap 2,3 2,4` is meant for another"),
    ],
)
def test_a_replay_with_no_hashes_names_the_first_level_that_seems_to_go_wrong(game, edited, level, sign):
    file = typed(game, TRIP)
    file.write_text(file.read_text() + "[expect]\nspecials = { llave_plata = 1, exp_ranuras_1 = 1 }\n")
    run(file)
    change(game, *edited)
    result = run(file, "--json", status=1)
    assert json.loads(result.stdout)["first_level"] == level
    assert f"({level}). {sign}" in result.stderr.splitlines()[0]


def test_a_level_that_is_won_at_a_later_visit_is_not_blamed(game):
    visits = "0 press interact\n0 release interact\n2 leave\n4 press interact\n4 release interact\n"
    file = typed(game, visits + "10 swap 2,3 2,4\n20 leave\n30 expect health == 1")
    assert Replay(file).run().first_level is None


def drawing(color, side=32):
    rect = f'<rect width="9" height="9" fill="{color}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}">{rect}</svg>'.encode()


def test_the_copy_borrows_todays_pictures_unless_they_have_been_resized(game):
    for name in ("kept", "resized", "themed"):
        (game / f"{name}.svg").write_bytes(drawing("red"))
    recorder = recorder_of(game, ALTAR)
    for name in ("kept", "resized"):
        recorder.files.read(f"{name}.svg")
    file = keep(game, recorder)
    (game / "resized.svg").write_bytes(drawing("red", 64))
    table(game, "theme", "[mine]\nreplaces = 'pieces/r'\nfile = '../themed.svg'")
    current = CurrentProject(open_path(game).project, game)
    for copy in (Replay(file).recorded_run()[0], Replay(file, recorded=True, current=current).project):
        borrowed = [name for name in ("kept", "resized", "themed") if b"red" in copy.files.read(f"{name}.svg")]
        assert borrowed == ["kept", "themed"]
        assert list(copy.table(THEME)) == ["mine"]


def test_the_copy_plays_though_the_project_that_would_lend_its_art_is_broken(game, trip):
    (game / "project.toml").write_text("not toml")
    assert Replay(trip, recorded=True, current=CurrentProject(Project(Folder(game)), game)).run().problems == []
