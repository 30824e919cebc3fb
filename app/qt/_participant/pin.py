"""Asking for the experimenter's PIN: in a session, and when Tandem is started again during one."""

import contextlib
from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from tandem.app.qt._common.form_dialog import FormDialog
from tandem.app.qt._common.language import use_language
from tandem.games._language import spoken_language, tr
from tandem.studies._common import FileError, find_language
from tandem.studies._sessions import forget_session, open_session


class PinDialog(FormDialog):
    def __init__(
        self, parent: QWidget | None, yes: str, accepts: Callable[[str], bool], text: str = ""
    ) -> None:
        super().__init__(parent, tr("For the experimenter"), yes, text)
        field, complaint = (
            QLineEdit(echoMode=QLineEdit.EchoMode.Password),
            tr("That is not the PIN."),
        )
        self.add(tr("PIN"), field)

        def check() -> str:
            typed = field.text().strip()
            field.clear()
            return "" if accepts(typed) else complaint

        self.check = check


def behind_pin(parent: QWidget | None, then: Callable[[], object]) -> PinDialog | None:
    """Call `then` at once, unless a session was never ended. Returns what asks for its PIN."""
    if (session := open_session()) is None:
        then()
        return None
    usual = spoken_language()
    with contextlib.suppress(FileError):  # the PIN must be asked for in any case
        use_language(find_language(session.language))
    text = tr("A session on this computer has not been ended. Please call the experimenter.")
    dialog = PinDialog(parent, tr("Continue"), session.accepts, text)
    use_language(usual)
    dialog.accepted.connect(forget_session)
    dialog.accepted.connect(then)
    dialog.open()
    return dialog
