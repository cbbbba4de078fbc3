#include "gate/init/additions.h"

#include <array>
#include <fstream>

#include "support/error.h"
#include "support/file_tree.h"
#include "support/files.h"
#include "support/text.h"

namespace specgate::inline gate::setup {

namespace fs = std::filesystem;

Addition create_file(const fs::path& root, const std::string& path, const std::string& text) {
    if (fs::exists(fs::symlink_status(root / path))) {
        return Addition::kept;
    }
    write_file_atomically(root / path, text);
    return Addition::created;
}

Addition extend_file(const fs::path& root, const std::string& path, const std::string& text) {
    const std::optional<std::string> old = DiskTree(root, root).read(path);
    if (!old) {
        return create_file(root, path, text);
    }
    if (old->find('\0') != std::string::npos) {
        return Addition::kept;
    }
    const std::string gap = old->empty() ? "" : (old->ends_with('\n') ? "\n" : "\n\n");
    std::ofstream file(root / path, std::ios::app | std::ios::binary);
    if (!(file << replace_all(gap + text, "\n", contains(*old, "\r\n") ? "\r\n" : "\n")).flush()) {
        throw Error({path}, "cannot add to it");
    }
    return Addition::extended;
}

std::string_view name_of(Addition addition) {
    constexpr auto names = std::to_array<std::string_view>({"created", "extended", "kept"});
    return names.at(static_cast<size_t>(addition));
}

}  // namespace specgate::inline gate::setup
