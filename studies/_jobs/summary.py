"""What a batch command hands to the command line."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tandem.studies._reporting.document import Document, Section
from tandem.studies._reporting.junit_xml import JUnitSuite


@dataclass(frozen=True)
class Summary:
    document: Document
    printed: Sequence[Section]  # those of its sections that a terminal shows
    data: Mapping[str, Any]  # for --json
    failed: bool = False  # there is a finding, or a goal was missed
    suites: Sequence[JUnitSuite] = ()
    notes: Sequence[str] = ()  # such as where a file was saved
