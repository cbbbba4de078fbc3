"""A credential that a test or a service prints reaches no output and no saved file."""

import sys

import pytest
from project import WRONG
from suite_reports import junit

FORMATS = ("json", "markdown", "html", "junit", "sarif")
REPORTS = [f"--report={name}=../out/report.{name}" for name in FORMATS]
PYTEST = f"{sys.executable} -m pytest -p no:cacheprovider"
SECRET = "q7Lm2Xc9Rt4Vb8Nz1Kd5Hs3Wf6Yg0Jp+Ae/Uo"
KEY = "".join(f"{SECRET[line:]}{SECRET[:line]}\n" for line in range(12))

TEST = """import base64, os, client
def test_call():
    if client.IS_BROKEN:
        secret = %s
        %s
"""


def places_with_a_piece(project, printed):
    files = [*project.root.parent.glob("out/*"), *project.root.glob(".specgate/*")]
    texts = {path.name: path.read_bytes() for path in files if path.is_file()}
    texts["the terminal"] = (printed + project.errors).encode()
    assert b"[redacted]" in texts["report.json"] and "history.db" in texts
    pieces = [SECRET[at:][:8].encode() for at in range(len(SECRET) - 7)]
    return [name for name, text in texts.items() if any(piece in text for piece in pieces)]


def add_test(project, source, failure):
    project.write("client.py", "IS_BROKEN = False\n")
    project.write("test_client.py", TEST % (source, failure))
    suite = {"name": "unit", "run": f'{PYTEST} --junitxml="$REPORT_DIR/r.xml"'}
    project.edit("specgate.yaml", '"policy"', f'"suites": [{suite}], "policy"')
    project.branch()
    project.write("client.py", "IS_BROKEN = True\n")


@pytest.mark.parametrize(
    "name, value, failure",
    [
        ("PARTNER", SECRET, "raise ValueError(secret)"),
        ("SIGNING_KEY", KEY, "raise ValueError(secret.strip())"),
        ("GH_PAT", SECRET + "\n", "assert 'none' == secret"),
        ("DATABASE", f"Host=db;Password={SECRET}", "raise ValueError(secret.split('=')[-1])"),
    ],
    ids=["from a header", "of several lines", "shortened", "in a connection string"],
)
def test_a_secret_in_a_suites_message_is_hidden(project, name, value, failure):
    project.env[name] = value
    project.configure(headers={"Authorization": "Bearer ${PARTNER:-test}"})
    add_test(project, f"os.environ['{name}']", failure)
    assert places_with_a_piece(project, project.run(1, "gate", "--base=main", *REPORTS)) == []

    project.shell(f"{PYTEST} --junitxml=../report.xml")
    assert places_with_a_piece(project, project.run(0, "record", "../report.xml", *REPORTS)) == []


def test_a_secret_from_an_env_file_is_hidden(project):
    project.write(".gitignore", ".env\n")
    project.write(".env", f'\ufeffMODE=ci\r\nexport DB_PASS="{SECRET}" # the test database\r\n')
    add_test(project, "open('.env').read()", "raise ValueError(secret)")
    assert places_with_a_piece(project, project.run(1, "gate", "--base=main", *REPORTS)) == []


def test_a_short_inherited_value_is_hidden_unless_it_is_a_word_or_number(empty):
    empty.env.update(DB_PASS="hunter2", MAX_TOKENS="4096", TOKEN_CACHE="false")
    empty.write("report.xml", junit({"a": '<failure message="hunter2 4096 false"/>'}))
    assert "[redacted] 4096 false" in empty.run(0, "record", "report.xml", "--format=json")


def test_a_placeholder_for_a_credential_garbles_no_path(project):
    project.edit("openapi.json", '"/a"', '"/latest/test"')
    project.answer({"GET /latest/test": WRONG})
    record = project.test(1, "-H", "Authorization: Bearer ${API_TOKEN:-test}")
    assert any('"$URL/latest/test"' in result["curl"] for result in record["results"])
