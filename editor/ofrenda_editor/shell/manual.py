"""The manual's window: its pages on the left, and one of them on the right."""

import re
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeySequence,
    QShortcut,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QListWidgetItem, QTextBrowser, QWidget

from ofrenda.i18n import language, tr
from ofrenda_editor.shipped import shipped_folder
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import label, panel
from ofrenda_editor.widgets.search import filter_box, matches

INDEX = "README.md"
_FILE = Qt.ItemDataRole.UserRole
_PICTURE_WIDTH = 700


def slug(heading: str) -> str:
    """How a link names a heading."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


class ManualPage(QTextBrowser):
    """Shows one page of the manual."""

    def __init__(self, folder: Path) -> None:
        super().__init__(openLinks=False)
        self._folder = folder
        self.name = ""
        self.setFrameShape(QTextBrowser.Shape.NoFrame)
        self.document().setDocumentMargin(22)

    def show_page(self, name: str, heading: str = "") -> None:
        text = (self._folder / name).read_text("utf-8")
        self.name = name
        self.setMarkdown(text if name.endswith(".md") else f"```\n{text}\n```")
        self._style_tables()
        block = self.document().begin()
        batch = QTextCursor(self.document())
        top = 0.0
        batch.beginEditBlock()
        headings = {}
        while block.isValid():
            style = block.blockFormat()
            cursor = QTextCursor(block)
            if style.headingLevel():
                headings[slug(block.text())] = block
                style.setTopMargin(20 if block.position() else 0)
                style.setBottomMargin(8)
            elif style.nonBreakableLines():  # code
                style.setBackground(QColor(theme.WINDOW))
            elif not cursor.currentTable():
                style.setBottomMargin(4 if block.textList() else 10)
            cursor.setBlockFormat(style)
            block = block.next()
        batch.endEditBlock()
        if heading in headings:
            top = self.document().documentLayout().blockBoundingRect(headings[heading]).top()
            self.document().size()  # lays out the rest, so that there is room to scroll
        self.verticalScrollBar().setValue(round(top))

    def _style_tables(self) -> None:
        for table in self.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                style = table.format()
                style.setBorder(1)
                style.setBorderBrush(QColor(theme.RAISED))
                style.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
                style.setBorderCollapse(True)
                style.setCellPadding(6)
                style.setBottomMargin(12)
                style.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
                table.setFormat(style)

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return None
        image = QImage(str(self._folder / QUrl(name).path()))
        ratio = self.devicePixelRatioF()
        fitted = image.scaledToWidth(
            round(min(image.width(), _PICTURE_WIDTH) * ratio), Qt.TransformationMode.SmoothTransformation
        )
        fitted.setDevicePixelRatio(ratio)
        return fitted


class ManualWindow(QWidget):
    """The manual's window, with a searchable list of pages."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window, Qt.WindowType.Window)
        self.setWindowTitle(tr("Ofrenda's Manual"))
        self.resize(QSize(1020, 780).boundedTo(window.size()))
        self._folder = folder = shipped_folder("docs")
        self.pages = QListWidget()
        self.page = ManualPage(folder)
        self.pages.ensurePolished()
        for title, name in [
            (tr("Contents"), INDEX),
            *re.findall(r"\[([^\]]+)\]\(([\w-]+\.md)\)", (folder / INDEX).read_text("utf-8")),
        ]:
            QListWidgetItem(title, self.pages).setData(_FILE, name)
        self.pages.currentItemChanged.connect(self._show_item)
        self.page.anchorClicked.connect(self.follow)
        self.search = filter_box(tr("Search the manual"), self._apply_filter)
        note = label(tr("The manual is in English."), "muted", wrap=True)
        self.nothing = label(tr("No page has those words."), "muted", wrap=True)
        notes = [] if language() == "en" else [note]
        side = panel(self.search, self.nothing, self.pages, *notes, margin=6, spacing=6)
        side.setFixedWidth(240)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(side)
        row.addWidget(self.page)
        self.pages.setCurrentRow(0)
        self.nothing.hide()
        for keys in ("Esc", "Ctrl+W"):
            QShortcut(QKeySequence(keys), self, self.close)

    def _items(self) -> list[QListWidgetItem]:
        return [self.pages.item(row) for row in range(self.pages.count())]

    def follow(self, link: QUrl) -> None:
        name = QUrl(self.page.name).resolved(link).path()
        if link.isRelative() and (self._folder / name).is_file():
            self.pages.blockSignals(True)
            self.pages.setCurrentRow(next((n for n, item in enumerate(self._items()) if item.data(_FILE) == name), -1))
            self.pages.blockSignals(False)
            self.page.show_page(name, link.fragment())

    def _show_item(self, item: QListWidgetItem | None) -> None:
        if item:
            self.page.show_page(item.data(_FILE))
            self.page.find(self.search.text())

    def _apply_filter(self, text: str) -> None:
        for item in self._items():
            item.setHidden(not matches(text, (self._folder / item.data(_FILE)).read_text("utf-8")))
        current = self.pages.currentItem()
        shown = [item for item in self._items() if not item.isHidden()]
        self.nothing.setVisible(not shown)
        if shown and current not in shown:
            self.pages.setCurrentItem(shown[0])
        elif text:
            self._show_item(current)
