"""The fields of Tiled's files that no reader here asks for. One that is not listed as harmless is reported."""

from ofrenda.i18n import N_
from ofrenda_editor.exchange.importing.unread import UnreadFields

_BOOKKEEPING = """
    .type .version .tiledversion .compressionlevel .nextlayerid .nextobjectid propertytypes tilepropertytypes
    {http://www.w3.org/2001/XMLSchema-instance}schemaLocation .firstgid tilecount columns
    layers.width layers.height layers.startx layers.starty layers.encoding layers.compression
    maps.width maps.height patterns.mapWidth patterns.mapHeight
"""
_ONLY_FOR_EDITING = """
    editorsettings locked layers.color backgroundcolor grid transformations tiles.probability .onlyShowAdjacentMaps
"""
_OF_OTHER_ORIENTATIONS = ".hexsidelength .staggeraxis .staggerindex .skewx .skewy"
_ONLY_WITH_PARALLAX = ".parallaxoriginx .parallaxoriginy"
_ROUND_COLLISION_SHAPES = """
    objectgroup.id objectgroup.name objectgroup.type objectgroup.draworder objectgroup.color objectgroup.opacity
    objectgroup.visible objectgroup.width objectgroup.height
    objects.id objects.name objects.visible objects.opacity objects.point
"""
_HARMLESS = (_BOOKKEEPING, _ONLY_FOR_EDITING, _OF_OTHER_ORIENTATIONS, _ONLY_WITH_PARALLAX, _ROUND_COLLISION_SHAPES)

_PARALLAX = N_("{name}: parallax is not carried over.")
_EMBEDDED = N_("{name}: a picture that is embedded in the file is not read. Save it as a PNG.")

TILED_FIELDS = UnreadFields(
    harmless=frozenset(" ".join(_HARMLESS).split()),
    defaults={"parallaxx": 1, "parallaxy": 1, "mode": "normal", "x": 0, "y": 0},
    messages={
        "parallaxx": _PARALLAX,
        "parallaxy": _PARALLAX,
        "mode": N_("{name}: its blend mode is not carried over."),
        "image data": _EMBEDDED,
        "image format": _EMBEDDED,
        "image encoding": _EMBEDDED,
    },
)
