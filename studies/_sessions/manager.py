"""The studies on this computer, of which one at a time is open. Every method may wait."""

from pathlib import Path

from tandem.studies._common.errors import ProtocolError
from tandem.studies._common.folders import study_db
from tandem.studies._sessions.draft import Draft
from tandem.studies._sessions.study import Study


class StudyManager:
    def __init__(self, study: Study | None = None) -> None:
        self.study = study

    def listing(self) -> list[Path]:
        """The databases in the data folder, and the open one wherever it is."""
        paths = set(study_db("any").parent.glob("*.db"))
        return sorted(paths | {self.study.store.path} if self.study else paths)

    def open(self, path: Path) -> Study | Draft:
        """A protocol with faults that the editor can mend comes back as a draft."""
        try:
            if self.study and self.study.follows(path):
                return self.study
            opened = Study(path, None) if path.suffix.lower() == ".toml" else Study(None, path)
        except ProtocolError:
            return Draft(path)
        self.close()
        self.study = opened
        return opened

    def close(self) -> str | None:
        """Return why a match's last step was left unsaved, if it was."""
        study, self.study = self.study, None
        return study.close() if study else None
