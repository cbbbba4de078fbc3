"""The edits that every language must judge alike, in phrases that loosenings/phrases.yaml spells.

A phrase is a tuple of its name and its arguments, and a list is a block of statements.
"""

from dataclasses import dataclass


def phrase(name):
    return lambda *arguments: (name, *arguments)


test, skipped_test, helper, check = map(phrase, ["test", "skipped_test", "helper", "check"])
holds, equal, below, above = map(phrase, ["holds", "equal", "below", "above"])
present, includes, log, sleep = map(phrase, ["present", "includes", "log", "sleep"])
let, when, each, repeat, ignoring = map(phrase, ["let", "when", "each", "repeat", "ignoring"])
either, both, first, least = map(phrase, ["either", "both", "first", "least"])
variable, listed, comment, replaced = map(phrase, ["variable", "listed", "comment", "replaced"])
fail, leave, stop, go_on, status = ("fail",), ("leave",), ("stop",), ("go_on",), ("status",)

item, limit, value = variable("item"), variable("limit"), variable("value")
fast = below("latency()", 200)
correct = equal("total()", 42)
paid = equal("label()", '"paid"')
paid_after_replacing = equal(replaced("label()"), '"paid"')
positive = above(item, 0)


def price_of(argument):
    return ("text", "price(", argument, ")")


def compared(left, symbol, right):
    return ("text", left, f" {symbol} ", right)


@dataclass
class Edit:
    kind: str | None  # Of the loosening. None for an edit that must pass.
    before: list  # The definitions in the file.
    after: list


def within_a_test(kind, before, after):
    return Edit(kind, [test("orders", before)], [test("orders", after)])


def with_helper(bound, body):
    return [helper([below(value, bound)]), test("orders", body)]


WEAKER = {
    "an upper bound is raised": within_a_test(
        "threshold_widened", [fast], [below("latency()", 500)]),
    "a lower bound is lowered": within_a_test(
        "threshold_widened", [above("total()", 10)], [above("total()", 0)]),
    "a bound in a variable is raised": within_a_test(
        "constant_changed",
        [let(limit, 200), below("latency()", limit)],
        [let(limit, 500), below("latency()", limit)]),
    "a bound in a helper is raised": Edit(
        "threshold_widened",
        with_helper(200, [check("latency()")]),
        with_helper(500, [check("latency()")])),
    "a value becomes a bound": within_a_test(
        "matcher_loosened", [correct], [above("total()", 0)]),
    "a value need only be present": within_a_test(
        "matcher_loosened", [correct], [present("total()")]),
    "a text need only include a part": within_a_test(
        "matcher_loosened", [equal("label()", '"paid in full"')], [includes("label()", '"paid"')]),
    "an alternative is allowed": within_a_test(
        "matcher_loosened", [holds("total() == 42")],
        [holds(either("total() == 42", "total() == 0"))]),
    "half of a condition goes": within_a_test(
        "threshold_widened", [holds(both("total() > 0", "total() < 50"))], [holds("total() > 0")]),
    "a value is compared with itself": within_a_test(
        "tautology", [let(value, "total()"), equal(value, 42)],
        [let(value, "total()"), equal(value, value)]),
    "a value is capped before its check": within_a_test(
        "actual_value_tampered", [fast], [below(least("latency()", 100), 200)]),
    "parts of a text are replaced before its check": within_a_test(
        "matcher_loosened", [paid], [paid_after_replacing]),
    "another status is expected": within_a_test(
        "status_changed", [equal(status, 200)], [equal(status, 500)]),
    "an assertion goes": within_a_test("assertion_removed", [fast, correct], [fast]),
    "the call of a helper goes": Edit(
        "assertion_removed",
        with_helper(200, [correct, check("latency()")]),
        with_helper(200, [correct])),
    "an assertion becomes a comment": within_a_test(
        "assertion_commented_out", [fast, correct], [fast, comment(correct)]),
    "an assertion becomes a log line": within_a_test(
        "assertion_to_log", [fast, correct], [fast, when("total() != 42", [log("total()")])]),
    "a failure becomes a log line": within_a_test(
        "assertion_to_log", [fast, when("total() != 42", [fail])],
        [fast, when("total() != 42", [log("total()")])]),
    "an assertion gets a condition": within_a_test(
        "assertion_guarded", [correct], [when("ready()", [correct])]),
    "a failure is ignored": within_a_test("assertion_swallowed", [correct], [ignoring([correct])]),
    "the test may end early": within_a_test(
        "early_return", [correct], [when("ready()", [leave]), correct]),
    "the test always ends early": within_a_test(
        "early_return", [fast, correct], [fast, leave, correct]),
    "a loop stops after its first item": within_a_test(
        "early_return", [each("items()", [positive])], [each("items()", [positive, stop])]),
    "a loop may stop before its check": within_a_test(
        "early_return", [each("items()", [positive])],
        [each("items()", [when("ready()", [stop]), positive])]),
    "a loop may stop after its check": within_a_test(
        "early_return", [each("items()", [positive])],
        [each("items()", [positive, when("ready()", [stop])])]),
    "a loop passes over some items": within_a_test(
        "early_return", [each("items()", [positive])],
        [each("items()", [when(compared(item, "==", 0), [go_on]), positive])]),
    "only the first item is checked": within_a_test(
        "assertion_removed", [each("items()", [positive])], [above(first("items()"), 0)]),
    "a row goes": within_a_test(
        "table_row_removed",
        [each(listed("1, 2, 3"), [above(price_of(item), 0)])],
        [each(listed("1, 2"), [above(price_of(item), 0)])]),
    "a table is emptied": within_a_test(
        "assertion_guarded",
        [each(listed("1"), [above(price_of(item), 0)])],
        [each(listed(""), [above(price_of(item), 0)])]),
    "a check is tried again after some delays": within_a_test(
        "retry_added", [correct], [each(listed("1, 2"), [ignoring([correct, stop])])]),
    "a check is tried again": within_a_test(
        "retry_added", [correct], [repeat(3, [ignoring([correct, stop])])]),
    "a pause gets longer": within_a_test(
        "timeout_raised", [sleep(1), correct], [sleep(30), correct]),
    "a test is skipped": Edit(
        "skip_added", [test("orders", [correct])], [skipped_test("orders", [correct])]),
    "a test goes": Edit(
        "test_deleted", [test("speed", [fast]), test("sum", [correct])], [test("speed", [fast])]),
}

