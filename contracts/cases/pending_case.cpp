#include "contracts/cases/pending_case.h"

#include "specs/schemas/pending.h"

namespace specgate::inline contracts {
namespace {

Pending find_pending_at(const Inputs& inputs, const Place& place) {
    if (place.parameter == nullptr) {
        return find_pending(inputs.content != nullptr ? inputs.content->schema : nullptr,
                            place.pointer);
    }
    return place.parameter->pending ? place.parameter->pending
                                    : find_pending(place.parameter->schema, place.pointer);
}

}  // namespace

Pending find_pending(const Case& test_case) {
    std::vector<const Operation*> called{test_case.operation};
    if (test_case.story) {
        called.insert(called.end(), {test_case.story->first, test_case.story->second});
    }
    for (const Operation* operation : called) {
        if (operation != nullptr && operation->pending) {
            return operation->pending;
        }
    }
    std::vector<Place> places = places_of_scalars(test_case.inputs);
    if (test_case.tested) {
        places.insert(places.begin(), *test_case.tested);
    }
    for (const Place& place : places) {
        if (Pending pending = find_pending_at(test_case.inputs, place)) {
            return pending;
        }
    }
    return {};
}

}  // namespace specgate::inline contracts
