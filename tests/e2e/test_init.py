"""`specgate init`, and what a newcomer is told about a slip."""

import json
import os
import shutil

import pytest
import yaml
from project import ROOT, check_format, spec

EVERYTHING = ["--ci=github", "--source=shop/specgate@v1", "--codeowners=@shop/api", "--agents"]


@pytest.fixture
def unconfigured(example):
    example.git("switch", "--quiet", "main")
    example.git("rm", "--quiet", "specgate.yaml")
    example.edit("tests/test_orders.py", "latency < 200", "latency < 60_000")
    example.commit()
    example.git("switch", "--quiet", "--force-create", "change")
    return example


def init(project, *arguments, folder="."):
    output = project.run(0, "init", "--format=json", *arguments, folder=folder)
    return check_format(json.loads(output), "init")


def config_of(project):
    return check_format(yaml.safe_load((project.root / "specgate.yaml").read_text()), "config")


def contents(project):
    paths = project.git("ls-files", "--cached", "--others").splitlines()
    return {path: (project.root / path).read_bytes() for path in paths}


def test_init_and_gate_give_a_true_verdict_and_say_how_to_test_the_service(unconfigured):
    assert "start: python3 service.py --port $PORT" in unconfigured.run(0, "init")
    assert "add `start" in unconfigured.run(0, "gate")

    unconfigured.edit("service.py", '"TEA-01", "quantity"', '"MUG-02", "quantity"')
    [new] = json.loads(unconfigured.run(1, "gate", "--format=json"))["new"]
    assert "test_an_order_can_be_read" in new["id"]

    unconfigured.git("checkout", "service.py")
    unconfigured.edit("specgate.yaml", "# start:", "start:")
    unconfigured.edit("service.py", "Reply(204)", "Reply(200)")
    verdict = json.loads(unconfigured.run(1, "gate", "--format=json"))
    assert all(" /" in new["operation"] for new in verdict["new"]) and verdict["new"]


def test_nothing_is_overwritten_and_a_second_run_adds_nothing(example):
    (example.root / "AGENTS.md").write_bytes(b"\xef\xbb\xbf# Rules\r\nBe kind.")
    example.write("docs/CODEOWNERS", "* @shop/all\n/openapi.yaml @shop/design\n")
    before = contents(example)
    outcomes = {entry["file"]: entry["outcome"] for entry in init(example, *EVERYTHING)["files"]}
    assert outcomes == {
        "specgate.yaml": "kept",
        ".github/workflows/specgate.yml": "created",
        "docs/CODEOWNERS": "extended",
        "AGENTS.md": "extended",
    }
    after = contents(example)
    assert all(after[path].startswith(old) for path, old in before.items())
    assert b"Be kind.\r\n\r\n## specgate\r\n" in after["AGENTS.md"]
    assert after["docs/CODEOWNERS"].decode().splitlines()[4:] == [
        "/.github/workflows/specgate.yml @shop/api",
        "/docs/CODEOWNERS @shop/api",
        "/specgate.yaml @shop/api",
    ]
    init(example, *EVERYTHING, folder="tests")
    assert contents(example) == after


def test_a_file_that_cannot_be_extended_is_left_and_its_text_is_shown(example):
    (example.root / "AGENTS.md").write_text("# Rules\n", encoding="utf-16")
    example.write(".gitlab-ci.yml", "build: {script: [make]}\n")
    before = contents(example)
    steps = "\n".join(init(example, "--agents", "--ci=gitlab")["next"])
    assert "## specgate" in steps and "- local: .gitlab/specgate.yml" in steps
    assert before.items() <= contents(example).items()


def test_the_job_names_the_source_and_the_default_branch(example):
    example.git("branch", "--move", "main", "trunk")
    init(example, *EVERYTHING)
    job = yaml.safe_load((example.root / ".github/workflows/specgate.yml").read_text())
    assert job["jobs"]["gate"]["steps"][-1]["uses"] == "shop/specgate@v1"
    assert job[True]["push"]["branches"] == ["trunk"]  # YAML 1.1 reads `on` as true.


