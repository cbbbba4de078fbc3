// Changes to a request's body, and to the examples and encodings of its inputs.
#include <algorithm>

#include <fmt/format.h>

#include "specs/diff/parts.h"
#include "specs/model/media_types.h"
#include "specs/schemas/children.h"
#include "specs/schemas/values.h"

namespace specgate::inline specs {
namespace {

constexpr const char* body_name = "the request body";

std::string describe_list_style(const Encoding& encoding) {
    if (encoding.explode && encoding.style != Style::simple) {
        return "once for each item";
    }
    switch (encoding.style) {
        case Style::space_delimited: return "with spaces";
        case Style::pipe_delimited: return "with pipes";
        case Style::tab_delimited: return "with tabs";
        default: return "with commas";
    }
}

std::string describe_object_style(const Encoding& encoding) {
    if (encoding.style == Style::deep_object) {
        return "as a deepObject";
    }
    return encoding.explode ? "exploded" : describe_list_style(encoding);
}

// A Swagger 2.0 body without `consumes` becomes whatever the converter makes of it.
std::vector<Content> contents_beside(const RequestBody& body, const RequestBody& other,
                                     const Ledger& ledger) {
    std::vector<Content> contents = body.contents;
    if (ledger.is_conversion() && body.is_type_assumed && other.contents.size() == 1) {
        contents[0].media_type = other.contents[0].media_type;
    }
    return contents;
}

}  // namespace

std::string describe_encoding(const Encoding& encoding, const Schema* schema) {
    if (!encoding.media_type.empty()) {
        return "as " + essence_of(encoding.media_type);
    }
    const Conjunction parts = with_alternatives({schema});
    std::string text = "plainly";
    if (any_has_type(parts, Type::object) || !property_names(parts).empty()) {
        text = describe_object_style(encoding);
    } else if (any_has_type(parts, Type::array)) {
        text = describe_list_style(encoding);
    }
    if (encoding.style == Style::label || encoding.style == Style::matrix) {
        text += encoding.style == Style::label ? " in label style" : " in matrix style";
    }
    return text;
}

// Each example of a request is a case. What it holds is prose.
void compare_examples(const std::vector<Example>& before, const std::vector<Example>& after,
                      const Subject& subject, Ledger& ledger) {
    if (subject.message != Direction::request || ledger.is_conversion()) {
        return;
    }
    for (const Example& example : before) {
        if (std::ranges::count(after, example.name, &Example::name) > 0) {
            continue;
        }
        const auto renamed = std::ranges::find_if(after, [&](const Example& other) {
            return same_value(*example.value, *other.value) &&
                   std::ranges::count(before, other.name, &Example::name) == 0;
        });
        if (renamed != after.end()) {
            ledger.add_rename(example.name, renamed->name);
        } else if (ledger.is_sent_by_clients(subject.message)) {
            ledger.add("example-removed",
                       fmt::format("{} loses its example{}{}", subject.name,
                                   example.name.empty() ? "" : " ", example.name),
                       {example.position, subject.places.after});
        }
    }
}

void compare_bodies(const Operation& before, const Operation& after, Ledger& ledger) {
    if (before.body && after.body) {
        const Subject body{body_name, Direction::request, places_of(*before.body, *after.body)};
        ledger.add_if_toggled("request-body-required",
                              {before.body->required, after.body->required}, body_name, "required",
                              body.places);
        compare_contents(contents_beside(*before.body, *after.body, ledger),
                         contents_beside(*after.body, *before.body, ledger), body, ledger);
    } else if (before.body) {
        ledger.add("request-body-removed", "no longer takes a request body",
                   {before.body->position, after.position});
    } else if (after.body) {
        ledger.add(after.body->required ? "required-request-body-added" : "request-body-added",
                   after.body->required ? "now needs a request body" : "now takes a request body",
                   {before.position, after.body->position});
    }
}

}  // namespace specgate::inline specs
