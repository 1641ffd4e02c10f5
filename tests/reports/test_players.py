import csv
from html.parser import HTMLParser
from pathlib import Path

import pytest

from ofrenda.game.opening import open_path
from ofrenda.replay.steps import run_to_end
from ofrenda.rules.level import RULES_VERSION
from ofrenda_editor.analysis.replays import survey
from ofrenda_editor.analysis.replays.funnel import read_funnel
from ofrenda_editor.analysis.replays.workers import Workers
from tests.campaign import support as campaign
from tests.game import support as trip
from tests.game.support import edit, play
from tests.reports.support import hand_over, lines, run, sitting
from tests.support import node_text, world_text

SWAP = "swap 2,3 2,4"
WIN_FIRST = f"0 visit 1\n1 {SWAP}\n2 leave\n"


@pytest.fixture
def pack(tmp_path):
    """The swap wins `three` and `one`, and loses `hard`."""
    return campaign.write_game(tmp_path / "pack", ("three", {}), ("one", {}), ("hard", {}))


@pytest.fixture
def sent(tmp_path):
    return tmp_path / "sent"


def report(sent, game, *options, status=0):
    return run("report", sent, "--project", game, "--runs", "0", *options, status=status)


def figures(sent, game, *options, keys=("players", "attempts", "wins", "stopped")):
    rows = lines(report(sent, game, "--json", *options))
    return {Path(row["file"]).name.partition(".")[0]: tuple(row[key] for key in keys) for row in rows}


def test_the_funnel_has_each_level_in_the_order_of_play_with_the_bot_beside_people(pack, sent):
    far = f"{WIN_FIRST}3 visit 2\n4 {SWAP}\n5 leave\n6 visit 3\n7 {SWAP}\n8 retry\n9 {SWAP}\n10 leave\n"
    hand_over(sent, "ana", sitting(pack, far, 12, seed=1))
    hand_over(sent, "beto", sitting(pack, WIN_FIRST, 4, seed=2))
    hand_over(sent, "cruz", sitting(pack, "0 visit 1\n", 4, seed=3))
    assert list(figures(sent, pack).items()) == [("three", (3, 2, 2, 2)), ("one", (1, 1, 1, 0)), ("hard", (1, 2, 0, 1))]
    keys = ("stopped_after_win", "stopped_after_loss", "win_rate", "bot_win_rate")
    rates = figures(sent, pack, "--runs", "5", keys=keys)
    assert (rates["three"], rates["hard"]) == ((1, 0, 1, 1), (0, 1, 0, 0))
    assert report(sent, pack, "--jobs", "2").stdout == report(sent, pack).stdout


@pytest.mark.parametrize("saved_at", [1, 2, 3])
def test_sittings_that_go_on_from_a_save_are_one_player_and_count_no_attempt_twice(pack, sent, saved_at):
    """The game is saved before the move, after the win, and back on the map."""
    actions = ["visit 1", SWAP, "leave", "visit 2"]
    before, after = (
        "\n".join(f"{n} {a}" for n, a in enumerate(part)) for part in (actions[:saved_at], actions[saved_at:])
    )
    first = sitting(pack, before, 5, seed=77)
    hand_over(sent, "z", first)
    hand_over(sent, "a", sitting(pack, after, 5, after=first))
    assert figures(sent, pack) == {"three": (1, 1, 1, 0), "one": (1, 0, 0, 1), "hard": (0, 0, 0, 0)}


def test_a_loss_that_goes_on_with_extra_moves_is_one_attempt(pack, sent):
    edit(pack / "hard.scene.toml", "moves = 1", "moves = 1\nboosters = { extra_moves = 1 }")
    edit(pack / "hard.scene.toml", "refill = false", "refill = true")
    recorder = sitting(pack, f"0 {SWAP}\n1 boost extra_moves", 2, scene="hard.scene.toml")
    assert recorder.run.state()["moves_left"] == 5
    play(recorder, "0 retry", 1)
    hand_over(sent, "ana", recorder)
    assert figures(sent, pack)["hard"] == (1, 1, 0, 1)


def test_a_last_sitting_alone_tells_how_far_its_player_got_and_says_what_is_unknown(pack, sent):
    hand_over(sent, "late", sitting(pack, "0 visit 2\n", 2, after=sitting(pack, WIN_FIRST, 4)))
    assert figures(sent, pack) == {"three": (1, 0, 0, 0), "one": (1, 0, 0, 1), "hard": (0, 0, 0, 0)}
    assert "1 player sent only what followed a saved game" in report(sent, pack).stdout


def test_a_player_who_finished_did_not_stop_and_two_new_games_with_one_seed_are_two_players(tmp_path, sent):
    game = campaign.write_game(tmp_path / "short", ("three", {}))
    hand_over(sent, "done", sitting(game, WIN_FIRST, 4))
    hand_over(sent, "begun", sitting(game, "1 visit 1\n", 4))
    assert figures(sent, game)["three"] == (2, 1, 1, 1)
    assert "Players: 2. Finished the game: 1." in report(sent, game).stdout


def test_a_bug_report_and_the_run_that_it_was_saved_from_count_once(pack, sent):
    whole = f"{WIN_FIRST}3 visit 2\n4 {SWAP}\n"
    hand_over(sent, "reports/early", sitting(pack, WIN_FIRST, 3))
    for name in ("reports/late", "replays/run"):
        hand_over(sent, name, sitting(pack, whole, 6))
    assert figures(sent, pack)["three"] == (1, 1, 1, 0)
    result = report(sent, pack)
    assert "repeated: 2" in result.stdout
    assert "early.replay.toml: warning: It is the same run as `replays/run.replay.toml`" in result.stderr


