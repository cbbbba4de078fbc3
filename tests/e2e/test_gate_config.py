"""The keys of specgate.yaml."""

import subprocess
import sys

import pytest
from project import START, WRONG, check_format, operation, operations, spec

COUNTER_SERVICE = """
import json, os, subprocess
from http.server import BaseHTTPRequestHandler, HTTPServer

class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        command = ["redis-cli", "-s", os.environ["REDIS"], "incr", "visits"]
        visits = int(subprocess.check_output(command))
        self.send_response(200 if visits == 1 else 500)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"n": visits}).encode())

HTTPServer(("127.0.0.1", int(os.environ["PORT"])), Handler).serve_forever()
"""


def test_commands_run_in_order_with_their_environment(project):
    def note(step):
        return f'echo {step} $SPECGATE_SIDE $VERSION >> "$TMPDIR/steps"'

    steps = {step: note(step) for step in ("setup", "reset", "stop")}
    project.configure(start=f"{note('start')}; {START}", env={"VERSION": "@"}, **steps)
    project.edit("specgate.yaml", '"@"', "1.10")
    project.edit("specgate.yaml", "{", "# YAML\n{")
    project.branch()
    project.answer({"GET /a": WRONG})
    project.gate("blocked")

    def side(name, runs):
        return [f"{step} {name} 1.10" for step in ["setup"] + ["reset", "start", "stop"] * runs]

    assert (project.scratch / "steps").read_text().splitlines() == side("base", 1) + side("head", 3)


def test_a_service_with_a_build_step_and_redis_is_gated(empty):
    """The service fails on leftover data, and `stop` ends the database that `setup` starts."""
    empty.write("openapi.json", spec(paths={"/visits": {"post": operation()}}))
    empty.write("counter.in", COUNTER_SERVICE)
    empty.configure(
        env={"REDIS": "${TMPDIR}/redis"},
        setup='cp counter.in built.py && redis-server --port 0 --unixsocket "$REDIS"'
        ' --dir "$TMPDIR" --daemonize yes'
        ' && until redis-cli -s "$REDIS" ping | grep -q PONG; do sleep 0.02; done',
        reset='redis-cli -s "$REDIS" flushall',
        start=f"{sys.executable} built.py",
        stop='redis-cli -s "$REDIS" shutdown save',
    )
    empty.branch()
    verdict = empty.gate("pass")
    assert (verdict["notes"], verdict["unproven"]) == ([], [])
    assert (empty.scratch / "dump.rdb").exists() and not (empty.scratch / "redis").exists()

    empty.edit("counter.in", '{"n": visits}', '{"n": str(visits)}')
    [failure] = empty.gate("blocked")["new"]
    assert [(v["id"], v["times"]) for v in failure["violations"]] == [("body-type 200 /n", 3)]


def test_setup_runs_again_where_stop_has_undone_it(project):
    count = 'echo run >> "$TMPDIR/$SPECGATE_SIDE"; '
    project.configure(setup=count + "sleep 60 & echo $! >pid", stop="kill $(cat pid); sleep 0.2")
    project.branch()
    project.answer({"GET /a": WRONG})
    project.gate("blocked")
    assert (project.scratch / "head").read_text().split() == ["run"] * 3

    project.configure(setup="touch table", reset="test -e table", stop="rm -f table")
    assert project.gate("blocked")["new"][0]["violations"][0]["times"] == 3


def test_a_failed_build_is_inconclusive_and_shows_its_output(project):
    project.configure(setup="test ! -e broken || { echo syntax error; exit 1; }")
    project.branch()
    project.write("broken", "")
    project.gate("inconclusive")
    assert "`setup` exited with 1" in project.errors and "  syntax error" in project.errors


@pytest.mark.parametrize("ready", ["/up", "/v2/up"])
def test_base_path_and_ready_and_headers_apply(project, ready):
    project.write("openapi.json", spec(servers=[{"url": "https://example.com/v1"}]))
    project.answer({f"GET /v2/{name}": [{}] for name in ("a", "b", "up")})
    project.configure(base_path="/v2/", ready=ready, ready_timeout="20s", headers={"K": "${KEY}"})
    project.env["KEY"] = "value"
    project.branch()
    project.gate("pass")
    assert (project.requests()[-1]["line"], project.requests()[-1]["K"]) == ("GET /v2/b", "value")


def test_a_monorepos_apis_are_told_apart_and_skipped_when_untouched(empty):
    apis = []
    for name in ("orders", "users"):
        empty.add_service(name)
        apis.append({"name": name, "dir": name, "spec": f"{name}/openapi.json", "start": START})
        apis[-1]["paths"] = [f"{name}/**", "lib"]
    empty.write("specgate.yaml", check_format({"apis": apis}, "config"))
    empty.write("lib/shared.txt", "")
    empty.answer({"GET /a": WRONG}, "orders")
    empty.branch()

    empty.answer({"GET /a": WRONG}, "users")
    verdict = empty.gate("blocked")
    assert [entry["id"] for entry in verdict["new"]] == ["GET /a :: required inputs [users]"]
    assert verdict["pre_existing"] == [] and "orders: skipped" in verdict["notes"][0]

    empty.write("lib/shared.txt", "edited")
    verdict = empty.gate("blocked")
    assert [e["source"] for e in verdict["new"] + verdict["pre_existing"]] == ["users", "orders"]


def test_spec_and_paths_may_be_written_from_dir(empty):
    empty.add_service("shop")
    empty.configure(dir="shop", paths=["./answers.json"])
    empty.branch()
    empty.answer({"GET /a": WRONG}, "shop")
    assert operations(empty.gate("blocked")["new"]) == ["GET /a"]


