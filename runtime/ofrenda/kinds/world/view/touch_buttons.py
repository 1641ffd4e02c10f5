"""The buttons that a world shows on a touch screen."""

from ofrenda.i18n import N_
from ofrenda.kinds.world.arms import SPELLS, WEAPONS
from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda.kinds.world.rules.player import next_id
from ofrenda.theme.sprite import Picture
from ofrenda.view.presenter import TouchButton

ON_SCREEN = {
    "attack": N_("the weapon button"),
    "interact": N_("the hand button"),
    "magic": N_("the spell button"),
    "next_weapon": N_("the small weapon button"),
    "next_spell": N_("the small spell button"),
    "next_hero": N_("the small hero button"),
    "inventory": N_("the bag button"),
    "upgrades": N_("the bag button"),
    "map": N_("the map button"),
    "journal": N_("the map button"),
}
"""What a line or a message calls each of them."""


def touch_button(name: str, level: WorldLevel) -> TouchButton | None:
    """Only those for which the party has a use. The inventory has its button at the top, for the mouse too."""
    player, project = level.player, level.project
    match name:
        case "attack" if player.has_weapon:
            return TouchButton(player.weapon.picture(project))
        case "interact":
            return TouchButton("hud/hand", is_ready=level.interactable_in_reach() is not None)
        case "magic" if player.has_spell:
            return TouchButton(player.spell.picture(project), is_ready=player.hero.energy >= player.spell.cost)
        case "next_weapon" if len(player.weapons) > 1:
            return _switch(project.table(WEAPONS)[next_id(player.weapon.id, player.weapons)].picture(project))
        case "next_spell" if len(player.spells) > 1:
            return _switch(project.table(SPELLS)[next_id(player.spell.id, player.spells)].picture(project))
        case "next_hero" if following := level.party.next_leader:
            return _switch(following.row.picture(project))
    return None


def _switch(picture: Picture) -> TouchButton:
    return TouchButton(picture, "hud/swap", is_lesser=True)
