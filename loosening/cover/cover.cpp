#include "loosening/cover/cover.h"

#include <algorithm>

#include "assertions/model/subjects.h"
#include "loosening/cover/elements.h"
#include "loosening/cover/exchange.h"
#include "loosening/finding/operations.h"
#include "specs/model/api.h"

namespace specgate::inline loosening {
namespace {

Cover cover_by_element(const AssertionMatch& match, Kind kind, const OperationChange& operation) {
    if (operation.base == nullptr) {
        return {};
    }
    if (is_latency_bound(*match.before)) {
        return cover_latency(match, kind, *operation.base, *operation.head);
    }
    // A body may have a field that is called `status` too.
    const Cover by_field = cover_fields(match, *operation.base, *operation.head);
    return by_field.sentence.empty() && is_about_status(*match.before)
               ? cover_status(match, kind, *operation.base, *operation.head)
               : by_field;
}

Cover cover_by(const AssertionMatch& match, Kind kind, const Term& request,
               const OperationChange& operation) {
    if (operation.head == nullptr) {
        return {true, name_of(*operation.base) + " was removed from the spec",
                operation.base->position};
    }
    Cover cover = cover_by_element(match, kind, operation);
    if (!cover.covered && operation.base != nullptr) {
        const Cover by_request =
            cover_request(match, kind, request, *operation.base, *operation.head);
        cover = by_request.covered || (cover.remedy.empty() && !by_request.sentence.empty())
                    ? by_request
                    : cover;
    }
    if (cover.sentence.empty()) {
        const std::string name = name_of(*operation.head);
        return {false, name + " is still in the spec", operation.head->position,
                "removing " + name};
    }
    return cover;
}

// A removed operation covers only its own tests, so it is of no use to a test that names none.
Cover cover_by_any(const AssertionMatch& match, Kind kind, const std::vector<ApiChange>& apis) {
    std::vector<Cover> promises;
    for (const OperationChange& operation : all_operations(apis)) {
        // Without an operation, a status that is gone from one says nothing of this test.
        if (operation.head == nullptr ||
            (is_about_status(*match.before) && match.after == nullptr)) {
            continue;
        }
        Cover cover = cover_by_element(match, kind, operation);
        if (cover.covered) {
            return cover;
        }
        if (is_latency_bound(*match.before)
                ? operation.head->latency.has_value()
                : !is_about_status(*match.before) && !cover.remedy.empty()) {
            promises.push_back(cover);
        }
    }
    return promises.size() == 1 ? promises[0] : Cover{};
}

// A wrapper such as measure("/orders") names a path but no method, so an edit to any operation on
// that path will do. Otherwise every operation that the request may call must agree.
Cover cover_by_request(const AssertionMatch& match, Kind kind, const Term& request,
                       const std::vector<ApiChange>& apis) {
    std::vector<Cover> covers;
    for (const OperationChange& operation : operations_called_by(request, apis)) {
        covers.push_back(cover_by(match, kind, request, operation));
        if (request->text.empty() && operation.head != nullptr && covers.back().covered) {
            return covers.back();
        }
    }
    const auto refusal = std::ranges::find(covers, false, &Cover::covered);
    return covers.empty() ? Cover{} : (refusal != covers.end() ? *refusal : covers.back());
}

// A deleted test's check for success was only the way to what else it checked of that response.
Cover cover_as_precondition(const AssertionMatch& match, Kind kind,
                            const std::vector<ApiChange>& apis) {
    Cover cover;
    for (const Assertion& other : match.test->assertions) {
        if (!is_about_status(other) &&
            std::ranges::equal(other.requests, match.before->requests, same)) {
            cover = find_cover({match.test, &other}, kind, apis);
            if (!cover.covered) {
                break;
            }
        }
    }
    return cover;
}

}  // namespace

Cover find_cover(const AssertionMatch& match, Kind kind, const std::vector<ApiChange>& apis) {
    const std::vector<ApiChange> own_apis = apis_for(match.test->file, apis);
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
    Cover cover;
    for (const Term& request : requests) {
        cover = cover_by_request(match, kind, request, own_apis);
        if (!cover.covered) {
            break;
        }
    }
    return cover;
}

std::optional<Cover> find_cover_of_new_value(const AssertionMatch& match,
                                             const std::vector<ApiChange>& apis) {
    if (match.after == nullptr || match.is_remnant || apis.empty()) {
        return std::nullopt;
    }
    for (const Term& request : requests_behind(match)) {
        for (const OperationChange& operation :
             operations_called_by(request, apis_for(match.test->file, apis))) {
            if (operation.base != nullptr && operation.head != nullptr && !request->text.empty()) {
                return cover_new_value(match, *operation.base, *operation.head);
            }
        }
    }
    return std::nullopt;
}

}  // namespace specgate::inline loosening
