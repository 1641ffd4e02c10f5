import pytest
from PySide6.QtCore import QObject

from ofrenda.diagnostics import OfrendaError
from ofrenda_editor.background import BackgroundTask, Pause, run_in_thread, wait_for


@pytest.fixture
def task(qapp):
    parent = QObject()
    yield BackgroundTask(parent)  # noqa: PT022 - the parent must outlive the test


def returning(value):
    yield
    yield Pause.FOR_EVENTS
    return value


def raising(error):
    yield
    raise error


def test_starting_again_drops_the_work_before_even_from_within_it(task, qtbot):
    def restarting():
        task.start(returning("last"), results.append)
        return "second"
        yield

    results = []
    task.start(returning("first"), results.append)
    task.start(restarting(), results.append)
    qtbot.waitUntil(lambda: not task.is_busy)
    assert results == ["last"]


def test_only_an_ofrenda_error_goes_to_the_handler(task, qtbot):
    handled, expected, fault = [], OfrendaError.at("file", "Broken."), KeyError()
    with qtbot.captureExceptions() as raised:
        for error in (expected, fault):
            task.start(raising(error), on_error=handled.append)
            qtbot.waitUntil(lambda: not task.is_busy)
    assert handled == [expected]
    assert [error for _, error, _ in raised] == [fault]


def test_a_task_waits_for_a_thread(task, qtbot):
    future, results = run_in_thread(lambda: 7), []
    task.start(wait_for(future), lambda _: results.append(future.result(0)))
    qtbot.waitUntil(lambda: results == [7])
