#include "gate/plan/earlier_files.h"

#include <algorithm>

#include <fmt/format.h>

#include "gate/plan/find_specs.h"
#include "specs/loader/load_api.h"
#include "support/text.h"

namespace specgate::inline gate {
namespace {

// A placeholder for a spec that is still to be written promises nothing.
bool is_blank(const std::optional<std::string>& bytes) {
    return !bytes || trim(*bytes).empty() || trim(*bytes) == "{}";
}

}  // namespace

void EarlierFiles::add_blind_spot(const std::string& reason, const std::string& at_head) {
    if (std::ranges::count(plan_.blind_spots, reason, &BlindSpot::reason) == 0) {
        plan_.blind_spots.push_back({reason, at_head});
    }
}

// For a file that base lacks.
void EarlierFiles::require_tracked(const std::string& path, const std::string& at_head) {
    if (!change_.working_tree || !change_.head_files.read(path)) {
        return;
    }
    const std::filesystem::path& root = change_.repository.root();
    const std::string real_path = weakly_canonical(root / path).lexically_relative(root);
    const auto is_or_holds_it = [&](const std::string& changed) {
        return changed == real_path || real_path.starts_with(changed + "/");
    };
    if (change_.base_files.find(real_path) == nullptr &&
        std::ranges::none_of(change_.changed, is_or_holds_it)) {
        add_blind_spot(
            fmt::format(
                "git ignores {}, so there is no earlier version to compare it with; commit it",
                real_path),
            at_head);
    }
}

std::optional<Config> EarlierFiles::config_in(const FileTree& files, const std::string& where) {
    const std::string at_head = change_.head_files.read(config_path).value_or("");
    try {
        std::optional<Config> config = load_config(files);
        if (!config && &files == &change_.base_files) {
            require_tracked(config_path, at_head);
        }
        return config;
    } catch (const Error& error) {
        add_blind_spot(
            fmt::format("the config of {} cannot be read, so its rules were not applied: {}", where,
                        error.what()),
            at_head);
        return std::nullopt;
    }
}

std::optional<Api> EarlierFiles::spec_at(const std::string& path, const Api& head) {
    try {
        if (!is_blank(change_.base_files.read(path))) {
            return load_api(change_.base_files, path);
        }
        require_tracked(path, head.digest);
    } catch (const Error& error) {
        add_blind_spot(fmt::format("base's spec cannot be read, so no change to it was seen: {}",
                                   error.what()),
                       head.digest);
    }
    return std::nullopt;
}

std::optional<Api> EarlierFiles::find_moved_spec(const Api& head) const {
    for (const std::string& path : change_.changed) {
        if (!is_json_or_yaml(path) || std::ranges::binary_search(change_.files, path)) {
            continue;
        }
        try {
            Api api = load_api(change_.base_files, path);
            if (shared_operations(api, head) * 2 >= std::max<size_t>(head.operations.size(), 1)) {
                return api;
            }
        } catch (const Error&) {
            continue;  // Most such files are no specs.
        }
    }
    return std::nullopt;
}

Api EarlierFiles::spec_before(const std::string& base_path, const std::string& head_path,
                              const Api& head) {
    const std::string& path = change_.base_files.read(base_path) ? base_path : head_path;
    std::optional<Api> api = spec_at(path, head);
    if (!api) {
        api = find_moved_spec(head);
    }
    if (!api && plan_.blind_spots.empty()) {
        plan_.notes.push_back("base has no " + path + " yet, so head's serves both sides");
    }
    return api ? std::move(*api) : Api(head);
}

}  // namespace specgate::inline gate
