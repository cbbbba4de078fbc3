"""The spec pairs of oasdiff's tests, with its labels."""

import json

import pytest

# Where we differ from the label, by the new spec's file, and why. A witness is a value that only
# one version accepts.
DISAGREEMENTS = {
    "enums/request-body-enum-int.yaml":
        "`type: int` is no type, so the spec is refused with its line.",
    "required-properties/anyOf2.yaml":
        "`required` is added to an array, on which it has no effect. No witness exists.",
    "checker/request_parameter_max_updated_base.yaml":
        "`maximum` changes on an array, on which it has no effect. No witness exists.",
    "checker/request_property_all_of_added_revision.yaml":
        "The added allOf parts repeat what the others say. No witness exists.",
    "checker/request_property_all_of_inline_added_revision.yaml":
        'An optional request property is added. The witness {"prop3": "sample1"} is now refused, '
        "but no client sent a property that the spec did not have.",
    "checker/webhook_operation_revision.yaml":
        "A webhook's body becomes required. The service sends it, so receivers get a promise.",
    "required-properties/request-new-required-prop-revision.yaml":
        'Labelled safe, but `name` becomes required in a request: the witness {} is now refused.',
}


@pytest.fixture
def outcomes(shared, empty):
    folder = shared / "spec-pairs"
    found = []
    for pair in json.loads((folder / "index.json").read_text()):
        process = empty.spawn("diff", folder / pair["old"], folder / pair["new"], "--format=json")
        output, _ = process.communicate(timeout=60)
        found.append((pair, process.returncode, json.loads(output or "{}").get("changes", [])))
    return found


def test_the_labels_are_met_except_where_the_table_says_why(outcomes):
    undisputed = [(pair, code) for pair, code, _ in outcomes if not pair.get("disputed")]
    differing = [pair for pair, code in undisputed if code != pair["breaking"]]
    assert len(undisputed) == 131
    assert sorted(pair["new"] for pair in differing) == sorted(DISAGREEMENTS)
    assert sum(pair["breaking"] for pair in differing) <= 6
    assert sum(not pair["breaking"] for pair in differing) <= 1


def test_nearly_every_change_to_a_schema_has_a_witness(outcomes):
    changes = [
        change for _, _, changes in outcomes for change in changes
        if change["relation"] and "-default-" not in change["rule"]
    ]
    witnessed = [change for change in changes if change["evidence"]]
    assert len(changes) > 150
    assert len(witnessed) >= 0.95 * len(changes)
