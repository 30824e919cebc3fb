"""Results as JUnit XML, which CI services read."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from tandem.studies._common.unicode import encodable, printable
from tandem.studies._common.writing import write_bytes


@dataclass(frozen=True)
class JUnitCase:
    name: str
    failure: str = ""
    details: str = ""
    skipped: str = ""  # why


@dataclass(frozen=True)
class JUnitSuite:
    name: str
    seconds: float
    cases: Sequence[JUnitCase]


def junit(suites: Sequence[JUnitSuite]) -> bytes:
    root = ElementTree.Element("testsuites")
    seen: Counter[tuple[str, str]] = Counter()
    for suite in suites:
        name, cases = printable(encodable(suite.name)), suite.cases
        counts = {
            "tests": str(len(cases)),
            "failures": str(sum(bool(case.failure) for case in cases)),
            "skipped": str(sum(bool(case.skipped) for case in cases)),
            "errors": "0",
        }
        node = ElementTree.SubElement(
            root, "testsuite", counts, name=name, time=f"{suite.seconds:.3f}"
        )
        for case in cases:
            # GitLab shows only one of the cases that share a class name and a name.
            title = printable(case.name)
            seen[name, title] += 1
            title += f" ({seen[name, title]})" * (seen[name, title] > 1)
            leaf = ElementTree.SubElement(node, "testcase", classname=name, name=title)
            if case.failure:
                failure = ElementTree.SubElement(leaf, "failure", message=printable(case.failure))
                failure.text = printable(case.details)
            elif case.skipped:
                ElementTree.SubElement(leaf, "skipped", message=printable(case.skipped))
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True))


def write_junit(suites: Sequence[JUnitSuite], path: Path) -> None:
    write_bytes(path, junit(suites))
