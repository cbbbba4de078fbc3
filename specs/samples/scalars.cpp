#include "specs/samples/scalars.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "specs/samples/pattern_writer.h"
#include "specs/schemas/children.h"
#include "specs/schemas/formats.h"
#include "specs/schemas/values.h"
#include "support/text.h"
#include "support/unicode.h"

namespace specgate::inline specs {
namespace {

constexpr size_t max_text_length = 100'000;
constexpr int number_attempts = 100;

// Long enough for texts of many variants to differ.
constexpr size_t scattered_length = 8;

NumberRange common_bounds(const Conjunction& schemas) {
    constexpr auto infinity = std::numeric_limits<long double>::infinity();
    NumberRange range{-infinity, infinity};
    for (const Schema* schema : schemas) {
        if (schema->minimum.value != nullptr) {
            range.least = std::max(range.least, exact(*schema->minimum.value));
        }
        if (schema->maximum.value != nullptr) {
            range.most = std::min(range.most, exact(*schema->maximum.value));
        }
    }
    return range;
}

// A period's end must follow its start, and no schema can say so.
bool names_an_end(const std::string& name) {
    return name.starts_with("end") || name.ends_with("end") || name.ends_with("to") ||
           contains(name, "until") || contains(name, "expir") || contains(name, "checkout") ||
           contains(name, "check_out");
}

std::string format_for(const Conjunction& schemas, const std::string& name) {
    if (std::string written = format_of(schemas); !written.empty()) {
        return written;
    }
    for (const char* format : {"email", "url", "uuid", "password"}) {
        if (name.ends_with(format)) {
            return format;
        }
    }
    return "";
}

std::string fit(std::string text, CountRange length) {
    const size_t count = character_count(text);
    if (count < length.least) {
        return text.append(length.least - count, 'a');
    }
    return count > length.most ? text.substr(text.size() - length.most) : text;
}

bool propose_matches(const Pattern& pattern, CountRange length, int variant,
                     const Acceptor& accept) {
    PatternWriter writer(pattern.source());
    const auto first = static_cast<size_t>(variant);
    for (size_t attempt = 0; attempt < 8; ++attempt) {
        PatternWriter::Choices choices{.branch = first + attempt / 2,
                                       .first = first + attempt / 2,
                                       .stride = attempt % 2,
                                       .scatter = variant < few_variants ? 0 : first};
        const size_t shortest = character_count(writer.write(choices));
        const size_t roomy = variant < few_variants ? 1 : std::min(length.most, scattered_length);
        const size_t lacking = std::max({length.least, shortest, roomy}) - shortest;
        for (const size_t more : {0, 1, 2, 3, 5, 8, 12, 20}) {
            choices.extra = lacking + more;
            const std::string text = writer.write(choices);
            if (accept(text) || accept(fit(text, {.least = length.least}))) {
                return true;
            }
        }
    }
    return accept(writer.write({}));
}

}  // namespace

Json to_number(long double value) {
    if (std::trunc(value) == value && value >= -0x1p63L && value < 0x1p64L) {
        return value < 0 ? Json(static_cast<std::int64_t>(value))
                         : Json(static_cast<std::uint64_t>(value));
    }
    // Fewer digits turn 3 × 0.1 back into 0.3.
    return std::strtod(fmt::format("{:.14g}", static_cast<double>(value)).c_str(), nullptr);
}

long double common_step(const Conjunction& schemas) {
    long double step = 0;
    for (const Schema* schema : schemas) {
        step = std::max(step, schema->multiple_of != nullptr ? exact(*schema->multiple_of) : 0);
    }
    return step > 0 ? step : 1;
}

CountRange common_range(const Conjunction& schemas, CountRange Schema::*count) {
    CountRange range;
    for (const Schema* schema : schemas) {
        range.least = std::max(range.least, (schema->*count).least);
        range.most = std::min(range.most, (schema->*count).most);
    }
    return range;
}

bool propose_numbers(const Conjunction& schemas, Type type, int variant, const Acceptor& accept) {
    const auto [least, most] = common_bounds(schemas);
    const long double step = common_step(schemas);
    // From the allowed multiple nearest to 1, upwards and then downwards.
    const long double start = std::round(std::min(std::max({1.0L, step, least}), most) / step);
    for (const int direction : {1, -1}) {
        for (int offset = variant; offset < variant + number_attempts; ++offset) {
            if (accept(to_number((start + direction * offset) * step))) {
                return true;
            }
        }
    }
    const bool is_narrow = type == Type::number && std::isfinite(least) && std::isfinite(most);
    return accept(to_number(start * step)) ||
           (is_narrow && accept(to_number(least + (most - least) / (2 + variant))));
}

bool propose_texts(const Conjunction& schemas, std::string_view name, int variant,
                   const Acceptor& accept) {
    const CountRange length = common_range(schemas, &Schema::length);
    if (length.least > max_text_length) {
        return false;
    }
    const std::string key = lowercase(name);
    const std::string format = format_for(schemas, key);
    const int later = format.starts_with("date") && names_an_end(key) ? 4 : 0;
    if (const auto text = sample_of_format(format, variant + later)) {
        const std::string padding(length.least - std::min(length.least, text->size()), 'a');
        if (accept(*text) || accept(*text + padding) || accept(padding + *text)) {
            return true;
        }
    }
    if (accept(fit("sample" + std::to_string(variant + 1), length))) {
        return true;
    }
    return std::ranges::any_of(schemas, [&](const Schema* schema) {
        return schema->pattern && propose_matches(*schema->pattern, length, variant, accept);
    });
}

}  // namespace specgate::inline specs
