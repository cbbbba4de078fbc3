"""Runs the steps of the action and of the templates as their CI systems would."""

import re

import yaml
from project import ROOT

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
VERSION = re.search(r"project\(specgate VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
SOURCE = f"YOUR_ORG/specgate@v{VERSION}"


def template(name):
    return yaml.safe_load((ROOT / "templates" / name).read_text())


def variables_of(step, values):
    """A GitHub step's `env`. `values` has the value of each `${{ expression }}` in it."""
    return {name: values[re.fullmatch(r"\$\{\{ (.*) }}", text)[1]]
            for name, text in step.get("env", {}).items()}


def action_step(name, inputs, values):
    """The script and the variables of one of the action's steps."""
    [step] = [step for step in ACTION["runs"]["steps"] if step.get("id") == name]
    given = {f"inputs.{name}": inputs.get(name, declared["default"])
             for name, declared in ACTION["inputs"].items()}
    return step["run"], variables_of(step, {**given, **values})


def run_action_step(project, name, inputs, values):
    script, variables = action_step(name, inputs, values)
    return project.shell(script, **variables)
