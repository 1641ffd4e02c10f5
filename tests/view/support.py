import numpy as np
from PySide6.QtGui import QImage, QPainter


def frame(timeline, time):
    image = QImage(160, 160, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.scale(0.4, 0.4)
        timeline.paint(painter, time)
    return image


def pixels(image):
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4).astype(int)
