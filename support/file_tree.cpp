#include "support/file_tree.h"

#include <utility>

#include "support/error.h"
#include "support/file_limits.h"
#include "support/files.h"
#include "support/unicode.h"

namespace specgate {

namespace fs = std::filesystem;

DiskTree::DiskTree(fs::path origin, const fs::path& boundary)
    : origin_(std::move(origin)), boundary_(fs::weakly_canonical(boundary)) {}

std::optional<std::string> DiskTree::read(const std::string& path) const {
    std::error_code missing;
    const fs::path file = fs::canonical(origin_ / path, missing);
    if (missing || !fs::is_regular_file(file)) {
        return std::nullopt;
    }
    if (*file.lexically_relative(boundary_).begin() == "..") {
        throw Error(path + " is outside " + boundary_.string() + ", so it is not read");
    }
    require_size_within(fs::file_size(file), max_source_size, path);
    return read_file(file);
}

fs::path boundary_of(const fs::path& file) {
    fs::path own = fs::weakly_canonical(fs::absolute(file)).parent_path();
    for (fs::path folder = own; folder.has_relative_path(); folder = folder.parent_path()) {
        if (fs::exists(folder / ".git")) {
            return folder;
        }
    }
    return own;
}

std::string text_in(const FileTree& tree, const std::string& path) {
    return repair_utf8(decode_text(tree.read(path).value_or("")));
}

}  // namespace specgate
