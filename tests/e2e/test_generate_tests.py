"""`specgate generate tests`: files to review, and the check that they are current."""

import json
import shutil

import pytest
from project import HERE, check_format

BOOK = "cases/books.{isbn}.get.http"


@pytest.fixture
def library(empty):
    shutil.copy(HERE / "library.yaml", empty.root)
    generate(empty, 0)
    return empty


def generate(project, code, *flags):
    command = ["generate", "tests", "library.yaml", "--out", "cases", "--format=json", *flags]
    files = check_format(json.loads(project.run(code, *command)), "generated-tests")["files"]
    return {file["file"]: file["was"] for file in files if file["was"] != "current"}


def test_each_operation_has_a_readable_file(library):
    assert len(list((library.root / "cases").iterdir())) == 18
    assert (
        "### {isbn} against pattern\n"
        '# Expects a refusal: path isbn is "978000000000~", expected a match for ^978[0-9]{10}$\n'
        "GET {{url}}/books/978000000000~\n"
    ) in (library.root / BOOK).read_text()
    assert generate(library, 0, "--check") == {}


def test_an_unrelated_edit_of_the_spec_changes_no_other_file(library):
    library.edit("library.yaml", "paths:\n", "paths:\n  /about:\n    get: {responses: {200: {}}}\n")
    library.edit("library.yaml", "open: {type: boolean}", "open: {type: boolean}\n        a: {}")
    assert generate(library, 1, "--check") == {
        "cases/about.get.http": "missing",
        "cases/shelves.{name}.put.http": "stale",
    }
    assert not (library.root / "cases/about.get.http").exists()


def test_an_edited_file_fails_the_check_with_its_line(library):
    library.edit(BOOK, "Expects a success", "Expects anything")
    output = library.run(1, "generate", "tests", "library.yaml", "--out", "cases", "--check")
    assert f"{BOOK}:5" in output
    assert generate(library, 0) == {BOOK: "stale"}
    assert generate(library, 0, "--check") == {}


def test_other_line_ends_are_no_edit(library):
    for file in (library.root / "cases").iterdir():
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert generate(library, 0, "--check") == {}


def test_only_its_own_files_are_removed_or_replaced(library):
    library.write("cases/mine.http", "GET /mine")
    library.edit("library.yaml", "  /rooms:", "  /halls:")
    assert generate(library, 1, "--check")["cases/rooms.get.http"] == "orphaned"
    generate(library, 0)
    assert not (library.root / "cases/rooms.get.http").exists()
    assert (library.root / "cases/mine.http").exists()

    library.write(BOOK, "my own notes")
    library.run(2, "generate", "tests", "library.yaml", "--out", "cases")
    assert "will not replace it" in library.errors
    assert (library.root / BOOK).read_text() == "my own notes"
