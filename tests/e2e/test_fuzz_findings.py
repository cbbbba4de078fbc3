"""Inputs on which the targets of tests/fuzz/ once failed."""

from project import operation, spec
from running_mock import mock

BROKEN_KOTLIN = b"""clsaTe sAst {
  @Test fun `a b`() = runTest {
    val r = f("$n")
    assertEquals(200, r.status)
   =listOf(1, 2).forEach { r.ms shouldBe it }
%s    assertFailsWith<E> { g() }
  }
}
""" % (b"\x97" * 99)


def test_a_path_whose_reference_leads_nowhere_keeps_its_own_operations(empty):
    empty.write("api.json", spec(paths={"/a": {"$ref": "gone.json", "get": operation()}}))
    assert "needs the file gone.json" in empty.run(1, "check", "api.json")
    with mock(empty, "api.json") as server:
        assert server.call("GET", "/a").status == 200


def test_a_file_on_which_the_parser_never_recovers_is_given_up(empty):
    test = 'class ATest {\n  @Test fun a() {\n    assertEquals(200, f())\n  }\n}\n'
    empty.write("ATest.kt", test)
    empty.branch()
    (empty.root / "ATest.kt").write_bytes(BROKEN_KOTLIN)
    assert "ATest.kt:1: specgate cannot parse this" in empty.gate("blocked")["notes"][-1]
