"""A red test that fails in another way is a new failure, and noise does not make it one."""

import json
import sys
from xml.sax.saxutils import escape

import pytest
from suite_reports import compare, compare_files, ids, junit, record


def failing(*texts):
    return {"r.xml": junit({"a": "".join(f"<failure>{escape(text)}</failure>" for text in texts)})}


def quoting(*lines):
    *passed, failed = lines
    return "def test():\n" + "".join(f"        {line}\n" for line in passed) + (
        f">       {failed}\nE       assert False\n")


@pytest.mark.parametrize("before, after", [
    ("got 404", "got 500"),
    ("KeyError: 'a'", "TypeError: 'a'"),
    ("got [1, 3, 2]", "got [3, 2, 1]"),
    ("assert False\n+  where False = f('a')", "assert False\n+  where False = f('b')"),
    ("assert 'key' not in 'key pin'", "assert 'pin' not in 'key pin'"),
    ("got {Count:3}", "got {Count:4}"),
    ("got 0.333333333", "got 0.666666666"),
    ("at index 1: wrong", "at index 2: wrong"),
    ("Error\n" + "same\n" * 20 + "- 1", "Error\n" + "same\n" * 20 + "- 2"),
    ("Error\n  at a (a.js:1:1)\nCaused by: full", "Error\n  at a (a.js:1:1)\nCaused by: gone"),
    (quoting("assert a", "assert b"), quoting("assert a")),
    (quoting("assert a", "step()", "assert a"), quoting("assert a")),
    ("wrong\n  at checkLabel (a.test.js:9:1)", "wrong\n  at checkStatus (a.test.js:4:1)"),
    ("wrong\n> 5 | expect(a)", "wrong\n> 4 | expect(b)"),
])
def test_another_way_of_failing_is_new(empty, before, after):
    assert ids(compare_files(empty, 1, failing(before), failing(after))["new"]) == ["a"]


@pytest.mark.parametrize("before, after", [
    ("a.py:3 in 5 ms", "a.py:9 in 7 ms"),
    ("no\n    at f (/ci/a/x.js:1:2)", "no\n    at g (/srv/b/x.js:7:2)\n    at h (node:a:1:2)"),
    ('File "a.py", line 3, in f\n    f(x)\nKeyError',
     'File "a.py", line 8, in g\n    g(y)\nKeyError'),
    ("at 2026-01-31T09:30:00Z, 09:30:00", "at 2026-02-01T10:00:01Z, 10:00:01"),
    ("refused ('127.0.0.1', 40001) port 40001", "refused ('127.0.0.1', 51234) port 51234"),
    ("<C at 0x7f01ab> pid=17 Thread-3", "<C at 0x7fb44ec40e50> pid=4711 Thread-12"),
    ("no /tmp/tmpab_cdxyz/a.csv /tmp/tmpqwertyui.txt",
     "no /tmp/tmp12_45678/a.csv /tmp/tmpasdfghjk.txt"),
    ("'/tmp/spec...ase/a.csv' != 1", "'/home/me/...my shop/a.csv' != 1"),
    ("{'a', 'b'} != {1}\n'a'\n'b'", "{'b', 'a'} != {1}\n'b'\n'a'"),
    ("order 65f1c2ab9e cus_N3x7Kp2Q", "order 0b7d41ee02 cus_9aB4cD8e"),
    ("assert 0\n+  where 0 = total(3)", "assert 0\n+  where 0 = cart.sum(3)"),
    ("<Mock id='140187072175056'> 'a9468...64a3'", "<Mock id='140666489962640'> '0084d...07a5'"),
    ("no\n  at t (a.test.js:9:1)", "no\n  at check (a.test.js:4:1)\n  at t (a.test.js:12:1)"),
    ("assert 'key' not in 'a key'\nhere: a key", "assert 'key' not in 'the key'\nhere: the key"),
    ("10.0.3.4:5432 and localhost:3456 are down", "10.0.9.77:5432 and localhost:4567 are down"),
    ("assert 0.20312 < 0.1", "assert 0.21877 < 0.1"),
    (quoting("assert a"), quoting("# Why.", "assert b", "assert a")),
])
def test_noise_is_not(empty, before, after):
    assert ids(compare_files(empty, 0, failing(before), failing(after))["pre_existing"]) == ["a"]


