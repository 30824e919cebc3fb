import threading

import pytest
import shiboken6
from PySide6.QtCore import QObject

from tandem.app.qt._common.tasks import TaskQueue
from tandem.studies._common import StoreError
from tests.app.qt.hands import until
from tests.waiting import wait_for


@pytest.fixture
def owner(qapp):
    return QObject()


@pytest.fixture
def heard():
    """Results and the texts of failures, as they are delivered."""
    return []


@pytest.fixture
def tasks(owner, heard):
    queue = TaskQueue(owner)
    queue.failed.connect(lambda error: heard.append(str(error)))
    yield queue
    queue.close()


def fail(*_):
    raise StoreError("locked")


def test_a_failed_write_holds_up_the_later_ones_until_it_is_retried(qtbot, tasks, heard):
    attempts = [lambda: "first", fail]
    tasks.run(lambda: attempts.pop()(), heard.append)
    tasks.run(lambda: "second", heard.append)
    until(qtbot, lambda: tasks.stuck)
    tasks.cancel_requests()
    assert heard == ["locked"]
    tasks.retry()
    until(qtbot, lambda: not tasks.busy)
    assert heard == ["locked", "first", "second"]


def test_a_failed_request_holds_up_nothing(qtbot, tasks, owner, heard):
    tasks.request(owner, "one", fail, heard.append)
    tasks.request(owner, "other", lambda _: "other", heard.append)
    until(qtbot, lambda: not tasks.busy)
    assert heard == ["locked", "other"]


def test_a_request_stops_only_its_owners_last_on_that_topic(qtbot, tasks, owner, heard):
    tasks.request(owner, "line", wait_for, heard.append)  # which runs until it is cancelled
    tasks.request(QObject(owner), "line", lambda _: "another's", heard.append)
    tasks.request(owner, "line", lambda _: "latest", heard.append)
    until(qtbot, lambda: not tasks.busy)
    assert heard == ["another's", "latest"]


@pytest.mark.parametrize("work", [lambda _: "late", fail])
def test_nothing_is_delivered_once_the_owner_has_gone(qtbot, tasks, owner, heard, work):
    gone = QObject(owner)
    tasks.request(gone, "begun", work, heard.append)
    tasks.request(gone, "waiting", lambda _: heard.append("it ran"), heard.append)
    shiboken6.delete(gone)
    until(qtbot, lambda: not tasks.busy)
    assert heard == []


def test_closing_stops_the_requests_and_waits_for_the_writes(qapp, tasks, owner, heard):
    writers = []
    tasks.request(owner, "search", wait_for, heard.append)
    for _ in range(2):
        tasks.run(lambda: writers.append(threading.current_thread()), heard.append)
    tasks.close()
    qapp.processEvents()
    assert (len(writers), heard) == (2, [])
    assert threading.current_thread() not in writers
