"""Links, spawns, triggers and dialogue."""

from tests.support import of_type, problems
from tests.world.support import at, chest, hold, node, scene, spawn, tap, types, wait, world

WEAK = "[calaca]\nhealth = 1\ndamage = 0"


def test_a_gate_that_only_a_signal_opens_follows_its_chest():
    level = world("....", at(1), chest(at(0), on=["opened gate open"]), node("gate", "Gate", at(2), signal_only=True))
    hold(level, 10, "right")
    assert types(tap(level, "interact")) == ["gate_sealed"]
    hold(level, 10, "left")
    assert types(tap(level, "interact")) == ["chest_opened", "gate_opened"]
    hold(level, 60, "right")
    assert level.player.x == 118


def test_a_chest_that_starts_absent_appears_when_the_last_wave_is_dead():
    ambush = spawn(at(0, 2), waves=2, count=2, size=[1, 1], on=["cleared chest appear"])
    level = world(".. .. ..", at(0, 0), ambush, chest(at(1), present=False, contents=["atole"]), monsters=WEAK)
    assert tap(level, "interact") == []
    story = [kind for kind in types(hold(level, 400, "attack")) if kind not in ("hero_attacked", "enemy_hit")]
    story = [kind for kind in story if kind not in ("enemy_attacked", "hero_hurt")]
    assert story == [*["enemy_died"] * 2, "wave_began", *["enemy_died"] * 2, "spawn_cleared", "appeared"]
    assert "chest_opened" in types(tap(level, "interact"))


def test_a_cleared_spawn_respawns_after_its_wait():
    level = world(". .", at(0), spawn(at(0, 1), respawn=2), monsters=WEAK)
    assert "spawn_cleared" in types(tap(level, "attack"))
    wait(level, 118)
    assert not level.enemies
    wait(level, 2)
    assert len(level.enemies) == 1


def test_a_spawn_waits_for_the_hero_or_for_a_signal_and_fills_its_area():
    first = spawn(at(5, 1), trigger="enter", count=20, size=[96, 64], on=["started second start"])
    still = "[calaca]\nnotice_radius = 0"
    level = world(" ".join(["." * 9] * 3), at(0, 1), first, spawn(at(8), "second", trigger="signal"), monsters=still)
    assert types(hold(level, 40, "right")) == []
    assert [event.node for event in hold(level, 20, "right")] == ["spawn", "second"]
    xs, ys = zip(*(enemy.position for enemy in level.enemies[:20]), strict=True)
    assert 128 <= min(xs) < 160 < 192 < max(xs) <= 224
    assert 16 <= min(ys) < max(ys) <= 80


def test_a_trigger_works_once_or_every_time_and_may_need_an_item():
    triggers = (
        node("once", "Trigger", at(1)),
        node("always", "Trigger", at(1), once=False, on=["entered gate close", "left gate open"]),
        node("never", "Trigger", at(1), requires="pase_mictlan"),
    )
    level = world("....", at(0), *triggers, node("gate", "Gate", at(3), starts_open=True))
    events = hold(level, 26, "right") + hold(level, 26, "left")
    assert [event.node for event in of_type(events, "triggered")] == ["once", "always", "always"]
    assert [kind for kind in types(events) if "gate" in kind] == ["gate_closed", "gate_opened"] * 2


def test_a_loop_of_links_ends():
    level = world("..", at(0), node("gate", "Gate", at(1), on=["opened gate close", "closed gate open"]))
    assert types(tap(level, "interact")) == ["gate_opened", "gate_closed", "gate_opened"]


def test_a_solid_decoration_bars_the_way_until_it_vanishes():
    rock = node("rock", "Decoration", at(2), solid=True)
    level = world("....", at(1), node("key", "Pickup", at(0), on=["collected rock vanish"]), rock)
    hold(level, 30, "right")
    assert level.player.x == 54
    hold(level, 30, "left")
    hold(level, 60, "right")
    assert level.player.x == 118


TALK = (
    node("ana", "Character", at(1), on=["talked chest appear"]),
    node("hello", "Line", parent="ana", text="Hello"),
    node("secret", "Line", parent="ana", text="Nice key", requires="llave_oro"),
    node("ask", "Line", parent="ana", text="Well?"),
    node("bye", "Reply", parent="ask", text="Bye"),
    node("pass", "Reply", parent="ask", text="Look", requires="pase_mictlan"),
    node("gift", "Line", parent="pass", text="Take it", gives=["llave_oro"], next="secret"),
    chest(at(2), present=False),
)


def said(events):
    return [event.node for event in events if event.type in ("line_said", "reply_chosen")]


def test_a_reply_is_locked_without_its_access_object():
    level = world("...", at(0), *TALK)
    events = tap(level, "interact", "interact", "down", "interact")
    assert (said(events), events[-1].type, events[-1].needs) == (["hello", "ask"], "reply_locked", "pase_mictlan")
    assert types(tap(level, "up", "interact")) == ["reply_chosen", "appeared"]
    assert not level.is_paused


def test_an_unlocked_branch_gives_its_gift_once_and_may_jump_back():
    level = world("...", at(0), *TALK, items=["pase_mictlan"])
    events = tap(level, "interact", *["interact", "down", "interact", "interact"] * 2)
    assert said(events) == ["hello", "ask", "pass", "gift", "secret", "ask", "pass", "gift", "secret"]
    assert level.party.specials == {"pase_mictlan": 1, "llave_oro": 1}


def test_characters_set_talking_together_take_turns():
    voices = [node(n, "Character", at(2), present=False) + node(f"{n}1", "Line", parent=n, text="…") for n in "ab"]
    level = world("...", at(0), node("t", "Trigger", at(0), on=["entered a talk", "entered b talk"]), *voices)
    assert said(wait(level, 1) + tap(level, "interact", "interact")) == ["a1", "b1"]
    assert not level.is_paused


def test_a_talk_with_no_way_out_is_a_warning():
    endless = scene("...", at(0), *(part for part in TALK if "[nodes.bye]" not in part))
    assert [p.node for p in problems(endless) if "can never end" in p.message] == ["ana"]
    assert not [p for p in problems(scene("...", at(0), *TALK)) if "can never end" in p.message]
