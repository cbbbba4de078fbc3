#include "loosening/cover/cover.h"

#include <set>

#include "assertions/model/folding.h"
#include "assertions/model/lists.h"
#include "assertions/model/subjects.h"
#include "loosening/cover/elements.h"
#include "loosening/finding/operations.h"
#include "loosening/tests/weakening.h"

namespace specgate::inline loosening {
namespace {

// The requests that tell which operations an assertion is about.
Terms requests_telling_of(const Assertion& assertion, const Test& test) {
    const auto shows_path = [](const Term& one) {
        return is_request(one) && path_in(one->operands[0]);
    };
    const bool is_from_request = is_request(source_of(assertion.claim.subject));
    const Terms own = is_from_request ? assertion.requests : Terms{};
    for (const Terms& candidates : {own, test.named_requests, assertion.requests, test.requests}) {
        if (Terms requests = filtered(candidates, shows_path); !requests.empty()) {
            return requests;
        }
    }
    return {};
}

// Those that show a path. Empty where the test names no operation.
Terms requests_behind(const AssertionMatch& match) {
    const Terms requests = requests_telling_of(*match.before, *match.test);
    const bool asks_head = requests.empty() && match.after != nullptr;
    return asks_head ? requests_telling_of(*match.after, *match.successor) : requests;
}

std::optional<int> status_demanded_by(const Assertion& assertion) {
    const Claim& claim = assertion.claim;
    if (!is_exact(claim) || !is_about_status(assertion)) {
        return std::nullopt;
    }
    constexpr double highest_status = 999;
    const double status = number_of(claim.expected).value_or(0);
    return status >= 0 && status <= highest_status ? static_cast<int>(status) : 0;
}

Cover cover_by_element(const AssertionMatch& match, Kind kind, const OperationPair& operation) {
    if (operation.before == nullptr) {
        return {};
    }
    const CoverQuestion question{match, kind, *operation.before, *operation.after};
    if (is_latency_bound(*match.before)) {
        return cover_latency(question);
    }
    // A body may have a field that is called `status` too.
    const Cover by_field = cover_fields(question);
    return by_field.sentence.empty() && is_about_status(*match.before) ? cover_status(question)
                                                                       : by_field;
}

Cover cover_by(const AssertionMatch& match, Kind kind, const Term& request,
               const OperationPair& operation) {
    if (operation.after == nullptr) {
        return {true,
                name_of(*operation.before) + " was removed from the spec",
                operation.before->position,
                "",
                {{name_of(*operation.before), ""}}};
    }
    Cover cover = cover_by_element(match, kind, operation);
    if (!cover.covered && operation.before != nullptr) {
        const Cover by_request =
            cover_request({match, kind, *operation.before, *operation.after}, request);
        const bool tells_more = cover.remedy.empty() && !by_request.sentence.empty();
        cover = by_request.covered || tells_more ? by_request : cover;
    }
    if (cover.sentence.empty()) {
        const std::string name = name_of(*operation.after);
        return {false, name + " is still in the spec", operation.after->position,
                match.successor == nullptr ? "removing " + name : ""};
    }
    return cover;
}

// For a test that names no operation, any will do but a removed one, which covers only its tests.
Cover cover_by_any(const AssertionMatch& match, Kind kind, const ApiChanges& apis) {
    std::vector<Cover> promises;
    for (const OperationPair& operation : all_operations(apis)) {
        // That some operation has lost a status is no reason for this test to stop checking it.
        if (operation.after == nullptr ||
            (is_about_status(*match.before) && match.after == nullptr)) {
            continue;
        }
        Cover cover = cover_by_element(match, kind, operation);
        if (cover.covered) {
            return cover;
        }
        const bool is_about_field = !is_about_status(*match.before) && !cover.sentence.empty();
        if (is_latency_bound(*match.before) ? operation.after->latency.has_value()
                                            : is_about_field) {
            promises.push_back(cover);
        }
    }
    return promises.size() == 1 ? promises[0] : Cover{};
}

// A wrapper such as measure("/orders") names a path but no method, so an edit to any operation on
// that path will do. Otherwise every operation that the request may call must cover it.
Cover cover_by_request(const AssertionMatch& match, Kind kind, const Term& request,
                       const ApiChanges& apis) {
    std::vector<Cover> covers;
    for (const OperationPair& operation : operations_called_by(request, apis)) {
        covers.push_back(cover_by(match, kind, request, operation));
        if (request->text.empty() && operation.after != nullptr && covers.back().covered) {
            return covers.back();
        }
    }
    return cover_of_all(covers, std::identity());
}

// A deleted test's check for a 2xx status is covered if its other checks of that response are.
Cover cover_as_precondition(const AssertionMatch& match, Kind kind, const ApiChanges& apis) {
    const auto others = pointers_to(match.test->assertions, [&](const Assertion& other) {
        return !is_about_status(other) && follows_same_requests(other, *match.before);
    });
    return cover_of_all(others, [&](const Assertion* other) {
        return find_cover({match.test, other}, kind, apis);
    });
}

}  // namespace

std::optional<int> expected_status_of(const AssertionMatch& match) {
    if (is_about_status(*match.before)) {
        return status_demanded_by(*match.before);
    }
    for (const Assertion& other : match.test->assertions) {
        const std::optional<int> status = status_demanded_by(other);
        if (status && follows_same_requests(other, *match.before)) {
            return status;
        }
    }
    return std::nullopt;
}

bool is_dropped(const AssertionMatch& match) {
    return match.after == nullptr &&
           (match.successor == nullptr ||
            find_new_bypass(match.test->skips, match.successor->skips) == nullptr);
}

Cover find_cover(const AssertionMatch& match, Kind kind, const ApiChanges& apis) {
    const ApiChanges own_apis = apis_for(match.test->file, apis);
    const Terms requests = requests_behind(match);
    if (requests.empty()) {
        return cover_by_any(match, kind, own_apis);
    }
    if (match.successor == nullptr && is_about_status(*match.before) &&
        expected_status_of(match).value_or(0) / 100 == 2) {
        if (Cover cover = cover_as_precondition(match, kind, apis); !cover.sentence.empty()) {
            return cover;
        }
    }
    return cover_of_all(requests, [&](const Term& request) {
        return cover_by_request(match, kind, request, own_apis);
    });
}

bool is_promised(const AssertionMatch& match, Kind kind, const ApiChanges& apis) {
    const bool is_whole_case = kind == Kind::test_deleted || kind == Kind::table_row_removed;
    for (const Term& request : requests_behind(match)) {
        for (const OperationPair& operation :
             operations_called_by(request, apis_for(match.test->file, apis))) {
            if (operation.after != nullptr &&
                (is_whole_case || is_about_status(*match.before) ||
                 !cover_by_element(match, kind, operation).sentence.empty())) {
                return true;
            }
        }
    }
    return false;
}

std::vector<std::string> operations_called_in(const Test& test, const ApiChanges& apis) {
    std::set<std::string> names;
    Terms requests = test.requests;
    append(requests, test.named_requests);
    for (const Term& request : requests) {
        for (const OperationPair& pair : operations_called_by(request, apis_for(test.file, apis))) {
            names.insert(name_of(pair.after != nullptr ? *pair.after : *pair.before));
        }
    }
    return {names.begin(), names.end()};
}

std::optional<Cover> find_cover_of_new_value(const AssertionMatch& match, const ApiChanges& apis) {
    if (match.after == nullptr || match.is_remnant || apis.empty()) {
        return std::nullopt;
    }
    for (const Term& request : requests_behind(match)) {
        for (const OperationPair& operation :
             operations_called_by(request, apis_for(match.test->file, apis))) {
            if (operation.before != nullptr && operation.after != nullptr &&
                !request->text.empty()) {
                return cover_new_value(
                    {match, Kind::value_changed, *operation.before, *operation.after});
            }
        }
    }
    return std::nullopt;
}

}  // namespace specgate::inline loosening
