#include "repository/git/spec_versions.h"

#include <array>
#include <filesystem>
#include <optional>

#include "repository/git/git.h"
#include "specs/loader/load_api.h"
#include "support/parallel.h"

namespace specgate::inline repository {
namespace {

namespace fs = std::filesystem;

// A revision may have a colon between braces, as in main@{2026-01-01 12:00}.
size_t find_separator(const std::string& name) {
    int depth = 0;
    for (size_t at = 0; at < name.size(); ++at) {
        depth += name[at] == '{' ? 1 : (name[at] == '}' ? -1 : 0);
        if (name[at] == ':' && depth <= 0) {
            return at;
        }
    }
    return std::string::npos;
}

Api load_from_revision(const std::string& revision, std::string path) {
    const Repository repository(Need::history);
    if (path.starts_with("./") || path.starts_with("../")) {
        path = (fs::relative(fs::current_path(), repository.root()) / path).lexically_normal();
    }
    const RevisionTree files(
        repository, revision.empty() ? repository.staged_tree() : repository.resolve(revision));
    try {
        return load_api(files, path);
    } catch (const Error& error) {
        if (error.position().file.empty()) {
            throw;
        }
        throw Error({revision + ":" + error.position().file, error.position().line},
                    error.reason());
    }
}

Api load_version(const std::string& name) {
    const size_t separator = find_separator(name);
    if (name.starts_with("http://") || name.starts_with("https://")) {
        throw Error({name}, "specgate fetches nothing; save a copy, and name the file");
    }
    std::error_code ignored;
    if (separator == std::string::npos || fs::exists(name, ignored)) {
        return load_api(name);
    }
    return load_from_revision(name.substr(0, separator), name.substr(separator + 1));
}

}  // namespace

SpecVersions load_versions(const std::string& before, const std::string& after) {
    const std::array names{before, after};
    std::array<Api, 2> apis;
    std::array<std::optional<Error>, 2> errors;
    for_each_index(names.size(), names.size(), [&](size_t index) {
        try {
            apis.at(index) = load_version(names.at(index));
        } catch (const Error& error) {
            errors.at(index) = error;
        }
    });
    // Where both are faulty, it is always the same one that is reported.
    for (const std::optional<Error>& error : errors) {
        if (error) {
            throw Error(*error);
        }
    }
    return {std::move(apis[0]), std::move(apis[1])};
}

}  // namespace specgate::inline repository