def test_narrowing_paths_does_not_skip_the_change_that_does_it(project):
    project.branch()
    project.write("elsewhere/notes.txt", "")
    project.configure(paths=["elsewhere"])
    project.answer({"GET /a": WRONG})
    verdict = project.gate("blocked")
    assert operations(verdict["new"]) == ["GET /a"] and len(verdict["loosenings"]) == 1


def test_paths_may_follow_a_renamed_file(project):
    project.configure(paths=["service.py"])
    project.branch()
    project.git("mv", "service.py", "app.py")
    project.configure(paths=["app.py"], start=START.replace("service.py", "app.py"))
    assert project.gate("pass")["loosenings"] == []


def test_a_running_service_is_gated_against_a_recorded_base(project, serve):
    project.answer({"GET /a": WRONG})
    url = serve()
    project.write("specgate.yaml", {"apis": [{"spec": "openapi.json", "url": url}]})
    project.run(1, "test", "openapi.json", "--url", url, "--record", "../untied.json")
    project.branch()
    project.run(1, "test", "openapi.json", "--url", url, "--record", "base.json")
    untied = project.gate("inconclusive", "--base-record=../untied.json")
    assert "names no commit" in untied["inconclusive"][0]
    assert "--base-record" in project.gate("inconclusive")["inconclusive"][0]
    assert operations(project.gate("pass", "--base-record=base.json")["pre_existing"]) == ["GET /a"]
    project.answer({"GET /b": WRONG})
    serve()
    assert operations(project.gate("blocked", "--base-record=base.json")["new"]) == ["GET /b"]


def test_a_record_of_uncommitted_work_does_not_stand_in_for_base(project):
    project.branch()
    project.answer({"GET /a": WRONG})
    project.test(1, "--record", "../base.json")
    verdict = project.gate("blocked", "--base-record=../base.json")
    assert operations(verdict["new"]) == ["GET /a"] and "names no commit" in verdict["notes"][0]


def test_a_record_of_another_commit_is_stale(project):
    project.branch()
    project.answer({"GET /a": WRONG})
    project.commit()
    project.gate("blocked")
    project.gate("inconclusive", "--base-record", ".specgate/head.json")
    assert "stale" in project.errors


@pytest.mark.parametrize(
    "config, message",
    [
        ("apis:\n  - spec: openapi.json\n    strat: x\n", "specgate.yaml:3: apis[0].strat is not"),
        ("apis:\n  - start: x\n", "specgate.yaml:2: apis[0].spec is missing"),
        ("apis:\n  - spec: [\n", "specgate.yaml:3: invalid YAML"),
        ("apis:\n  - spec: gone.yaml\n", "specgate.yaml:2: the spec gone.yaml does not exist"),
        ("apis:\n  - spec: ../openapi.json\n", "specgate.yaml:2: this path must be relative"),
        ("apis:\n  - spec: answers.json\n", "answers.json:1: this is not an OpenAPI spec"),
        ("policy:\n  loosening: allow\n", 'specgate.yaml:2: policy.loosening is "allow"'),
        ("policy:\n  breaking: stop\n", 'specgate.yaml:2: policy.breaking is "stop"'),
        (
            "tests:\n  include:\n    - '*.json'\n    - 'checks/*.{js,ts}'\n",
            'specgate.yaml:4: the pattern "checks/*.{js,ts}" matches no file',
        ),
        (
            "suites:\n  - {name: unit, run: x, paths: [scr/**]}\n",
            'specgate.yaml:2: the pattern "scr/**" matches no file',
        ),
        (
            "apis:\n  - spec: openapi.json\n    paths: [scr]\n",
            'specgate.yaml:3: the pattern "scr" matches no file',
        ),
        ("suites:\n  - {name: unit}\n", "specgate.yaml:2: suites[0]"),
        (
            "apis:\n  - spec: openapi.json\n    start: x\n    headers: {A: '${NO_SUCH}'}\n",
            "specgate.yaml:2: ${NO_SUCH} is not set",
        ),
    ],
)
def test_a_faulty_config_is_inconclusive_with_its_line(project, config, message):
    project.branch()
    project.write("specgate.yaml", config)
    project.gate("inconclusive")
    assert message in project.errors and project.requests() == []


def test_braces_choose_the_test_files(empty):
    test = 'test("total", () => { expect(total()).toBe(1); });\n'
    empty.write("specgate.yaml", 'tests: {include: ["checks/*.{js,ts}"]}\n')
    empty.write("checks/total.js", test)
    empty.branch()
    empty.write("checks/total.js", test.replace("test(", "test.skip("))
    empty.gate("blocked")


def test_a_pattern_may_match_base_alone_and_an_idle_one_may_go(empty):
    empty.write("specgate.yaml", "tests: {include: [notes, checks]}\n")
    empty.write("notes/a.txt", "a")
    empty.branch()
    (empty.root / "notes/a.txt").unlink()
    empty.write("specgate.yaml", "tests: {include: [notes]}\n")
    empty.gate("pass")


def test_a_misnamed_config_is_not_silently_ignored(project):
    (project.root / "specgate.yaml").rename(project.root / "specgate.yml")
    project.branch()
    assert "specgate.yml" in project.gate("inconclusive")["inconclusive"][0]


def test_git_problems_say_what_to_do(project):
    project.gate("inconclusive")
    assert "needs a git repository" in project.errors
    project.branch()
    project.gate("inconclusive", base="mian")
    assert 'no revision "mian"' in project.errors

    project.commit()
    clone = ["git", "clone", "-q", "--depth=1", "--no-single-branch", project.root.as_uri(), "thin"]
    subprocess.run(clone, cwd=project.root, check=True)
    project.gate("inconclusive", base="origin/main", folder="thin")
    assert "git fetch --unshallow" in project.errors
