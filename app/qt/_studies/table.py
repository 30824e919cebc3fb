"""The assignment table: every slot, who holds it and how far they have come."""

from collections.abc import Sequence

from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from tandem.app.qt._theme import colour
from tandem.studies._allocation import Place, describe
from tandem.studies._participant import Participant

_STATUS = 3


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
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setStretchLastSection(False)
        self.setHorizontalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        self.places: Sequence[Place] = ()

    @property
    def chosen(self) -> Place | None:
        items = self.selectedItems()
        return self.places[self.indexOfTopLevelItem(items[0])] if items else None

    def show_places(self, places: Sequence[Place], computer: int | None) -> None:
        """The selection stays with its person, or goes to someone unfinished on this computer."""
        before = self.chosen
        self.clear()
        self.places = places
        labels = {place.person.id: place.person.label for place in places if place.person}
        for place in places:
            item = QTreeWidgetItem(self, self._cells(place, labels))
            person = place.person
            if person is None or person.withdrawn:
                for column in range(self.columnCount()):
                    item.setForeground(column, colour("muted"))
            elif person.status == "finished":
                item.setForeground(_STATUS, colour("accent"))
            if person and person.kind != "live":
                for column in range(_STATUS):
                    item.setForeground(column, colour("amber"))
        people = [(index, place.person) for index, place in enumerate(places) if place.person]
        same = [i for i, one in people if before and before.person and one.id == before.person.id]
        waiting = [
            index
            for index, one in people
            if one.status == "unfinished" and one.kind == "live" and one.computer == computer
        ]
        if rows := same or waiting:
            self.setCurrentIndex(self.model().index(rows[0], 0))

    def _cells(self, place: Place, labels: dict[str, str]) -> list[str]:
        person = place.person
        plan = [place.slot.group, ";  ".join(describe(place.slot))]
        if person is None:
            free = [place.code or "", self.tr("free"), "", "", ""]
            return [str(place.slot.number), str(place.computer), *free, *plan]
        number = str(person.slot) if person.kind == "live" else f"{person.kind} {person.slot}"
        return [
            number,
            str(person.computer or ""),
            person.label,
            self._status(person),
            "" if person.status == "erased" else self.tr("{0} of {1}").format(*person.matches),
            str(person.terms.version),
            labels.get(person.replaces or "", ""),
            *plan,
        ]

    def _status(self, person: Participant) -> str:
        if person.status == "between sittings":
            return self.tr("sitting {0} done").format(person.step.sitting)
        if person.status == "unfinished":
            return self.tr("unfinished, at the {0}").format(person.step.kind)
        return person.standing
