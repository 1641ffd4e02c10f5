import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextDocument

from ofrenda_editor.shell.manual import ManualWindow
from tests.support import ROOT


@pytest.fixture
def manual(editor):
    editor.keys("F1")
    return editor.window.findChild(ManualWindow)


def test_help_lists_every_page_and_shows_it(manual):
    shown = set()
    for row in range(manual.pages.count()):
        manual.pages.setCurrentRow(row)
        title = (ROOT / "docs" / manual.page.name).read_text("utf-8").partition("\n")[0].removeprefix("# ")
        assert manual.page.toPlainText().startswith(title)
        shown.add(manual.page.name)
    assert shown == {page.name for page in (ROOT / "docs").glob("*.md")}


def test_a_link_goes_to_its_heading_and_pictures_fit_the_page(manual):
    manual.page.anchorClicked.emit(QUrl("designing.md#prefabs"))
    heading = manual.page.document().find("Prefabs", 0, QTextDocument.FindFlag.FindCaseSensitively)
    assert manual.pages.currentItem().text() == "Designing levels"
    assert 0 <= manual.page.cursorRect(heading).top() < 60 < manual.page.verticalScrollBar().value()
    picture = manual.page.document().resource(QTextDocument.ResourceType.ImageResource, QUrl("images/editor.png"))
    assert 300 < picture.width() < manual.page.viewport().width()


def test_searching_leaves_the_pages_that_have_the_words(manual):
    manual.search.setText("rarity")
    left = [
        manual.pages.item(row).text() for row in range(manual.pages.count()) if not manual.pages.item(row).isHidden()
    ]
    assert (left, manual.page.textCursor().selectedText()) == (["Tiles", "Nodes, tables and options"], "Rarity")


def test_a_link_is_relative_to_the_folder_of_its_page(manual):
    for link, page in [("contributing/glossary.md",) * 2, ("#play", "contributing/glossary.md")]:
        manual.page.anchorClicked.emit(QUrl(link))
        assert manual.page.name == page
    manual.page.anchorClicked.emit(QUrl("../development.md"))
    assert manual.pages.currentItem().text() == "Development"
