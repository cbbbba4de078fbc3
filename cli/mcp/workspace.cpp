#include "cli/mcp/workspace.h"

#include <algorithm>

#include <fmt/format.h>

#include "cli/mcp/tool.h"
#include "gate/init/survey.h"
#include "specs/loader/load_api.h"
#include "support/spelling.h"
#include "support/text.h"

namespace specgate::inline cli::mcp {
namespace {

namespace fs = std::filesystem;

std::string stamp_of(const std::vector<std::string>& files) {
    std::string stamp;
    for (const std::string& file : files) {
        std::error_code absent;
        stamp +=
            fmt::format("{} {}\n", fs::last_write_time(file, absent).time_since_epoch().count(),
                        fs::file_size(file, absent));
    }
    return stamp;
}

}  // namespace

bool Workspace::holds(const fs::path& real_path) const {
    const fs::path relative = real_path.lexically_relative(root_);
    return std::ranges::none_of(
        relative, [](const fs::path& part) { return part == ".." || part == ".git"; });
}

std::string Workspace::confine(const std::string& path) const {
    // Dropping "absent/.." may uncover a link, so it is resolved twice.
    const fs::path real = fs::weakly_canonical(fs::weakly_canonical(root_ / path));
    if (!holds(real)) {
        throw Error(fmt::format("{} is outside the project, which is {}", abbreviate(path, 200),
                                root_.string()));
    }
    const std::string relative = real.lexically_relative(root_);
    return relative.starts_with('-') ? "./" + relative : relative;
}

std::string Workspace::confine_folder(const std::string& path) const {
    std::string folder = confine(path);
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder, absent)) {
        if (entry.is_symlink()) {
            confine(entry.path());
        }
    }
    return folder;
}

std::vector<std::string> Workspace::specs() const {
    std::vector<std::string> paths;
    for (const fs::path& spec : setup::specs_from_here()) {
        if (holds(fs::weakly_canonical(spec))) {
            paths.push_back(confine(spec));
        }
    }
    return paths;
}

std::string Workspace::spec_path(const Json& arguments) const {
    if (const std::string named = text_of(arguments, "spec"); !named.empty()) {
        return confine(named);
    }
    const std::vector<std::string> paths = specs();
    if (paths.size() != 1) {
        throw Error(fmt::format("give `spec`, since the project has {}; list_specs names them",
                                count_of(paths.size(), "spec")));
    }
    return paths[0];
}

const Api& Workspace::api(const Json& arguments) {
    const std::string path = spec_path(arguments);
    if (api_.files.empty() || api_.files[0] != path || api_stamp_ != stamp_of(api_.files)) {
        api_ = load_api(path, Purpose::serving);
        api_stamp_ = stamp_of(api_.files);
    }
    return api_;
}

const Operation& operation_of(const Api& api, const Json& arguments) {
    const std::string name = text_of(arguments, "operation");
    std::vector<std::string> names;
    for (const Operation& operation : api.operations) {
        if (name == name_of(operation) || (!name.empty() && name == operation.id)) {
            return operation;
        }
        names.push_back(contains(name, " ") ? name_of(operation) : operation.id);
    }
    if (const Operation* same_shape = find_operation(api, name)) {
        return *same_shape;
    }
    throw Error(fmt::format("the spec has no operation \"{}\" (list_operations names them){}",
                            abbreviate(name, 200), did_you_mean(name, names)));
}

}  // namespace specgate::inline cli::mcp
