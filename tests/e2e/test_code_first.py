"""A spec that is made from the code: by a command, by the service, or by `setup`."""

import json

import pytest
import yaml
from project import OBJECT, WRONG, check_format, rules, spec

SOURCES = {
    "command": {"spec_command": "cat model.txt"},
    "service": {"spec_url": "/openapi.json"},
    "setup": {"setup": "cp model.txt openapi.json"},
}
TEST = 'def test_b(client):\n    assert client.get("/b").status_code == 200\n'


def make_the_code_say(project, document, answers=None):
    project.write("model.txt", json.dumps(document))
    project.answer({"GET /openapi.json": [{"body": document}], **(answers or {})})


def start(project, source, ignored="openapi.json"):
    project.configure(**SOURCES[source])
    project.write(".gitignore", ignored)
    project.write("tests/test_b.py", TEST)
    make_the_code_say(project, spec())
    project.branch()


def remove_b(project):
    document = spec(paths={"/a": spec()["paths"]["/a"]})
    make_the_code_say(project, document, {"GET /b": [{"status": 404}]})
    project.write("tests/test_b.py", "")
    return document


@pytest.mark.parametrize("source", SOURCES)
def test_each_side_supplies_its_spec_which_covers_nothing_unseen(project, source):
    start(project, source)
    (project.root / "openapi.json").unlink()
    verdict = project.gate("pass")
    assert (verdict["checks_run"], verdict["spec_changes"]) == (2, [])

    remove_b(project)
    verdict = project.gate("blocked")
    assert rules(verdict) == ["operation-removed"]
    assert "in no diff that a person reads" in verdict["loosenings"][0]["cover"]


def test_a_check_that_an_unseen_spec_excuses_needs_approval(project):
    start(project, "command")
    looser = json.dumps(spec()).replace(json.dumps(OBJECT), '{"type": "object"}')
    make_the_code_say(project, json.loads(looser), {"GET /a": WRONG})
    verdict = project.gate("blocked")
    assert [finding["blocks"] for finding in verdict["excused"]] == [True]
    project.gate("pass", "--approve", verdict["approval"]["digest"])


def test_a_committed_copy_covers_unless_it_is_stale(project):
    start(project, "command", ignored="")
    document = remove_b(project)
    assert "GET /b is removed" in project.gate("blocked")["stale_specs"][0]
    project.write("openapi.json", document)
    verdict = project.gate("pass")
    assert verdict["stale_specs"] == [] and verdict["loosenings"][0]["covered"]


def test_a_command_that_fails_is_no_pass(project):
    start(project, "command")
    (project.root / "model.txt").unlink()
    assert "`spec_command` exited with 1" in project.gate("inconclusive")["inconclusive"][0]


def test_dropping_the_source_of_the_spec_weakens_the_config(project):
    start(project, "command", ignored="")
    project.configure()
    assert project.gate("blocked")["loosenings"][0]["kind"] == "config_weakened"


@pytest.mark.parametrize("files, url", [
    ({"main.py": "app = FastAPI()\n"}, "/openapi.json"),
    ({"main.py": 'app = FastAPI(openapi_url="/v1/spec.json")\n'}, "/v1/spec.json"),
    ({"package.json": {"scripts": {"start": "nest start"}},
      "src/main.ts": "SwaggerModule.setup('docs', app, d);\napp.listen(process.env.PORT);"},
     "/docs-json"),
    ({"pom.xml": "spring-boot springdoc-openapi-starter-webmvc-ui"}, "/v3/api-docs"),
])
def test_init_offers_the_spec_that_a_framework_serves(empty, files, url):
    for path, text in files.items():
        empty.write(path, text)
    empty.branch()
    assert "makes its spec from the code" in empty.run(0, "init")
    text = (empty.root / "specgate.yaml").read_text().partition("\n# Your own")[0]
    config = yaml.safe_load(text.replace("  # - ", "  - ").replace("  #   ", "    "))
    (api,) = check_format(config, "config")["apis"]
    assert api["spec_url"] == url and api["start"]
