// Texts of extreme length, outside ASCII, and against their pattern or format.
#include <algorithm>
#include <array>

#include "contracts/cases/variation.h"
#include "contracts/http/names.h"
#include "specs/samples/sample.h"
#include "specs/samples/scalars.h"
#include "specs/schemas/children.h"
#include "support/text.h"
#include "support/unicode.h"

namespace specgate::inline contracts {
namespace {

// Servers limit the size of a URL, a header and a body, whatever the spec says.
constexpr size_t max_parameter_length = 1'024;
constexpr size_t max_body_length = 65'536;

// Characters of two, three and four bytes, one of them written from right to left.
constexpr auto foreign = std::to_array<std::string_view>({"é", "🙂", "東", "ж", "ع", "ß"});

// The formats whose validators agree with one another.
constexpr auto firm_formats =
    std::to_array<std::string_view>({"date", "date-time", "time", "duration", "email", "hostname",
                                     "ipv4", "ipv6", "uri", "uuid", "uuid4"});

std::optional<Json> invented(Conjunction schemas, CountRange length) {
    const Schema demand{.types = {Type::string}, .length = length};
    schemas.push_back(&demand);
    return sample(schemas, {.direction = Direction::request, .uses_examples = false});
}

// Pattern and format stay, so that the length is all that is wrong.
std::vector<Json> of_forbidden_length(const Site& site, size_t length) {
    Schema shape{.format = format_of(site.schemas)};
    for (const Schema* schema : site.schemas) {
        shape.pattern = schema->pattern ? schema->pattern : shape.pattern;
    }
    const std::optional<Json> text = invented({&shape}, {length, length});
    return text ? std::vector<Json>{*text} : std::vector<Json>();
}

bool may_be_foreign(const Site& site) {
    const Parameter* parameter = site.place.parameter;
    const bool is_in_header = parameter != nullptr && (parameter->location == Location::header ||
                                                       parameter->location == Location::cookie);
    const std::string format = format_of(site.schemas);
    return !is_in_header && (format.empty() || format == "password");
}

// Java and JavaScript count an emoji twice, so the text leaves room for that.
std::string foreign_text(CountRange length) {
    std::string text;
    size_t count = 0;
    for (const std::string_view character : foreign) {
        if (count == 0 || count + 2 <= length.most) {
            text += character;
            ++count;
        }
    }
    const size_t wanted = std::max(length.least, std::min(count + 6, length.most - 1));
    return text.append(wanted - std::min(wanted, count), 'a');
}

// A control of ordinary length, made in the same way, shows whether invented text is welcome.
void add_lengths(const Site& site, CountRange length, std::vector<Variation>& variations) {
    const size_t limit = site.place.parameter != nullptr ? max_parameter_length : max_body_length;
    const bool is_plain = format_of(site.schemas).empty() && !names_an_id(name_of(site.place));
    const bool is_password = names_a_password(name_of(site.place));
    const std::optional<Json> ordinary =
        invented(site.schemas, {length.least + 1, length.most - 1});
    const auto add_valid = [&](const char* name, size_t count) {
        if (const std::optional<Json> text = invented(site.schemas, {count, count})) {
            const bool may_be_weak = is_password && count == length.least;
            variations.push_back(
                {name, {*text}, "", is_plain && ordinary && !may_be_weak, ordinary});
        }
    };
    if (length.least > 0 && length.least <= limit) {
        add_valid("at minimum length", length.least);
        // Outside JSON, many servers take an empty value for an absent one.
        if (length.least > 1 || site.is_in_json()) {
            variations.push_back(
                {"too short", of_forbidden_length(site, length.least - 1), "minLength"});
        }
    }
    if (length.most <= limit) {
        if (length.most > length.least) {
            add_valid("at maximum length", length.most);
        }
        variations.push_back({"too long", of_forbidden_length(site, length.most + 1), "maxLength"});
    }
}

void add_free_texts(const Site& site, CountRange length, std::vector<Variation>& variations) {
    if (length.least == 0 && site.is_in_json() && format_of(site.schemas).empty()) {
        variations.push_back({"empty", {""}});
    }
    if (!may_be_foreign(site) || length.most == 0 || length.least > max_parameter_length) {
        return;
    }
    variations.push_back({"in Unicode", {foreign_text(length)}});
    // A service that counts bytes refuses this one, and accepts the control.
    if (site.is_in_json() && length.most >= 4 && length.most <= max_body_length) {
        const size_t least = std::max<size_t>(length.least, 2);
        variations.push_back({"at maximum length in Unicode",
                              {replace_all(std::string(length.most, '.'), ".", foreign[0])},
                              "",
                              true,
                              std::string(foreign[0]) + std::string(least - 1, 'a')});
    }
}

// The same length and the same case, since services trim and fold before they check.
std::vector<Json> against_pattern(const std::string& text) {
    std::vector<Json> candidates;
    for (const char intruder : {'~', '!', '0', 'x'}) {
        const size_t count = std::max<size_t>(character_count(text), 1);
        if (count == text.size()) {
            candidates.emplace_back(text.substr(0, count - 1) + intruder);
            candidates.emplace_back(intruder + text.substr(1));
        }
        candidates.emplace_back(std::string(count, intruder));
    }
    candidates.emplace_back(text + "~");
    return candidates;
}

}  // namespace

void add_text_variations(const Site& site, std::vector<Variation>& variations) {
    const std::string format = format_of(site.schemas);
    if (format == "binary") {
        return;
    }
    const CountRange length = common_range(site.schemas, &Schema::length);
    add_lengths(site, length, variations);
    add_free_texts(site, length, variations);
    const auto& text = site.value().get_ref<const std::string&>();
    if (std::ranges::any_of(site.schemas,
                            [](const Schema* schema) { return schema->pattern.has_value(); })) {
        variations.push_back({"against pattern", against_pattern(text), "pattern"});
    }
    if (std::ranges::count(firm_formats, format) > 0) {
        variations.push_back({"against format",
                              {"not~a~" + format, std::string(character_count(text), '~')},
                              "format"});
    }
}

}  // namespace specgate::inline contracts
