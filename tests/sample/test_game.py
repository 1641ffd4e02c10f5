"""What the sample game promises. `docs/sample.md` says how to record its replays again after a change."""

from collections import Counter

import pytest

from ofrenda.game.opening import open_path
from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.bubbles.nodes import BubbleField
from ofrenda.kinds.campaign.nodes import Campaign, LevelStop
from ofrenda.kinds.world.items.tables import ITEMS
from ofrenda.kinds.world.nodes.objective import Objective
from ofrenda.kinds.world.nodes.objects import Chest
from ofrenda.kinds.world.nodes.places import Altar
from ofrenda.kinds.world.root import World
from ofrenda.replay.checking import CurrentProject, Replay
from ofrenda.scene.properties import Translated
from ofrenda_editor.analysis.checks import check
from tests.sample.support import PATHS, WHOLE_GAME, puzzles, replay_of, sample
from tests.support import SAMPLE


@pytest.fixture(scope="module")
def project():
    return sample()


@pytest.fixture(scope="module")
def levels(project):
    return [project.load_scene(path).root for path in project.level_paths()]


def test_it_has_three_worlds_twenty_boards_four_fields_and_a_campaign(levels):
    assert Counter(map(type, levels)) == {World: 3, MatchBoard: 20, BubbleField: 4, Campaign: 1}


def test_it_passes_check_with_no_warning():
    assert check(open_path(SAMPLE)) == []


def test_the_campaign_leads_to_every_board_and_field(levels):
    assert sorted(stop.level for level in levels for stop in level.find_all(LevelStop)) == PATHS


def test_each_world_has_its_own_music(levels):
    assert len({level.music for level in levels if isinstance(level, World)}) == 3


def test_every_sentence_is_in_spanish_and_english(levels):
    texts = [
        value
        for level in levels
        for node in level.walk()
        for key, value in node.values.items()
        if isinstance(node.properties[key], Translated) and key != "title"
    ]
    assert len(texts) > 100
    assert [text for text in texts if isinstance(text, str) or text.keys() != {"en", "es"}] == []


@pytest.mark.parametrize("puzzle", puzzles(), ids=lambda file: file.name)
def test_each_board_and_field_has_a_replay_that_wins_it(puzzle, project):
    result = Replay(replay_of(puzzle), current=CurrentProject(project, SAMPLE)).run()
    assert (result.problems, result.final_run.outcome, SAMPLE / result.final_run.scene) == ([], "won", puzzle)


@pytest.mark.parametrize("world", ["pueblo", "panteon", "mictlan"])
def test_a_replay_asserts_that_each_locked_chest_refuses_the_hero(world, project):
    result = Replay(SAMPLE / f"replays/{world}-locks.replay.toml", current=CurrentProject(project, SAMPLE)).run()
    locked = {f"saw(chest_locked:{chest.id})" for chest in result.final_run.node.find_all(Chest) if chest.key}
    asserted = {each.assertion.condition for each in result.assertions if "chest" in each.assertion.condition}
    assert (result.problems, asserted) == ([], locked)


def test_one_replay_wins_every_altar_meets_every_objective_and_finds_every_special_item(project, levels):
    replay = Replay(WHOLE_GAME, current=CurrentProject(project, SAMPLE))
    result = replay.run()
    assert (replay.replay_data.scene, result.problems, result.final_run.outcome) == (
        project.settings.main_scene,
        [],
        "won",
    )
    altars = {altar.id: altar.destination for level in levels for altar in level.find_all(Altar)}
    assert {altars[event["node"]] for event in result.events if event["type"] == "altar_won"} >= {*PATHS}
    seen = Counter(event["type"] for event in result.events)
    assert {"lever_switched", "block_pushed", "plate_pressed", "projectile_fired", "booster_granted"} <= seen.keys()
    assert seen["phase_began"] == 2
    objectives = {objective.id for level in levels for objective in level.find_all(Objective)}
    assert {event["node"] for event in result.events if event["type"] == "objective_done"} == objectives
    ending = result.final_run.level
    assert ending.party.specials.keys() == {id for id, item in project.table(ITEMS).items() if item.is_special}
    assert ending.win_message
