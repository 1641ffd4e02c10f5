"""The buttons that the bot presses in a world, and what it does in the menus."""

from collections import Counter
from collections.abc import Callable

from ofrenda.i18n import tr
from ofrenda.kinds.world.items.party import Hero
from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda.rules.actions import Action, Press, Release
from ofrenda.rules.buttons import DIRECTIONS
from ofrenda.rules.events import Event
from ofrenda_editor.analysis.explore.findings import StuckError
from ofrenda_editor.analysis.explore.pilot import READING_TICKS
from ofrenda_editor.analysis.explore.playthrough import Playthrough
from ofrenda_editor.analysis.places import place_of
from ofrenda_editor.kinds.world.pilot.floor_map import Buttons

_MOST_LINES = 500
_WEAK = 0.4
"""Of a hero's health."""
_WORTH_BUYING = ("attack", "health")


class Controller:
    """Turns what the bot wants into presses and releases."""

    def __init__(self, play: Playthrough) -> None:
        self.play = play
        self.chosen = Counter[str]()
        """How often each reply has been."""

    @property
    def level(self) -> WorldLevel:
        level = self.play.run.level
        assert isinstance(level, WorldLevel)
        return level

    def press(self, buttons: Buttons = Buttons()) -> list[Event]:  # noqa: B008 - it is frozen
        """For one tick. Directions are held, and all else is tapped."""
        held = self.level.held
        actions: list[Action] = [*map(Release, sorted(held - buttons)), *map(Press, sorted(buttons - held))]
        return self.play.tick(*actions, *map(Release, sorted(buttons - DIRECTIONS.keys())))

    def tap(self, *buttons: str) -> None:
        """One after another."""
        for button in buttons:
            self.play.tick(*map(Release, sorted(self.level.held)), Press(button), Release(button))

    def talk(self, replies: list[str]) -> None:
        """To the end. Those of `replies` that come up are chosen, and taken off it; else the least worn."""
        level = self.level
        for _ in range(_MOST_LINES):
            if not (line := level.talk.line) or self.play.run.level is not level:
                return
            self.press()
            self.play.wait(READING_TICKS)
            shown = [reply.id for reply in level.talk.replies(level)]
            if allowed := [reply.id for reply in line.replies if reply.can_be_said(level)]:
                choice = next((id for id in replies if id in allowed), None)
                if choice:
                    replies.remove(choice)
                choice = choice or min(allowed, key=self.chosen.__getitem__)
                self.chosen[choice] += 1
                self.tap(*["down"] * ((shown.index(choice) - level.talk.cursor) % len(shown)))
            self.tap("interact")
        if line := level.talk.line:
            speaker = line.speaker or line
            raise StuckError(speaker, tr("The talk with {place} never ends.", place=place_of(speaker)))

    def tend(self, is_spare: Callable[[str], bool]) -> None:
        """Spend experience; and if the leader is weak, eat an item that `is_spare`, or let a fitter hero lead."""
        party = self.level.party
        for column, upgrade in enumerate(party.upgrades.values()):
            price = party.price(party.leader, upgrade)
            if upgrade.stat in _WORTH_BUYING and price is not None and price <= party.experience:
                self.tap("upgrades", *["right"] * column, "interact", "inventory")
        if not _is_weak(party.leader):
            return
        food = [slot for slot, id in enumerate(party.leader.carried) if party.items[id].health and is_spare(id)]
        if food:
            self.tap("inventory", *["down"] * party.lead, *["right"] * food[0], "interact", "interact", "inventory")
        elif fit := [index for index, hero in enumerate(party.heroes) if not _is_weak(hero)]:
            self.tap("inventory", *["next_hero"] * ((fit[0] - party.lead) % len(party.heroes)), "inventory")


def _is_weak(hero: Hero) -> bool:
    return hero.health < hero.stats.health * _WEAK
