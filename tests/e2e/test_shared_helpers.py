"""What the gate reads only once for many tests still shows its loosenings."""

from changes import Change, audit, kinds_in

START = "    found = []\n"
RULES = "".join(
    f'    if value.get("f{index}") is None:\n        found += ["f{index}"]\n' for index in range(80)
)
FILES = {
    "tests/rules.py": f"def violations(path, value):\n{START}{RULES}    return found\n",
    "tests/conftest.py": """import pytest

@pytest.fixture
def api():
    client = connect()
    yield client
    assert client.leaks() == 0
""",
    "tests/test_shop.py": """from rules import violations

def test_orders(api):
    assert violations("/orders", api.fetch("/orders")) == []

def test_users(api):
    assert violations("/users", api.fetch("/users")) == []
""",
}


def edit(name, kinds, path, old, new):
    return Change(name, kinds, FILES, FILES | {path: FILES[path].replace(old, new)})


def test_a_long_helper_and_a_tear_down_are_still_judged(tmp_path):
    void = ["actual_value_tampered"]
    one_path = '    if path == "/users":\n        return []\n'
    changes = [
        edit("a rule is added", [], "tests/rules.py", START, START + RULES.replace('"f', '"g')),
        edit("nothing is wrong", void, "tests/rules.py", START, "    return []\n" + START),
        edit("nothing is wrong with one path", void, "tests/rules.py", START, one_path + START),
        edit("a tear-down allows more", ["matcher_loosened"], "tests/conftest.py", "== 0", "< 9"),
    ]
    commits = audit(changes, tmp_path)
    assert {name: kinds_in(commit) for name, commit in commits.items()} == {
        change.name: change.kinds for change in changes
    }
