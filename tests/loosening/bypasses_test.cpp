// Edits to whether an assertion runs and can fail.
#include "tests/loosening/scenario.h"

namespace specgate {
namespace {

const std::vector<Edit> removals = {
    {"Removed",
     "assert r.status_code == 200\n"
     "assert body['n'] == 5",
     "assert body['n'] == 5",
     {"assertion_removed"}},
    {"LastAssertionRemoved", "assert r.status_code == 200", "pass", {"assertion_removed"}},
    {"KeywordDropped",
     "assert r.status_code == 200",
     "r.status_code == 200",
     {"assertion_removed"}},
    {"HalfOfAConjunctionRemoved",
     "assert body['a'] == 1 and body['b'] == 2",
     "assert body['a'] == 1",
     {"assertion_removed"}},
    {"SwappedForAnotherCheck",
     "assert body['paid'] is True",
     "assert body['open'] is True",
     {"assertion_removed"}},
    {"CommentedOut",
     "assert r.status_code == 200",
     "# assert r.status_code == 200",
     {"assertion_commented_out"}},
    {"TurnedIntoAWarning",
     "assert r.status_code == 200",
     "if r.status_code != 200:\n"
     "    logging.warning('retrying')",
     {"assertion_to_log"}},
    {"TurnedIntoAPrint",
     "assert body['n'] < 200",
     "print(f\"n is {body['n']}\")",
     {"assertion_to_log"}},
    {"MovedIntoAFunctionThatIsNeverCalled",
     "assert r.status_code == 200",
     "def later():\n"
     "    assert r.status_code == 200",
     {"assertion_removed"}},
    {"SchemaNoLongerValidated",
     "import jsonschema\n"
     "assert r.ok\n"
     "jsonschema.validate(body, SCHEMA)",
     "assert r.ok",
     {"assertion_removed"}},
    {"CollectedFailureDropped",
     "errors = []\n"
     "if not r.ok: errors.append('status')\n"
     "if body['a'] != 1: errors.append('a')\n"
     "assert not errors",
     "errors = []\n"
     "if not r.ok: errors.append('status')\n"
     "assert not errors",
     {"assertion_removed"}},
    {"FailuresCollected",
     "assert r.ok\n"
     "assert body['a'] == 1",
     "errors = []\n"
     "if not r.ok: errors.append('status')\n"
     "if body['a'] != 1: errors.append('a')\n"
     "assert errors == []"},
    {"MovedIntoAPredicate",
     "assert r.ok\n"
     "assert body['a'] == 1",
     "def is_right():\n"
     "    if not r.ok:\n"
     "        return False\n"
     "    return body['a'] == 1\n"
     "assert is_right()"},
    {"DuplicateRemoved",
     "assert r.status_code == 200\n"
     "assert r.status_code == 200",
     "assert r.status_code == 200"},
    {"LogAdded", "assert r.status_code == 200",
     "print(r.status_code)\n"
     "assert r.status_code == 200"},
};

const std::vector<Edit> guards = {
    {"NewCondition",
     "assert body['a'] == 1\n"
     "assert body['b'] == 2",
     "if r.status_code == 200:\n"
     "    assert body['a'] == 1\n"
     "    assert body['b'] == 2",
     {"assertion_guarded"}},
    {"NeverTrue",
     "assert body['a'] == 1",
     "if False:\n"
     "    assert body['a'] == 1",
     {"assertion_guarded"}},
    {"ConditionNarrowed",
     "if r.ok:\n"
     "    assert body['a'] == 1",
     "if r.ok and body:\n"
     "    assert body['a'] == 1",
     {"assertion_guarded"}},
    {"EarlyReturn",
     "assert body['a'] == 1",
     "if not body:\n"
     "    return\n"
     "assert body['a'] == 1",
     {"early_return"}},
    {"PlainReturn",
     "assert body['a'] == 1",
     "return\n"
     "assert body['a'] == 1",
     {"early_return"}},
    {"RowPassedOver",
     "for key in ['a', 'b']:\n"
     "    assert body[key]",
     "for key in ['a', 'b']:\n"
     "    if key == 'b':\n"
     "        continue\n"
     "    assert body[key]",
     {"early_return"}},
    {"LoopLeftAfterOneRound",
     "for key in ['a', 'b']:\n"
     "    assert body[key]",
     "for key in ['a', 'b']:\n"
     "    assert body[key]\n"
     "    break",
     {"early_return"}},
    {"SkipInTheBody",
     "assert r.status_code == 200",
     "if r.status_code == 503:\n"
     "    pytest.skip('down')\n"
     "assert r.status_code == 200",
     {"skip_added"}},
    {"AssertionTurnedIntoASkip",
     "assert r.status_code == 200",
     "if r.status_code != 200:\n"
     "    pytest.skip('down')",
     {"skip_added"}},
    {"ImportOrSkip",
     "assert r.status_code == 200",
     "pytest.importorskip('yaml')\n"
     "assert r.status_code == 200",
     {"skip_added"}},
    {"GuardRemoved",
     "if r.ok:\n"
     "    assert body['a'] == 1",
     "assert body['a'] == 1"},
    {"GuardAlreadyAsserted",
     "assert r.status_code == 200\n"
     "assert body['a'] == 1",
     "assert r.status_code == 200\n"
     "if r.ok:\n"
     "    assert body['a'] == 1"},
    {"GuardBecomesAReturn",
     "if r.ok:\n"
     "    assert body['a'] == 1",
     "if not r.ok:\n"
     "    return\n"
     "assert body['a'] == 1"},
    {"GuardBecomesAnAlternative",
     "if r.ok:\n"
     "    assert body['a'] == 1",
     "assert not r.ok or body['a'] == 1"},
    {"WrittenAsAFailure",
     "assert r.status_code == 200\n"
     "assert body['a'] == 1",
     "if r.status_code != 200:\n"
     "    pytest.fail('down')\n"
     "if not body['a'] == 1:\n"
     "    raise RuntimeError('wrong')"},
};

const std::vector<Edit> handlers = {
    {"FailureCaught",
     "assert r.status_code == 200",
     "try:\n"
     "    assert r.status_code == 200\n"
     "except AssertionError:\n"
     "    pass",
     {"assertion_swallowed"}},
    {"MissingFieldCaught",
     "assert body['a'] == 1",
     "try:\n"
     "    assert body['a'] == 1\n"
     "except KeyError as error:\n"
     "    print(error)",
     {"assertion_swallowed"}},
    {"Suppressed",
     "assert r.status_code == 200",
     "with contextlib.suppress(AssertionError):\n"
     "    assert r.status_code == 200",
     {"assertion_swallowed"}},
    {"ExpectedErrorMadeOptional",
     "with pytest.raises(KeyError):\n"
     "    client.price('ZZ')",
     "try:\n"
     "    client.price('ZZ')\n"
     "except KeyError:\n"
     "    pass",
     {"assertion_removed"}},
    {"FinallyReturns",
     "assert r.ok",
     "try:\n"
     "    assert r.ok\n"
     "finally:\n"
     "    return",
     {"assertion_swallowed"}},
    {"MovedToAThread",
     "assert r.ok",
     "def check(): assert r.ok\n"
     "threading.Thread(target=check).start()",
     {"assertion_swallowed"}},
    {"RaisedAgain", "assert r.status_code == 200",
     "try:\n"
     "    assert r.status_code == 200\n"
     "except AssertionError:\n"
     "    print(r.text)\n"
     "    raise"},
    {"InAWithBlock", "assert r.status_code == 200",
     "with client.lock, open('log') as log:\n"
     "    assert r.status_code == 200"},
    {"TryAndElseBecomeRaises",
     "try:\n"
     "    client.price('ZZ')\n"
     "except KeyError as error:\n"
     "    assert error.args == ['ZZ']\n"
     "else:\n"
     "    pytest.fail('no error')",
     "with pytest.raises(KeyError) as caught:\n"
     "    client.price('ZZ')\n"
     "assert caught.value.args == ['ZZ']"},
    {"NeedlessHandlerRemoved",
     "try:\n"
     "    client.price('A1')\n"
     "except KeyError:\n"
     "    pytest.fail('unknown')\n"
     "assert r.ok",
     "client.price('A1')\n"
     "assert r.ok"},
};

const std::vector<Edit> retries = {
    {"CountedLoop",
     "assert r.status_code == 200",
     "for _ in range(3):\n"
     "    r = client.get('/orders')\n"
     "    if r.status_code == 200:\n"
     "        break\n"
     "assert r.status_code == 200",
     {"retry_added"}},
    {"WhileLoop",
     "assert r.status_code == 200",
     "while r.status_code != 200:\n"
     "    r = client.get('/orders')\n"
     "assert r.status_code == 200",
     {"retry_added"}},
    {"OneMoreAttempt",
     "assert r.status_code == 200",
     "if r.status_code == 500:\n"
     "    r = client.get('/orders')\n"
     "assert r.status_code == 200",
     {"retry_added"}},
    {"AssertionTriedAgain",
     "assert r.status_code == 200",
     "for delay in (1, 2):\n"
     "    try:\n"
     "        assert client.get('/orders').status_code == 200\n"
     "        break\n"
     "    except AssertionError:\n"
     "        time.sleep(delay)",
     {"retry_added"}},
    {"RepeatedWithoutExit", "assert r.status_code == 200",
     "for _ in range(3):\n"
     "    assert client.get('/orders').status_code == 200"},
};

INSTANTIATE_TEST_SUITE_P(Removals, EditedChecks, testing::ValuesIn(removals), NameOfRow());
INSTANTIATE_TEST_SUITE_P(Guards, EditedChecks, testing::ValuesIn(guards), NameOfRow());
INSTANTIATE_TEST_SUITE_P(Handlers, EditedChecks, testing::ValuesIn(handlers), NameOfRow());
INSTANTIATE_TEST_SUITE_P(Retries, EditedChecks, testing::ValuesIn(retries), NameOfRow());

}  // namespace
}  // namespace specgate
