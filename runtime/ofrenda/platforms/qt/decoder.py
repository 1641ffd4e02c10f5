"""Decoding sound files, through miniaudio. Importing this loads no Qt."""

import numpy as np

from ofrenda.audio.files import LONGEST_MINUTES, too_long, unplayable
from ofrenda.audio.synth import RATE, Sound

_BLOCK = 16_384


def decode(data: bytes, label: str) -> Sound:
    """As mono. It is read a block at a time, because a small file can hold hours of silence."""
    import miniaudio  # most commands need no sound

    blocks: list[Sound] = []
    try:
        for block in miniaudio.stream_memory(data, miniaudio.SampleFormat.FLOAT32, 1, RATE, _BLOCK):
            blocks.append(np.array(block, np.float32))
            if len(blocks) * _BLOCK > LONGEST_MINUTES * 60 * RATE:
                raise too_long(label)
    except miniaudio.MiniaudioError:
        blocks = []
    if not sum(map(len, blocks)):
        raise unplayable(label)
    return np.nan_to_num(np.concatenate(blocks)).clip(-1, 1)
