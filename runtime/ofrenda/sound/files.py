"""Sound files: reading a designer's, and writing a WAV."""

import io
import wave

import numpy as np

from ofrenda.i18n import tr
from ofrenda.problems import OfrendaError
from ofrenda.sound.synth import RATE, Sound

SOUND_SUFFIXES = (".wav", ".ogg", ".mp3", ".flac")
LONGEST_MINUTES = 10

_BLOCK = 16_384


def decode(data: bytes, label: str) -> Sound:
    """As mono. It is read a block at a time, because a small file can hold hours of silence."""
    import miniaudio  # most commands need no sound

    blocks: list[Sound] = []
    try:
        for block in miniaudio.stream_memory(data, miniaudio.SampleFormat.FLOAT32, 1, RATE, _BLOCK):
            blocks.append(np.array(block, np.float32))
            if len(blocks) * _BLOCK > LONGEST_MINUTES * 60 * RATE:
                message = tr("The sound is longer than the limit of {limit} minutes.", limit=LONGEST_MINUTES)
                raise OfrendaError.at(label, message)
    except miniaudio.MiniaudioError:
        blocks = []
    if not sum(map(len, blocks)):
        raise OfrendaError.at(label, tr("This is not a WAV, OGG, MP3 or FLAC sound, or it is damaged or empty."))
    return np.nan_to_num(np.concatenate(blocks)).clip(-1, 1)


def to_wav(sound: Sound) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes((sound.clip(-1, 1) * 32767).astype(np.int16).tobytes())
    return file.getvalue()
