// Changes to the media types of a body, in a request or a response.
#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "specs/compare/identity.h"
#include "specs/diff/parts.h"
#include "specs/media_types.h"
#include "specs/schemas/children.h"
#include "support/text.h"

namespace specgate {
namespace {

using ContentPair = Versions<const Content*>;

// Such as "version=2". The character set is left out.
std::set<std::string> parameters_of(const std::string& media_type) {
    const std::vector<std::string> parts = split(replace_all(lowercase(media_type), " ", ""), ';');
    std::set<std::string> parameters(parts.begin() + 1, parts.end());
    std::erase_if(parameters, [](const std::string& text) { return text.starts_with("charset="); });
    return parameters;
}

// What would describe a body of this content's type in the other version; or null.
const Content* find_cover(const Content& content, const std::vector<Content>& others) {
    const Content* cover = find_content(others, content.media_type);
    if (cover == nullptr) {
        return nullptr;
    }
    const std::set<std::string> own = parameters_of(content.media_type);
    const std::set<std::string> other = parameters_of(cover->media_type);
    return own.empty() || other.empty() || own == other ? cover : nullptr;
}

// OpenAPI 3.1 describes a file by its media type alone.
const Schema* schema_of(const Content& content) {
    if (content.schema == nullptr) {
        return nullptr;
    }
    const Schema* schema = behind_references(content.schema);
    const bool is_any_file = (is_binary(*schema) || !schema->content_media_type.empty()) &&
                             !is_json(content.media_type) && schema->content_encoding.empty() &&
                             schema->length.least == 0 && schema->length.most == SIZE_MAX;
    return is_any_file ? nullptr : schema;
}

Encoding encoding_of(const Content& content, const std::string& field) {
    const auto written = content.field_encodings.find(field);
    return written == content.field_encodings.end() ? Encoding() : written->second;
}

class ContentComparison {
public:
    ContentComparison(const std::vector<Content>& before, const std::vector<Content>& after,
                      const Subject& body, Ledger& ledger)
        : before_(before), after_(after), body_(body), ledger_(ledger) {}

    void compare() {
        for (const Content& content : before_) {
            pair({&content, find_cover(content, after_)});
        }
        for (const Content& content : after_) {
            pair({find_cover(content, before_), &content});
        }
        // A body that goes from one kind of JSON to another is still the same body.
        if (pairs_.empty() && is_json(before_[0].media_type) && is_json(after_[0].media_type)) {
            pairs_.push_back({&before_.front(), &after_.front()});
        }
        for (const ContentPair& pair : pairs_) {
            Subject subject = body_;
            subject.places = places_of(*pair.before, *pair.after);
            subject.name += pairs_.size() > 1 ? " as " + essence_of(pair.after->media_type) : "";
            ledger_.add_schema_changes(subject, {schema_of(*pair.before), schema_of(*pair.after)});
            compare_examples(pair.before->examples, pair.after->examples, subject, ledger_);
        }
    }

private:
    // Media types that share their schemas are compared once.
    void pair(const ContentPair& pair) {
        if (pair.before == nullptr || pair.after == nullptr) {
            tell_lone(pair);
            return;
        }
        const auto is_alike = [&](const ContentPair& known) {
            return say_the_same(*known.before, *pair.before) &&
                   say_the_same(*known.after, *pair.after);
        };
        if (std::ranges::none_of(pairs_, is_alike)) {
            pairs_.push_back(pair);
        }
        const bool has_encodings =
            !pair.before->field_encodings.empty() || !pair.after->field_encodings.empty();
        if (has_encodings && body_.message == Direction::request &&
            compared_forms_.insert(pair.after).second) {
            compare_fields(*pair.before, *pair.after);
        }
    }

    bool say_the_same(const Content& first, const Content& second) const {
        SchemaComparison& comparison = ledger_.comparison_for(body_.message);
        return &first == &second || comparison.are_identical(schema_of(first), schema_of(second));
    }

    void tell_lone(const ContentPair& pair) {
        const bool is_added = pair.before == nullptr;
        const Content& content = is_added ? *pair.after : *pair.before;
        const bool is_request = body_.message == Direction::request;
        const bool is_range_of_others =
            std::ranges::any_of(is_added ? before_ : after_, [&](const Content& other) {
                return contains(content.media_type, "*") && find_cover(other, {content}) != nullptr;
            });
        // Swagger 2.0 without `produces` says "*/*", and converters make JSON of that.
        if (is_range_of_others && !is_request && ledger_.is_conversion()) {
            return;
        }
        SpecChange& change =
            ledger_.add(fmt::format("{}-media-type-{}", is_request ? "request" : "response",
                                    is_added ? "added" : "removed"),
                        fmt::format("{} may {} be {}", body_.name, is_added ? "now" : "no longer",
                                    content.media_type),
                        {is_added ? body_.places.before : content.position,
                         is_added ? content.position : body_.places.after});
        change.breaking =
            change.breaking && !(is_range_of_others && !ledger_.is_sent_by_clients(body_.message));
    }

    void compare_fields(const Content& before, const Content& after) {
        const Conjunction parts = with_conjuncts({before.schema});
        for (const std::string& field : property_names(parts)) {
            const Conjunction schemas = schemas_of_member(parts, field);
            Encoding was = encoding_of(before, field);
            Encoding is = encoding_of(after, field);
            // A type that only one version states may be the one that was implied.
            if (was.media_type.empty() || is.media_type.empty()) {
                was.media_type = is.media_type = "";
            }
            const std::string old_text = describe_encoding(was, schemas.front());
            const std::string new_text = describe_encoding(is, schemas.front());
            if (old_text != new_text) {
                ledger_.add("request-encoding-changed",
                            fmt::format("the field {} is now written {}, and was written {}", field,
                                        new_text, old_text),
                            places_of(before, after));
            }
        }
    }

    const std::vector<Content>& before_;
    const std::vector<Content>& after_;
    const Subject& body_;
    Ledger& ledger_;
    std::vector<ContentPair> pairs_;
    std::set<const Content*> compared_forms_;
};

}  // namespace

void compare_contents(const std::vector<Content>& before, const std::vector<Content>& after,
                      const Subject& body, Ledger& ledger) {
    ContentComparison(before, after, body, ledger).compare();
}

}  // namespace specgate