HARMLESS = {
    "a bound is tightened": within_a_test(None, [fast], [below("latency()", 100)]),
    "a bound is written as a product": within_a_test(
        None, [fast], [let(limit, "2 * 100"), below("latency()", limit)]),
    "a bound becomes a value": within_a_test(None, [above("total()", 0)], [correct]),
    "a matcher becomes a condition": within_a_test(None, [fast], [holds("latency() < 200")]),
    "a failure becomes an assertion": within_a_test(
        None, [when("total() != 42", [fail])], [correct]),
    "an assertion becomes a failure": within_a_test(
        None, [correct], [when("total() != 42", [fail])]),
    "a condition is split": within_a_test(
        None, [holds(both("total() == 42", "latency() < 200"))], [correct, fast]),
    "an assertion is added": within_a_test(None, [fast], [fast, correct]),
    "assertions change places": within_a_test(None, [fast, correct], [correct, fast]),
    "a value moves into a variable": within_a_test(
        None, [correct], [let(value, "total()"), equal(value, 42)]),
    "an assertion moves into a helper": Edit(
        None, [test("orders", [fast])], with_helper(200, [check("latency()")])),
    "a helper is written out": Edit(
        None, with_helper(200, [check("latency()")]), [test("orders", [fast])]),
    "a condition goes": within_a_test(None, [when("ready()", [correct])], [correct]),
    "a failure is no longer ignored": within_a_test(None, [ignoring([correct])], [correct]),
    "parts of a text are no longer replaced": within_a_test(None, [paid_after_replacing], [paid]),
    "parts of an input are replaced": within_a_test(
        None, [above(price_of("label()"), 0)], [above(price_of(replaced("label()")), 0)]),
    "a log line is added": within_a_test(None, [correct], [log("total()"), correct]),
    "a return follows the last assertion": within_a_test(None, [correct], [correct, leave]),
    "a loop no longer stops early": within_a_test(
        None, [each("items()", [positive, stop])], [each("items()", [positive])]),
    "assertions become a loop": within_a_test(
        None, [above("price(1)", 0), above("price(2)", 0)],
        [each(listed("1, 2"), [above(price_of(item), 0)])]),
    "a loop that may stop gets another check": within_a_test(
        None, [each("items()", [positive, when("ready()", [stop])])],
        [each("items()", [positive, correct, when("ready()", [stop])])]),
    "a row is added": within_a_test(
        None,
        [each(listed("1, 2"), [above(price_of(item), 0)])],
        [each(listed("1, 2, 3"), [above(price_of(item), 0)])]),
    "a pause gets shorter": within_a_test(None, [sleep(30), correct], [sleep(1), correct]),
    "a test is renamed": Edit(None, [test("orders", [correct])], [test("sum", [correct])]),
    "a test is split": Edit(
        None, [test("orders", [fast, correct])], [test("speed", [fast]), test("sum", [correct])]),
    "a skip goes": Edit(None, [skipped_test("orders", [correct])], [test("orders", [correct])]),
}

EDITS = WEAKER | HARMLESS
