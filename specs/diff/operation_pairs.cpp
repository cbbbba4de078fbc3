#include "specs/diff/operation_pairs.h"

#include <array>

#include "support/pair_by_key.h"

namespace specgate::inline specs {
namespace {

// An empty key matches nothing.
using Key = std::string (*)(const Operation& operation, const std::string& base_path);

std::string address_of(const Operation& operation, const std::string& base_path) {
    const std::vector<Server>& own = operation.servers;
    return operation.method + " " + (own.empty() ? base_path : own[0].base_path) + operation.path;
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

struct Pass {
    Key key_of;
    Match match;
};

constexpr auto passes = std::to_array<Pass>({{address_of, Match::address},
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
    for (const Pass& pass : passes) {
        const auto new_key = [&](const OperationPair& pair) {
            return pass.key_of(*pair.after, after.base_path);
        };
        const auto old_key = [&](const Operation& old) {
            return pass.key_of(old, before.base_path);
        };
        for (OperationPair* pair :
             pair_by_key(pairs, &OperationPair::before, unpaired, new_key, old_key)) {
            pair->match = pass.match;
        }
    }
    for (const Operation* operation : unpaired) {
        pairs.push_back({.before = operation});
    }
    return pairs;
}

}  // namespace specgate::inline specs
