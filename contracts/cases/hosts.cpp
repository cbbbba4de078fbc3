#include "contracts/cases/hosts.h"

#include "contracts/cases/drafts.h"
#include "specs/schemas/evaluate.h"

namespace specgate::inline contracts {

bool is_sound(const Inputs& inputs, const Place& place) {
    const Schema* schema = place.parameter ? place.parameter->schema : inputs.content->schema;
    const Json& whole = *find_value(inputs, {place.parameter});
    return schema == nullptr || is_valid(*schema, whole, {Direction::request});
}

SharedInputs Hosts::with_value(const Site& site, const Conjunction& outer) const {
    if (const Json* present = find_value(*site.before, site.place);
        present != nullptr && !present->is_null()) {
        return site.before;
    }
    if (site.place.parameter != nullptr && site.place.pointer.empty()) {
        return put(site, site.place, usual_value(operation_, *site.place.parameter));
    }
    const std::string name = name_of(site.place);
    SharedInputs host = put(site, site.place,
                            sample(site.schemas, {.direction = Direction::request, .name = name}));
    const bool is_optional_member =
        site.presence == Presence::optional && !site.place.pointer.empty();
    return !host && is_optional_member ? with_companions(site, outer) : host;
}

SharedInputs Hosts::with_branch(const Site& site, const Conjunction& common,
                                const NamedBranch& branch) const {
    if (takes_branch(*find_value(*site.before, site.place), branch)) {
        return site.before;
    }
    return put(site, site.place, sample_branch(common, branch, name_of(site.place)));
}

// Some properties need others, or exclude them.
SharedInputs Hosts::with_companions(const Site& site, Conjunction outer) const {
    const Schema demand{.required = {name_of(site.place)}};
    outer.push_back(&demand);
    return put(site, parent_of(site.place), sample(outer, {.direction = Direction::request}));
}

SharedInputs Hosts::put(const Site& site, const Place& place, std::optional<Json> value) const {
    if (!value) {
        return nullptr;
    }
    Inputs inputs = *site.before;
    set_value(inputs, place, std::move(*value));
    fixed_.apply(inputs);
    const bool is_host = find_value(inputs, site.place) != nullptr && is_sound(inputs, place);
    return is_host ? std::make_shared<const Inputs>(std::move(inputs)) : nullptr;
}

}  // namespace specgate::inline contracts
