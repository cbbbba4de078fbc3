"""A side on which nothing succeeded proves nothing."""

import pytest
from project import OBJECT, operation, operations, spec
from suite_reports import ids, junit

SIGN_IN = [{"status": 302, "headers": {"Location": "/sign-in"}}]
BEARER = {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}}


def documenting(*statuses):
    described = {status: {"description": "Another answer"} for status in statuses}
    responses = {"200": {"content": {"application/json": {"schema": OBJECT}}}, **described}
    return {"get": operation(responses=responses)}


@pytest.mark.parametrize("documented", [[], ["302"], ["default"]])
@pytest.mark.parametrize("security", [{}, {"components": BEARER, "security": [{"token": []}]}])
def test_a_service_that_only_redirects_proves_nothing(project, documented, security):
    paths = {path: documenting(*documented) for path in ("/a", "/b")}
    project.write("openapi.json", spec(paths=paths, **security))
    project.answer({"GET /a": SIGN_IN, "GET /b": SIGN_IN})
    project.branch()
    assert "redirect" in project.gate("inconclusive")["inconclusive"][0]


def test_a_redirect_proves_only_an_operation_that_has_no_other_success(project):
    only_redirects = {"get": {"responses": {"302": {"description": "Elsewhere"}}}}
    paths = {"/a": documenting("302"), "/b": only_redirects, "/c": documenting()}
    project.write("openapi.json", spec(paths=paths))
    project.answer({"GET /b": SIGN_IN, "GET /c": [{}]})
    project.branch()
    assert project.gate("pass")["unproven"] == []
    project.answer({"GET /a": SIGN_IN, "GET /b": SIGN_IN, "GET /c": [{}]})
    assert operations(project.gate("blocked")["new"]) == ["GET /a"]


def test_an_outage_on_both_sides_is_not_pre_existing(project):
    project.answer({"GET /a": [{"status": 503}], "GET /b": [{"status": 503}]})
    project.branch()
    assert "no operation accepted" in project.gate("inconclusive")["inconclusive"][0]


def test_a_head_that_refuses_an_operation_does_not_repair_a_broken_main(project):
    project.write("openapi.json", spec(paths={"/a": documenting("409"), "/b": documenting()}))
    project.edit("service.py", "import json", "import jsno")
    project.branch()
    project.edit("service.py", "import jsno", "import json")
    project.answer({"GET /a": [{"status": 409}]})
    assert "GET /a refuses a valid request" in project.gate("inconclusive")["inconclusive"][0]


@pytest.fixture
def suite(empty):
    run = 'cp report.* "$REPORT_DIR"'
    empty.write("specgate.yaml", {"suites": [{"name": "unit", "run": run}]})
    return empty


def test_a_head_that_skips_most_tests_does_not_repair_a_broken_main(suite):
    suite.branch()
    suite.write("report.xml", junit({"a": "passed", "b": "skipped", "c": "skipped"}))
    assert "2 skipped tests" in suite.gate("inconclusive")["inconclusive"][0]
    suite.write("report.xml", junit({"a": "passed", "b": "passed", "c": "skipped"}))
    suite.gate("pass")


def test_a_base_that_was_cut_short_excuses_only_what_it_showed(suite):
    suite.write("report.tap", "1..3\nok 1 a\nnot ok 2 b\nBail out! no memory\n")
    suite.branch()
    suite.write("report.tap", "1..3\nok 1 a\nnot ok 2 b\nok 3 c\n")
    assert ids(suite.gate("pass")["pre_existing"]) == ["b"]
    suite.write("report.tap", "1..3\nok 1 a\nnot ok 2 b\nnot ok 3 c\n")
    suite.gate("inconclusive")
    suite.write("report.tap", "1..3\nnot ok 1 a\nnot ok 2 b\nok 3 c\n")
    assert ids(suite.gate("blocked")["new"]) == ["a"]
