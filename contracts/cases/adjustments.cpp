#include "contracts/cases/adjustments.h"

#include <algorithm>
#include <utility>

#include "contracts/cases/complaints.h"
#include "contracts/cases/hinted_values.h"
#include "contracts/http/names.h"
#include "contracts/messages/bodies.h"
#include "specs/documents/json_text.h"
#include "specs/schemas/children.h"
#include "specs/schemas/evaluate.h"
#include "support/words.h"

namespace specgate::inline contracts {
namespace {

constexpr int max_attempts = 20;
constexpr size_t max_values_of_member = 4;
constexpr size_t max_members_alone = 3;
constexpr int max_member_depth = 3;

// The members that the objects in the body have, or may have.
void add_members(const Inputs& inputs, const Place& place, int depth, std::vector<Place>& members) {
    const Json* value = find_value(inputs, place);
    if (value == nullptr || depth > max_member_depth) {
        return;
    }
    if (value->is_array()) {
        add_members(inputs, child_of(place, "0"), depth, members);
    }
    if (!value->is_object()) {
        return;
    }
    std::set<std::string> names = property_names(schemas_at(inputs, place));
    for (const auto& member : value->items()) {
        names.insert(member.key());
    }
    for (const std::string& name : names) {
        const Place member = child_of(place, name);
        if (std::ranges::none_of(schemas_at(inputs, member), &Schema::read_only)) {
            members.push_back(member);
            add_members(inputs, member, depth + 1, members);
        }
    }
}

template <typename Test>
std::vector<Place> members_that(const Inputs& inputs, const Test& test) {
    std::vector<Place> members;
    add_members(inputs, {}, 1, members);
    std::erase_if(members, [&](const Place& member) { return !test(member); });
    return members;
}

}  // namespace

bool can_carry_members(const Inputs& inputs) {
    return inputs.content != nullptr && encode_body(*inputs.content, Json{{"name", "value"}});
}

std::vector<Place> adjust(Inputs& inputs, const Adjustments& adjustments,
                          const PlaceFilter& stays) {
    std::vector<Place> changed;
    if (adjustments.empty() || !can_carry_members(inputs)) {
        return changed;
    }
    for (const auto& [place, value] : adjustments) {
        const Json* holder = find_value(inputs, parent_of(place));
        if (holder != nullptr && holder->is_object() && !stays(place)) {
            set_value(inputs, place, value);
            changed.push_back(place);
        }
    }
    return changed;
}

Adjustments adjustments_towards(const Inputs& usual, const Inputs& other) {
    Adjustments adjustments;
    if (usual.content != other.content || !usual.body.is_object() || !other.body.is_object()) {
        return adjustments;
    }
    for (const auto& [name, value] : other.body.items()) {
        if (!usual.body.contains(name) || usual.body.at(name) != value) {
            adjustments.push_back({child_of({}, name), value});
        }
    }
    return adjustments;
}

bool has_same_members(const Json& one, const Json& other) {
    if (!one.is_object() || !other.is_object() || one.size() != other.size()) {
        return false;
    }
    for (auto member = one.begin(); member != one.end(); ++member) {
        if (!other.contains(member.key())) {
            return false;
        }
    }
    return true;
}

std::vector<Place> filling_switches(const Inputs& creation) {
    std::vector<Place> switches;
    if (creation.content == nullptr || !creation.body.is_object()) {
        return switches;
    }
    const auto fills = [](const std::string& word) {
        return word == "init" || word == "initialize" || word == "initialise";
    };
    for (const std::string& name : property_names(schemas_at(creation, {}))) {
        const Place place = child_of({}, name);
        if (!creation.body.contains(name) && std::ranges::any_of(split_words(name), fills) &&
            any_has_type(schemas_at(creation, place), Type::boolean)) {
            switches.push_back(place);
        }
    }
    return switches;
}

AdjustmentSearch::AdjustmentSearch(Inputs usual, PlaceFilter is_fixed)
    : usual_(std::move(usual)),
      is_fixed_(std::move(is_fixed)),
      bodies_{compact_json(usual_.body)} {}

std::optional<Adjustments> AdjustmentSearch::next() {
    std::deque<Adjustments>& queue = guided_.empty() ? blind_ : guided_;
    if (queue.empty() || ++count_ > max_attempts) {
        return std::nullopt;
    }
    last_ = std::move(queue.front());
    queue.pop_front();
    return last_;
}

// Only a complaint that is new shows progress, and is followed up.
void AdjustmentSearch::note_refusal(const HttpResponse& refusal) {
    Inputs refused = usual_;
    adjust(refused, last_, is_fixed_);
    const std::string complaint = complaint_in(refusal);
    if (!complaints_.insert(gist_of(complaint, refused)).second) {
        return;
    }
    follow_paths(complaint);
    const auto is_named = [&](const Place& member) { return is_about(complaint, refused, member); };
    propose(members_that(refused, is_named), last_, complaint, guided_);

    const auto may_be_malformed = [&](const Place& member) {
        const Json* value = find_value(refused, member);
        return value != nullptr && value->is_string() && has_common_form(name_of(member)) &&
               !is_written_in_spec(refused, member);
    };
    propose(members_that(refused, may_be_malformed), last_, "", blind_);

    const auto is_often_needed = [&](const Place& member) {
        const std::string name = name_of(member);
        const std::vector<const Schema*> schemas = schemas_at(refused, member);
        const bool is_likely = (names_an_identity(name) && !names_an_id(name)) ||
                               names_a_password(name) || listed_values(schemas) ||
                               !described_values(schemas).empty();
        return is_likely && parent_of(member) == Place() && find_value(refused, member) == nullptr;
    };
    propose(members_that(refused, is_often_needed), last_, "", blind_);
}

// A path leaves no doubt about the member that is meant, but its holder may have to be added.
void AdjustmentSearch::follow_paths(const std::string& complaint) {
    Adjustments start = last_;
    Inputs body = usual_;
    adjust(body, start, is_fixed_);
    const auto is_spelt = [&](const Place& member) { return spells_path(complaint, member); };
    const auto is_missing_holder = [&](const Place& member) {
        const auto is_asked_for = [&](const auto& name) {
            return is_spelt(child_of(member, name));
        };
        return find_value(body, member) == nullptr &&
               std::ranges::any_of(property_names(schemas_at(body, member)), is_asked_for);
    };
    for (const Place& holder : members_that(body, is_missing_holder)) {
        const std::vector<Json> values = hinted_values(body, holder, "");
        if (const auto object = std::ranges::find_if(values, &Json::is_object);
            object != values.end()) {
            start.push_back({holder, *object});
        }
    }
    adjust(body, start, is_fixed_);
    propose(members_that(body, is_spelt), start, complaint, guided_);
}

// All the members together, with each of their values in turn; and then a few of them alone.
void AdjustmentSearch::propose(const std::vector<Place>& members, const Adjustments& start,
                               const std::string& complaint, std::deque<Adjustments>& queue) {
    Inputs refused = usual_;
    adjust(refused, start, is_fixed_);
    std::vector<std::pair<Place, std::vector<Json>>> choices;
    for (const Place& member : members) {
        if (std::vector<Json> values = hinted_values(refused, member, complaint); !values.empty()) {
            choices.emplace_back(member, std::move(values));
        }
    }
    for (size_t turn = 0; turn < max_values_of_member; ++turn) {
        Adjustments together = start;
        for (const auto& [member, values] : choices) {
            together.push_back({member, values[std::min(turn, values.size() - 1)]});
        }
        offer(std::move(together), queue);
    }
    for (size_t index = 0; index < std::min(choices.size(), max_members_alone); ++index) {
        Adjustments alone = start;
        alone.push_back({choices[index].first, choices[index].second.front()});
        offer(std::move(alone), queue);
    }
}

void AdjustmentSearch::offer(Adjustments adjustments, std::deque<Adjustments>& queue) {
    Inputs inputs = usual_;
    adjust(inputs, adjustments, is_fixed_);
    const Schema* schema = inputs.content != nullptr ? inputs.content->schema : nullptr;
    if (schema != nullptr && is_valid(*schema, inputs.body, {Direction::request}) &&
        bodies_.insert(compact_json(inputs.body)).second) {
        queue.push_back(std::move(adjustments));
    }
}

}  // namespace specgate::inline contracts
