from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from ofrenda_editor.viewport.marks import CaptionPainter
from tests.support import NO_SWAP, ONE_SWAP

CHAIN = "o y g b o\ng b o y g\nr- y g b p*\ng b o y g\no y g b o"


def test_a_match_is_named_and_its_ghost_drawn_before_the_stroke_ends(board, monkeypatch):
    tags = []
    monkeypatch.setattr(CaptionPainter, "add", lambda self, text, color, *places: tags.append(text))
    board.drag((3, 1), (1, 1), (1, 2), release=False)
    plain_piece = board.cell_image((1, 1))
    assert tags[-1] == "Row of 3"
    board.hover((1, 3))
    assert board.cell_image((1, 1)) != plain_piece
    assert tags[-1] == "L shape → Veladora Explosiva"
    (found,) = board.level_editor.preview.matches
    assert (found.ghost, found.match.at) == ("r*", (1, 1))
    assert board.page.summary.text().startswith("1 match ")


def test_legal_swaps_can_be_shown(open_board):
    editor = open_board(ONE_SWAP)
    swappable, other = editor.cell_image((2, 3)), editor.cell_image((4, 0))
    editor.keys("W")
    assert (editor.cell_image((2, 3)) != swappable, editor.cell_image((4, 0)) == other) == (True, True)


def test_a_board_with_no_legal_swap_says_what_will_become_of_it(open_board):
    editor = open_board(NO_SWAP)
    assert (editor.page.notice.isVisible(), "shuffled" in editor.page.notice.text()) == (True, True)
    QTest.keyClick(editor.fields["refill"].box, Qt.Key.Key_Space)
    assert "lost" in editor.page.notice.text()
    editor.brush("@")
    editor.drag((2, 2))
    assert not editor.page.notice.isVisible()


def test_hovering_a_special_shades_its_whole_chain(open_board):
    editor = open_board(CHAIN)
    editor.run("panel.hide")  # larger cells, whose pixels are read
    editor.activate()
    editor.run("view.fit")
    cells = [(x, y) for x in range(5) for y in range(5)]
    before = {cell: editor.cell_image(cell) for cell in cells}
    editor.hover((0, 2))
    hit = {(x, 2) for x in range(5)} | {(x, y) for x in (3, 4) for y in (1, 3)}
    assert set(editor.level_editor.reach().waves) == hit
    assert editor.level_editor.reach().caption == "Veladora Rayada Horizontal hits 9 pieces · sets off 1 more special"
    assert {cell for cell in cells if cell[1] > 0 and editor.cell_image(cell) != before[cell]} == hit


def test_the_deal_can_be_rolled_again_and_stays_put_while_painting(board):
    first = board.level_editor.preview.dealt.tokens()
    board.brush("p")
    board.drag((4, 4))
    assert board.level_editor.preview.dealt.tokens()[:4] == first[:4]
    board.keys("N")
    assert board.level_editor.preview.dealt.tokens()[:4] != first[:4]
    assert board.document.history.count() == 1


def captions(editor, key, count):
    seen = []
    for _ in range(count):
        editor.keys(key)
        seen.append(editor.level_editor.footer.caption.text())
    return seen


def test_a_fired_special_can_be_paused_stepped_and_rewound_and_the_scene_is_unchanged(open_board, qtbot):
    editor = open_board(CHAIN, refill=False)
    before, trial = editor.document.to_bytes(), editor.level_editor.trial
    editor.keys("T")
    qtbot.waitUntil(lambda: not trial.is_playing)
    still = editor.cell_image((2, 2))
    editor.drag((0, 2))
    editor.hover((-3, 0))
    assert trial.is_playing
    editor.keys("K")
    assert not trial.is_playing
    assert captions(editor, ".", 2) == ["Veladora Rayada Horizontal", "Veladora Explosiva"]
    assert captions(editor, ",", 1) == ["Veladora Rayada Horizontal"]
    blast = editor.cell_image((2, 2))
    editor.keys("Home")
    assert editor.cell_image((2, 2)) == still != blast
    editor.keys("K")
    qtbot.waitUntil(lambda: not trial.is_playing, timeout=20_000)
    assert f"Score: {trial.level.state()['score']} " in editor.page.summary.text()
    assert trial.level.state()["score"] >= 290
    editor.keys("Esc")
    assert (editor.level_editor.footer.isVisible(), editor.document.to_bytes(), editor.document.history.count()) == (
        False,
        before,
        0,
    )


def test_a_move_made_after_rewinding_replaces_the_one_before(open_board):
    editor = open_board("o y g b o\ng b o y g\no y g b o\ng b r y @\nr r g b o", refill=False)
    editor.keys("T")
    editor.drag((2, 3), (2, 4))
    slider = editor.level_editor.footer.slider
    slider.setValue(slider.maximum())
    assert editor.page.summary.text().startswith("Score: 30 · Moves: 19")
    editor.keys("Home")
    editor.drag((4, 3), (3, 3))
    slider.setValue(slider.maximum())
    state = editor.level_editor.trial.level.state()
    assert (state["moves_left"], any("y" in row for row in state["grid"])) == (19, False)
    editor.run("try.restart")
    assert editor.page.summary.text().startswith("Score: 0 · Moves: 20")


def test_try_mode_shows_a_painted_match_becoming_its_special(open_board):
    editor = open_board("r r r\nr o y\nr y o", refill=False)
    editor.keys("T", "Home")
    assert captions(editor, ".", 2) == ["L shape", "New: Veladora Explosiva"]


def test_try_mode_plays_on_past_the_end_and_a_refused_swap_is_no_move(open_board):
    editor = open_board("o y g b o\ng b o y g\no y g b o\ng b r y @\nr r g b o", refill=False, moves=1)
    editor.keys("T")
    for swap in ([(2, 3), (2, 4)], [(0, 2), (1, 2)], [(4, 3), (3, 3)], [(0, 4), (0, 3)]):
        editor.drag(*swap)
        editor.level_editor.trial.seek(60)
    assert editor.level_editor.trial.level.state()["score"] > 30
    editor.keys("Home")
    assert editor.page.summary.text().startswith("Score: 30 ")


def test_a_long_cascade_is_laid_out_as_it_plays_and_a_click_skips_the_rest(open_board):
    editor = open_board(". . . . . . . . . . . . . . . . . . . .\n" * 20, colors=3)
    editor.keys("T")
    trial = editor.level_editor.trial
    engine = trial.level.engine
    editor.drag(*engine.swaps.cells(engine.board.geometry)[-1])
    trial.seek(1)
    assert (trial.end < 20, trial.is_at_rest) == (True, False)
    trial.seek(20)
    assert (trial.time, trial.is_at_rest) == (20, False)
    editor.drag((0, 0))
    assert trial.is_at_rest
    assert editor.page.summary.text().startswith(f"Score: {trial.level.score} · Moves: 19")
    editor.keys("Home")
    assert editor.page.summary.text().startswith("Score: 0 · Moves: 20")
