"""An Aseprite file as a sprite sheet, or as a tileset, among a project's art."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Iterator

import numpy as np
from PIL import Image

from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.looks.sheets import SHEET_SUFFIX, Clip, SpriteSheet, write_sheet
from ofrenda.kinds.world.tiles.tilesets import TILESET_SUFFIX, Tile, Tileset, write_tileset
from ofrenda.scene.ids import LONGEST_ID, id_error
from ofrenda.scene.limits import LARGEST_IMAGE
from ofrenda.theme.sprite import IDLE
from ofrenda_editor.exchange.importing.draft import ART, Draft
from ofrenda_editor.exchange.importing.rows import normalized
from ofrenda_editor.kinds.world.exchange.aseprite.drawing import FrameDrawer
from ofrenda_editor.kinds.world.exchange.aseprite.sprite import Size, Sprite, Tag
from ofrenda_editor.kinds.world.exchange.pictures import to_png

ASEPRITE_SUBJECT = "aseprite"
ASEPRITE_TARGETS = {"sprite": N_("Sprite sheet"), "tileset": N_("Tileset")}

_USUAL_COLUMNS = 8
_USUAL_TILE = 16


def add_art(sprite: Sprite, draft: Draft) -> None:
    """As the designer has chosen; or else an animation as a sprite sheet, and one picture as a tileset."""
    draft.uses_tile_size = True
    is_animated = len(sprite.frames) > 1 or bool(sprite.tags)
    subject = f"{ASEPRITE_SUBJECT}:{sprite.path.stem}"
    guess = "sprite" if is_animated and not sprite.tilesets else "tileset"
    if draft.target(sprite.path, subject, guess, ASEPRITE_TARGETS) == "sprite":
        add_sprite_sheet(sprite, draft)
    else:
        add_tileset(sprite, draft)


def add_sprite_sheet(sprite: Sprite, draft: Draft) -> str:
    """Returns its path. Each tag is an animation; with none, all the frames are `idle`."""
    count, (width, height) = len(sprite.frames), sprite.size
    columns = min(count, max(_USUAL_COLUMNS, math.isqrt(count * height // width) + 1), LARGEST_IMAGE // width)
    picture = _all_frames(sprite, columns, draft)
    image = draft.add_art(sprite.path.stem, ".png", to_png(picture))
    sheet = SpriteSheet(image=image, frame_size=sprite.size, tile_size=draft.options.tile_size)
    if drawn := picture.crop((0, 0, width, height)).getbbox():
        sheet.offset = (0.0, float(height - drawn[3]))  # so that its feet are on the ground
    clips: dict[str, Clip] = {}
    for tag in sprite.tags or [Tag(IDLE, 0, count - 1, is_reversed=False, is_ping_pong=False, repeats=0)]:
        name = _free_name(tag.name, clips)
        clips[name] = _clip(sprite, tag.frames[: Clip.frames.most], columns)
        for message in _changes_to(tag, name):
            draft.note(sprite.path, message)
    return f"{ART}/{draft.add_art(sprite.path.stem, SHEET_SUFFIX, write_sheet(sheet, clips))}"


def _all_frames(sprite: Sprite, columns: int, draft: Draft) -> Image.Image:
    (width, height), rows = sprite.size, math.ceil(len(sprite.frames) / columns)
    if rows * height > LARGEST_IMAGE:
        message = tr("Its frames do not fit in a picture of {limit} pixels a side.", limit=LARGEST_IMAGE)
        raise OfrendaError.at(sprite.path, message)
    picture, drawer = Image.new("RGBA", (columns * width, rows * height)), FrameDrawer(sprite)
    for index in range(len(sprite.frames)):
        picture.paste(drawer.frame(index), (index % columns * width, index // columns * height))
    for message in sprite.notes:
        draft.note(sprite.path, message)
    return picture


def _free_name(tag: str, taken: dict[str, Clip]) -> str:
    """`Walk Up` and `WalkUp` are `walk_up`, which is what heroes and monsters play."""
    words = re.findall("[a-z0-9]+", normalized(re.sub("(?<=[a-z])(?=[A-Z])", " ", tag)))
    stem = "_".join(words)[: LONGEST_ID - 8] or "animation"
    names = itertools.chain([stem], (f"{stem}_{number}" for number in itertools.count(len(taken) + 1)))
    return next(name for name in names if name not in taken and not id_error(name))


def _changes_to(tag: Tag, name: str) -> Iterator[str]:
    if name != tag.name.lower():
        yield tr("The tag `{tag}` is the animation `{name}`.", tag=excerpt(tag.name), name=name)
    if tag.repeats:
        yield tr("{name}: its number of repeats is not carried over.", name=name)
    if len(tag.frames) > Clip.frames.most:
        yield tr("{name}: only its first {limit} frames are kept.", name=name, limit=Clip.frames.most)


def _clip(sprite: Sprite, frames: list[int], columns: int) -> Clip:
    """Its rate is that of its usual frame."""
    times = [sprite.frames[index].milliseconds for index in frames]
    rate = round(min(max(1000 / Counter(times).most_common(1)[0][0], Clip.rate.low), Clip.rate.high), 4)
    durations = tuple(round(time * rate / 1000, 4) for time in times)
    cells = tuple((index % columns, index // columns) for index in frames)
    return Clip(frames=cells, rate=rate, durations=durations if set(durations) != {1} else ())


def add_tileset(sprite: Sprite, draft: Draft) -> str:
    """Returns its path. Later frames lie below the first, and a tile that changes among them is animated."""
    (left, top), (width, height) = _grid(sprite, draft.options.tile_size)
    columns, rows, count = (sprite.size[0] - left) // width, (sprite.size[1] - top) // height, len(sprite.frames)
    if not 0 < min(columns, rows) <= max(columns, rows * count) <= Tileset.size.high:
        message = tr("It cannot be cut into tiles of {size}. Give another tile size.", size=f"{width}×{height}")
        raise OfrendaError.at(sprite.path, message)
    if (columns * width, rows * height) != sprite.size:
        draft.note(sprite.path, tr("What lies outside whole tiles of {size} is left out.", size=f"{width}×{height}"))
    if sprite.tags:
        draft.note(sprite.path, tr("A tileset has no tags, so its tiles play all the frames."))
    frames = np.asarray(_all_frames(sprite, 1, draft)).reshape(count, sprite.size[1], -1, 4)
    frames = frames[:, top : top + rows * height, left : left + columns * width]
    changing = (frames != frames[0]).reshape(count, rows, height, columns, -1).any(axis=(0, 2, 4))
    durations = tuple(frame.milliseconds for frame in sprite.frames)
    tiles = {
        number: Tile(frames=tuple(range(number, count * changing.size + 1, changing.size)), durations=durations)
        for number in (np.flatnonzero(changing) + 1).tolist()
    }
    image = draft.add_art(sprite.path.stem, ".png", to_png(Image.fromarray(np.concatenate(frames))))
    tileset = Tileset(image=image, size=(columns, rows * count), tile_size=(width, height))
    return f"{ART}/{draft.add_art(sprite.path.stem, TILESET_SUFFIX, write_tileset(tileset, tiles))}"


def _grid(sprite: Sprite, chosen: int) -> tuple[Size, Size]:
    """Where the first tile begins, and its size: the designer's, or that of its own tiles, or that of its grid."""
    if chosen:
        return (0, 0), (chosen, chosen)
    if sprite.tilesets:
        return (0, 0), next(iter(sprite.tilesets.values())).tile_size
    left, top, width, height = sprite.grid
    width, height = min(width or _USUAL_TILE, sprite.size[0]), min(height or _USUAL_TILE, sprite.size[1])
    return (left % width, top % height), (width, height)
