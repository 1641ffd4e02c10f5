"""Every problem has a code, and the manual lists every code."""

import ast
import re

from ofrenda.diagnostics import BAD_FILE, Diagnostic
from tests.support import ROOT

SOURCES = {
    file.relative_to(ROOT).as_posix(): text
    for package in ("runtime", "editor")
    for file in (ROOT / package).rglob("*.py")
    if re.search(r'Diagnostic\(|code="', text := file.read_text("utf-8")) and file.name != "diagnostics.py"
}


def test_each_problem_is_given_a_code_that_the_manual_lists():
    used, without = {BAD_FILE, Diagnostic("").code}, []
    for path, text in SOURCES.items():
        for call in (each for each in ast.walk(ast.parse(text)) if isinstance(each, ast.Call)):
            codes = [keyword.value for keyword in call.keywords if keyword.arg == "code"]
            used |= {code.value for code in codes if isinstance(code, ast.Constant)}
            if getattr(call.func, "id", "") == "Diagnostic" and not codes:
                without.append(f"{path}:{call.lineno}")
    assert without == [], 'give each a code="…", and list that in docs/problems.md'
    rows = re.findall(r"(?m)^\| (`.*?) \|", (ROOT / "docs/problems.md").read_text("utf-8"))
    assert used | {"bad-value"} == set(re.findall(r"`(.*?)`", " ".join(rows)))
