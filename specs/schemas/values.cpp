#include "specs/schemas/values.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <nlohmann/json.hpp>

#include "support/text.h"

namespace specgate::inline specs {
namespace {

__extension__ using Wide = unsigned __int128;

// digits × 10^exponent, without the sign.
struct Decimal {
    Wide digits = 0;
    int exponent = 0;
};

// A double stands for the shortest decimal that reads back as it, which is what was written.
Decimal to_decimal(const Json& number) {
    if (number.is_number_integer()) {
        return {static_cast<std::uint64_t>(std::fabs(exact(number)))};
    }
    std::array<char, 40> buffer{};
    std::to_chars(buffer.data(), buffer.data() + buffer.size(), std::fabs(number.get<double>()),
                  std::chars_format::scientific);
    const std::string text = buffer.data();
    const size_t e = text.find('e');
    Decimal decimal{.exponent = std::stoi(text.substr(e + 1)) + 1};
    for (const char digit : text.substr(0, e)) {
        if (digit != '.') {
            decimal.digits = decimal.digits * 10 + static_cast<unsigned>(digit - '0');
            --decimal.exponent;
        }
    }
    return decimal;
}

Json::value_t kind_of(const Json& value) {
    return value.is_number() ? Json::value_t::number_float : value.type();
}

std::partial_ordering compare_values(const Json& left, const Json& right) {
    if (kind_of(left) != kind_of(right)) {
        return static_cast<int>(kind_of(left)) <=> static_cast<int>(kind_of(right));
    }
    if (left.is_number()) {
        return exact(left) <=> exact(right);
    }
    if (left.is_string()) {
        return left.get_ref<const std::string&>() <=> right.get_ref<const std::string&>();
    }
    if (left.is_primitive()) {
        return (left == true) <=> (right == true);
    }
    std::partial_ordering order = left.size() <=> right.size();
    for (auto ours = left.begin(), theirs = right.begin(); std::is_eq(order) && ours != left.end();
         ++ours, ++theirs) {
        const bool keys_differ = left.is_object() && ours.key() != theirs.key();
        order = keys_differ ? ours.key() <=> theirs.key() : compare_values(*ours, *theirs);
    }
    return order;
}

}  // namespace

long double exact(const Json& number) {
    if (number.is_number_unsigned()) {
        return number.get<std::uint64_t>();
    }
    if (number.is_number_integer()) {
        return number.get<std::int64_t>();
    }
    // The least 64-bit integer is read as an integer, so this double is a lesser one, rounded.
    const long double value = number.get<double>();
    return value == INT64_MIN ? value - 1 : value;
}

bool is_multiple(const Json& number, const Json& step) {
    Decimal dividend = to_decimal(number);
    Decimal divisor = to_decimal(step);
    for (; divisor.exponent > dividend.exponent && divisor.digits <= dividend.digits;
         --divisor.exponent) {
        divisor.digits *= 10;
    }
    Wide remainder = dividend.digits % divisor.digits;
    for (; dividend.exponent > divisor.exponent; --dividend.exponent) {
        remainder = remainder * 10 % divisor.digits;
    }
    return remainder == 0;
}

bool has_type(const Json& value, Type type) {
    switch (type) {
        case Type::null: return value.is_null();
        case Type::boolean: return value.is_boolean();
        case Type::integer:
            return value.is_number_integer() ||
                   (value.is_number() && std::trunc(exact(value)) == exact(value));
        case Type::number: return value.is_number();
        case Type::string: return value.is_string();
        case Type::array: return value.is_array();
        case Type::object: return value.is_object();
    }
    return false;
}

bool same_value(const Json& left, const Json& right) {
    if (left.is_string() && right.is_string()) {
        return left.get_ref<const std::string&>() == right.get_ref<const std::string&>();
    }
    return std::is_eq(compare_values(left, right));
}

bool value_precedes(const Json& left, const Json& right) {
    return std::is_lt(compare_values(left, right));
}

std::string describe_types(const std::vector<Type>& types) {
    std::vector<std::string> names;
    for (const Type type : types) {
        const bool needs_an = type == Type::integer || type == Type::array || type == Type::object;
        const char* article = needs_an ? "an " : "a ";
        names.push_back((type == Type::null ? "" : article) + std::string(name_of(type)));
    }
    return join(names, " or ");
}

}  // namespace specgate::inline specs