def test_one_more_failure_in_a_test_is_new_and_one_fewer_is_not(empty):
    compare_files(empty, 1, failing("wrong"), failing("wrong", "wrong"))
    compare_files(empty, 0, failing("0 != 1", "0 != 2"), failing("0 != 2"))


def go(output):
    events = [{"Action": "output", "Output": output}, {"Action": "fail"}]
    return {"r": "\n".join(json.dumps({"Package": "p", "Test": "A", **it}) for it in events)}


@pytest.mark.parametrize("report", [
    lambda value, log: go(f"{log}\n    a_test.go:3: got {value}\n"),
    lambda value, log: {"r": f"1..1\nnot ok 1 - a\n  ---\n  error: no\n  actual: {value}\n"
                             f"  stack: {log}\n  ...\n"},
    lambda value, log: {
        "r": junit({"a": f"<failure/><system-out>{log}\nerror {value}</system-out>"})},
])
def test_values_count_and_logs_do_not(empty, report):
    compare_files(empty, 1, report(1, "starting"), report(2, "starting"))
    compare_files(empty, 0, report(1, "starting"), report(1, "warming up"))


def test_a_person_can_approve_just_that_change(empty):
    verdict = compare_files(empty, 1, failing("got 404"), failing("got 500"))
    assert "at base: got 404" in verdict["new"][0]["reason"]
    empty.run(0, "compare", "base", "head", "--approve", verdict["approval"]["digest"])
    assert compare_files(empty, 1, failing("got 404"), failing("got 503"))["approval"] != (
        verdict["approval"])


def test_an_older_record_is_compared_by_its_message(empty):
    empty.write("old.xml", junit({"a": '<failure message="got 404 in 3 ms"/>'}))
    old = record(empty, "old.xml")
    del old["results"][0]["signatures"]
    empty.write("base.json", old)
    for message, code in (("got 404 in 9 ms", 0), ("got 500 in 3 ms", 1)):
        empty.write("r.xml", junit({"a": f'<failure message="{message}">and a trace</failure>'}))
        compare(empty, code, head="r.xml")


NODE = """const assert = require("node:assert"), shop = require("./shop.json");
require("node:test")("page", () => {
  assert.ok(shop.status, `wrong for ${Math.random()} in ${__dirname}`);
  assert.ok(shop.label, `wrong for ${Math.random()} in ${__dirname}`);
});
"""


def test_the_gate_tells_assertions_apart_by_their_source(empty):
    empty.write("shop.test.js", NODE)
    empty.write("shop.json", {"status": True})
    suite = {"name": "u", "run": "node --test --test-reporter=tap"}
    empty.write("specgate.yaml", {"suites": [suite]})
    empty.branch()
    empty.edit("shop.test.js", "() => {", "() => {\n  // This moves the assertions.")
    empty.gate("pass")
    empty.write("shop.json", {})
    assert "it now fails at: assert.ok(shop.status" in empty.gate("blocked")["new"][0]["reason"]
    empty.write("shop.json", {"status": True})
    empty.edit("shop.test.js", "(shop.label", "( shop.label")
    empty.gate("pass")


def test_the_gate_learns_which_values_are_random(empty):
    empty.write("run.py", 'import os\nprint("1..1\\nnot ok 1 - a\\n# sum 65f1c2ab9e of", "all")')
    empty.write("specgate.yaml", {"suites": [{"name": "u", "run": f"{sys.executable} run.py"}]})
    empty.branch()
    empty.edit("run.py", "65f1c2ab9e", "0b7d41ee02")
    empty.gate("blocked")
    empty.edit("run.py", '"all"', "os.getpid()")
    empty.commit()
    empty.write("notes.md", "words")
    empty.gate("pass", base="HEAD")


def test_a_secret_is_hidden_before_a_message_is_cut(empty):
    empty.env["SHOP_TOKEN"] = "zq8Xw2Lk9Vb4Nm7Rt5Yp"
    lines = ["x " * (length // 2) + empty.env["SHOP_TOKEN"] for length in (394, 494)]
    empty.write("r.xml", failing("\n".join(lines))["r.xml"])
    assert "zq8X" not in json.dumps(record(empty, "r.xml"))
