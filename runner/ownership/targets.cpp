#include "runner/ownership/targets.h"

#include <algorithm>

#include "contracts/http/names.h"
#include "contracts/resources/identity.h"
#include "contracts/resources/path_parts.h"
#include "contracts/resources/reach.h"
#include "contracts/resources/verbs.h"
#include "runner/calls/looks.h"
#include "specs/documents/json_text.h"
#include "specs/schemas/children.h"
#include "support/text.h"

namespace specgate::inline runner {
namespace {

constexpr int max_other_keys = 3;

// Nobody else has an unheard-of key of this length, so it needs no look.
constexpr size_t min_unique_length = 8;

std::string text_at(const Prepared& request, const Place& place) {
    return plain_text(*find_value(request.inputs, place));
}

bool adds_removable_child(const Caller& caller, const Prepared& request) {
    const Resources& resources = caller.suite().resources();
    const ResourceKind* child = resources.product_of(*request.operation);
    return child != nullptr && child->deleter != nullptr &&
           caller.session().obstacle_to(*child->deleter).empty();
}

bool has_own_parent(const Caller& caller, const Prepared& request) {
    return std::ranges::any_of(
        caller.suite().resources().mentions_in(*request.operation, request.inputs),
        [&](const Mention& mention) {
            return is_in_path(mention.place) && request.names_own(mention);
        });
}

// A name below a parent of our own is ours. An id is not, since a service may go by that alone.
bool is_below_own(const Caller& caller, const Prepared& request, const Mention& target) {
    return is_in_path(target.place) && !names_an_id(name_of(target.place)) &&
           find_value(request.inputs, target.place)->is_string() && has_own_parent(caller, request);
}

// "/tickets/{id}/assignee/{user}" has room for one user, so ours would push out the present one. A
// list of members can take ours as well, and lose it again.
bool may_displace_another(const Caller& caller, const Prepared& request, const ResourceKind& kind) {
    const std::string home = parent_path(kind.item_path, kind.source->qualifiers.size() + 1);
    const Operation* lister = caller.suite().resources().find("GET", home);
    const bool is_list =
        is_plural(last_segment(home)) ||
        any_has_type(schemas_at(lister ? success_schema_of(*lister) : nullptr, ""), Type::array);
    const bool is_the_thing_itself = !is_link(kind) && !contains(home, "{");
    return !is_the_thing_itself && !(is_list && kind.deleter != nullptr) &&
           !has_own_parent(caller, request);
}

// The key is that of a resource of our own, which was made at another path. That settles it for a
// link. A kind of the same noun may keep other records, so there a read has to show ours, unless
// the key is a name that we invented.
bool names_own_elsewhere(const Caller& caller, const Prepared& request, const Mention& target) {
    const ResourceKind* kind = target.resource;
    const auto step = std::ranges::find_if(request.steps, [&](const Step& each) {
        return kind != nullptr && kind->source != nullptr && each.made->own == kind->source &&
               request.holds_key_of(*each.made, target.place, each.made->key);
    });
    if (step == request.steps.end() || may_displace_another(caller, request, *kind)) {
        return false;
    }
    const Made& made = *step->made;
    const Inputs& sent = made.call.inputs;
    const FixedValues fixed = caller.suite().fixed_values(*made.call.operation);
    const auto is_invented_key = [&](const Place& place) {
        return *find_value(sent, place) == made.key.id.value && made.key.id.value.is_string() &&
               plain_text(made.key.id.value).size() >= min_unique_length &&
               !is_written_in_spec(sent, place) && !fixed.holds(sent, place);
    };
    if (is_link(*kind) || std::ranges::any_of(places_of_scalars(sent), is_invented_key)) {
        return true;
    }
    const std::optional<Answer> read = look_up(caller, *kind, made.key.id.value, request);
    return read && is_success(read->status()) &&
           compare_identities(made.call, made.request.marks, read->call()) == Agreement::same;
}

bool is_about(const Case& test_case, const Place& place) {
    const std::optional<Place>& tested = test_case.tested;
    return (tested && is_within(*tested, place)) ||
           std::ranges::count(test_case.written, place) > 0;
}

// The body may repeat the key of the path.
bool give_other_key(const Caller& caller, Prepared& request, const Mention& target, int attempt) {
    const std::string old = text_at(request, target.place);
    const int seed = seed_of(request.operation->path + old + std::to_string(attempt));
    const std::optional<Json> key = unheard_of(request.inputs, target.place, seed);
    if (!key) {
        return false;
    }
    for (const Mention& mention :
         caller.suite().resources().mentions_in(*request.operation, request.inputs)) {
        if (mention.resource == target.resource && text_at(request, mention.place) == old) {
            request.set(mention.place,
                        fitted(*key, schemas_at(request.inputs, mention.place)).value_or(*key));
        }
    }
    request.is_diverted = request.is_diverted || !request.is_marked(target.place);
    request.mark(target.place, *key);
    return true;
}

bool names_nothing(const Caller& caller, const Case& test_case, const Prepared& request,
                   const Mention& target) {
    const Aim aim = test_case.expectation.aim;
    const Json& key = *find_value(request.inputs, target.place);
    const bool is_tested = is_about(test_case, target.place);
    const bool is_unheard_of =
        request.is_marked(target.place) || (is_tested && aim == Aim::absence);
    if (is_unheard_of && plain_text(key).size() >= min_unique_length) {
        return true;
    }
    const std::optional<Answer> read =
        target.resource ? look_up(caller, *target.resource, key, request) : std::nullopt;
    const int status = read ? read->status() : 0;
    const bool is_invalid = is_tested && aim == Aim::refusal;
    if (read && (read->is_missing() || (is_invalid && refuses_inputs(status)))) {
        return true;
    }
    // An id below its minimum is 0, which may well exist. A malformed text will not.
    return !is_success(status) && (is_unheard_of || (is_invalid && key.is_string()));
}

}  // namespace

bool is_at_disposal(const Caller& caller, const Prepared& request, const Mention& target) {
    const Operation& operation = *request.operation;
    const FixedValues fixed = caller.suite().fixed_values(operation);
    if (request.names_own(target) || fixed.pins(request.inputs, target.place) ||
        is_below_own(caller, request, target) || names_own_elsewhere(caller, request, target)) {
        return true;
    }
    return reach_of(caller.suite().resources(), operation) == Reach::adds &&
           !operation.path.ends_with('}') &&
           (fixed.holds(request.inputs, target.place) || adds_removable_child(caller, request) ||
            listed_values(schemas_at(request.inputs, target.place)));
}

bool is_sure_of_aim(const Case& test_case, const Prepared& request,
                    const std::vector<Mention>& targets) {
    const auto is_sure = [&](const Mention& target) {
        const Parameter* parameter = target.place.parameter;
        return parameter != nullptr && (is_in_path(target.place) || parameter->required);
    };
    const auto is_spoilt = [&](const Mention& target) {
        const bool is_tested = test_case.tested && is_within(target.place, *test_case.tested);
        return test_case.expectation.aim == Aim::refusal &&
               (is_tested || test_case.damage != Damage::none);
    };
    const auto asks_for_all = [&](const Place& place) {
        return lowercase(name_of(place)) == "all" && *find_value(request.inputs, place) != false;
    };
    const bool replaces_all = request.operation->method == "PUT" && request.inputs.body.is_array();
    return std::ranges::any_of(targets, is_sure) ||
           (std::ranges::none_of(targets, is_spoilt) && !replaces_all &&
            std::ranges::none_of(places_of_scalars(request.inputs), asks_for_all));
}

bool aim_at_nothing(const Caller& caller, const Case& test_case, Prepared& request,
                    const Mention& target) {
    // The other request of a story would not follow to another key.
    const bool is_ours = request.is_marked(target.place);
    const bool may_move = !is_about(test_case, target.place) && (is_ours || !test_case.story);
    if (may_move && !is_ours) {
        give_other_key(caller, request, target, 0);
    }
    for (int attempt = 1; !names_nothing(caller, test_case, request, target); ++attempt) {
        if (!may_move || attempt > max_other_keys ||
            !give_other_key(caller, request, target, attempt)) {
            return false;
        }
    }
    request.is_new = request.is_new || is_in_path(target.place);
    return true;
}

std::string why_not_own(const Prepared& request) {
    if (!request.lack.empty()) {
        return "it has no resource of its own, since " + request.lack;
    }
    return request.subject != nullptr && !is_safe_method(request.subject->call.operation->method)
               ? "nothing shows that what " + name_of(*request.subject->call.operation) +
                     " answers with is new, and has that key"
               : "it could change a record that the tests did not make";
}

}  // namespace specgate::inline runner
