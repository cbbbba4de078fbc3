#include "loosening/finding/operations.h"

#include <algorithm>
#include <utility>

#include "assertions/model/lists.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

using Segments = std::vector<std::string>;

Segments segments_of(std::string_view path) {
    Segments segments = split(shape_of(path), '/');
    std::erase(segments, "");
    return segments;
}

bool fits(std::string_view segment, std::string_view pattern) {
    const size_t first = pattern.find(unknown_part);
    if (first == std::string_view::npos) {
        // An unknown part right after a name is most often a query: "/orders" + query.
        return segment == pattern || segment == std::string(pattern) + std::string(unknown_part);
    }
    return segment.starts_with(pattern.substr(0, first)) &&
           segment.ends_with(pattern.substr(pattern.rfind(unknown_part) + unknown_part.size()));
}

// One flag for each segment, true where it is literal, so that the greatest rank is the best.
std::optional<std::vector<bool>> rank_match(std::string_view method, const Segments& called,
                                            const Operation* operation) {
    if (operation == nullptr || (!method.empty() && method != operation->method)) {
        return std::nullopt;
    }
    const Segments patterns = segments_of(operation->path);
    if (!std::ranges::equal(called, patterns, fits)) {
        return std::nullopt;
    }
    return transformed(patterns,
                       [](const std::string& one) { return !contains(one, unknown_part); });
}

// The path without the API's base path, without each tail of that ("/v1" of "/api/v1"), and whole.
std::vector<Segments> readings_of(const Segments& called, const Api& api) {
    std::vector<Segments> readings;
    Segments base = segments_of(api.base_path);
    for (; !base.empty(); base.erase(base.begin())) {
        if (called.size() >= base.size() && std::equal(base.begin(), base.end(), called.begin())) {
            readings.emplace_back(called.begin() + std::ssize(base), called.end());
        }
    }
    readings.push_back(called);
    return readings;
}

std::vector<OperationPair> best_matches(std::string_view method, const Segments& called,
                                        const std::vector<OperationPair>& operations) {
    std::vector<OperationPair> best;
    std::vector<bool> best_rank;
    for (const OperationPair& change : operations) {
        const auto rank = std::max(rank_match(method, called, change.before),
                                   rank_match(method, called, change.after));
        if (!rank || *rank < best_rank) {
            continue;
        }
        if (*rank > best_rank) {
            best.clear();
        }
        best_rank = *rank;
        best.push_back(change);
    }
    return best;
}

std::vector<OperationPair> find_in_api(const Term& request, const Segments& called,
                                       const ApiChange& api) {
    const std::vector<OperationPair> operations = all_operations({api});
    for (const Api* side : {api.base, api.head}) {
        for (const Segments& reading : readings_of(called, *side)) {
            std::vector<OperationPair> found = best_matches(request->text, reading, operations);
            if (!found.empty()) {
                return found;
            }
        }
    }
    return {};
}

std::pair<std::string_view, std::string_view> method_and_path_of(const OperationPair& pair) {
    const Operation& operation = pair.before != nullptr ? *pair.before : *pair.after;
    return {operation.method, operation.path};
}

// The segments that name a resource rather than an instance, a version or a prefix.
Segments nouns_of(const std::string& path) {
    Segments nouns = segments_of(path);
    std::erase_if(nouns, [](const std::string& segment) {
        return segment == "api" || segment.find_first_of("0123456789{") != std::string::npos;
    });
    return nouns;
}

}  // namespace

ApiChanges apis_for(std::string_view file, const ApiChanges& apis) {
    const auto holds_file = [&](const ApiChange& api) {
        return !api.folder.empty() && file.starts_with(api.folder + "/");
    };
    const ApiChanges own = filtered(apis, holds_file);
    return own.empty() ? apis : own;
}

std::vector<OperationPair> operations_called_by(const Term& request, const ApiChanges& apis) {
    const std::optional<std::string> path = path_in(request->operands[0]);
    if (!path) {
        return {};
    }
    std::vector<OperationPair> operations;
    for (const ApiChange& api : apis) {
        append(operations, find_in_api(request, segments_of(*path), api));
    }
    return operations;
}

std::vector<OperationPair> all_operations(const ApiChanges& apis) {
    std::vector<OperationPair> operations;
    for (const ApiChange& api : apis) {
        std::vector<OperationPair> pairs =
            pair_operations({api.base->operations, api.base->base_path},
                            {api.head->operations, api.head->base_path});
        std::ranges::sort(pairs, {}, method_and_path_of);
        append(operations, pairs);
    }
    return operations;
}

bool call_same_operation(const Term& first, const Term& second, const ApiChanges& apis) {
    const std::optional<std::string> first_path = path_in(first->operands[0]);
    const std::optional<std::string> second_path = path_in(second->operands[0]);
    if (!first->text.empty() && !second->text.empty() && first->text != second->text) {
        return false;
    }
    if (!first_path || !second_path || first_path == second_path) {
        return true;
    }
    const std::vector<OperationPair> called = operations_called_by(first, apis);
    if (!called.empty()) {
        const auto sides = [](const auto& one) { return std::pair(one.before, one.after); };
        return std::ranges::equal(called, operations_called_by(second, apis), {}, sides, sides);
    }
    // Without a spec, /users/ann and /users/bob are one operation, and /health is another.
    const Segments first_nouns = nouns_of(*first_path);
    const Segments second_nouns = nouns_of(*second_path);
    return first_nouns.empty() || second_nouns.empty() ? first_nouns == second_nouns
                                                       : first_nouns[0] == second_nouns[0];
}

}  // namespace specgate::inline loosening
