#include "contracts/resources/keys.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "contracts/http/names.h"
#include "contracts/resources/path_parts.h"
#include "specs/documents/json_text.h"
#include "specs/documents/uri.h"
#include "support/text.h"
#include "support/words.h"

namespace specgate::inline contracts {
namespace {

constexpr size_t max_ids = 5;
constexpr size_t max_values_of_qualifier = 3;
constexpr size_t max_keys = 12;

// A text or a whole number in an exchange, which might be a part of a key.
struct Field {
    std::string name;
    std::string holder;  // The member of the item that it is nested in, if any.
    Extract extract;
};

void add_fields_of(const Json& object, const Field& outer, std::vector<Field>& fields) {
    for (auto member = object.begin(); object.is_object() && member != object.end(); ++member) {
        const std::string& name = member.key();
        Field field{name, outer.holder, {.is_guess = true}};
        if (outer.extract.pointer) {
            field.extract.pointer = *outer.extract.pointer + "/" + escape_pointer_token(name);
        }
        const bool wraps = is_envelope(name) || holds_own_fields(name) || name == "_links" ||
                           name == "links" || object.size() == 1;
        if (member->is_object() && outer.holder.empty()) {
            field.holder = wraps ? "" : name;
            add_fields_of(*member, field, fields);
        } else if (member->is_number_integer() ||
                   (member->is_string() && !member->get_ref<const std::string&>().empty())) {
            field.extract.value = *member;
            fields.push_back(std::move(field));
        }
    }
}

// The answer's before the request's. Of a list, only the first item is looked at.
std::vector<Field> fields_in(const Interaction& call) {
    const Json body = parse_json(call.response.body).value_or(nullptr);
    const bool is_read = is_safe_method(call.operation->method);
    const std::string root = is_read || body.is_array() ? find_list(body).value_or("") + "/0" : "";
    std::vector<Field> fields;
    if (const Json* item = find_at(body, root)) {
        add_fields_of(*item, {.extract = {.pointer = root}}, fields);
    }
    add_fields_of(call.inputs.body, {}, fields);
    return fields;
}

// The parts of the key that a URL of the resource ends in; empty for any other text.
std::vector<std::string> parts_in_url(const ResourceKind& resource, const std::string& url) {
    std::vector<std::string> segments = split(path_of_url(url), '/');
    std::erase(segments, "");
    const auto count = static_cast<std::ptrdiff_t>(resource.qualifiers.size() + 1);
    if (std::ssize(segments) <= count || *(segments.end() - count - 1) != resource.collection) {
        return {};
    }
    return {segments.end() - count, segments.end()};
}

// Lower is likelier; nothing for a field that is no key.
std::optional<int> rank_as_id(const ResourceKind& resource, const Field& field) {
    if (!field.holder.empty() && noun_of(field.holder) != resource.noun) {
        return std::nullopt;
    }
    if (names_a_counter(resource.key) && names_a_counter(field.name)) {
        return 0;
    }
    if (const KeyFit fit = fit_as_key(resource, field.name); fit != KeyFit::none) {
        return fit >= KeyFit::generic ? 1 : 3;
    }
    // A guess goes into a URL, and so into the service's log.
    if (names_a_password(field.name) || contains(lowercase(field.name), "secret")) {
        return std::nullopt;
    }
    if (names_an_identity(field.name) || names_a_counter(field.name) || field.name == "path") {
        return split_words(field.name).size() == 1 ? 5 : 6;
    }
    return std::nullopt;
}

// {owner} may be `owner`, `owner_name` or `owner.login`.
std::optional<int> rank_as_qualifier(const std::string& qualifier, const Field& field) {
    const std::vector<std::string> wanted = split_words(qualifier);
    const std::vector<std::string> words = split_words(field.holder + " " + field.name);
    if (words == wanted) {
        return 0;
    }
    if (wanted.empty() || words.empty() || words.front() != wanted.front()) {
        return std::nullopt;
    }
    if (names_an_id(field.name)) {
        return names_an_id(qualifier) ? 1 : 4;
    }
    const bool is_handle =
        field.name == "login" || field.name == "username" || field.name == "slug";
    return names_an_identity(field.name) ? std::optional(is_handle ? 2 : 3) : std::nullopt;
}

using Ranked = std::vector<std::pair<int, Extract>>;

std::vector<Extract> best_of(Ranked ranked, size_t count) {
    std::ranges::stable_sort(ranked, {}, &Ranked::value_type::first);
    std::vector<Extract> best;
    for (const auto& entry : ranked) {
        const auto is_same = [&](const Extract& other) {
            return plain_text(other.value) == plain_text(entry.second.value);
        };
        if (best.size() < count && std::ranges::none_of(best, is_same)) {
            best.push_back(entry.second);
        }
    }
    return best;
}

std::vector<Extract> propose_ids(const ResourceKind& resource, const std::optional<Extract>& named,
                                 const std::vector<Field>& fields) {
    Ranked ranked;
    if (named) {
        ranked.emplace_back(named->is_guess ? 2 : -1, *named);
    }
    for (Field field : fields) {
        if (const std::optional<int> rank = rank_as_id(resource, field)) {
            ranked.emplace_back(*rank, field.extract);
        } else if (const auto parts = parts_in_url(resource, plain_text(field.extract.value));
                   !parts.empty() && field.extract.pointer) {
            field.extract.value = percent_decode(parts.back());
            field.extract.is_last_segment = true;
            ranked.emplace_back(4, field.extract);
        }
    }
    return best_of(std::move(ranked), max_ids);
}

std::vector<Extract> propose_qualifiers(const ResourceKind& resource, size_t index,
                                        const Interaction& call, const std::vector<Field>& fields) {
    const std::string& qualifier = resource.qualifiers[index];
    Ranked ranked;
    const auto add_from_url = [&](const std::string& url) {
        if (const std::vector<std::string> parts = parts_in_url(resource, url); !parts.empty()) {
            ranked.emplace_back(5,
                                Extract{.value = percent_decode(parts[index]), .is_guess = true});
        }
    };
    for (const Field& field : fields) {
        if (const std::optional<int> rank = rank_as_qualifier(qualifier, field)) {
            ranked.emplace_back(*rank, field.extract);
        }
        add_from_url(plain_text(field.extract.value));
    }
    add_from_url(find_header(call.response.headers, "Location").value_or(""));
    for (const auto& [parameter, value] : call.inputs.parameters) {
        if (parameter->location == Location::path) {
            ranked.emplace_back(6, Extract{.value = value, .is_guess = true});
        }
    }
    return best_of(std::move(ranked), max_values_of_qualifier);
}

// A link, the path of the creation, Location, or the answer's member of the very name. In a list,
// only an id is beyond doubt: its `name` may be for people to read.
bool is_beyond_doubt(const ResourceKind& resource, const Interaction& call, const Extract& id) {
    if (call.operation == resource.creator &&
        (!resource.expression.empty() || is_made_at_its_key(resource))) {
        return true;
    }
    const bool is_answered = id.pointer || !id.header.empty();
    return !id.is_guess && is_answered &&
           (!is_safe_method(call.operation->method) || names_an_id(resource.key));
}

}  // namespace

std::vector<Key> propose_keys(const ResourceKind& resource, const Interaction& call) {
    const std::optional<Extract> named = find_id(resource, call);
    const bool is_sure = named && is_beyond_doubt(resource, call, *named);
    const bool is_at_its_path =
        contains(shape_key(call.operation->path), shape_key(resource.item_path));
    if (is_sure && (resource.qualifiers.empty() || is_at_its_path)) {
        return {{*named}};
    }
    const std::vector<Field> fields = fields_in(call);
    std::vector<Key> keys;
    for (const Extract& id : is_sure ? std::vector{*named} : propose_ids(resource, named, fields)) {
        keys.push_back({id});
    }
    for (size_t index = 0; index < resource.qualifiers.size(); ++index) {
        std::vector<Key> longer;
        for (const Extract& qualifier : propose_qualifiers(resource, index, call, fields)) {
            for (Key key : keys) {
                key.qualifiers.push_back(qualifier);
                longer.push_back(std::move(key));
            }
        }
        longer.resize(std::min(longer.size(), max_keys));
        keys = std::move(longer);
    }
    return keys;
}

std::string recipe_of(const Key& key) {
    std::string recipe = key.id.pointer.value_or(key.id.header);
    for (const Extract& qualifier : key.qualifiers) {
        recipe += " " + qualifier.pointer.value_or("");
    }
    return recipe;
}

std::vector<Place> places_before(const Operation& operation, const Place& place, size_t count) {
    if (count == 0 || !is_in_path(place)) {
        return {};
    }
    const std::vector<std::string> names =
        final_parameters(path_through(operation.path, place.parameter->name));
    std::vector<Place> places;
    for (size_t index = 0; names.size() > count && index < count; ++index) {
        const std::string& name = names[names.size() - 1 - count + index];
        const Parameter* parameter = find_parameter(operation, "path." + name);
        if (parameter == nullptr) {
            return {};
        }
        places.push_back({parameter});
    }
    return places;
}

}  // namespace specgate::inline contracts
