"""What a sparse checkout leaves out is not deleted, and is neither overlooked nor passed unrun."""

import pytest
from project import spec

TEST = "def test_total():\n    assert total() == 5\n"
SUITE = 'echo 1..1; echo "ok 1 - starts"'


@pytest.fixture(params=["--cone shop", "--cone --sparse-index shop", "--no-cone /* !/billing/"])
def thin_out(request, empty):
    """Commits the change, and leaves billing/ out."""
    empty.write("billing/openapi.json", spec())
    empty.write("billing/test_total.py", TEST)
    empty.write("shop/notes.txt", "one")

    def commit_and_thin_out():
        empty.commit()
        empty.git("sparse-checkout", "set", *request.param.split())
        assert not (empty.root / "billing").exists()

    return commit_and_thin_out


@pytest.mark.parametrize("flags", [[], ["--staged"]])
@pytest.mark.parametrize("config", [{}, {"apis": [{"spec": "billing/openapi.json"}]}])
def test_a_harmless_change_outside_the_checkout_passes(empty, thin_out, config, flags):
    empty.write("specgate.yaml", config)
    empty.branch()
    empty.write("billing/test_total.py", TEST + "\n\ndef test_tax():\n    assert tax() == 1\n")
    empty.write("billing/notes.json", {})
    thin_out()
    verdict = empty.gate("pass", *flags)
    assert verdict["spec_changes"] == verdict["loosenings"] == []


@pytest.mark.parametrize("flags", [[], ["--staged"]])
def test_a_weakening_outside_the_checkout_is_found(empty, thin_out, flags):
    empty.write("billing/test_tax.py", "def test_tax():\n    assert tax() == 1\n")
    empty.branch()
    empty.edit("billing/test_total.py", "== 5", ">= 5")
    empty.edit("billing/openapi.json", '"/b"', '"/c"')
    (empty.root / "billing/test_tax.py").unlink()
    thin_out()
    verdict = empty.gate("blocked", *flags)
    assert [found["test"] for found in verdict["loosenings"]] == ["test_tax", "test_total"]
    assert "operation-removed" in [change["rule"] for change in verdict["spec_changes"]]


def test_a_file_that_is_deleted_within_the_checkout_is_deleted(empty, thin_out):
    empty.write("shop/test_price.py", TEST.replace("total", "price"))
    empty.branch()
    thin_out()
    (empty.root / "shop/test_price.py").unlink()
    assert [found["kind"] for found in empty.gate("blocked")["loosenings"]] == ["test_deleted"]


@pytest.mark.parametrize("keys, changed, expected", [
    ({}, "shop", "inconclusive"),
    ({"dir": "billing"}, "shop", "inconclusive"),
    ({"paths": ["shop", "billing"]}, "shop", "inconclusive"),
    ({"dir": "shop"}, "billing", "inconclusive"),
    ({"dir": "shop"}, "shop", "pass"),
    ({"paths": ["shop"]}, "shop", "pass"),
    ({"dir": "billing", "paths": ["billing"]}, "shop", "pass"),
])
def test_a_suite_that_may_lack_files_is_no_pass(empty, thin_out, keys, changed, expected):
    empty.write("specgate.yaml", {"suites": [{"name": "unit", "run": SUITE, **keys}]})
    empty.branch()
    empty.write(f"{changed}/notes.txt", "two")
    thin_out()
    reasons = empty.gate(expected)["inconclusive"]
    assert all("the sparse checkout leaves out billing/" in reason for reason in reasons)
