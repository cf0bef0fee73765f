"""The docs and the wheel match the product, and the tests keep their layout."""

import ast
import os
import re
import subprocess
import sys
import zipfile

import pytest

from lecturesearch import Course
from lecturesearch.config.settings import Settings
from tests.support.helpers import ROOT, write


def test_every_command_option_and_setting_is_documented(run, capsys):
    def help_for(*command):
        with pytest.raises(SystemExit):
            run(*command, "--help")
        return capsys.readouterr().out

    commands = re.findall(r"^    (\w+) ", help_for(), re.MULTILINE)
    options = {
        option for command in commands for option in re.findall(r"--\w[\w-]*", help_for(command))
    }
    manual = "".join((ROOT / f"docs/{name}.md").read_text() for name in ("commands", "settings"))
    assert len(commands) == 9
    assert [
        name
        for name in [*commands, *options - {"--help"}, *Settings._fields]
        if not re.search(rf"`\[?{name}", manual)
    ] == []


@pytest.mark.slow
def test_the_wheel_builds_the_same_site_as_the_checkout(folder, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "installed")
    write(folder, {"a.txt": "Rain falls."})
    script = "import lecturesearch as l; l.Course('course').build(); print(l.__file__)"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    used = subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path, env=environment, text=True
    )
    assert used.startswith(str(tmp_path / "installed"))
    assert Course(folder, state=tmp_path / "state").build().changed == 0


def imported_names(path):
    package = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            parents = package[: len(package) + 1 - node.level] if node.level else ()
            for alias in node.names:
                yield ".".join(filter(None, [*parents, node.module, alias.name]))


def test_tests_share_code_only_through_the_support_package():
    files = list((ROOT / "tests").rglob("*.py"))
    scripts = (ROOT / "benchmarks").glob("*.py")
    ours = {"tests", "benchmarks", *(path.stem for path in [*files, *scripts])}
    imports = [(path, name) for path in files for name in imported_names(path)]
    shared = [(path, name) for path, name in imports if name.partition(".")[0] in ours]
    assert shared
    assert [(path, name) for path, name in shared if not name.startswith("tests.support.")] == []
