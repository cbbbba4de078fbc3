#include "runner/ownership/ownership.h"

#include <algorithm>

#include "contracts/resources/identity.h"
#include "runner/calls/looks.h"

namespace specgate::inline runner {
namespace {

// A row's id may be another record's name. So a read by the key must not show another record, and
// a key that is only guessed needs one that shows ours, unless we chose it.
bool is_key_of_product(const Caller& caller, const Made& made, const ResourceKind& product,
                       const Extract& key) {
    const std::optional<Answer> read = look_up(caller, product, key.value, made.request);
    const Agreement agreement =
        read && is_success(read->status())
            ? compare_identities(made.call, made.request.marks, read->call())
            : Agreement::unknown;
    const auto holds_key = [&](const Place& place) {
        return *find_value(made.call.inputs, place) == key.value;
    };
    const bool is_sure = !key.is_guess || std::ranges::any_of(made.request.marks, holds_key);
    return agreement == Agreement::same || (agreement == Agreement::unknown && is_sure);
}

}  // namespace

void settle_ownership(const Caller& caller, Made& made) {
    const Operation& operation = *made.call.operation;
    const Resources& resources = caller.suite().resources();
    if (!made.request.is_new || operation.method == "DELETE") {
        return;
    }
    if (const ResourceKind* subject = resources.subject_of(operation)) {
        // An update of a key that nobody had may have created it.
        const std::optional<Place> place = resources.id_place_of(operation);
        if (place && !subject->key.empty()) {
            made.own = subject;
            made.key = {*find_value(made.call.inputs, *place)};
        }
    } else if (const ResourceKind* product = resources.product_of(operation)) {
        const std::optional<Extract> key = find_id(*product, made.call);
        if (key && is_key_of_product(caller, made, *product, *key)) {
            made.own = product;
            made.key = *key;
        }
    }
}

}  // namespace specgate::inline runner
