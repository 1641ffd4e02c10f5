"""Sound files: checking a designer's, and writing a WAV."""

import io
import re
import wave

import numpy as np

from ofrenda.audio.synth import RATE, Sound
from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr

SOUND_SUFFIXES = (".wav", ".ogg", ".mp3", ".flac")
LONGEST_MINUTES = 10

_WAV_HEADER_BYTES = 44
_PLAYABLE = re.compile(r'audio/(mpeg|flac|(wav|aiff)(;.*)?|ogg; codecs="(vorbis|flac)")')


def check_sound(data: bytes, label: str) -> None:
    """Raises `OfrendaError` if the file's headers show that it cannot be played. Nothing is decoded."""
    from tinytag import TinyTag, TinyTagException  # most commands need no sound

    try:
        header = TinyTag.get(file_obj=io.BytesIO(data), tags=False)
    except TinyTagException:
        raise unplayable(label) from None
    kind, seconds = header.mime_type or "", header.duration or 0
    # A WAV or a FLAC that was written to a pipe claims to be endless, or states no length.
    if kind.startswith("audio/wav") and header.bitrate:
        seconds = min(seconds, (len(data) - _WAV_HEADER_BYTES) * 8 / (header.bitrate * 1000))
    if not (_PLAYABLE.fullmatch(kind) and header.samplerate and (seconds > 0 or kind == "audio/flac")):
        raise unplayable(label)
    if seconds > LONGEST_MINUTES * 60:
        raise too_long(label)


def unplayable(label: str) -> OfrendaError:
    return OfrendaError.at(label, tr("This is not a WAV, OGG, MP3 or FLAC sound, or it is damaged or empty."))


def too_long(label: str) -> OfrendaError:
    return OfrendaError.at(label, tr("The sound is longer than the limit of {limit} minutes.", limit=LONGEST_MINUTES))


def to_wav(sound: Sound) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes((sound.clip(-1, 1) * 32767).astype(np.int16).tobytes())
    return file.getvalue()
