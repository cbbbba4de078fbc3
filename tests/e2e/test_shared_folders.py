"""Two specs that generate their tests and fixtures into the same folders."""

import json

import pytest
from project import operation, spec

TESTS = ["generate", "tests", "--out", "cases"]
MOCKS = ["generate", "mocks", "--out", "mocks"]


@pytest.fixture
def shop(empty):
    for name, status in [("orders", "200"), ("users", "201")]:
        health = {"get": {"responses": {status: {}, "503": {}}}}
        paths = {f"/{name}": {"get": operation()}, "/health": health}
        empty.write(f"{name}.json", spec(paths=paths))
    return empty


def files(project, folder):
    return {path.name: path.read_text() for path in (project.root / folder).iterdir()}


def forget_origins(project):
    """Makes them files as they were before they named their spec."""
    for name, text in files(project, "cases").items():
        project.write(f"cases/{name}", text.partition("\n### Written from")[0])


@pytest.mark.parametrize("command", [TESTS, MOCKS])
def test_a_second_spec_leaves_the_files_of_the_first_alone(shop, command):
    shop.run(0, *command, "orders.json")
    first = files(shop, command[-1])
    shop.run(0, *command, "users.json")
    both = files(shop, command[-1])
    assert first.items() < both.items() and len(both) == 2 * len(first)
    for name in ["orders.json", "users.json"]:
        shop.run(0, *command, name)
    assert files(shop, command[-1]) == both


def test_each_spec_is_checked_against_its_own_files(shop):
    for name in ["orders.json", "users.json"]:
        shop.run(0, *TESTS, name)
        shop.run(0, *MOCKS, name)
    for name in ["orders.json", "users.json"]:
        shop.run(0, *TESTS, name, "--check")
        shop.run(0, "check", name, "--fixtures", "mocks")
    shop.edit("users.json", "/users", "/people")
    shop.run(0, *TESTS, "orders.json", "--check")
    assert "orphaned" in shop.run(1, *TESTS, "users.json", "--check")


def test_files_that_name_no_spec_are_kept_from_another(shop):
    shop.run(0, *TESTS, "orders.json")
    forget_origins(shop)
    before = files(shop, "cases")
    shop.run(0, *TESTS, "orders.json", "--check")
    shop.run(2, *TESTS, "users.json")
    assert "may be another spec's" in shop.errors and files(shop, "cases") == before
    shop.run(0, *TESTS, "orders.json")
    shop.run(0, *TESTS, "users.json")
    assert len(files(shop, "cases")) == 4


def test_a_renamed_spec_keeps_its_files(shop):
    shop.run(0, *TESTS, "orders.json")
    (shop.root / "orders.json").rename(shop.root / "sales.json")
    shop.edit("sales.json", '"200": {}', '"204": {}')
    shop.run(0, *TESTS, "sales.json")
    assert sorted(files(shop, "cases")) == ["health.get.http", "orders.get.http"]


@pytest.mark.parametrize("path", ["/orders", "/sales"])
def test_an_edit_is_kept_when_its_file_is_replaced_or_removed(shop, path):
    shop.run(0, *TESTS, "orders.json")
    edited = files(shop, "cases")["orders.get.http"] + "GET {{url}}/mine\n"
    shop.write("cases/orders.get.http", edited)
    shop.edit("orders.json", "/orders", path)
    listed = json.loads(shop.run(0, *TESTS, "orders.json", "--format=json"))["files"]
    [copy] = [file["kept_as"] for file in listed if "kept_as" in file]
    assert (shop.root / copy).read_text() == edited
