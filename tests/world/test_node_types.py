"""What the proof assumes of a node type that adds no rules of its own."""

from typing import ClassVar

import pytest

from ofrenda.diagnostics import OfrendaError
from ofrenda.plugins import Interactable, RequiredObject, add_picture, special_item
from ofrenda.scene.node import NODE_TYPES
from ofrenda_editor.analysis.checks import check
from tests.world.support import at, chest, game, node, scene, tap, types, world


class Bell(Interactable):
    verb = "Ring"
    emits: ClassVar = {"rung": "Rung"}
    accepts: ClassVar = {"ring": "Ring"}
    needs = special_item("Needs", "")
    gives = ("llave_plata",)


class Curtain(Interactable):
    verb = "Draw"
    can_open = True


class Brazier(RequiredObject):
    verb = "Light"
    emits: ClassVar = {"lit": "Lit"}
    needs = special_item("Needs", "")

    def interact(self, level):
        if self.check_needs(level):
            level.emit(self, "lit")


@pytest.fixture(autouse=True)
def node_types(monkeypatch):
    for cls in (Bell, Curtain, Brazier):
        monkeypatch.setitem(NODE_TYPES, cls.__name__, cls)


def messages(walls, *nodes):
    found = check((game(scene(walls, at(0), *nodes)), None))
    return " ".join(problem.message for problem in found if problem.code != "useless-key")


GATE = node("gate", "Gate", at(2), signal_only=True)


def test_a_node_that_the_hero_can_use_sends_what_it_declares():
    assert messages("... ...", node("bell", "Bell", at(0, 1), on=["rung gate open"]), GATE) == ""


def test_it_sends_nothing_if_it_is_out_of_reach_or_its_item_is_missing():
    assert "bell is walled off" in messages("...#.", node("bell", "Bell", at(4), on=["rung gate open"]), GATE)
    locked = node("bell", "Bell", at(0, 1), on=["rung gate open"], needs="llave_oro")
    assert "bell needs Gold Key" in messages("... ...", locked, GATE)


def test_a_node_out_of_reach_may_send_once_it_is_told_an_action_of_its_own():
    plate = node("plate", "Trigger", at(1), on=["entered bell ring"])
    assert messages("...#.", plate, node("bell", "Bell", at(4), on=["rung gate open"]), GATE) == ""


def test_it_gives_what_it_declares():
    assert (
        messages("... ...", node("bell", "Bell", at(0, 1)), chest(at(2), key="llave_plata", contents=["atole"])) == ""
    )


def test_a_solid_node_is_a_wall_unless_it_can_open():
    beyond = chest(at(5), contents=["atole"])
    assert messages("......", node("curtain", "Curtain", at(2)), beyond) == ""
    assert "chest can never be reached" in messages("......", node("bell", "Bell", at(2)), beyond)


def test_a_picture_that_is_no_drawing_is_refused_by_name():
    with pytest.raises(OfrendaError, match="props/bell"):
        add_picture("props/bell", "<svg")


BRAZIER = node("brazier", "Brazier", at(1), needs="llave_oro")


def test_a_node_that_the_hero_gets_to_in_vain_is_said_to_be_unused_and_not_out_of_reach():
    assert "brazier can never be used: it needs Gold Key" in messages("...", BRAZIER)


def test_a_node_that_leaves_out_the_actions_of_its_base_is_still_explained():
    absent = node("bell", "Bell", at(0, 1), on=["rung gate open"], present=False)
    assert "bell waits for “Appear”" in messages("... ...", absent, GATE)


def test_the_player_is_told_what_a_node_needs():
    assert "object_locked" in types(tap(world("...", at(0), BRAZIER), "interact"))
    assert "object_locked" not in types(tap(world("...", at(0), BRAZIER, items=["llave_oro"]), "interact"))


def test_a_signal_that_is_not_declared_is_refused_in_play(monkeypatch):
    monkeypatch.setattr(Brazier, "emits", {"lighted": "Lit"})
    with pytest.raises(ValueError, match=r"emits has no `lit`\. It has: lighted"):
        tap(world("...", at(0), BRAZIER, items=["llave_oro"]), "interact")


@pytest.mark.parametrize(("fact", "declaration"), [("sends", "emits"), ("told", "accepts")])
def test_a_name_that_is_not_declared_is_refused_in_the_proof(monkeypatch, fact, declaration):
    monkeypatch.setattr(Brazier, "add_proof_rules", lambda self, proof: getattr(proof, fact)(self, "typo"))
    with pytest.raises(ValueError, match=f"{declaration} has no `typo`"):
        messages("...", BRAZIER)


def test_a_picture_that_nothing_added_is_a_warning(monkeypatch):
    monkeypatch.setattr(Curtain, "picture", lambda self, progress: "props/altr")
    found = messages("...", node("curtain", "Curtain", at(2)))
    assert found == "curtain shows `props/altr`, which is no picture. Did you mean `props/altar`?"
