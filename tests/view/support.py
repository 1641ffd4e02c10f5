import numpy as np
from PySide6.QtCore import QPoint, QRectF

from ofrenda.graphics.backend import new_image
from ofrenda.platforms.qt.graphics import to_qpixmap
from ofrenda.theme.sounds import SoundBank
from tests.support import project_of


def frame(animation, time, zoom=0.4):
    image = new_image(160, 160)
    with image.canvas() as canvas:
        canvas.scale(zoom)
        animation.paint(canvas, time)
    return qimage(image)


def qimage(image):
    return to_qpixmap(image).toImage()


def pixel_of(view, point):
    """Where a point of the scene is in a view of a run."""
    return QPoint(*view.camera().map(point).rounded())


def grab(view, area):
    """What a view of a run shows of an area of the scene."""
    return view.grab(QRectF(*view.camera().map_rect(area)).toRect()).toImage()


def builtin_sound(name):
    return SoundBank.of(project_of("")).get(name)


def pixels(image):
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4).astype(int)