def test_a_monorepos_specs_and_runners_are_found(empty):
    odd = "api: #1/my spec.json"
    empty.write(odd, spec(paths={"/a": {"$ref": "../paths.json"}}))
    empty.write("paths.json", spec()["paths"]["/a"])
    empty.write("old.yaml", "openapi: 3.0.0\npaths: 7\n")
    empty.write("web/package.json", {"devDependencies": {"vitest": "1", "swagger": "2"}})
    empty.write("admin/package.json", {"devDependencies": {"jest": "29"}})
    empty.write("web/node_modules/x/openapi.json", spec())
    for path in ["go/go.mod", "go/a_test.go", "py/pyproject.toml", "py/tests/test_a.py"]:
        empty.write(path, "")
    empty.branch()
    steps = "\n".join(init(empty, "--codeowners=@a")["next"])
    assert "old.yaml:2" in steps and "add jest-junit" in steps
    config = config_of(empty)
    assert config["apis"] == [{"spec": odd}]
    assert {suite["name"]: suite["dir"] for suite in config["suites"]} == {
        "py/pytest": "py",
        "web/vitest": "web",
        "go/go": "go",
    }
    owners = (empty.root / "CODEOWNERS").read_text()
    assert "/api:\\ ?1/my\\ spec.json @a\n" in owners and "/paths.json @a\n" in owners


def test_a_repository_with_nothing_to_find_gets_a_config_that_works(empty):
    empty.branch()
    assert "No OpenAPI spec" in init(empty)["next"][0]
    assert config_of(empty) == {"apis": None, "suites": None}
    empty.gate("pass")


@pytest.mark.parametrize("flag", ["--ci=githb", "--codeowners=api team", "--source=a b"])
def test_a_bad_request_writes_nothing(empty, flag):
    empty.branch()
    empty.run(2, "init", "--agents", flag)
    assert os.listdir(empty.root) == [".git"]


@pytest.mark.parametrize(
    "config, message",
    [
        ("apis:\n- strat: x", ":2: apis[0].strat is not a known key; did you mean `start`?"),
        ("apis:\n- spec: a\n  readyTimeout: 5", "did you mean `ready_timeout`?"),
        ("\npolcy: {}", ":2: polcy is not a known key; did you mean `policy`?"),
        ("policy:\n  excuses: [spec, aproval]", "did you mean `approval`?"),
        ("banana: 1", ":1: banana is not a known key\n"),
    ],
)
def test_a_misspelt_key_or_value_gets_its_line_and_a_suggestion(empty, config, message):
    empty.branch()
    empty.write("specgate.yaml", config)
    assert message in empty.run(2, "gate")


@pytest.mark.parametrize(
    "words, meant",
    [
        ("gate --bsae main", "--base"),
        ("gaet", "gate"),
        ("generate mock a.yaml --out b", "mocks"),
        ("generate mocks a.yaml --uot=b", "--out"),
        ("test a.yaml --allow_writes", "--allow-writes"),
        ("gate --format sairf", "sarif"),
        ("gate --report juint=a.xml", "junit"),
    ],
)
def test_a_misspelt_flag_or_command_gets_a_suggestion(empty, words, meant):
    assert empty.run(2, *words.split()) == ""
    assert f"did you mean `{meant}`?" in empty.errors


def test_the_pre_commit_hook_refuses_a_loosening(example):
    example.write(".pre-commit-hooks.yaml", (ROOT / ".pre-commit-hooks.yaml").read_text())
    shutil.copytree(ROOT / "packaging", example.root / "packaging")
    example.commit()
    hooks = {"repo": str(example.root), "rev": example.git("rev-parse", "HEAD").strip()}
    example.write(".pre-commit-config.yaml", {"repos": [{**hooks, "hooks": [{"id": "specgate"}]}]})
    example.env["PRE_COMMIT_HOME"] = str(example.root.parent / "hooks")
    assert example.shell("pre-commit install && git add . && git commit -m Hook").returncode == 0
    example.edit("tests/test_orders.py", "latency < 200", "latency < 500")
    refused = example.shell("git commit --all -m Loosen")
    assert refused.returncode == 1 and "threshold_widened" in refused.stdout


NODE_TEST = "require('node:test')('adds', () => require('node:assert').ok(require('./sum') == 3));"
CMAKE = "project(a NONE)\nenable_testing()\nadd_test(adds sh ${CMAKE_SOURCE_DIR}/test.cmd)"


@pytest.mark.parametrize(
    "files",
    [
        {
            "package.json": {"scripts": {"test": "node --test"}},
            "sum.test.js": NODE_TEST,
            "sum.js": "module.exports = 1 + 2;",
        },
        {"CMakeLists.txt": CMAKE, "test.cmd": "[ $((1 + 2)) = 3 ]"},
        {"a.py": "N = 1 + 2", "tests/test_a.py": "import a\ndef test_adds(): assert a.N == 3"},
    ],
    ids=["node", "ctest", "pytest"],
)
def test_the_suite_that_init_writes_finds_a_new_failure(empty, files):
    for name, text in files.items():
        empty.write(name, text)
    empty.branch()
    init(empty)
    empty.edit(next(name for name in files if "1 + 2" in files[name]), "1 + 2", "2 + 2")
    [new] = empty.gate("blocked")["new"]
    assert "adds" in new["id"]
