"""Random input for any widget, by its class."""

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QDoubleSpinBox,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QScrollBar,
    QSpinBox,
    QTabBar,
    QWidget,
)
from shiboken6 import isValid

LEFT, RIGHT, NO_BUTTON = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.NoButton
NO_KEYS, CTRL = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier
MODIFIERS = (NO_KEYS, NO_KEYS, NO_KEYS, NO_KEYS, CTRL, Qt.KeyboardModifier.ShiftModifier)

# No absolute path, and no more than one step up: these are typed as the names of files too.
_WORDS = ("nuevo", "cueva", "a", "rooms/b", "piñata", "mega bomba", "7", "0", "-1", "2,3", "", " ", "../fuera")
_ODD_WORDS = ("<b>&x", "it's \"so\" '''", "a\\b", "{n} %s", "#", ".", "aux", "💀", "x" * 300)
_CONTROLS = (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QComboBox,
    QDoubleSpinBox,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QTabBar,
)


def is_on_screen(widget):
    return widget.isVisible() and not widget.visibleRegion().isEmpty()


def controls_in(parent):
    """Qt's own controls, and the editor's widgets that take the mouse themselves."""
    return [
        widget
        for widget in parent.findChildren(QWidget)
        if widget.isVisible()
        and widget.isEnabled()
        and not isinstance(widget, QScrollBar | QLabel)
        and not widget.objectName().startswith("qt_")
        and (isinstance(widget, _CONTROLS) or "mousePressEvent" in vars(type(widget)))
    ]


def send_mouse(widget, kind, pixel, button=LEFT, modifiers=NO_KEYS):
    changed = NO_BUTTON if kind == QEvent.Type.MouseMove else button
    held = NO_BUTTON if kind == QEvent.Type.MouseButtonRelease else button
    if isValid(widget):  # a press may have replaced it
        event = QMouseEvent(kind, QPointF(pixel), QPointF(widget.mapToGlobal(pixel)), changed, held, modifiers)
        QApplication.sendEvent(widget, event)


def drag(widget, pixels, button=LEFT, modifiers=NO_KEYS, *, double=False, release=True):
    send_mouse(widget, QEvent.Type.MouseButtonPress, pixels[0], button, modifiers)
    if double:
        send_mouse(widget, QEvent.Type.MouseButtonRelease, pixels[0], button, modifiers)
        send_mouse(widget, QEvent.Type.MouseButtonDblClick, pixels[0], button, modifiers)
    for pixel in pixels[1:]:
        send_mouse(widget, QEvent.Type.MouseMove, pixel, button, modifiers)
    if release:
        send_mouse(widget, QEvent.Type.MouseButtonRelease, pixels[-1], button, modifiers)


def random_pixel(rng, widget):
    return QPoint(rng.randint(0, widget.width()), rng.randint(0, widget.height()))


def random_row(rng, view):
    """Scroll a list anywhere, and give a pixel that is most likely on a row."""
    view.verticalScrollBar().setValue(rng.randint(0, view.verticalScrollBar().maximum()))
    pixels = [random_pixel(rng, view.viewport()) for _ in range(10)]
    return next((pixel for pixel in pixels if view.indexAt(pixel).isValid()), pixels[0])


def use_at_random(rng, widget):
    """Use `widget` in some way, and say how."""
    widget.setFocus()
    if isinstance(widget, QAbstractButton):
        text = widget.text() or widget.toolTip()
        widget.click()
        return f"click {text!r}"
    if isinstance(widget, QComboBox):
        return _choose(rng, widget)
    if isinstance(widget, QSpinBox | QDoubleSpinBox | QAbstractSlider):
        return _set_number(rng, widget)
    if isinstance(widget, QLineEdit | QPlainTextEdit):
        return _type(rng, widget)
    if isinstance(widget, QTabBar):
        widget.setCurrentIndex(index := rng.randrange(max(widget.count(), 1)))
        return f"tab {index}"
    return _use_pointer(rng, widget)


def _choose(rng, combo):
    if not combo.count():
        return "nothing to choose"
    index = rng.randrange(combo.count())
    if not combo.model().index(index, 0).flags() & Qt.ItemFlag.ItemIsEnabled:
        return "cannot be chosen"
    text = combo.itemText(index)
    combo.setCurrentIndex(index)
    combo.activated.emit(index)
    return f"choose {text!r}"


def _set_number(rng, box):
    low, high, now = box.minimum(), box.maximum(), box.value()
    near = now + rng.randint(-4, 4) * box.singleStep()
    far = rng.uniform(low, high) if isinstance(box, QAbstractSlider) else high
    (value,) = rng.choices((near, now * 2, now / 2, low, far), (8, 2, 2, 2, 1))
    box.setValue(type(now)(min(max(value, low), high)))
    if isValid(box) and not isinstance(box, QAbstractSlider):
        box.editingFinished.emit()
    return f"set {now} to {value}"


def _type(rng, box):
    text = rng.choice(_WORDS if rng.random() < 0.75 else _ODD_WORDS)
    box.selectAll()
    QApplication.sendEvent(box, QKeyEvent(QEvent.Type.KeyPress, 0 if text else Qt.Key.Key_Delete, NO_KEYS, text))
    if isValid(box) and rng.random() < 0.8:  # else it is left half typed
        QTest.keyClick(box, Qt.Key.Key_Return)
    return f"type {text[:20]!r}"


def _use_pointer(rng, widget):
    surface = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
    pixels = [random_pixel(rng, surface)]
    if isinstance(widget, QAbstractItemView):
        pixels = [random_row(rng, widget)]
    elif rng.random() < 0.5:  # dragging a list's row would wait for a real pointer
        pixels.append(random_pixel(rng, surface))
    button = RIGHT if rng.random() < 0.15 else LEFT
    drag(surface, pixels, button, rng.choice(MODIFIERS), double=rng.random() < 0.25)
    if button == RIGHT and isValid(surface):
        at = pixels[-1]
        QApplication.sendEvent(surface, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, surface.mapToGlobal(at)))
    return f"{button.name} at {[pixel.toTuple() for pixel in pixels]}"
