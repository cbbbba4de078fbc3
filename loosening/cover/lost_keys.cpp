#include "loosening/cover/lost_keys.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "loosening/cover/cover.h"
#include "loosening/finding/operations.h"
#include "specs/model/api.h"
#include "specs/schemas/children.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

// Of all that the operation answers, at any depth.
std::set<std::string> fields_of(const Operation* operation) {
    if (operation == nullptr) {
        return {};
    }
    Conjunction open;
    for (const Response& response : operation->responses) {
        for (const Content& content : response.contents) {
            open.push_back(content.schema);
        }
    }
    std::set<const Schema*> seen;
    std::set<std::string> fields;
    while (!open.empty()) {
        for (const Schema* schema : with_alternatives(std::exchange(open, {}))) {
            if (seen.insert(schema).second) {
                open.push_back(schema->items);
                for (const auto& [name, member] : schema->properties) {
                    fields.insert(name);
                    open.push_back(member);
                }
            }
        }
    }
    return fields;
}

std::vector<OperationChange> operations_named_in(const std::string& source,
                                                 const std::vector<ApiChange>& apis) {
    std::vector<OperationChange> all = all_operations(apis);
    std::erase_if(all, [](const OperationChange& one) { return one.base == nullptr; });
    std::vector<OperationChange> named;
    std::ranges::copy_if(all, std::back_inserter(named), [&](const OperationChange& one) {
        const std::string& path = one.base->path;
        return path.size() > 1 && contains(source, path.substr(0, path.find('{')));
    });
    return named.empty() ? all : named;
}

Cover cover_of(const std::string& field, const std::vector<OperationChange>& operations) {
    Cover cover;
    for (const OperationChange& operation : operations) {
        const std::string name = name_of(*operation.base);
        if (fields_of(operation.head).contains(field)) {
            return {false, fmt::format("{} still has the field `{}`", name, field),
                    operation.head->position, fmt::format("removing `{}` from {}", field, name)};
        }
        if (fields_of(operation.base).contains(field)) {
            cover = {true, fmt::format("{} no longer has the field `{}`", name, field),
                     operation.base->position};
        }
    }
    return cover;
}

}  // namespace

void cover_lost_keys(const std::vector<std::string>& keys, const std::string& test_source,
                     const std::vector<ApiChange>& apis, Loosening& loosening) {
    const std::vector<OperationChange> operations =
        operations_named_in(test_source, apis_for(loosening.position.file, apis));
    Cover cover;
    for (const std::string& key : keys) {
        // What lay within a lost key went with it.
        const size_t dot = key.rfind('.');
        if (dot != std::string::npos && std::ranges::count(keys, key.substr(0, dot)) > 0) {
            continue;
        }
        cover = cover_of(key.substr(dot + 1), operations);
        if (!cover.covered) {
            break;
        }
    }
    loosening.covered = cover.covered;
    loosening.cover = cover.sentence;
    loosening.would_cover = cover.remedy;
    loosening.cover_position = cover.position;
}

}  // namespace specgate::inline loosening
