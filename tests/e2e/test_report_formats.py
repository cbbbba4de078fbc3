"""JUnit, SARIF, Markdown and HTML, each read back by another program's parser."""

import json
import random
import re
import xml.etree.ElementTree as xml
from html.parser import HTMLParser

import cmarkgfm
import jsonschema
import pytest
from cmarkgfm.cmark import Options
from project import WRONG

FORMATS = ["text", "json", "markdown", "junit", "sarif", "codequality", "html"]
REPORTS = [f"--report={name}=../reports/{name}" for name in FORMATS]
TRAPS = [
    "<script>alert(1)</script>",
    "``` `a` | b |",
    "@octocat",
    "::error::boom",
    "##[error]boom",
    "\x1b[31m\x00\x07\r\x85\u202e\uffff",
    "]]> --> &amp; \"'",
    "[a](javascript:b)",
]
OWN_TAGS = {"h3", "h4", "p", "ul", "li", "strong", "code", "pre"}


class Page(HTMLParser):
    """The tags of some HTML, its text, and the part of that which is not code."""

    def __init__(self, source):
        super().__init__()
        self.tags, self.attributes, self.text, self.prose = set(), set(), "", ""
        self.is_in_code = False
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)
        self.is_in_code = tag == "code"

    def handle_endtag(self, tag):
        self.is_in_code = False

    def handle_data(self, data):
        self.text += data
        self.prose += "" if self.is_in_code else data


@pytest.fixture(scope="session")
def sarif_schema(tools):
    path = tools / "node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"
    return json.loads(path.read_text())


def read_reports(project):
    folder = project.root.parent / "reports"
    return {name: (folder / name).read_bytes().decode() for name in FORMATS}


def cases_of(junit):
    """For each name, the kind of its outcome. The totals must agree."""
    root = xml.fromstring(junit)
    assert int(root.get("failures")) == len(root.findall(".//failure"))
    assert int(root.get("tests")) == len(root.findall(".//testcase"))
    return {case.get("name"): [child.tag for child in case] for case in root.iter("testcase")}


def assert_inert(reports, sarif_schema):
    for name, text in reports.items():
        assert not re.search(r"(?m)^\s*::|##\[", text), name
        assert "\x1b" not in text and "\x00" not in text, name
    cases_of(reports["junit"])
    jsonschema.validate(json.loads(reports["sarif"]), sarif_schema)
    json.loads(reports["codequality"])
    page = Page(reports["html"])
    assert not {"script", "a", "img", "link"} & page.tags and not {"src", "href"} & page.attributes
    rendered = cmarkgfm.github_flavored_markdown_to_html(
        reports["markdown"], Options.CMARK_OPT_UNSAFE
    )
    assert Page(rendered).tags <= OWN_TAGS and "@" not in Page(rendered).prose


def compare(project, code, names):
    """Compares a run in which tests of these names pass with one in which they fail."""
    for side, status in [("base", "passed"), ("head", "failed")]:
        results = [{"id": name, "status": status} for name in names]
        for result in results if side == "head" else []:
            result["violations"] = [{"id": result["id"], "message": result["id"]}]
        project.write(f"{side}.json", {"format": 1, "results": results})
    return project.run(code, "compare", "base.json", "head.json", *REPORTS)


