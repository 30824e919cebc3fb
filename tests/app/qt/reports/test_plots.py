import threading

import pytest

from tandem.app.qt._common.tasks import TaskQueue
from tandem.app.qt._common.theme import COLOURS, SERIES, switch_theme
from tandem.app.qt._reports.pages import DocumentView
from tandem.studies._reporting import Document, Section, figures
from tandem.studies._reporting.document import ForestPlot, ForestRow
from tests.app.qt.hands import drawn, until

PLOT = ForestPlot("effects", "Effects", "points", [ForestRow("<b>$\\x$ 学", 2, -1, 5)])


@pytest.fixture
def pages(show, qapp):
    tasks = TaskQueue(qapp)
    view = show(DocumentView(tasks))
    yield view
    tasks.close()


def show_plot(qtbot, pages):
    pages.show_document(Document("Report", "", "", (), [Section("Plots", [PLOT])]))
    return drawn(qtbot, pages)


def in_the_theme(image):
    middle = image.height() // 3
    inks = {image.pixelColor(image.width() // 2, y).name() for y in range(2 * middle)}
    return image.pixelColor(0, 0).name() == COLOURS["panel"] and SERIES[0] in inks


def test_a_plot_is_drawn_again_for_a_new_theme_or_width(qtbot, pages):
    view = show_plot(qtbot, pages)
    assert in_the_theme(view.image)
    switch_theme()
    try:
        assert not in_the_theme(view.image)
        until(qtbot, lambda: in_the_theme(view.image))
    finally:
        switch_theme()
    pages.resize(600, 500)
    until(qtbot, lambda: view.image.width() == view.width() < 600)


def test_a_dense_screen_gets_more_pixels_in_the_same_space(qtbot, pages):
    view = show_plot(qtbot, pages)
    height, view.devicePixelRatioF = view.height(), lambda: 2.0
    view.update()
    until(qtbot, lambda: view.image.width() == 2 * view.width())
    assert view.height() == pytest.approx(height, abs=1)


def test_the_window_does_not_draw_it_and_print_keeps_its_colours(qtbot, pages, monkeypatch):
    printed, threads, forest = figures.draw(PLOT, ""), set(), figures._forest

    def watched(*arguments):
        threads.add(threading.current_thread())
        return forest(*arguments)

    monkeypatch.setattr(figures, "_forest", watched)
    show_plot(qtbot, pages)
    assert len(threads) == 1
    assert threading.current_thread() not in threads
    assert figures.draw(PLOT, "") == printed
