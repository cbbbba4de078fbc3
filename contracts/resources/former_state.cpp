#include "contracts/resources/former_state.h"

#include <algorithm>

#include "contracts/http/names.h"
#include "specs/schemas/children.h"
#include "specs/schemas/evaluate.h"

namespace specgate::inline contracts {
namespace {

using Schemas = std::vector<const Schema*>;

// What becomes of a member that the writer's schema does not name.
enum class Unnamed { kept, dropped };

Schemas schemas_of(const Schemas& object, const std::string& name) {
    return with_alternatives(schemas_of_member(object, name));
}

// A read may show stars for a secret, and a new login would lock the tests out.
bool is_delicate(const std::string& name, const Json& value) {
    return value.is_string() &&
           ((names_a_secret(name) && name != "key") || name == "username" || name == "login");
}

bool holds_records(const Json& value) {
    return value.is_array() && !value.empty() && value.front().contains("id");
}

Json writable_part(const Json& value, const Schemas& schemas, Unnamed unnamed) {
    if (!value.is_object()) {
        return value;
    }
    const bool is_free_form = property_names(schemas).empty();
    Json part = Json::object();
    for (const auto& [name, member] : value.items()) {
        const Schemas own = schemas_of(schemas, name);
        const bool is_taken = own.empty()
                                  ? is_free_form || unnamed == Unnamed::kept
                                  : std::ranges::none_of(own, &Schema::read_only) &&
                                        (!member.is_null() || is_valid(*own.front(), member));
        if (is_taken && !is_delicate(name, member) && !holds_records(member)) {
            part[name] = writable_part(member, own, unnamed);
        }
    }
    return part;
}

Json writable_part(const FormerState& former, const Json& value, Unnamed unnamed) {
    return writable_part(value, schemas_at(former.content->schema, ""), unnamed);
}

// The name of a member of `sent` that `undoing` would not overwrite; empty if there is none.
std::string find_uncovered(const Json& sent, const Json& undoing) {
    for (auto member = sent.begin();
         sent.is_object() && undoing.is_object() && member != sent.end(); ++member) {
        std::string name = undoing.contains(member.key())
                               ? find_uncovered(*member, undoing.at(member.key()))
                               : member.key();
        if (!name.empty()) {
            return name;
        }
    }
    return "";
}

// A write of the whole may drop what it is not given. That is no loss only where a read would have
// shown a value, and showed none.
std::string find_unseen(const Schemas& taken, const Schemas& shown_as, const Json& shown,
                        const Json& undoing) {
    for (const std::string& name : property_names(taken)) {
        const Schemas own = schemas_of(taken, name);
        const Schemas seen = schemas_of(shown_as, name);
        const bool is_unset =
            shown.contains(name) ? shown.at(name).is_null()
                                 : !seen.empty() && std::ranges::none_of(seen, &Schema::write_only);
        if (!undoing.contains(name) && !is_unset && std::ranges::none_of(own, &Schema::read_only)) {
            return name;
        }
        const bool is_nested = undoing.contains(name) && undoing.at(name).is_object();
        if (std::string inner =
                is_nested ? find_unseen(own, seen, shown.at(name), undoing.at(name)) : "";
            !inner.empty()) {
            return inner;
        }
    }
    return "";
}

Json with_bookkeeping_of(Json value, const Json& other) {
    for (auto member = other.begin(); other.is_object() && member != other.end(); ++member) {
        if (names_bookkeeping(member.key()) && value.contains(member.key())) {
            value[member.key()] = *member;
        }
    }
    return value;
}

}  // namespace

std::string obstacle_to_undoing(const FormerState& former, const Inputs& write) {
    if (!former.value.is_object() || undoing_bodies(former, former.value).empty()) {
        return "what a read shows is not a body that it takes";
    }
    if (write.content != nullptr && !write.body.is_object()) {
        return "there is no telling what it would make of this body";
    }
    const Json undoing = writable_part(former, former.value, Unnamed::dropped);
    std::string name = find_uncovered(write.body, undoing);
    if (name.empty() && former.writer->method != "PATCH") {
        name = find_unseen(schemas_at(former.content->schema, ""), former.shown_as, former.value,
                           undoing);
    }
    return name.empty() ? "" : "no read gives a value of `" + name + "` that could be written back";
}

std::vector<Json> undoing_bodies(const FormerState& former, const Json& present) {
    std::vector<Json> bodies;
    // A service may insist on the present version, to keep two writers apart.
    for (const Json& state : {former.value, with_bookkeeping_of(former.value, present)}) {
        for (const Unnamed unnamed : {Unnamed::kept, Unnamed::dropped}) {
            Json body = writable_part(former, state, unnamed);
            const Schema* schema = former.content->schema;
            if (std::ranges::count(bodies, body) == 0 &&
                (schema == nullptr || is_valid(*schema, body, {Direction::request}))) {
                bodies.push_back(std::move(body));
            }
        }
    }
    return bodies;
}

bool is_as_before(const FormerState& former, const Json& present) {
    const Json expected = with_bookkeeping_of(former.value, present);
    for (const auto& [name, value] : expected.items()) {
        if (!value.is_null() && !present.contains(name)) {
            return false;
        }
    }
    return writable_part(former, expected, Unnamed::dropped) ==
           writable_part(former, present, Unnamed::dropped);
}

}  // namespace specgate::inline contracts
