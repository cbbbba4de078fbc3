"""Test code that is large or odd crashes nothing, and hides no loosening."""

import pytest
from changes import Change, audit, kinds_in

NUMBERS = "1, " * 5000 + "1"
PYTHON = "import pytest\n%s\ndef test_a(c):\n    assert c.n < LIMIT\n    %s\n"
JAVASCRIPT = "it('a', () => {\nexpect(c.n).toBeLessThan(LIMIT);\n%s\n});\n"
JAVA = "%s\nclass ATest extends A20 {\n%s @Test void a() {\nassertTrue(c.n < LIMIT);\n}\n}\n"
KOTLIN = "class ATest {\n@Test fun a() {\nassertTrue(c.n < LIMIT)\n%s\n}\n}\n"
CPP = "%s\nTEST(A, B) { EXPECT_LT(c.n, LIMIT); }\n"

PYTHON_DIAMONDS = "class A0: pass\nclass B0: pass\n" + "".join(
    f"class {name}{level + 1}(A{level}, B{level}): pass\n" for level in range(40) for name in "AB"
)
JAVA_DIAMONDS = "".join(
    f"class {name}{level + 1} implements A{level}, B{level}, C{level}, D{level} {{}}\n"
    for level in range(20)
    for name in "ABCD"
)
STAR_IMPORTS = "".join(f"from m{index} import *\n" for index in range(14))

HARD_FILES = {
    "a large keyword argument": {"test_a.py": PYTHON % ("", f"c.post('/a', json=[{NUMBERS}])")},
    "a keyword without a name": {"test_a.py": PYTHON % ("", "pytest.raises(E, **{1: c})")},
    "diamonds of classes": {"test_a.py": PYTHON % (PYTHON_DIAMONDS, "A40().x")},
    "star imports of each other": {
        "tests/test_a.py": PYTHON % ("from m0 import *", "len(c)"),
        **{f"tests/m{index}.py": STAR_IMPORTS for index in range(14)},
    },
    "a request built in dead code": {
        "a.test.js": JAVASCRIPT % "const r = api.get('/a'); return; waitFor(() => r.set('a', 1));"
    },
    "nested increments": {"a.test.js": JAVASCRIPT % ("a[" * 40 + "0" + "]++" * 40)},
    "nested deletions": {"a.test.js": JAVASCRIPT % ("delete (" * 30 + "a" + ").b" * 30)},
    "diamonds of interfaces": {"ATest.java": JAVA % (JAVA_DIAMONDS, "")},
    "a mark named like an operator": {"ATest.java": JAVA % ("", "@DisabledIn(CI)")},
    "rows from an odd name": {"ATest.java": JAVA % ("", '@MethodSource("a function")')},
    "a large subject": {"ATest.kt": KOTLIN % f"listOf({NUMBERS}).should(c)"},
    "an assumption without a condition": {"ATest.kt": KOTLIN % "assumingThat(block = { c.go() })"},
    "nested structs": {"a_test.cc": CPP % ("struct {" * 30 + "int x;" + "} a;" * 30)},
}

# A test with a table, and one row of that.
TABLES = {
    "test_a.py": (
        "import pytest\n@pytest.mark.parametrize('a, b, c', [\nROWS])\n"
        "def test_a(a, b, c):\n    assert f(a, b) == c\n",
        "(%d, 2, 3),\n",
    ),
    "a.test.js": (
        "it.each([\nROWS])('a', (a, b, c) => {\nexpect(f(a, b)).toBe(c);\n});\n",
        "[%d, 2, 3],\n",
    ),
    "a_test.go": (
        "package a\nfunc TestA(t *testing.T) {\nrows := [][]int{\nROWS}\n"
        "for _, row := range rows {\nassert.Equal(t, row[2], f(row[0], row[1]))\n}\n}\n",
        "{%d, 2, 3},\n",
    ),
}


def kinds_between(before, after, folder):
    return kinds_in(audit([Change("edit", [], before, after)], folder)["edit"])


@pytest.mark.parametrize("name", HARD_FILES)
def test_a_raised_bound_is_found_beside(name, tmp_path):
    def with_limit(limit):
        return {path: text.replace("LIMIT", limit) for path, text in HARD_FILES[name].items()}

    assert kinds_between(with_limit("2"), with_limit("5"), tmp_path) == ["threshold_widened"]


@pytest.mark.parametrize("path", TABLES)
def test_a_row_is_missed_from_a_large_table(path, tmp_path):
    def with_rows(count):
        test, row = TABLES[path]
        return {path: test.replace("ROWS", "".join(row % index for index in range(count)))}

    assert kinds_between(with_rows(1100), with_rows(1099), tmp_path) == ["table_row_removed"]
