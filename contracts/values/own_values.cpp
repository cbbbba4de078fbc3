#include "contracts/values/own_values.h"

#include <algorithm>

#include "contracts/http/names.h"
#include "contracts/messages/examples.h"
#include "specs/documents/json_text.h"
#include "specs/samples/sample.h"
#include "specs/schemas/children.h"
#include "specs/schemas/evaluate.h"
#include "specs/schemas/pattern.h"
#include "support/digest.h"
#include "support/text.h"
#include "support/unicode.h"

namespace specgate::inline contracts {
namespace {

using Schemas = std::vector<const Schema*>;

constexpr int least_seed = 100'000;
constexpr int seed_count = 900'000;

// A service may well hold a record for each of fewer numbers than this.
constexpr double min_sparse_range = 5'000;

constexpr std::string_view unique_start = "uq";
constexpr size_t unique_digits = 6;

size_t find_unique_part(const std::string& text) {
    for (size_t at = 0; (at = text.find(unique_start, at)) != std::string::npos; ++at) {
        const size_t digits = at + unique_start.size();
        if (std::min(text.find_first_not_of("0123456789", digits), text.size()) >=
            digits + unique_digits) {
            return at;
        }
    }
    return std::string::npos;
}

std::string with_unique_part(const std::string& text, int seed) {
    const std::string old =
        text.substr(find_unique_part(text), unique_start.size() + unique_digits);
    return replace_all(text, old, unique_part(seed));
}

bool fits(const Schemas& schemas, const Json& value) {
    return schemas.empty() || is_valid(*schemas.front(), value);
}

// Within 32 bits, since that is what a column holds when the spec is silent.
std::optional<Json> rare_number(const Schemas& schemas, int seed) {
    double maximum = 2'000'000'000;
    for (const Schema* schema : schemas) {
        if (schema->maximum.value != nullptr) {
            maximum = std::min(maximum, schema->maximum.value->get<double>());
        }
    }
    if (maximum < min_sparse_range) {
        return std::nullopt;
    }
    const auto most = static_cast<std::int64_t>(maximum);
    const Json number = most - 1 - seed % (most / 10);
    return fits(schemas, number) ? std::optional(number) : std::nullopt;
}

std::optional<Json> rare_text(const Schemas& schemas, const std::string& name, int seed) {
    const Schema text{.types = {Type::string}};
    const Conjunction wanted{schemas.empty() ? &text : schemas.front(), &text};
    const SampleRules rules{.variant = seed, .name = name, .uses_examples = false};
    std::optional<Json> value = sample(wanted, rules);
    // A date or a pair of letters is one of few, and so is what the next seed gives again.
    const std::string format = format_of(schemas);
    const bool is_rare =
        value && plain_text(*value).size() > 3 && !format.starts_with("date") &&
        value != sample(wanted, {.variant = seed + 9, .name = name, .uses_examples = false});
    return is_rare ? value : std::nullopt;
}

std::string with_ending(const std::string& text, int seed) {
    std::string kept = text;
    std::string ending;
    const size_t count = std::min<size_t>(4, (character_count(text) + 1) / 2);
    for (int rest = seed; ending.size() < count; rest /= 26) {
        while (is_continuation(kept.back())) {
            kept.pop_back();
        }
        kept.pop_back();
        ending += static_cast<char>('a' + rest % 26);
    }
    return kept + ending;
}

bool may_be_unique(const Inputs& inputs, const Place& place) {
    const Json& value = *find_value(inputs, place);
    const std::string name = name_of(place);
    if (has_unique_part(value)) {
        return true;
    }
    return value.is_string() ? names_an_identity(name) || contains(plain_text(value), "@")
                             : value.is_number_integer() && lowercase(name) == "id";
}

std::vector<Place> changeable_places(const Inputs& inputs, const PlaceFilter& is_wanted) {
    std::vector<Place> places = places_of_scalars(inputs);
    std::erase_if(places, [&](const Place& place) {
        const bool is_member = place.parameter == nullptr && !place.pointer.empty();
        return !(is_member || has_unique_part(*find_value(inputs, place))) || !is_wanted(place);
    });
    return places;
}

// Equal texts stay equal, and different ones different.
bool replace(Inputs& inputs, const Place& place, int seed) {
    const int own_seed = seed_of(std::to_string(seed) + plain_text(*find_value(inputs, place)));
    std::optional<Json> value = unheard_of(inputs, place, own_seed);
    if (value) {
        set_value(inputs, place, std::move(*value));
    }
    return value.has_value();
}

bool replace_ending(Inputs& inputs, const Place& place, int seed) {
    const Json& old = *find_value(inputs, place);
    const Schemas schemas = schemas_at(inputs, place);
    const Json value = old.is_string() ? Json(with_ending(plain_text(old), seed)) : old;
    const bool changes = value != old && !listed_values(schemas) && fits(schemas, value);
    if (changes) {
        set_value(inputs, place, value);
    }
    return changes;
}

}  // namespace

int seed_of(std::string_view text) {
    return least_seed + static_cast<int>(Digest().add(text).number() % seed_count);
}

std::string unique_part(int seed) {
    return std::string(unique_start) + std::to_string(least_seed + seed % seed_count);
}

bool has_unique_part(const Json& value) {
    return value.is_string() &&
           find_unique_part(value.get_ref<const std::string&>()) != std::string::npos;
}

std::optional<Json> unheard_of(const Inputs& inputs, const Place& place, int seed) {
    const Schemas schemas = schemas_at(inputs, place);
    const Json& present = *find_value(inputs, place);
    if (listed_values(schemas)) {
        return std::nullopt;
    }
    if (has_unique_part(present)) {
        const Json other = with_unique_part(plain_text(present), seed);
        return fits(schemas, other) ? std::optional(other) : std::nullopt;
    }
    if (present.is_number()) {
        return rare_number(schemas, seed);
    }
    return present.is_string() ? rare_text(schemas, name_of(place), seed) : std::nullopt;
}

bool is_written_in_spec(const Inputs& inputs, const Place& place) {
    const std::string text = plain_text(*find_value(inputs, place));
    const auto shows_it = [&](const Example& example) {
        const Json* written = find_at(*example.value, place.pointer);
        return written != nullptr && plain_text(*written) == text;
    };
    const auto gives_it = [&](const Schema* schema) {
        const auto is_it = [&](const Node& node) {
            return node && plain_text(node.value()) == text;
        };
        return is_it(schema->default_value) || std::ranges::any_of(schema->examples, is_it);
    };
    const Schemas schemas = schemas_at(inputs, place);
    return std::ranges::any_of(
               place.parameter ? examples_of(*place.parameter) : examples_of(*inputs.content),
               shows_it) ||
           std::ranges::any_of(schemas, gives_it) || listed_values(schemas);
}

void personalise(Inputs& inputs, int seed, const PlaceFilter& stays) {
    const auto is_invented_identity = [&](const Place& place) {
        return may_be_unique(inputs, place) && !stays(place) && !is_written_in_spec(inputs, place);
    };
    for (const Place& place : changeable_places(inputs, is_invented_identity)) {
        replace(inputs, place, seed);
    }
}

bool tells_of_duplicate(const HttpResponse& response) {
    static const Pattern words(R"(already|duplicate|\bunique\b|taken|in use|(?<!not )exists)");
    const int status = response.status;
    return (refuses_inputs(status) || status == 409) &&
           words.matches(lowercase(repair_utf8(response.body)));
}

std::vector<Place> avoid_conflict(Inputs& inputs, int seed, const HttpResponse& refusal,
                                  const PlaceFilter& stays, const std::optional<Place>& tested) {
    const std::string complaint = lowercase(refusal.body);
    const auto is_free_text = [&](const Place& place) {
        return find_value(inputs, place)->is_string() && !names_an_id(name_of(place)) &&
               !stays(place);
    };
    const auto is_suspect = [&](const Place& place) {
        return (may_be_unique(inputs, place) && !stays(place)) ||
               (is_free_text(place) && contains(complaint, lowercase(name_of(place))));
    };
    std::vector<Place> places = changeable_places(inputs, is_suspect);
    if (places.empty()) {
        places = changeable_places(inputs, is_free_text);
    }
    std::erase_if(places, [&](const Place& place) {
        return !(place == tested ? replace_ending : replace)(inputs, place, seed);
    });
    return places;
}

}  // namespace specgate::inline contracts