def test_a_folder_for_each_player_joins_levels_that_are_games_of_their_own(pack, sent):
    for seed, name in enumerate(("ana/1_three", "ana/2_hard", "beto/1_three")):
        hand_over(sent, name, sitting(pack, f"0 {SWAP}", 2, seed=seed, scene=f"{name.partition('_')[2]}.scene.toml"))
    assert "3 replays begin at a later level" in report(sent, pack).stdout
    assert figures(sent, pack, "--by-folder") == {"three": (2, 2, 2, 1), "one": (0, 0, 0, 0), "hard": (1, 1, 0, 1)}


def test_damaged_foreign_and_outdated_replays_are_counted_and_named(tmp_path, pack, sent):
    files = {
        name: hand_over(sent, name, sitting(pack, WIN_FIRST, 4, seed=seed))
        for seed, name in enumerate(("good", "tampered", "old"))
    }
    for name in ("tampered", "old"):
        edit(files[name], f"1 {SWAP}", "1 swap 0,0 0,1")
    edit(files["old"], f"rules = {RULES_VERSION}", "rules = 1")
    (sent / "junk.replay.toml").write_bytes(b"\xff\0 = ")
    hand_over(sent, "foreign", sitting(trip.write_game(tmp_path / "trip"), "", 2))
    result = report(sent, pack)
    assert "4 files are left out (damaged: 2, of another game: 1, outdated: 1)." in result.stdout
    named = [Path(line.partition(".replay")[0]).name for line in result.stderr.splitlines()]
    assert named == ["foreign", "junk", "old", "tampered"]
    assert figures(sent, pack)["three"] == (1, 1, 1, 1)
    files["good"].unlink()
    assert "None of its replays" in report(sent, pack, status=2).stderr
    assert "no such file" in report(tmp_path / "nowhere", pack, status=2).stderr


def test_an_archive_and_a_renamed_replay_are_named_and_other_files_are_not(pack, sent):
    hand_over(sent, "ana", sitting(pack, WIN_FIRST, 4))
    for name in ("beto.zip", "cruz.replay (1).toml", "dora.replay.toml.txt", "letter.txt"):
        (sent / name).touch()
    assert "3 files are left out (not read: 3)." in report(sent, pack).stdout


def test_play_at_a_level_that_has_changed_is_left_out_unless_it_is_asked_for(pack, sent):
    hand_over(sent, "ana", sitting(pack, f"{WIN_FIRST}3 visit 2\n4 {SWAP}\n", 6))
    edit(pack / "three.scene.toml", "moves = 1", "moves = 2")
    keys = ("players", "attempts", "outdated_attempts")
    assert figures(sent, pack, keys=keys) == {"three": (1, 0, 1), "one": (1, 1, 0), "hard": (0, 0, 0)}
    assert "ana.replay.toml: warning: Its play at 1 level, `three.scene.toml`, is left out" in report(sent, pack).stderr
    assert figures(sent, pack, "--any-version", keys=keys)["three"] == (1, 1, 0)


def test_a_world_has_paths_deaths_and_the_places_where_players_stopped(tmp_path, sent):
    game = trip.write_game(tmp_path / "trip")
    nodes = node_text("start", "PlayerStart", position=[16, 16]) + node_text(
        "pit", "Hazard", position=[112, 16], damage=999
    )
    (game / trip.VILLAGE).write_text(world_text("...... ......", nodes))
    hand_over(sent, "falls", sitting(game, "0 press right\n100 retry\n100 release right\n101 press down", 130))
    hand_over(sent, "stays", sitting(game, "0 press right\n12 release right", 30, seed=2))
    funnel = run_to_end(read_funnel(sent, open_path(game).project, survey.SurveyOptions(), "greedy", 0, Workers()))
    village = funnel.levels[0]
    assert village.counts.steps == {((0, 0), (1, 0)): 2, ((1, 0), (2, 0)): 1, ((2, 0), (3, 0)): 1, ((0, 0), (0, 1)): 1}
    assert (village.counts.deaths, village.stop_cells) == ({(3, 0): 1}, {(0, 1): 1, (1, 0): 1})
    assert village.people == (0, 1)


class Tags(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.texts.append(data)


def test_names_and_notes_stay_text_in_every_report_and_the_page_needs_no_other_file(tmp_path, sent, qapp):
    game, title, note = trip.write_game(tmp_path / "trip"), "=1+1<i>", "<script>alert(1)</script>"
    edit(game / trip.VILLAGE, "format = 1\n", f'format = 1\ntitle = "{title}"\n')
    recorder = sitting(game, trip.TRIP, 150)
    recorder.note(note)
    hand_over(sent, "a&b", recorder)
    result = report(sent, game, "--csv", tmp_path / "out.csv", "--html", tmp_path / "out.html")
    assert note in result.stdout
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert next(csv.DictReader(file))["title"] == f"'{title}"
    text = (tmp_path / "out.html").read_text("utf-8")
    page = Tags(text)
    assert {title, note, "a&b.replay.toml · 0:02"} <= set(page.texts)
    assert not {"script", "i", "link", "a"} & {tag for tag, _ in page.tags}
    assert [attributes["src"][:15] for _, attributes in page.tags if "src" in attributes] == ["data:image/webp"] * 2
    assert str(tmp_path) not in text


def test_only_so_many_notes_are_kept(pack, sent, monkeypatch):
    monkeypatch.setattr(survey, "MAX_NOTES", 2)
    for seed in range(3):
        recorder = sitting(pack, WIN_FIRST, 4, seed=seed)
        recorder.note("hola")
        hand_over(sent, str(seed), recorder)
    read = run_to_end(survey.read_survey(sent, open_path(pack).project, survey.SurveyOptions(), Workers()))
    assert (len(read.notes), read.note_count) == (2, 3)
