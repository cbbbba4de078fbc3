#include "gate/find_specs.h"

#include <algorithm>
#include <map>

#include "specs/load_api.h"
#include "specs/schemas/pattern.h"
#include "support/unicode.h"

namespace specgate {
namespace {

// Loose enough for UTF-16, in which each letter is followed by a zero byte.
constexpr const char* likely_spec =
    "o[^a-z]?p[^a-z]?e[^a-z]?n[^a-z]?a[^a-z]?p[^a-z]?i|s[^a-z]?w[^a-z]?a[^a-z]?g[^a-z]?g[^a-z]?e[^"
    "a-z]?r";

// A package.json may depend on something called "swagger", but has no paths.
bool is_spec(const FileTree& files, const std::string& path) {
    static const Pattern version(R"((?m)(^|[{,]\s*)["']?(openapi|swagger)["']?\s*:\s*["']?[23]\b)");
    static const Pattern body(R"((?m)(^|[{,]\s*)["']?(paths|info)["']?\s*:)");
    const std::string text = repair_utf8(decode_text(files.read(path).value_or("")));
    return version.matches(text) && body.matches(text);
}

struct Found {
    std::map<std::string, Api> specs;
    std::map<std::string, std::string> errors;
};

Found load_all(const FileTree& files, const std::vector<std::string>& candidates) {
    Found found;
    for (const std::string& path : candidates) {
        try {
            if (is_spec(files, path)) {
                found.specs[path] = load_api(files, path);
            }
        } catch (const Error& error) {
            found.errors[path] = error.what();
        }
    }
    return found;
}

size_t shared_operations(const Api& left, const Api& right) {
    return static_cast<size_t>(
        std::ranges::count_if(left.operations, [&](const Operation& operation) {
            return find_operation(right, name_of(operation)) != nullptr;
        }));
}

// Moving a spec removes none of its operations, so it must not cover deleting their tests.
std::string earlier_path(const std::string& path, const Found& base, const Found& head) {
    if (base.specs.contains(path)) {
        return path;
    }
    std::string best = path;
    size_t most_shared = 0;
    for (const auto& [candidate, api] : base.specs) {
        if (head.specs.contains(candidate)) {
            continue;
        }
        if (const size_t shared = shared_operations(api, head.specs.at(path));
            shared > most_shared) {
            best = candidate;
            most_shared = shared;
        }
    }
    return best;
}

ApiSide side(const std::string& path, Api api) {
    return {{.name = path, .spec = path}, std::move(api)};
}

}  // namespace

std::vector<GatedApi> find_specs(const Change& change, std::vector<std::string>& notes) {
    const Repository& repository = change.repository;
    Found base =
        load_all(change.base_files, repository.search_data_files(likely_spec, change.base_commit));
    Found head = load_all(change.head_files, repository.search_data_files(likely_spec, ""));

    for (const auto& [path, api] : base.specs) {
        if (!head.specs.contains(path) && !head.errors.contains(path) &&
            change.head_files.read(path)) {
            head.specs[path] = load_api(change.head_files, path);  // Says why it is no spec now.
        }
    }
    for (const auto& [path, error] : head.errors) {
        if (base.specs.contains(path) || std::ranges::binary_search(change.changed, path)) {
            throw Error(error);
        }
        notes.push_back("a broken spec, which this change leaves alone, is not used: " + error);
    }

    std::vector<GatedApi> apis;
    for (const auto& [path, api] : head.specs) {
        const std::string earlier = earlier_path(path, base, head);
        auto before = base.specs.extract(earlier);
        const Api stand_in = base.errors.contains(path) ? api : Api();
        apis.push_back({side(earlier, before ? before.mapped() : stand_in), side(path, api)});
    }
    for (const auto& [path, api] : base.specs) {
        apis.push_back({side(path, api), side(path, {})});
    }
    return apis;
}

}  // namespace specgate
