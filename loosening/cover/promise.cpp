// What one version of the spec says of a field or header of a response.
#include "loosening/cover/promise.h"

#include <algorithm>

#include "assertions/model/lists.h"
#include "assertions/model/words.h"
#include "specs/documents/json_text.h"
#include "specs/schemas/children.h"
#include "specs/schemas/evaluate.h"

namespace specgate::inline loosening {
namespace {

constexpr size_t max_alternatives = 64;

// One conjunction for each branch of the first `oneOf` or `anyOf`.
std::vector<Conjunction> branches_of(const Conjunction& schemas) {
    const Conjunction all = with_conjuncts(schemas);
    std::vector<Conjunction> branches;
    for (const Schema* schema : all) {
        for (const Schema* branch : schema->one_of.empty() ? schema->any_of : schema->one_of) {
            add_conjuncts(*branch, branches.emplace_back(all));
        }
        if (!branches.empty()) {
            return branches;
        }
    }
    return {all};
}

std::string property_called(const std::string& step, const Conjunction& schemas) {
    std::set<std::string> names = property_names(schemas);
    for (const Schema* schema : schemas) {
        names.insert(schema->required.begin(), schema->required.end());
    }
    const auto found = std::ranges::find(names, step, plain_name);
    return found == names.end() ? "" : *found;
}

bool demands_member(const Conjunction& schemas, const std::string& name) {
    return std::ranges::none_of(schemas, &Schema::nullable) && !any_has_type(schemas, Type::null) &&
           std::ranges::any_of(schemas, [&](const Schema* schema) {
               return std::ranges::count(schema->required, name) > 0;
           });
}

bool take_step(const std::string& step, Promise& promise) {
    std::vector<Conjunction> children;
    std::string name;
    bool is_required = true;
    for (const Conjunction& alternative : promise.alternatives) {
        for (const Conjunction& branch : branches_of(alternative)) {
            const std::string property =
                step == every_item ? every_item : property_called(step, branch);
            const Conjunction child = step == every_item ? schemas_of_item(branch, 0)
                                                         : schemas_of_member(branch, property);
            const bool is_named = step == every_item ? !child.empty() : !property.empty();
            if (is_named && children.size() < max_alternatives) {
                name = property;
                children.push_back(child);
            }
            is_required = is_required && (step == every_item || demands_member(branch, property));
        }
    }
    promise.name += "/" + name;
    promise.required.push_back(is_required);
    promise.alternatives = std::move(children);
    return !promise.alternatives.empty();
}

std::optional<Promise> find_header_promise(const Response& response, const ResponsePlace& place) {
    if (place.steps[0] == "contenttype" && !response.contents.empty()) {
        const auto types = transformed(response.contents, &Content::media_type);
        return Promise{"the header `Content-Type`", place, {true}, {}, types, response.position};
    }
    for (const Parameter& header : response.headers) {
        if (plain_name(header.name) == place.steps[0]) {
            return Promise{"the header `" + header.name + "`", place, {header.required},
                           {with_conjuncts({header.schema})},  {},    header.position};
        }
    }
    return std::nullopt;
}

bool meets(const Schema& schema, const Json& value, Aspect aspect) {
    if (aspect == Aspect::size) {
        if (!value.is_number_integer() || value < 0) {
            return false;
        }
        const auto size = value.get<size_t>();
        return std::ranges::all_of(conjuncts_of(schema), [&](const Schema* one) {
            return one->length.holds(size) && one->item_count.holds(size);
        });
    }
    // A tried number stands for a whole range, so `multipleOf` and `format` must not refuse it.
    return std::ranges::none_of(evaluate(schema, value), [&](const Mismatch& mismatch) {
        return aspect == Aspect::type
                   ? mismatch.pointer.empty() && is_listed(mismatch.keyword, "type anyOf oneOf")
                   : !value.is_number() || !is_listed(mismatch.keyword, "multipleOf format");
    });
}

}  // namespace

std::optional<Promise> find_promise(const Response& response, const ResponsePlace& place) {
    if (place.steps.empty()) {
        return std::nullopt;
    }
    if (place.is_header) {
        return find_header_promise(response, place);
    }
    for (const Content& content : response.contents) {
        Promise promise{
            .place = place, .alternatives = {{content.schema}}, .position = content.position};
        const auto follows = [&](const std::string& step) { return take_step(step, promise); };
        if (std::ranges::all_of(place.steps, follows)) {
            const Conjunction& first = promise.alternatives[0];
            promise.name = "`" + promise.name + "`";
            promise.position = first.empty() ? promise.position : first[0]->source.position();
            return promise;
        }
    }
    return std::nullopt;
}

std::optional<Promise> find_promise_behind(const Response& response, ResponsePlace place) {
    std::optional<Promise> promise = find_promise(response, place);
    while (!promise && !place.steps.empty() && may_be_envelope(place.steps[0])) {
        place.steps.erase(place.steps.begin());
        promise = find_promise(response, place);
    }
    return promise;
}

bool allows(const Promise& promise, const Json& value, Aspect aspect) {
    const auto is_its_type = [&](const auto& type) { return plain_text(value).starts_with(type); };
    const auto is_met = [&](const Json& meant) {
        return std::ranges::any_of(promise.alternatives, [&](const Conjunction& schemas) {
            return std::ranges::all_of(
                schemas, [&](const Schema* one) { return meets(*one, meant, aspect); });
        });
    };
    // A header is text, whatever its schema says.
    const std::optional<Json> parsed =
        promise.place.is_header && value.is_string() ? parse_json(plain_text(value)) : std::nullopt;
    return std::ranges::any_of(promise.media_types, is_its_type) || is_met(value) ||
           (parsed && is_met(*parsed));
}

std::vector<Json> listed_values_of(const Promise& promise) {
    std::vector<Json> values(promise.media_types.begin(), promise.media_types.end());
    for (const Schema* schema : schemas_of(promise)) {
        if (schema->constant != nullptr) {
            values.push_back(*schema->constant);
        }
        if (schema->enumeration != nullptr) {
            values.insert(values.end(), schema->enumeration->begin(), schema->enumeration->end());
        }
    }
    return values;
}

Conjunction schemas_of(const Promise& promise) {
    Conjunction all;
    for (const Conjunction& alternative : promise.alternatives) {
        append(all, alternative);
    }
    return with_alternatives(all);
}

}  // namespace specgate::inline loosening
