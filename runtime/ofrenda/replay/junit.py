"""The JUnit XML that CI systems read, for a suite of replays."""

from collections.abc import Iterable, Sequence
from xml.etree import ElementTree

from ofrenda.diagnostics import Diagnostic, printable
from ofrenda.replay.suite import ReplayReport


def junit_report(reports: Sequence[ReplayReport]) -> bytes:
    counts = {
        "tests": str(len(reports)),
        "failures": str(sum(bool(each.json) and not each.ok for each in reports)),
        "errors": str(sum(not each.json for each in reports)),
        "time": f"{sum(each.seconds for each in reports):.3f}",
    }
    suites = ElementTree.Element("testsuites", counts)
    suite = ElementTree.SubElement(suites, "testsuite", counts, name="ofrenda replay")
    for report in reports:
        file = printable(report.file.as_posix())
        names = {"classname": printable(report.file.parent.as_posix()), "name": printable(report.file.name)}
        case = ElementTree.SubElement(suite, "testcase", names, file=file, time=f"{report.seconds:.3f}")
        if not report.ok:
            message = printable(next(each.message for each in report.problems if each.is_error))
            tag = "failure" if report.json else "error"
            ElementTree.SubElement(case, tag, message=message).text = _lines(report.problems)
        elif report.problems:
            ElementTree.SubElement(case, "system-err").text = _lines(report.problems)
    ElementTree.indent(suites)
    return bytes(ElementTree.tostring(suites, "utf-8", xml_declaration=True)) + b"\n"


def _lines(problems: Iterable[Diagnostic]) -> str:
    return "\n".join(map(str, problems))
