"""`replay --update`, and replays in another language."""

import json

import pytest

from ofrenda.i18n import LANGUAGES, choose_language
from ofrenda.replay.checking import Replay
from tests.game.support import ALTAR, TRIP, VILLAGE, edit, play, recorder_of
from tests.game.test_regression import keep, run, table
from tests.kept.promises import KEPT
from tests.support import node_text

TYPED = f"format = 1\nscene = '{ALTAR}'\ninputs = '0 swap 2,3 2,4'\n"


def typed(game, text):
    (file := game / "typed.replay.toml").write_bytes(text.encode())
    return file


def recorded(game, scene, inputs):
    play(recorder := recorder_of(game, scene), inputs, 30)
    return keep(game, recorder)


def campaign(game, expect):
    stop = node_text("first", "LevelStop", level=ALTAR)
    (game / "map.scene.toml").write_text(f'format = 1\ntype = "Campaign"\n{stop}')
    inputs = '"0 visit 1\\n1 swap 2,3 2,4\\n2 leave"'
    return typed(game, f"format = 1\nscene = 'map.scene.toml'\ninputs = {inputs}\nexpect.{expect}\n")


WINS = {
    "typed": lambda game: typed(game, f"{TYPED}[expect]\noutcome = 'Won'\n"),
    "recorded": lambda game: recorded(game, ALTAR, "0 swap 2,3 2,4"),
    "at an altar": lambda game: recorded(game, VILLAGE, TRIP),
    "a stop": lambda game: campaign(game, "won = [1]"),
    "a campaign": lambda game: campaign(game, "complete = true"),
}


@pytest.mark.parametrize("make", WINS.values(), ids=WINS)
def test_a_lost_win_is_refused_on_request_and_never_accepted_in_silence(game, make):
    before = (file := make(game)).read_bytes()
    run(file)
    edit(game / ALTAR, "count = 3", "count = 30")
    assert "error: It no longer wins" in run(file, "--update", "--keep-wins", status=1).stderr
    assert file.read_bytes() == before
    assert "warning: It no longer wins" in run(file, "--update").stderr
    run(file)


def test_a_win_that_only_scores_differently_is_accepted_quietly(game):
    file = recorded(game, VILLAGE, TRIP)
    edit(game / ALTAR, "moves = 1", "moves = 1\npiece_score = 11")
    result = run(file, "--update", "--keep-wins")
    assert ("updated" in result.stdout, result.stderr) == (True, "")


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_typed_replay_changes_only_in_the_value_that_failed(game, line_end):
    text = f"{TYPED}\n[expect]  # checked by hand\n# three reds\nscore = 1  # no cascade\noutcome = 'won'\n# end\n"
    file = typed(game, text := text.replace("\n", line_end))
    run(file, "--update")
    assert file.read_bytes().decode() == text.replace("score = 1", "score = 30")


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_recording_keeps_its_comments_and_line_ends_while_its_copy_changes(game, line_end):
    table(game, "monsters", "[calaca]\nhealth = 999")
    file = recorded(game, VILLAGE, TRIP)
    text = file.read_text("utf-8").replace("seed = 1", "seed = 1  # lucky")
    text = f"# From the playtest\n{text}\n[expect]\n# unhurt\nhealth = 100  # full\n"
    file.write_bytes(text.replace("\n", line_end).encode())
    (game / "data/monsters.toml").unlink()
    table(game, "heroes", "[xochitl]\nhealth = 90")
    run(file, "--update")
    run(file, "--recorded")
    lines = file.read_bytes().decode().split(line_end)
    assert {"# From the playtest", "seed = 1  # lucky", "# unhurt", "health = 90  # full"} <= set(lines)
    assert not any("\n" in line or "\r" in line for line in lines)
    assert [path for path in Replay(file).copy.texts if path.startswith("data/")] == ["data/heroes.toml"]


def test_older_rules_are_brought_up_to_date_and_are_blamed_only_where_they_are_stated(game):
    assert "rules" not in run(typed(game, f"{TYPED}expect.score = 1\n"), status=1).stderr.replace(str(game), "")
    file = typed(game, f"{TYPED}rules = 1\nexpect.score = 1\n")
    assert "made under rules 1" in run(file, status=1).stderr
    run(file, "--update")
    assert not Replay(file).record.has_other_rules


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("name", "status"), [("Matthew", 0), ("Mateo", 0), ("Itzel", 1)])
def test_a_hero_may_be_expected_by_its_name_in_any_language(game, language, name, status):
    table(game, "heroes", "[mateo]\nname = { en = 'Matthew', es = 'Mateo' }")
    heroes = ", ".join(f"{{ name = '{each}', slots = 6 }}" for each in ("Xóchitl", name, "Itzel"))
    file = typed(game, f"format = 1\nscene = '{VILLAGE}'\n[expect]\nheroes = [{heroes}]\n")
    choose_language(language)
    assert json.loads(run(file, "--json", status=status).stdout)["state"]["heroes"][1]["name"] == "Matthew"


def test_no_state_event_or_hash_of_any_kind_of_level_depends_on_the_language():
    reports = set()
    for language in LANGUAGES:
        choose_language(language)
        reports.add(run(*sorted(KEPT.glob("*.replay.toml")), "--json").stdout)
    assert len(reports) == 1
