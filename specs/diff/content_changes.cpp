// Changes to the media types of a body, in a request or a response.
#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "specs/compare/identity.h"
#include "specs/diff/parts.h"
#include "specs/model/media_types.h"
#include "support/text.h"

namespace specgate::inline specs {
namespace {

using ContentPair = Versions<const Content*>;

// Such as "version=2". The charset is left out.
std::set<std::string> naming_parameters(const Content& content) {
    std::set<std::string> texts;
    for (const auto& [name, value] : parameters_of(content.media_type)) {
        if (name != "charset") {
            texts.insert(fmt::format("{}={}", name, value));
        }
    }
    return texts;
}

// Text that names no charset is taken to be UTF-8.
std::string charset_of(const Content& content) {
    return parameters_of(content.media_type).emplace("charset", "utf-8").first->second;
}

// What would describe a body of this content's type in the other version; or null.
const Content* find_covering_content(const Content& content, const std::vector<Content>& others) {
    for (const Content* cover : find_contents(others, content.media_type)) {
        if (contains(cover->media_type, "*") || charset_of(*cover) == charset_of(content)) {
            return cover;
        }
    }
    return nullptr;
}

// The same; but of "a/b; version=1" and "a/b; version=2", only one can have become plain "a/b".
const Content* find_successor(const Content& content, const std::vector<Content>& own,
                              const std::vector<Content>& others) {
    const Content* cover = find_covering_content(content, others);
    if (cover == nullptr || contains(cover->media_type, "*")) {
        return cover;
    }
    const Content* rival = find_covering_content(*cover, own);
    const bool is_taken =
        rival != nullptr && naming_parameters(*rival) != naming_parameters(content);
    return is_taken ? nullptr : cover;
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

class ContentComparison {
public:
    ContentComparison(const std::vector<Content>& before, const std::vector<Content>& after,
                      const Subject& body, Ledger& ledger)
        : before_(before), after_(after), body_(body), ledger_(ledger) {}

    void compare() {
        for (const Content& content : before_) {
            pair({&content, find_successor(content, before_, after_)});
        }
        for (const Content& content : after_) {
            pair({find_successor(content, after_, before_), &content});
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
        if (compared_.emplace(pair.before, pair.after).second) {
            compare_writing(*pair.before, *pair.after);
        }
    }

    // How a value is put into this media type, whatever the value may be.
    void compare_writing(const Content& before, const Content& after) {
        if (contains(before.media_type, "*") || contains(after.media_type, "*")) {
            return;
        }
        const Subject body{body_.name, body_.message, places_of(before, after)};
        tell_parameters(before, after, "removed", body);
        tell_parameters(after, before, "added", body);
        if (!before.field_encodings.empty() || !after.field_encodings.empty()) {
            compare_fields(before, after, body.message, ledger_);
        }
        if (is_xml(after.media_type) && before.schema && after.schema &&
            !std::exchange(has_compared_xml_, true)) {
            compare_xml({before.schema, after.schema}, body, ledger_);
        }
    }

    void tell_parameters(const Content& content, const Content& other, const std::string& outcome,
                         const Subject& body) {
        for (const std::string& parameter : naming_parameters(content)) {
            if (!naming_parameters(other).contains(parameter)) {
                ledger_.add(fmt::format("{}-media-parameter-{}", noun_of(body.message), outcome),
                            fmt::format("the media type of {} {} has {}", body.name,
                                        outcome == "added" ? "now" : "no longer", parameter),
                            body.places);
            }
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
                return contains(content.media_type, "*") &&
                       find_covering_content(other, {content}) != nullptr;
            });
        // Swagger 2.0 without `produces` says "*/*", and converters make JSON of that.
        if (is_range_of_others && !is_request && ledger_.is_conversion()) {
            return;
        }
        SpecChange& change = ledger_.add(
            fmt::format("{}-media-type-{}", noun_of(body_.message), is_added ? "added" : "removed"),
            fmt::format("{} may {} be {}", body_.name, is_added ? "now" : "no longer",
                        content.media_type),
            {is_added ? body_.places.before : content.position,
             is_added ? content.position : body_.places.after});
        change.breaking =
            change.breaking && !(is_range_of_others && !ledger_.is_sent_by_clients(body_.message));
    }

    const std::vector<Content>& before_;
    const std::vector<Content>& after_;
    const Subject& body_;
    Ledger& ledger_;
    std::vector<ContentPair> pairs_;
    std::set<std::pair<const Content*, const Content*>> compared_;
    bool has_compared_xml_ = false;
};

}  // namespace

void compare_contents(const std::vector<Content>& before, const std::vector<Content>& after,
                      const Subject& body, Ledger& ledger) {
    ContentComparison(before, after, body, ledger).compare();
}

}  // namespace specgate::inline specs
