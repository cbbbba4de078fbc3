#include "runner/records/object_tally.h"

#include <algorithm>
#include <utility>

#include <nlohmann/json.hpp>

#include "specs/documents/json_text.h"
#include "specs/documents/uri.h"
#include "specs/model/media_types.h"
#include "specs/schemas/children.h"
#include "specs/schemas/evaluate.h"

namespace specgate::inline runner {
namespace {

// A recursive schema would otherwise have as many places as the data has levels.
constexpr int max_object_depth = 8;

const Schema* schema_for(const Response& documented, const std::string& media_type) {
    const Content* content = find_content(documented.contents, media_type);
    if (content == nullptr && !documented.contents.empty()) {
        content = &documented.contents.front();  // A wrong label must not hide a loss.
    }
    const bool is_document = content != nullptr && !content->is_sequence &&
                             (is_json(media_type) || is_json(content->media_type));
    return is_document ? content->schema : nullptr;
}

// An undocumented success is read as the first documented one that has a body.
const Schema* schema_for(const Operation& operation, const HttpResponse& response) {
    const std::string media_type = find_header(response.headers, "Content-Type").value_or("");
    if (const Response* documented = find_response(operation, response.status)) {
        return schema_for(*documented, media_type);
    }
    for (const Response& documented : operation.responses) {
        if (documented.status.starts_with('2') && !documented.contents.empty()) {
            return schema_for(documented, media_type);
        }
    }
    return nullptr;
}

// The schemas, with all that they include, and those of their alternatives that the value meets.
Conjunction schemas_met_by(const Json& value, const Conjunction& schemas) {
    Conjunction all = with_conjuncts(schemas);
    for (size_t index = 0; index < all.size(); ++index) {
        const Schema& schema = *all[index];
        for (const auto* branches : {&schema.one_of, &schema.any_of}) {
            for (const Schema* branch : *branches) {
                if (is_valid(*branch, value, {Direction::response})) {
                    add_conjuncts(*branch, all);
                }
            }
        }
    }
    return all;
}

SchemasByName optional_properties(const Conjunction& schemas) {
    SchemasByName properties;
    for (const Schema* schema : schemas) {
        properties.insert(schema->properties.begin(), schema->properties.end());
    }
    for (const Schema* schema : schemas) {
        for (const std::string& name : schema->required) {
            properties.erase(name);
        }
    }
    std::erase_if(properties, [](const auto& property) {
        return is_withheld(*property.second, Direction::response);
    });
    return properties;
}

// The keys of a map are data, so they are written as list indexes are.
std::string token_for(const std::string& key, const Conjunction& schemas) {
    const bool is_named = std::ranges::any_of(
        schemas, [&](const Schema* schema) { return schema->properties.contains(key); });
    return is_named ? escape_pointer_token(key) : "*";
}

// The walk through one answer.
struct ObjectWalk {
    SentObjects& objects;
    const std::string& case_name;
    std::string operation;
    int status = 0;

    void visit(const Json& value, const Conjunction& given, const std::string& place, int depth) {
        if (given.empty() || depth > max_object_depth) {
            return;
        }
        const Conjunction schemas = schemas_met_by(value, given);
        if (value.is_object()) {
            note(value, schemas, place);
        }
        size_t index = 0;
        for (auto child = value.begin(); child != value.end(); ++child, ++index) {
            if (child->is_structured() && value.is_array()) {
                visit(*child, schemas_of_item(schemas, index), place + "/*", depth + 1);
            } else if (child->is_structured()) {
                visit(*child, schemas_of_member(schemas, child.key()),
                      place + "/" + token_for(child.key(), schemas), depth + 1);
            }
        }
    }

    void note(const Json& value, const Conjunction& schemas, const std::string& place) {
        const auto [entry, is_first] = objects.try_emplace({operation, status, place});
        SentObject& object = entry->second;
        if (!is_first) {
            std::erase_if(object.always,
                          [&](const std::string& name) { return !value.contains(name); });
            std::erase_if(object.never,
                          [&](const auto& property) { return value.contains(property.first); });
            return;
        }
        object.case_name = case_name;
        for (const auto& [name, schema] : optional_properties(schemas)) {
            if (value.contains(name)) {
                object.always.insert(name);
            } else {
                object.never[name] = schema->source ? schema->source.position() : Position();
            }
        }
    }
};

}  // namespace

void ObjectTally::add(const Operation& operation, const std::string& case_name,
                      const HttpResponse& response) {
    const Schema* schema = is_success(response.status) && !response.is_cut_off
                               ? schema_for(operation, response)
                               : nullptr;
    const std::optional<Json> body = schema != nullptr ? parse_json(response.body) : std::nullopt;
    if (body && body->is_structured()) {
        const std::scoped_lock lock(mutex_);
        ObjectWalk{objects_, case_name, name_of(operation), response.status}.visit(*body, {schema},
                                                                                   "", 0);
    }
}

SentObjects ObjectTally::take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(objects_, {});
}

}  // namespace specgate::inline runner
