"""The rules of worlds that a project's settings turn on."""

import pytest

from ofrenda.game.run import Leave, Retry, Run
from ofrenda.game.snapshot import deserialize_run, serialize_run
from ofrenda.kinds.board.rules.inputs import Swap
from ofrenda.scene.project import Project
from ofrenda.scene.storage import Overlay
from tests.support import ONE_SWAP, SCENE, board_text, node_text
from tests.world.support import at, game, hold, node, scene, tap, types, wait

SPIKES = scene("..", at(0), node("spikes", "Hazard", at(0), damage=1000, knockback=0))


def run_with(settings, first, **others):
    text = f'format = 1\nmain_scene = "{SCENE}"\n{settings}\n'
    return Run(Project(Overlay(game(first, **others).files, {"project.toml": text.encode()})), SCENE, 1)


def reloaded(run):
    return deserialize_run(run.project, serialize_run(run), "save")


def test_a_fall_loses_the_level_unless_the_project_says_otherwise():
    assert types(wait(run_with("", SPIKES), 1)) == ["hero_hurt", "lost"]


def test_each_hero_takes_over_in_turn_after_a_safe_moment_and_a_retry_rests_them_all():
    run = run_with("next_hero_takes_over = true", SPIKES)
    assert types(wait(run, 100)) == ["hero_hurt", "hero_fell", "hero_changed"]
    tap(run, "next_hero", "inventory", "next_hero", "inventory")
    assert run.level.party.lead == 1  # round again, past the fallen one
    assert reloaded(run).hash() == run.hash()
    assert types(wait(run, 300)) == ["hero_hurt", "hero_fell", "hero_changed", "hero_hurt", "lost"]
    assert run.level.loss_message == "The whole party has fallen."
    run.tick([Retry()])
    assert all(hero.health for hero in run.level.party.heroes)


def test_an_item_brings_a_fallen_hero_back():
    run = run_with("next_hero_takes_over = true", SPIKES.replace("items = []", 'items = ["pan_de_muerto"]'))
    wait(run, 1)
    party = run.level.party
    assert party.use(party.heroes[0], 0)
    assert party.heroes[0] in party.turn_order


@pytest.mark.parametrize(
    ("settings", "stars", "boosters"), [("", 0, {}), ("altar_stars_count = true", 2, {"hammer": 1})]
)
def test_a_win_at_an_altar_counts_on_the_campaign_only_if_the_project_says_so(settings, stars, boosters):
    board = board_text(ONE_SWAP, node_text("goal", "ScoreGoal", score=1), one_star=1, two_stars=2, three_stars=9000)
    stop = node_text("stop", "LevelStop", level="board.scene.toml", position=[99, 99]) + "boosters = { hammer = 1 }\n"
    altar, door = (
        node("altar", "Altar", at(0, 1), to="board.scene.toml"),
        node("door", "Exit", at(1), to="path.scene.toml"),
    )
    run = run_with(
        settings, scene(".. ..", at(0), altar, door), board=board, path=f'format = 1\ntype = "Campaign"\n{stop}'
    )
    tap(run, "interact")
    run.tick([Swap((2, 3), (2, 4))])
    run.tick([Leave()])
    assert reloaded(run).hash() == run.hash()
    run = reloaded(run)
    hold(run, 20, "right")
    assert (run.state()["stars"], dict(run.stock.counts)) == (stars, boosters)
    assert ("wins" in run.full_state()["run"]) == bool(stars)
