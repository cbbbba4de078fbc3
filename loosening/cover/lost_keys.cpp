// Whether a change to the spec accounts for the keys that a snapshot has lost.
#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "loosening/cover/elements.h"
#include "loosening/finding/operations.h"
#include "loosening/finding/unpaired.h"
#include "specs/schemas/children.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

// The names of the fields in all of the operation's responses, at any depth.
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

std::vector<OperationPair> operations_named_in(const std::string& source,
                                               const std::vector<ApiChange>& apis) {
    std::vector<OperationPair> all = all_operations(apis);
    std::erase_if(all, [](const OperationPair& one) { return one.before == nullptr; });
    std::vector<OperationPair> named;
    std::ranges::copy_if(all, std::back_inserter(named), [&](const OperationPair& one) {
        const std::string& path = one.before->path;
        return path.size() > 1 && contains(source, path.substr(0, path.find('{')));
    });
    return named.empty() ? all : named;
}

Cover cover_of_field(const std::string& field, const std::vector<OperationPair>& operations) {
    Cover cover;
    for (const OperationPair& operation : operations) {
        const std::string name = name_of(*operation.before);
        if (fields_of(operation.after).contains(field)) {
            return {false, fmt::format("{} still has the field `{}`", name, field),
                    operation.after->position, fmt::format("removing `{}` from {}", field, name)};
        }
        if (fields_of(operation.before).contains(field)) {
            cover = {true, fmt::format("{} no longer has the field `{}`", name, field),
                     operation.before->position};
        }
    }
    return cover;
}

}  // namespace

Cover cover_lost_keys(const std::vector<std::string>& keys, const std::string& test_source,
                      const std::vector<ApiChange>& apis) {
    const std::vector<OperationPair> operations = operations_named_in(test_source, apis);
    const std::set<std::string> lost(keys.begin(), keys.end());
    // A key inside another lost key needs no cover of its own.
    const auto outermost = pointers_to(keys, [&](const std::string& key) {
        return !contains(key, ".") || !lost.contains(key.substr(0, key.rfind('.')));
    });
    return cover_of_all(outermost, [&](const std::string* key) {
        return cover_of_field(key->substr(key->rfind('.') + 1), operations);
    });
}

}  // namespace specgate::inline loosening
