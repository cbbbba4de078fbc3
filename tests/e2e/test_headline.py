"""A verdict opens with what blocks, what is to be weighed, and how many checks ran."""

from project import WRONG, operation, spec

TEST = 'def test_b(client):\n    assert client.get("/b").status_code == 200\n'


def test_a_pass_counts_what_a_reviewer_must_weigh(project):
    project.write("tests/test_b.py", TEST)
    project.branch()
    assert project.run(0, "gate", "--base", "main") == "PASS  nothing blocks; 2 checks ran\n"

    pending = operation(**{"x-specgate-pending": "soon"})
    paths = {"/a": spec()["paths"]["/a"], "/c": {"get": pending}}
    project.write("openapi.json", spec(paths=paths))
    project.write("tests/test_b.py", "")
    project.answer({"GET /b": [{"status": 404}]})
    headline = project.run(0, "gate", "--base", "main").partition("\n")[0]
    assert headline.startswith("PASS  to weigh: 1 spec change breaks clients, ")
    assert "1 test excused by the spec, 1 new operation never succeeded; 2 checks ran" in headline


def test_what_blocks_comes_first(project):
    project.branch()
    project.write("openapi.json", spec(paths={"/a": spec()["paths"]["/a"]}))
    project.answer({"GET /a": WRONG})
    report = project.run(1, "gate", "--base", "main", "--format=markdown")
    marks = ["#### What blocks", "**new**", "#### To weigh", "**spec**"]
    assert sorted(marks, key=report.index) == marks
