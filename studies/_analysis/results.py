"""What both fronts ask of a study's database. The heavy libraries load only when they are used."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from tandem.studies._analysis.options import BASELINE_MATCHES, Options
from tandem.studies._analysis.planning import Running
from tandem.studies._common.targets import PAGE, check_target
from tandem.studies._match.regrading import Regrading
from tandem.studies._play.review import Review, read_review
from tandem.studies._reporting.csv_tables import ExportFormat
from tandem.studies._store.database import Store

if TYPE_CHECKING:
    from tandem.studies._analysis.export import Exported
    from tandem.studies._analysis.package import Packaged
    from tandem.studies._analysis.report import Report


@dataclass(frozen=True)
class StudyResults:
    path: Path
    options: Options

    def report(self) -> "Report":
        from tandem.studies._analysis.report import read_report

        with Store(self.path, "read") as store:
            return read_report(store, self.options)

    def save(self, out: Path) -> tuple["Report", list[Path]]:
        """Returns the report, and the files of its figures."""
        from tandem.studies._reporting.page import write_page

        check_target(out, *PAGE)
        report = self.report()
        return report, write_page(report.document, out)

    def export(self, folder: Path, form: ExportFormat) -> "Exported":
        from tandem.studies._analysis.export import export

        with Store(self.path, "read") as store:
            return export(store, folder, self.options, form)

    def review(self, match_id: str, regrade: Regrading | None) -> Review:
        with Store(self.path, "read") as store:
            return read_review(store, match_id, regrade)

    def play_baseline(self, running: Running) -> None:
        """For the participants whom the options take in."""
        from tandem.studies._analysis.selection import select
        from tandem.studies._simulation.baseline import baseline_for_study

        with Store(self.path, "read") as store:
            selection = select(store, self.options)
        kind = selection.kind_lacking_m if selection.people else None
        with running("matches") as runner:
            baseline_for_study(runner, None, kind, BASELINE_MATCHES, seed=0)

    def package(self, folder: Path, running: Running) -> "Packaged":
        from tandem.studies._analysis.package import write_package

        with Store(self.path, "read") as store, running("participants") as runner:
            return write_package(store, folder, self.options, runner.progress)
