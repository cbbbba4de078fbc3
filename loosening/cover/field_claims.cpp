#include "loosening/cover/field_claims.h"

#include <cmath>

#include <nlohmann/json.hpp>

#include "assertions/model/accepted_numbers.h"
#include "assertions/model/folding.h"
#include "assertions/model/lists.h"
#include "assertions/model/words.h"
#include "specs/schemas/values.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

Json part_as_json(const Term& term) {
    return json_of(term).value_or(computed_value);
}

std::optional<Json> json_of_map(const Term& map) {
    Json object = Json::object();
    for (const Term& entry : map->operands) {
        // A spread such as `...defaults`, or a computed key, may add any key.
        if (!is_list(entry) || !is_string(value_of(entry->operands[0]))) {
            return std::nullopt;
        }
        object[value_of(entry->operands[0])->text] = part_as_json(entry->operands[1]);
    }
    return object;
}

using Answer = std::optional<bool>;

bool names_key(const Claim& claim) {
    return claim.relation == Relation::contains && is_string(value_of(claim.expected));
}

// By the names that the languages have for JSON's types.
Answer is_of_type(const Json& value, const Term& type) {
    static const std::vector<std::pair<Type, std::string>> names = {
        {Type::string, "str string text"},
        {Type::integer, "int integer long int32 int64"},
        {Type::number, "float double number numeric decimal float64"},
        {Type::boolean, "bool boolean"},
        {Type::array, "list array tuple"},
        {Type::object, "dict hash map object mapping"},
        {Type::null, "nonetype nilclass null"},
    };
    const std::string name = lowercase(type->text.substr(type->text.rfind('.') + 1));
    const auto* row =
        find_first(names, [&](const auto& one) { return is_listed(name, one.second); });
    return row == nullptr ? Answer() : has_type(value, row->first);
}

Answer relates_as_text(const Claim& claim, const Json& value, const std::string& expected) {
    const std::string text = value.is_string() ? value.get<std::string>() : "";
    switch (claim.relation) {
        case Relation::contains: return contains(text, expected);
        case Relation::starts_with: return text.starts_with(expected);
        case Relation::ends_with: return text.ends_with(expected);
        case Relation::matches: return value.is_string() ? Pattern(expected).search(text) : false;
        default: return std::nullopt;
    }
}

// Without regard to the claim's negation.
Answer relates(Claim claim, const Json& value, Aspect read) {
    claim.negated = false;
    if (read == Aspect::type || claim.relation == Relation::instance_of) {
        return claim.expected ? is_of_type(value, claim.expected) : std::nullopt;
    }
    if (claim.relation == Relation::truthy) {
        return !value.empty() && value != false && value != 0 && value != Json("");
    }
    if (is_numeric(claim)) {
        return value.is_number() && accepts(claim, value.get<double>());
    }
    const std::optional<Json> expected = json_of(claim.expected);
    if (expected && claim.relation == Relation::equal) {
        return same_value(value, *expected);
    }
    const bool expects_text = expected && expected->is_string();
    return expects_text ? relates_as_text(claim, value, expected->get<std::string>())
                        : std::nullopt;
}

Answer passes_compound(const Claim& claim, const ResponsePlace& place, const Json* value,
                       Aspect aspect) {
    const bool decisive = claim.relation == Relation::any_of;
    bool is_known = true;
    for (const Claim& part : claim.parts) {
        const Answer own = passes(part, place, value, aspect);
        if (own == decisive) {
            return decisive;
        }
        is_known = is_known && own.has_value();
    }
    return is_known ? Answer(!decisive) : std::nullopt;
}

// Splits `body == {"a": 1, "b": 2}` or `set(body) == {"a", "b"}` into one claim for each key.
std::vector<Claim> claims_by_key(const Claim& claim) {
    if (!is_exact(claim) || !claim.expected) {
        return {};
    }
    const bool lists_keys =
        (is_operation(claim.subject, "set") || is_operation(claim.subject, "sorted")) &&
        !claim.subject->operands.empty();
    std::vector<Claim> claims;
    for (const Term& entry : claim.expected->operands) {
        if (is_map(claim.expected) && is_list(entry)) {
            claims.push_back({Relation::equal, fold_item(claim.subject, entry->operands[0]),
                              entry->operands[1]});
        } else if (lists_keys && is_string(entry)) {
            claims.push_back({Relation::contains, claim.subject->operands[0], entry});
        }
    }
    return claims;
}

}  // namespace

std::optional<Json> json_of(const Term& term) {
    if (!term) {
        return std::nullopt;
    }
    const Term& value = value_of(term);
    switch (value->form) {
        case Form::null: return Json();
        case Form::boolean: return Json(value->number != 0);
        case Form::text: return Json(value->text);
        case Form::map: return json_of_map(value);
        case Form::list: return Json(transformed(value->operands, part_as_json));
        default: break;
    }
    const std::optional<double> number = number_of(term);
    return number ? std::optional(json_number(*number)) : std::nullopt;
}

Json json_number(double number) {
    constexpr double largest_exact = 9e15;
    const bool is_whole = number == std::floor(number) && std::abs(number) < largest_exact;
    return is_whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

std::vector<Claim> single_claims_of(const Claim& claim) {
    const std::vector<Claim> parts =
        claim.relation == Relation::all_of ? claim.parts : claims_by_key(claim);
    if (parts.empty()) {
        return {claim};
    }
    std::vector<Claim> singles;
    for (const Claim& part : parts) {
        append(singles, single_claims_of(part));
    }
    return singles;
}

ResponsePlace place_claimed_by(const Claim& claim) {
    if (is_compound(claim)) {
        return place_claimed_by(claim.parts[0]);
    }
    const ResponsePlace place = read_of(claim.subject).place;
    return names_key(claim) ? place_within(place, value_of(claim.expected)->text) : place;
}

bool asks_for_presence(const Claim& claim) {
    const bool refuses_null = claim.relation == Relation::equal && is_null(claim.expected);
    return claim.negated ? refuses_null : claim.relation == Relation::truthy || names_key(claim);
}

Answer passes(const Claim& claim, const ResponsePlace& place, const Json* value, Aspect aspect) {
    if (claim.relation == Relation::always || claim.relation == Relation::never) {
        return claim.relation == Relation::always;
    }
    if (is_compound(claim)) {
        return passes_compound(claim, place, value, aspect);
    }
    const PlaceRead read = read_of(claim.subject);
    if (!is_same_place(read.place, place)) {
        const bool asks_for_key = names_key(claim) && is_same_place(place_claimed_by(claim), place);
        return asks_for_key ? Answer((value != nullptr) != claim.negated) : std::nullopt;
    }
    const Json seen = value != nullptr ? *value : json_of(read.stand_in).value_or(Json());
    const bool has_size = aspect == Aspect::size && value != nullptr && !value->is_null();
    if ((read.aspect == Aspect::size) != has_size && !asks_for_presence(claim) &&
        !asks_for_presence(negation_of(claim))) {
        return value == nullptr || value->is_null() ? Answer(false) : std::nullopt;
    }
    const Answer answer = relates(claim, seen, read.aspect);
    // A value that is not a number fails both `x < 5` and `x >= 5`.
    const bool is_out_of_kind = is_bound(claim) && !seen.is_number();
    return answer ? Answer(*answer != claim.negated && !is_out_of_kind) : std::nullopt;
}

}  // namespace specgate::inline loosening
