#include "specs/diff/operation_pairs.h"

#include <array>
#include <map>
#include <utility>

namespace specgate {
namespace {

// An empty key matches nothing.
using Key = std::string (*)(const Operation& operation, const std::string& base_path);

std::string address_of(const Operation& operation, const std::string& base_path) {
    return operation.method + " " + base_path + operation.path;
}

std::string address_shape_of(const Operation& operation, const std::string& base_path) {
    return shape_of(address_of(operation, base_path));
}

std::string path_shape_of(const Operation& operation, const std::string& /*base_path*/) {
    return shape_of(name_of(operation));
}

std::string id_of(const Operation& operation, const std::string& /*base_path*/) {
    return operation.id;
}

constexpr auto passes = std::to_array<std::pair<Key, Match>>({{address_of, Match::address},
                                                              {address_shape_of, Match::address},
                                                              {path_shape_of, Match::path},
                                                              {id_of, Match::id}});

}  // namespace

std::vector<OperationPair> pair_operations(const Routes& before, const Routes& after) {
    std::vector<OperationPair> pairs;
    pairs.reserve(after.operations.size());
    for (const Operation& operation : after.operations) {
        pairs.push_back({.after = &operation});
    }
    std::vector<const Operation*> unpaired;
    unpaired.reserve(before.operations.size());
    for (const Operation& operation : before.operations) {
        unpaired.push_back(&operation);
    }
    for (const auto& [key_of, match] : passes) {
        std::multimap<std::string, OperationPair*> open;
        for (OperationPair& pair : pairs) {
            if (pair.before == nullptr) {
                open.emplace(key_of(*pair.after, after.base_path), &pair);
            }
        }
        open.erase("");
        for (const Operation*& operation : unpaired) {
            if (const auto found = open.extract(key_of(*operation, before.base_path))) {
                found.mapped()->before = std::exchange(operation, nullptr);
                found.mapped()->match = match;
            }
        }
        std::erase(unpaired, nullptr);
    }
    for (const Operation* operation : unpaired) {
        pairs.push_back({.before = operation});
    }
    return pairs;
}

}  // namespace specgate
