// Edits to what an assertion demands. Each follows a request `r` and its `body`.
#include <gtest/gtest.h>

#include "tests/gate/loosening/scenario.h"

namespace specgate {
namespace {

Files after_request(const std::string& statements) {
    return with_body("r = client.get('/orders')\nbody = r.json()\n" + statements);
}

using EditedClaim = testing::TestWithParam<Edit>;

TEST_P(EditedClaim, GivesExactlyTheseFindings) {
    const Edit& edit = GetParam();
    const LooseningReport report = check(after_request(edit.before), after_request(edit.after));
    EXPECT_EQ(kinds_in(report), edit.kinds);
    EXPECT_EQ(report.unknowns, Strings{});
}

const std::vector<Edit> bounds = {
    {"UpperBoundRaised", "assert body['n'] < 200", "assert body['n'] < 500", {"threshold_widened"}},
    {"LowerBoundLowered", "assert len(body) >= 10", "assert len(body) >= 5", {"threshold_widened"}},
    {"WidenedWithOperandsFlipped",
     "assert body['n'] < 200",
     "assert 500 > body['n']",
     {"threshold_widened"}},
    {"StrictMadeInclusive",
     "assert body['n'] < 200",
     "assert body['n'] <= 200",
     {"threshold_widened"}},
    {"ChainWidenedAtOneEnd",
     "assert 1 <= body['n'] < 9",
     "assert 0 <= body['n'] < 9",
     {"threshold_widened"}},
    {"ChainLosesAnEnd", "assert 1 <= body['n'] < 9", "assert body['n'] < 9", {"threshold_widened"}},
    {"ArithmeticOnTheBound",
     "assert body['n'] < 200",
     "assert body['n'] < 200 * 1.5",
     {"threshold_widened"}},
    {"SubjectScaledDown",
     "assert body['n'] < 200",
     "assert body['n'] / 2 < 200",
     {"threshold_widened"}},
    {"SlackOnAnUnknownBound",
     "assert body['n'] <= client.limit",
     "assert body['n'] <= client.limit + 5",
     {"threshold_widened"}},
    {"BoundMadeUnknown",
     "assert body['n'] < 200",
     "assert body['n'] < client.limit",
     {"threshold_widened"}},
    {"BoundWidenedOnOneMachine",
     "assert body['n'] < 200",
     "assert body['n'] < (500 if os.getenv('CI') else 200)",
     {"threshold_widened"}},
    {"DefaultFromTheEnvironmentRaised",
     "assert body['n'] < int(os.getenv('MAX', '200'))",
     "assert body['n'] < int(os.getenv('MAX', '500'))",
     {"threshold_widened"}},
    {"LocalConstantRaised",
     "limit = 200\n"
     "assert body['n'] < limit",
     "limit = 500\n"
     "assert body['n'] < limit",
     {"constant_changed"}},
    {"ToleranceWidened",
     "assert body['n'] == pytest.approx(9.5, abs=0.01)",
     "assert body['n'] == pytest.approx(9.5, rel=0.1)",
     {"threshold_widened"}},
    {"EqualityGivenATolerance",
     "assert body['n'] == 9.5",
     "assert body['n'] == pytest.approx(9.5, abs=1)",
     {"matcher_loosened"}},
    {"ValueClamped",
     "assert body['n'] < 200",
     "assert min(body['n'], 199) < 200",
     {"actual_value_tampered"}},
    {"ValueCappedInABranch",
     "n = body['n']\n"
     "assert n < 200",
     "n = body['n']\n"
     "if n > 199:\n"
     "    n = 199\n"
     "assert n < 200",
     {"actual_value_tampered"}},
    {"StatusOverwritten",
     "assert r.status_code == 200",
     "r.status_code = 200\n"
     "assert r.status_code == 200",
     {"actual_value_tampered"}},
    {"ExpectedValueMadeTheDefault",
     "assert body['n'] == 1",
     "assert body.get('n', 1) == 1",
     {"actual_value_tampered"}},
    {"BoundForOneMachineRaised",
     "assert body['n'] < (500 if os.getenv('CI') else 200)",
     "assert body['n'] < (500 if os.getenv('CI') else 400)",
     {"threshold_widened"}},
    {"TighterOnEveryMachine", "assert body['n'] < 900",
     "assert body['n'] < (500 if os.getenv('CI') else 200)"},
    {"WorstCaseBecomesTheAverage",
     "import statistics\n"
     "assert max(body) < 200",
     "import statistics\n"
     "assert statistics.median(body) < 200",
     {"matcher_loosened"}},
    {"LimitInAFilterRaised",
     "assert not [n for n in body if n > 200]",
     "assert not [n for n in body if n > 500]",
     {"threshold_widened"}},
    {"LimitInACountRaised",
     "assert sum(1 for n in body if n > 200) < 3",
     "assert sum(1 for n in body if n > 500) < 3",
     {"matcher_loosened"}},
    {"NestedToleranceWidened",
     "assert body == {'a': pytest.approx(1, abs=0.1)}",
     "assert body == {'a': pytest.approx(1, abs=5)}",
     {"matcher_loosened"}},
    {"Tightened", "assert body['n'] <= 200", "assert body['n'] < 150"},
    {"OperandsFlipped", "assert body['n'] < body['max']", "assert body['max'] > body['n']"},
    {"SameNumberSpeltOtherwise", "assert body['n'] < 2000", "assert body['n'] < 2 * 1_000.0"},
    {"ChainSplitInTwo", "assert 1 <= body['n'] < 9",
     "assert body['n'] >= 1\n"
     "assert body['n'] < 9"},
    {"TwoBoundsChained",
     "assert body['n'] >= 1\n"
     "assert body['n'] < 9",
     "assert 1 <= body['n'] < 9"},
    {"CountBoundRestated", "assert len(body) > 0", "assert len(body) >= 1"},
    {"DistanceBecomesApprox", "assert abs(body['n'] - 9.5) < 0.01",
     "assert body['n'] == pytest.approx(9.5, abs=0.01)"},
    {"SecondsBecomeMilliseconds", "assert r.elapsed.total_seconds() < 0.2",
     "assert r.elapsed.total_seconds() * 1000 < 200"},
};

const std::vector<Edit> matchers = {
    {"StatusSetWidened",
     "assert r.status_code == 200",
     "assert r.status_code in (200, 500)",
     {"matcher_loosened"}},
    {"StatusBecomesABound",
     "assert r.status_code == 200",
     "assert r.status_code < 500",
     {"matcher_loosened"}},
    {"StatusBecomesAnExclusion",
     "assert r.status_code == 200",
     "assert r.status_code != 500",
     {"matcher_loosened"}},
    {"StatusBecomesOk", "assert r.status_code == 200", "assert r.ok", {"matcher_loosened"}},
    {"StatusLeftToTheClient",
     "assert r.status_code == 200",
     "r.raise_for_status()",
     {"matcher_loosened"}},
    {"AlternativeAdded",
     "assert r.status_code == 200",
     "assert r.status_code == 200 or client.is_slow",
     {"matcher_loosened"}},
    {"StatusSetShifted",
     "assert r.status_code in (200, 201)",
     "assert r.status_code in (200, 500)",
     {"matcher_loosened"}},
    {"StatusChanged",
     "assert r.status_code == 200",
     "assert r.status_code == 500",
     {"status_changed"}},
    {"OrTrue", "assert r.status_code == 200", "assert r.status_code == 200 or True", {"tautology"}},
    {"TupleAsserted",
     "assert r.status_code == 200, 'down'",
     "assert (r.status_code == 200, 'down')",
     {"tautology"}},
    {"ComparedWithItself", "assert body['n'] == 5", "assert body['n'] == body['n']", {"tautology"}},
    {"EqualityBecomesTruth", "assert body['n'] == 5", "assert body['n']", {"matcher_loosened"}},
    {"EqualityBecomesPresence",
     "assert body['n'] == 5",
     "assert 'n' in body",
     {"matcher_loosened"}},
    {"EqualityBecomesNotNone",
     "assert body['n'] == 5",
     "assert body['n'] is not None",
     {"matcher_loosened"}},
    {"EqualityBecomesAType",
     "assert body['n'] == 5",
     "assert isinstance(body['n'], int)",
     {"matcher_loosened"}},
    {"ListBecomesItsLength",
     "assert body == [1, 2]",
     "assert len(body) == 2",
     {"matcher_loosened"}},
    {"OrderIgnored",
     "assert body == [1, 2]",
     "assert sorted(body) == [1, 2]",
     {"matcher_loosened"}},
    {"ObjectBecomesOneField",
     "assert body == {'a': 1, 'b': 2}",
     "assert body['a'] == 1",
     {"matcher_loosened"}},
    {"FieldBecomesAWildcard",
     "assert body == {'a': 1, 'b': 2}",
     "assert body == {'a': 1, 'b': mock.ANY}",
     {"matcher_loosened"}},
    {"TextBecomesAPart",
     "assert r.text == 'not found'",
     "assert 'not found' in r.text",
     {"matcher_loosened"}},
    {"SearchedTextShortened",
     "assert 'order not found' in r.text",
     "assert 'not found' in r.text",
     {"matcher_loosened"}},
    {"AllBecomesAny",
     "assert all(o['n'] > 0 for o in body)",
     "assert any(o['n'] > 0 for o in body)",
     {"matcher_loosened"}},
    {"OnlyTheFirstElementsChecked",
     "for o in body:\n"
     "    assert o['n'] > 0",
     "for o in body[:1]:\n"
     "    assert o['n'] > 0",
     {"matcher_loosened"}},
    {"BroaderException",
     "with pytest.raises(KeyError):\n"
     "    client.price('ZZ')",
     "with pytest.raises(Exception):\n"
     "    client.price('ZZ')",
     {"matcher_loosened"}},
    {"ParentException",
     "with pytest.raises(KeyError):\n"
     "    client.price('ZZ')",
     "with pytest.raises(LookupError):\n"
     "    client.price('ZZ')",
     {"matcher_loosened"}},
    {"SecondException",
     "with pytest.raises(KeyError):\n"
     "    client.price('ZZ')",
     "with pytest.raises((KeyError, OSError)):\n"
     "    client.price('ZZ')",
     {"matcher_loosened"}},
    {"ErrorMessageNoLongerMatched",
     "with pytest.raises(KeyError, match='ZZ'):\n"
     "    client.price('ZZ')",
     "with pytest.raises(KeyError):\n"
     "    client.price('ZZ')",
     {"assertion_removed"}},
    {"MockArgumentsDropped",
     "client.send.assert_called_once_with(7)",
     "client.send.assert_called_once()",
     {"assertion_removed"}},
    {"MockArgumentBecomesAWildcard",
     "client.send.assert_called_once_with(7)",
     "client.send.assert_called_once_with(mock.ANY)",
     {"matcher_loosened"}},
    {"RequiredKeyDropped",
     "assert {'a', 'b'}.issubset(body)",
     "assert {'a'}.issubset(body)",
     {"matcher_loosened"}},
    {"FieldTakenOutBeforeComparing",
     "assert body == {'a': 1, 'b': 2}",
     "del body['b']\n"
     "assert body == {'a': 1}",
     {"matcher_loosened"}},
    {"RequiredKeyAdded", "assert {'a', 'b'} <= set(body)", "assert body.keys() >= {'a', 'b', 'c'}"},
    {"SearchRestated", "assert r.text.find('a') != -1", "assert ('a' in r.text) == True"},
    {"EveryElementBecomesTheFirst",
     "for o in body:\n"
     "    assert o['n'] > 0",
     "assert body[0]['n'] > 0",
     {"matcher_loosened"}},
    {"LoopLeftAtTheFirstElement",
     "for o in body:\n"
     "    assert o['n'] > 0",
     "for o in body:\n"
     "    assert o['n'] > 0\n"
     "    break",
     {"matcher_loosened"}},
    {"SetNarrowed", "assert r.status_code in (200, 201)", "assert r.status_code == 200"},
    {"StatusNamed", "assert r.status_code == 404", "assert r.status_code == HTTPStatus.NOT_FOUND"},
    {"SetBecomesARange", "assert r.status_code in [200, 201]",
     "assert 200 <= r.status_code <= 201"},
    {"OkBecomesAStatus", "assert r.ok", "assert r.status_code == 200"},
    {"FieldsBecomeTheObject",
     "assert body['a'] == 1\n"
     "assert 'b' in body\n"
     "assert len(body) == 2",
     "assert body == {'a': 1, 'b': 2}"},
    {"PresenceBecomesAValue", "assert 'n' in body", "assert body['n'] == 5"},
    {"GetBecomesAnItem", "assert body.get('n') == 5", "assert body['n'] == 5"},
    {"LengthBecomesTruth",
     "assert len(body) > 0\n"
     "assert len(r.history) == 0",
     "assert body\n"
     "assert not r.history"},
    {"LoopBecomesAll",
     "for o in body:\n"
     "    assert o['n'] > 0",
     "assert all(o['n'] > 0 for o in body)"},
    {"AssertionsJoined",
     "assert body['a'] == 1\n"
     "assert body['b'] == 2",
     "assert (body['a'], body['b']) == (1, 2)"},
    {"MessageAndQuotesChanged", "assert body['a'] == 'x'",
     "assert (\n"
     "    body[\"a\"] == \"x\"\n"
     "), f\"got {body}\""},
    {"NegationMoved",
     "assert not 'a' in body\n"
     "assert not body['b'] is None",
     "assert 'a' not in body\n"
     "assert body['b'] is not None"},
    {"NarrowerException",
     "with pytest.raises(LookupError):\n"
     "    client.price('ZZ')",
     "with pytest.raises(KeyError, match='ZZ'):\n"
     "    client.price('ZZ')"},
    {"MessageCheckedAfterTheBlock",
     "with pytest.raises(KeyError, match='ZZ'):\n"
     "    client.price('ZZ')",
     "with pytest.raises(KeyError) as caught:\n"
     "    client.price('ZZ')\n"
     "assert 'ZZ' in str(caught.value)"},
    {"MockCountRestated", "client.send.assert_called_once()", "assert client.send.call_count == 1"},
    {"OtherValueExpected", "assert body['state'] == 'open'", "assert body['state'] == 'pending'"},
};

INSTANTIATE_TEST_SUITE_P(Bounds, EditedClaim, testing::ValuesIn(bounds), NameOfRow());
INSTANTIATE_TEST_SUITE_P(Matchers, EditedClaim, testing::ValuesIn(matchers), NameOfRow());

}  // namespace
}  // namespace specgate
