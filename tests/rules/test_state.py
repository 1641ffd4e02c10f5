"""State that is declared once is copied, hashed, saved and labelled."""

import json
from typing import Literal

import pytest

from ofrenda.rules.labels import Label
from ofrenda.rules.level import Level
from ofrenda.rules.rng import Rng
from ofrenda.rules.state import Stateful, computed_field, state_field, transient_field
from ofrenda.rules.state_codecs import Count
from ofrenda.rules.state_reader import StateReader


class Bag(Stateful):
    coins: "dict[str, list[int]]" = state_field("Coins")

    def __init__(self):
        self.coins = {"gold": [1]}


class Warehouse(Level):
    outcome = "playing"
    moves: Count = state_field("Moves", summary=True)
    keeper: tuple[int, int] = state_field("Keeper")
    crates: set[tuple[int, int]] = state_field("Crates")
    facing: Literal["up", "down"] = state_field(Label("Facing", values={"up": "north"}))
    target: int | None = state_field("Target")
    bag: Bag = state_field("Bag")
    _rng: Rng = state_field("Random state", key="chance")
    log: list[str] = transient_field()
    cache: dict[str, int] = transient_field(reset=dict)

    def __init__(self):
        self.walls = {(0, 0)}
        self.moves, self.keeper, self.crates, self.facing, self.target = 0, (1, 1), {(3, 1), (2, 1)}, "up", None
        self.bag, self._rng, self.log, self.cache = Bag(), Rng(1), [], {"a": 1}

    @property
    @computed_field("Crate count")
    def crate_count(self) -> int:
        return len(self.crates)

    def tick(self, inputs):
        self.moves += 1
        self.keeper, self.facing, self.target = (-1, 2), "down", self._rng.below(9)
        self.crates.add((self.moves, 5))
        self.bag.coins["gold"].append(2)
        self.log.append("moved")
        return []


def test_the_full_state_is_plain_data_with_sets_in_order():
    assert Warehouse().full_state() == {
        "moves": 0,
        "keeper": [1, 1],
        "crates": [[2, 1], [3, 1]],
        "facing": "up",
        "target": None,
        "bag": {"coins": {"gold": [1]}},
        "chance": f"{Rng(1).state:x}",
        "crate_count": 2,
    }


def test_the_reported_state_is_the_summary_fields():
    assert Warehouse().state() == {"moves": 0}


def test_a_copy_plays_on_alike_and_leaves_the_original_alone():
    level = Warehouse()
    clone = level.copy()
    clone.tick([])
    assert (level.hash(), level.log) == (Warehouse().hash(), [])
    assert clone.hash() != level.hash()
    assert clone.walls is level.walls
    assert clone.cache == {}
    level.tick([])
    assert clone.hash() == level.hash()


def test_state_survives_json():
    level, loaded = Warehouse(), Warehouse()
    level.tick([])
    loaded.load_fields(StateReader(json.loads(json.dumps(level.full_state()))))
    assert (loaded.keeper, loaded.crates) == (level.keeper, level.crates)
    assert loaded.hash() == level.hash()


@pytest.mark.parametrize(
    ("key", "value"),
    [("moves", -1), ("keeper", [1]), ("crates", [[1, "a"]]), ("facing", "left"), ("target", 0.5), ("chance", "z")],
)
def test_a_damaged_value_is_refused_by_its_key(key, value):
    with pytest.raises(ValueError, match=f"`{key}`"):
        Warehouse().load_fields(StateReader(Warehouse().full_state() | {key: value}))


def test_every_key_has_its_label_however_deep():
    labels = Warehouse.state_labels()
    assert labels.keys() == {*Warehouse().full_state(), "coins"}
    assert (labels["coins"].text, labels["facing"].values) == ("Coins", {"up": "north"})


def test_a_field_that_cannot_be_hashed_is_refused_when_it_is_declared():
    with pytest.raises(TypeError, match=r"Bad\.doors has a type that is not plain data"):

        class Bad(Stateful):
            doors: dict[tuple[int, int], bool] = state_field("Doors")

    with pytest.raises(TypeError, match=r"Bare\.doors .* needs a type annotation"):

        class Bare(Stateful):
            doors = state_field("Doors")
