"""Writing an MP4 a frame at a time, with PyAV, which is an extra."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import BinaryIO

import av
import numpy as np
from PIL import Image


@contextmanager
def writing_mp4(file: BinaryIO, size: tuple[int, int], rate: int) -> Iterator[Callable[[Image.Image], None]]:
    """H.264 with 4:2:0 colour, which is what every browser plays. Both sides must be even."""
    with av.open(file, "w", format="mp4") as container:
        stream = container.add_stream("h264", rate, {"crf": "23", "preset": "veryfast"})
        stream.width, stream.height = size
        stream.pix_fmt = "yuv420p"
        yield lambda frame: container.mux(stream.encode(av.VideoFrame.from_ndarray(np.asarray(frame), "rgb24")))
        container.mux(stream.encode())