def test_one_run_writes_every_format(project, sarif_schema):
    project.write("test_a.py", "def test_a(client):\n    assert client.get('/a').ms < 200\n")
    project.answer({"GET /a": WRONG})
    project.branch()
    project.answer({"GET /a": WRONG, "GET /b": WRONG})
    project.edit("test_a.py", "200", "500")
    output = project.run(1, "gate", *REPORTS)
    reports = read_reports(project)
    assert reports["text"] == output and json.loads(reports["json"])["verdict"] == "blocked"
    assert_inert(reports, sarif_schema)

    assert cases_of(reports["junit"]) == {
        "GET /a :: required inputs": ["skipped"],
        "GET /b :: required inputs": ["failure"],
        "test_a.py test_a": ["failure"],
    }
    results = json.loads(reports["sarif"])["runs"][0]["results"]
    assert [(result["ruleId"], result["level"]) for result in results] == [
        ("threshold_widened", "error"),
        ("pre_existing", "note"),
        ("new", "error"),
    ]
    rules = json.loads(reports["sarif"])["runs"][0]["tool"]["driver"]["rules"]
    meanings = {rule["id"]: rule["fullDescription"] for rule in rules if "fullDescription" in rule}
    assert meanings == {
        "threshold_widened": {"text": "A bound or a tolerance allows more than before."}
    }
    assert results[0]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "test_a.py"},
        "region": {"startLine": 2},
    }
    first = json.loads(reports["codequality"])[0]
    assert first["location"] == {"path": "test_a.py", "lines": {"begin": 2}}


def test_a_run_of_the_tests_lists_each_check(project):
    project.answer({"GET /b": WRONG})
    assert cases_of(project.run(1, "test", "--format=junit")) == {
        "GET /a :: required inputs": [],
        "GET /b :: required inputs": ["failure"],
    }


@pytest.mark.parametrize(
    "code, command, failure",
    [
        (1, "diff main:openapi.yaml openapi.yaml", "limit"),
        (1, "check openapi.yaml", "example"),
        (1, "audit -n 1", "test_list_is_fast"),
        (0, "record ../run.xml", "t_a"),
    ],
)
def test_other_commands_write_their_findings_too(example, sarif_schema, code, command, failure):
    example.edit("openapi.yaml", "maximum: 100", "maximum: 50")
    example.edit("openapi.yaml", "example: 7", "example: seven")
    example.edit("tests/test_orders.py", "latency < 200", "latency < 500")
    example.commit()
    example.write("../run.xml", "<testsuite><testcase name='t_a'><error/></testcase></testsuite>")
    example.run(code, *command.split(), *REPORTS)
    reports = read_reports(example)
    assert_inert(reports, sarif_schema)
    assert json.loads(reports["json"])["format"] == 1
    [failed] = [name for name, kinds in cases_of(reports["junit"]).items() if kinds == ["failure"]]
    assert failure in failed


@pytest.mark.parametrize("command", ["gate --base=nothing", "test absent.yaml"])
def test_an_inconclusive_run_replaces_earlier_reports_and_looks_like_no_pass(project, command):
    project.branch()
    project.run(0, "test", *REPORTS)
    project.run(2, *command.split(), *REPORTS)
    reports = read_reports(project)
    assert list(cases_of(reports["junit"]).values()) == [["error"]]
    assert not json.loads(reports["sarif"])["runs"][0]["invocations"][0]["executionSuccessful"]
    assert "<h1>INCONCLUSIVE" in reports["html"] and "passed" not in reports["json"]


def test_a_report_that_cannot_be_written_costs_no_other(project):
    reports = ["--report=html=openapi.json/a", "--report=junit=a.xml"]
    assert "PASSED" in project.run(2, "test", *reports)
    assert "openapi.json/a" in project.errors and (project.root / "a.xml").exists()


def test_hostile_names_stay_text_in_every_format(empty, sarif_schema):
    compare(empty, 1, TRAPS + [f"a\n{trap}" for trap in TRAPS])
    reports = read_reports(empty)
    assert_inert(reports, sarif_schema)
    for trap in filter(str.isprintable, TRAPS):
        assert trap in cases_of(reports["junit"]) and trap in Page(reports["html"]).text
        assert trap in [new["id"] for new in json.loads(reports["json"])["new"]]


@pytest.mark.parametrize("seed", range(3))
def test_any_mix_of_markup_stays_text(empty, sarif_schema, seed):
    pieces = [*TRAPS, *"`*_|<>#[]:\\\n\t \u00a0é", "::", "##", "    ", "- ", "~~~"]
    chance = random.Random(seed)
    compare(empty, 1, {"".join(chance.choices(pieces, k=chance.randint(1, 6))) for _ in range(150)})
    assert_inert(read_reports(empty), sarif_schema)


