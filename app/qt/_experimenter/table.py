"""The assignment table: every slot, who holds it and how far they have come."""

from collections.abc import Sequence

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from tandem.app.qt._common.theme import colour
from tandem.studies._protocol import Participant, Place

_STATUS = 3
_ROWS_AT_ONCE = 200
_PADDING = 24


class AssignmentTable(QTreeWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "table")
        self.setAccessibleName(self.tr("Assignment"))
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self.setHeaderLabels(
            [
                self.tr("Slot"),
                self.tr("Computer"),
                self.tr("Code"),
                self.tr("Status"),
                self.tr("Matches"),
                self.tr("Version"),
                self.tr("Replaces"),
                self.tr("Group"),
                self.tr("Plays"),
            ]
        )
        self.header().setResizeContentsPrecision(_ROWS_AT_ONCE)
        self.header().setStretchLastSection(False)
        self.setHorizontalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        self.places: Sequence[Place] = ()
        self._labels: dict[str, str] = {}
        self._to_select: int | None = None  # a row that is still to be added
        self._filling = QTimer(self, singleShot=True, interval=0)
        self._filling.timeout.connect(self._add_rows)

    @property
    def chosen(self) -> Place | None:
        items = self.selectedItems()
        return self.places[self.indexOfTopLevelItem(items[0])] if items else None

    def show_places(self, places: Sequence[Place], computer: int | None) -> None:
        """The selection stays with its person, or goes to someone unfinished on this computer."""
        before = self.chosen if self._to_select is None else self.places[self._to_select]
        self.clear()
        self.places = places
        self._labels = {place.person.id: place.person.label for place in places if place.person}
        people = [(index, place.person) for index, place in enumerate(places) if place.person]
        same = [i for i, one in people if before and before.person and one.id == before.person.id]
        waiting = [
            index
            for index, one in people
            if one.status == "unfinished" and one.kind == "live" and one.computer == computer
        ]
        self._to_select = next(iter(same or waiting), None)
        self._add_rows()

    def _add_rows(self) -> None:
        """A few at a time, so that the window stays alive under a long roster."""
        start = self.topLevelItemCount()
        self.addTopLevelItems([*map(self._item, self.places[start : start + _ROWS_AT_ONCE])])
        count = self.topLevelItemCount()
        if self._to_select is not None and self._to_select < count:
            if not self.chosen:
                self.setCurrentIndex(self.model().index(self._to_select, 0))
            self._to_select = None
        if count < len(self.places):
            self._filling.start()
        if start == 0:
            for column in range(self.columnCount()):
                self.resizeColumnToContents(column)
        else:
            self._widen(start)

    def _widen(self, start: int) -> None:
        """For the longest text of each column, from this row on."""
        items = [*filter(None, map(self.topLevelItem, range(start, self.topLevelItemCount())))]
        for column in range(self.columnCount()):
            longest = max((item.text(column) for item in items), key=len, default="")
            width = self.fontMetrics().horizontalAdvance(longest) + _PADDING
            self.setColumnWidth(column, max(width, self.columnWidth(column)))

    def _item(self, place: Place) -> QTreeWidgetItem:
        item, person = QTreeWidgetItem(self._cells(place)), place.person
        if person is None or person.withdrawn:
            muted = colour("muted")
            for column in range(self.columnCount()):
                item.setForeground(column, muted)
        elif person.status == "finished":
            item.setForeground(_STATUS, colour("accent"))
        if person and person.kind != "live":
            for column in range(_STATUS):
                item.setForeground(column, colour("amber"))
        return item

    def _cells(self, place: Place) -> list[str]:
        person = place.person
        plan = [place.group, place.summary]
        if person is None:
            free = [place.code or "", self.tr("free"), "", "", ""]
            return [str(place.number), str(place.computer), *free, *plan]
        number = str(person.slot) if person.kind == "live" else f"{person.kind} {person.slot}"
        return [
            number,
            str(person.computer or ""),
            person.label,
            self._status(person),
            "" if person.status == "erased" else self.tr("{0} of {1}").format(*person.matches),
            str(person.protocol.version),
            self._labels.get(person.replaces or "", ""),
            *plan,
        ]

    def _status(self, person: Participant) -> str:
        if person.status == "between sittings":
            return self.tr("sitting {0} done").format(person.step.sitting)
        if person.status == "unfinished":
            return self.tr("unfinished, at the {0}").format(person.step.kind)
        return person.standing
