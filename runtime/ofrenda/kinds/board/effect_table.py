"""The effects table: how things look and sound. Play never reads it."""

from pathlib import Path

from ofrenda.i18n import N_
from ofrenda.scene.properties import Choice, Color, Integer, ListOf, Number
from ofrenda.scene.tables import Row, Table
from ofrenda.theme.table import ArtName, SoundName

LIGHTS = {
    "none": N_("None"),
    "glow": N_("Glow on each cell"),
    "beams": N_("Beams along rows and columns"),
    "flash": N_("Flash, and a ring of sparks"),
    "fireball": N_("Fireball"),
    "rays": N_("A ray to each cell"),
    "wildfire": N_("Tall flames"),
    "path": N_("Winding paths"),
    "sunburst": N_("Turning sunburst"),
    "rings": N_("Rings"),
    "flower": N_("One great flower"),
    "rain": N_("Rain from the sky"),
    "garden": N_("A flower on each cell"),
    "spiral": N_("Spiral"),
    "altar": N_("Great calavera"),
}
IDLES = {
    "none": N_("None"),
    "flame": N_("Flickering flame"),
    "sparks": N_("Flame and golden sparks"),
    "petals": N_("Floating petals"),
    "smoke": N_("Multicoloured smoke"),
}
_PARTICLES, _TIMING, _SOUND = N_("Particles"), N_("Timing"), N_("Sound")
_CELLS, _SECONDS = N_("cells"), N_("s")


class ColorList(ListOf[str]):
    """A property that holds up to six colours."""

    def __init__(self, label: str, help: str) -> None:
        super().__init__(Color(label, help, "#ffffff"), most=6)


def _has_particles(row: "EffectRow") -> bool:
    return bool(row.particle or row.accent)


class EffectRow(Row):
    """A row of the effects table: the light, particles, timing and sound of one effect."""

    light = Choice(N_("Light"), N_("The large shape of the effect."), "glow", LIGHTS)
    colors = ColorList(
        N_("Colours"), N_("Of the light, and of particles that take a colour. Empty: the piece's own.")
    ).if_empty(N_("The piece’s"))
    shake = Number(N_("Shake"), N_("How far the board is shaken."), 0, 0, 0.5, unit=_CELLS)
    idle = Choice(N_("At rest"), N_("What plays round a special while it waits on the board."), "none", IDLES)
    particle = ArtName(N_("Particle"), N_("Thrown from each cell that is hit."), "", "particles", section=_PARTICLES)
    accent = ArtName(N_("Accent"), N_("A second particle, half as many."), "", "particles", section=_PARTICLES)
    count = Integer(N_("Count"), N_("From each cell, at the lowest multiplier."), 4, 1, 30, section=_PARTICLES).only_if(
        _has_particles
    )
    size = Number(
        N_("Size"), N_("The width of one particle."), 0.35, 0.05, 1.5, unit=_CELLS, section=_PARTICLES
    ).only_if(_has_particles)
    reach = Number(N_("Reach"), N_("How far they fly."), 1, 0, 8, unit=_CELLS, section=_PARTICLES).only_if(
        _has_particles
    )
    fall = Number(
        N_("Fall"), N_("How far they sink; below 0, they rise."), 0.6, -8, 8, unit=_CELLS, section=_PARTICLES
    ).only_if(_has_particles)
    anticipation = Number(
        N_("Anticipation"),
        N_("How long a special swells before it fires."),
        0.24,
        0.05,
        2,
        unit=_SECONDS,
        section=_TIMING,
    )
    spread = Number(
        N_("Travel time"),
        N_("How long it takes to reach its farthest cell."),
        0.16,
        0.05,
        2,
        unit=_SECONDS,
        section=_TIMING,
    )
    seconds = Number(
        N_("Duration"), N_("How long light and particles last."), 0.65, 0.1, 3, unit=_SECONDS, section=_TIMING
    )
    sound = SoundName(N_("Sound"), N_("Heard as it happens."), "", section=_SOUND)
    volume = Integer(N_("Volume"), N_("How loud a sound is played."), 100, 0, 200, unit="%", section=_SOUND).only_if(
        lambda row: row.sound
    )


EFFECTS = Table("effects", EffectRow, Path(__file__).parent, N_("Board effects"), is_traceable=True)
