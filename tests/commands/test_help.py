import subprocess
import sys

import pytest

from impactlake.cli import main
from tests.support.lakes import command
from tests.support.shared import ROOT


@pytest.mark.parametrize("name", main.commands)
def test_each_command_has_an_example_and_is_in_the_manual(name):
    assert f"impactlake {name}" in command(name, "--help").stdout.partition("Example:")[2]
    manual = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    assert f"impactlake {name}" in manual
    options = [option for parameter in main.commands[name].params for option in parameter.opts if option[0] == "-"]
    assert [option for option in options if option not in manual] == []


@pytest.mark.parametrize(
    "arguments",
    [
        ["run", "--since", "01/02/2020"],
        ["run", "--country", "Uganda"],
        ["run", "--limit", "0"],
        ["run", "--api-url", "nowhere"],
        ["run", "--listing-url", "nowhere"],
        ["serve", "--cron", "every night"],
        ["read", "no-such-file.pdf"],
    ],
)
def test_a_wrong_call_exits_with_2_and_names_the_value(arguments):
    result = command(*arguments)
    assert result.exit_code == 2
    assert arguments[-1] in result.stderr


def test_neither_the_command_line_nor_the_stages_import_prefect():
    program = """
import importlib, pkgutil, sys
import impactlake.cli, tasks
for module in pkgutil.walk_packages(tasks.__path__, "tasks."):
    if not module.name.startswith(("tasks.learn.", "tasks.ask.models.")):  # these need PyTorch
        importlib.import_module(module.name)
print("prefect" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
