#include "gate/init/survey.h"

#include <algorithm>

#include "gate/plan/find_specs.h"
#include "mocks/answers/fixture.h"
#include "repository/checkout/ignored_files.h"
#include "support/files.h"
#include "support/glob.h"

namespace specgate::inline gate::setup {
namespace {

namespace fs = std::filesystem;

bool is_foreign(const std::string& path) {
    static const std::vector<std::string> folders{"node_modules", "vendor", "third_party",
                                                  "site-packages", "testdata"};
    return matches_any_glob(folders, path);
}

std::vector<fs::path> configured_specs(const fs::path& folder) {
    std::vector<fs::path> specs;
    const Config config = load_config(DiskTree(folder, folder)).value_or(Config());
    for (const ApiConfig& api : config.apis) {
        specs.push_back(folder / api.spec);
    }
    return specs;
}

}  // namespace

Survey::Survey(const Repository& repository)
    : tree_(repository.root(), repository.root()),
      files_(repository.files()),
      ignored_(repository.ignored_entries()) {
    std::erase_if(ignored_, [&](const std::string& path) {
        return !is_safe_to_copy(repository.root(), path);
    });
    std::erase_if(files_, is_foreign);
}

std::vector<std::string> Survey::find(const std::string& glob, const std::string& folder) const {
    const std::string prefix = path_in(folder, "");
    std::vector<std::string> found;
    for (const std::string& path : files_) {
        if (path.starts_with(prefix) && matches_glob(glob, path.substr(prefix.size()))) {
            found.push_back(path);
        }
    }
    return found;
}

bool Survey::has(const std::string& path) const {
    return std::ranges::binary_search(files_, path);
}

std::string Survey::project_of(const std::string& path,
                               const std::vector<std::string>& manifests) const {
    std::string folder = folder_of(path);
    const auto is_there = [&](const std::string& name) { return has(path_in(folder, name)); };
    while (!folder.empty() && std::ranges::none_of(manifests, is_there)) {
        folder = folder_of(folder);
    }
    return folder;
}

std::string Survey::text_of(const std::string& path) const {
    try {
        return text_in(tree_, path);
    } catch (const Error&) {
        return "";
    }
}

std::vector<std::string> Survey::specs() const {
    std::vector<std::string> specs;
    for (const std::string& path : files_) {
        if (is_json_or_yaml(path) && is_spec_text(text_of(path))) {
            specs.push_back(path);
        }
    }
    return specs;
}

std::string folder_of(const std::string& path) {
    return fs::path(path).parent_path();
}

std::string path_in(const std::string& folder, const std::string& name) {
    return folder.empty() ? name : folder + "/" + name;
}

std::string path_from(const std::string& folder, const std::string& path) {
    return path.substr(path_in(folder, "").size());
}

std::vector<fs::path> specs_from_here() {
    const fs::path folder = fs::current_path();
    const fs::path root = boundary_of(folder / config_path);
    std::vector<fs::path> specs =
        configured_specs(fs::exists(folder / config_path) ? folder : root);
    if (!specs.empty()) {
        return specs;
    }
    if (fs::exists(root / ".git")) {
        for (const std::string& spec : Survey(Repository()).specs()) {
            specs.push_back(root / spec);
        }
        return specs;
    }
    for (const std::string& path : mocks::data_files_in(folder)) {
        if (!is_foreign(fs::path(path).lexically_relative(folder)) &&
            is_spec_text(read_file(path))) {
            specs.emplace_back(path);
        }
    }
    return specs;
}

}  // namespace specgate::inline gate::setup
