"""The commands that `init` writes leave out no tests. tests/runners runs them for real."""

import pytest
import yaml


def suites_for(project, files):
    for name, content in files.items():
        project.write(name, content)
    project.branch()
    project.run(0, "init")
    config = yaml.safe_load((project.root / "specgate.yaml").read_text())
    return {suite["name"]: suite["run"] for suite in config["suites"]}


def package(runner, **keys):
    return {"devDependencies": {runner: "*", "jest-junit": "*"}, **keys}


@pytest.mark.parametrize("outer, inner, names", [
    ("jest", "jest", ["jest"]), ("jest", "vitest", ["jest", "web/vitest"]),
    ("mocha", "mocha", ["mocha", "web/mocha"]),
])
def test_an_inner_project_gets_a_suite_unless_the_outer_runs_it(empty, outer, inner, names):
    files = {"package.json": package(outer), "web/package.json": package(inner)}
    assert list(suites_for(empty, files)) == names


@pytest.mark.parametrize("script, ending", [
    ("mocha --recursive spec", '.xml" --recursive spec'), ("mocha -R dot spec", '.xml"'),
    ("mocha spec && lint", '.xml"'),
])
def test_mocha_looks_where_its_script_does(empty, script, ending):
    files = {"package.json": package("mocha", scripts={"test": script})}
    assert suites_for(empty, files)["mocha"].endswith(ending)


def test_jests_report_names_files_and_projects(empty):
    files = {"package.json": package("jest", jest={"projects": [{"displayName": "dom"}]})}
    assert "'{displayName} {filepath}'" in suites_for(empty, files)["jest"]


def test_maven_goes_on_after_a_failure_and_keeps_its_modules_apart(empty):
    pom = "<modules><module>api</module></modules>"
    suites = suites_for(empty, {"pom.xml": pom, "api/pom.xml": "", "api/src/test/A.java": ""})
    assert list(suites) == ["maven"]
    assert "failure.ignore=true" in suites["maven"] and "--parents" in suites["maven"]