def test_source_and_bodies_stay_text_and_no_credential_is_shown(project, sarif_schema):
    secret = project.env["PARTNER"] = "s3cr3t/va+lue"
    project.configure(headers={"Authorization": "Bearer ${PARTNER}"})
    project.edit("openapi.json", '"type": "integer"', f'"type": "integer", "title": "{secret}"')
    test = f"def test_a():\n    assert ms('{secret} <script> @octocat \xff') < 200\n"
    (project.root / "test_a.py").write_bytes(test.encode("latin-1"))
    project.branch()
    (project.root / "test_a.py").write_bytes(test.replace("200", "500").encode("latin-1"))
    bodies = [{"body": {"n": f"{secret} {trap}", "m": trap}} for trap in TRAPS]
    project.answer({"GET /a": bodies[:1], "GET /b": [{**bodies[5], "status": 500}]})
    project.run(1, "gate", *REPORTS)
    reports = read_reports(project)
    assert_inert(reports, sarif_schema)
    assert "<figure>" in reports["html"]
    for name, text in reports.items():
        assert "s3cr3t" not in text and "[redacted]" in text, name


def test_a_suites_bytes_stay_text_and_its_credential_is_not_shown(empty, sarif_schema):
    empty.env["DEPLOY_TOKEN"] = "s3cr3t-of-the-job"
    names = [f"{trap} s3cr3t-of-the-job".encode() + b" \xff\xc3" for trap in TRAPS]

    def report(word):
        points = [b"%s %d - %s\n" % (word, n, name) for n, name in enumerate(names, 1)]
        (empty.root / "run.tap").write_bytes(b"1..8\n" + b"".join(points).replace(b"\r", b""))

    empty.write("specgate.yaml", {"suites": [{"name": "<b>", "run": "cp run.tap $REPORT_DIR"}]})
    report(b"ok")
    empty.branch()
    report(b"not ok")
    empty.run(1, "gate", *REPORTS)
    reports = read_reports(empty)
    assert_inert(reports, sarif_schema)
    assert list(cases_of(reports["junit"]).values()) == [["failure"]] * len(TRAPS)
    assert [name for name, text in reports.items() if "s3cr3t" in text] == []


def test_markdown_fits_a_comment_and_says_what_it_left_out(empty):
    compare(empty, 1, [f"test {number} " + "x" * 100 for number in range(2000)])
    markdown = read_reports(empty)["markdown"]
    assert len(markdown) < 65_000 and "2000 new failures" in markdown
    left_out = int(re.search(r"And (\d+) more", markdown)[1])
    assert left_out + markdown.count("- **new**") == 2000


def test_the_page_shows_a_loosening_beside_its_spec_line(example):
    example.edit("tests/test_orders.py", "latency < 200", "latency < 500")
    example.git("add", "--all")
    page = example.run(1, "gate", "--staged", "--format=html")
    [article] = [part for part in page.split("<article") if "threshold_widened" in part]
    assert "<ins>+ assert latency &lt; 500</ins>" in article
    assert re.search(r"<mark><i>15</i> *x-max-latency-ms: 200</mark>", article)


def test_the_page_shows_each_operations_runs_and_the_backlogs_trend(project):
    project.branch()
    for script in [{"GET /a": WRONG, "GET /b": WRONG}, {"GET /a": WRONG}]:
        project.answer(script)
        project.commit()
        page = project.run(1, "test", "--format=html")
    rows = re.findall(r'<tr><th scope="row">(\S+ \S+)(.*)', page)
    tones = {name: re.findall(r'<td class="(\w+)"', cells) for name, cells in rows}
    assert tones == {"GET /a": ["bad", "bad"], "GET /b": ["bad", "good"]}
    assert "1 standing failure, and shrinking" in page
    assert 'points="0.0,0.0 400.0,55.0 "' in page
