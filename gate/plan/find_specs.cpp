#include "gate/plan/find_specs.h"

#include <algorithm>
#include <set>

#include "specs/loader/load_api.h"
#include "specs/schemas/pattern.h"
#include "support/text.h"
#include "support/unicode.h"

namespace specgate::inline gate {
namespace {

// Loose enough for UTF-16, in which each letter is followed by a zero byte. Of a file in Git
// LFS, git searches only the pointer.
constexpr const char* likely_spec =
    "o[^a-z]?p[^a-z]?e[^a-z]?n[^a-z]?a[^a-z]?p[^a-z]?i|"
    "s[^a-z]?w[^a-z]?a[^a-z]?g[^a-z]?g[^a-z]?e[^a-z]?r|^version .*git-lfs";

FoundSpecs load_all(const FileTree& files, const std::vector<std::string>& candidates) {
    FoundSpecs found;
    for (const std::string& path : candidates) {
        try {
            if (is_spec_text(files.read(path).value_or(""))) {
                found.specs[path] = std::make_shared<const Api>(load_api(files, path));
            }
        } catch (const Error& error) {
            found.errors[path] = error.what();
        }
    }
    return found;
}

// Moving a spec removes none of its operations, so it must not cover deleting their tests.
std::string earlier_path(const std::string& path, const FoundSpecs& base, const FoundSpecs& head) {
    if (base.specs.contains(path)) {
        return path;
    }
    std::string best = path;
    size_t most_shared = 0;
    for (const auto& [candidate, api] : base.specs) {
        if (head.specs.contains(candidate)) {
            continue;
        }
        if (const size_t shared = shared_operations(*api, *head.specs.at(path));
            shared > most_shared) {
            best = candidate;
            most_shared = shared;
        }
    }
    return best;
}

ApiSide side_of(const FoundSpec& spec) {
    return {{.name = spec.path, .spec = spec.path}, *spec.api};
}

}  // namespace

// A package.json may depend on something called "swagger", but has no paths.
bool is_spec_text(std::string_view bytes) {
    static const Pattern version(R"((?m)(^|[{,]\s*)["']?(openapi|swagger)["']?\s*:\s*["']?[23]\b)");
    static const Pattern body(R"((?m)(^|[{,]\s*)["']?(paths|info)["']?\s*:)");
    const bool is_wide = bytes.find('\0') != std::string_view::npos;
    if (!is_wide && !contains(bytes, "openapi") && !contains(bytes, "swagger")) {
        return false;
    }
    const std::string text = repair_utf8(decode_text(bytes));
    return version.matches(text) && body.matches(text);
}

size_t shared_operations(const Api& left, const Api& right) {
    std::set<std::string> shapes;
    for (const Operation& operation : right.operations) {
        shapes.insert(shape_of(name_of(operation)));
    }
    const auto is_shared = [&](const Operation& operation) {
        return shapes.contains(shape_of(name_of(operation)));
    };
    return static_cast<size_t>(std::ranges::count_if(left.operations, is_shared));
}

std::vector<SpecPair> pair_specs(FoundSpecs base, const FoundSpecs& head) {
    const auto no_api = std::make_shared<const Api>();
    std::vector<SpecPair> pairs;
    for (const auto& [path, api] : head.specs) {
        const std::string earlier = earlier_path(path, base, head);
        const auto before = base.specs.extract(earlier);
        const auto& stand_in = base.errors.contains(path) ? api : no_api;
        pairs.push_back({{earlier, before ? before.mapped() : stand_in}, {path, api}});
    }
    for (const auto& [path, api] : base.specs) {
        pairs.push_back({{path, api}, {path, head.errors.contains(path) ? api : no_api}});
    }
    return pairs;
}

std::vector<GatedApi> find_specs(const Change& change, EarlierFiles& earlier,
                                 std::vector<std::string>& notes) {
    const SearchHits candidates = search_data_files(change, likely_spec);
    const FoundSpecs base = load_all(change.base_files, candidates.base);
    FoundSpecs head = load_all(change.head_files, candidates.head);

    for (const auto& [path, api] : base.specs) {
        if (!head.specs.contains(path) && !head.errors.contains(path) &&
            change.head_files.read(path)) {
            // This says why it is no spec now.
            head.specs[path] = std::make_shared<const Api>(load_api(change.head_files, path));
        }
    }
    for (const auto& [path, error] : head.errors) {
        if (base.specs.contains(path) || std::ranges::binary_search(change.changed, path)) {
            throw Error(error);
        }
        notes.push_back("a broken spec, which this change leaves alone, is not used: " + error);
    }

    std::vector<GatedApi> apis;
    for (const SpecPair& pair : pair_specs(base, head)) {
        GatedApi& api = apis.emplace_back(GatedApi{side_of(pair.base), side_of(pair.head)});
        if (!base.specs.contains(pair.base.path)) {
            api.base.api = earlier.spec_at(pair.head.path, api.head.api).value_or(api.base.api);
        }
    }
    return apis;
}

}  // namespace specgate::inline gate
