#include "gate/pairing.h"

#include <unordered_map>
#include <utility>

#include "specs/api.h"

namespace specgate {
namespace {

std::string id_key(const Result& result) {
    return result.id;
}

std::string former_id_key(const Result& result) {
    return result.former_id;
}

std::string shape_key(const Result& result) {
    const std::string operation = result.source + '\n' + shape_of(result.operation);
    if (!result.case_name.empty()) {
        return operation + " :: " + result.case_name;
    }
    return operation +
           result.id.substr(result.id.starts_with(result.operation) ? result.operation.size() : 0);
}

}  // namespace

std::vector<CheckPair> pair_checks(const RunRecord& base, const RunRecord& head) {
    std::vector<CheckPair> pairs;
    pairs.reserve(head.results.size());
    for (const Result& result : head.results) {
        pairs.push_back({.head = &result});
    }
    std::vector<const Result*> unpaired;
    unpaired.reserve(base.results.size());
    for (const Result& result : base.results) {
        unpaired.push_back(&result);
    }

    // A former id comes first, since another check may have taken it over.
    for (const auto& [head_key, base_key] :
         {std::pair(&former_id_key, &id_key), std::pair(&id_key, &id_key),
          std::pair(&shape_key, &shape_key)}) {
        std::unordered_map<std::string, CheckPair*> open;
        for (CheckPair& pair : pairs) {
            if (pair.base == nullptr) {
                open.emplace(head_key(*pair.head), &pair);
            }
        }
        for (const Result*& result : unpaired) {
            if (auto match = open.extract(base_key(*result))) {
                match.mapped()->base = std::exchange(result, nullptr);
            }
        }
        std::erase(unpaired, nullptr);
    }
    for (const Result* result : unpaired) {
        pairs.push_back({.base = result});
    }
    return pairs;
}

}  // namespace specgate
