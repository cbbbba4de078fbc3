#include "repository/checkout/relocation.h"

#include <fstream>

#include "support/error.h"
#include "support/files.h"
#include "support/process.h"
#include "support/text.h"

namespace specgate::inline repository {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t max_launcher_size = 65'536;
constexpr std::uintmax_t block_size = 4096;

// A relative link within the tree is right already.
void repoint(const fs::path& link, const Relocation& roots) {
    const fs::path written = fs::read_symlink(link);
    const fs::path folder = roots.from / link.lexically_relative(roots.to).parent_path();
    const fs::path target = (folder / written).lexically_normal();
    const fs::path inner = target.lexically_relative(roots.from);
    const bool is_inside = *inner.begin() != "..";
    if (is_inside == written.is_absolute()) {
        fs::remove(link);
        fs::create_symlink(is_inside ? roots.to / inner : target, link);
    }
}

// Installers write the absolute path of their environment, or of the project, into these.
bool is_launcher(const fs::path& file) {
    const fs::path folder = file.parent_path().filename();
    return folder == "bin" || folder == ".bin" || file.extension() == ".pth" ||
           file.extension() == ".egg-link" || file.filename().string().starts_with("__editable__");
}

void rewrite(const fs::path& launcher, const Relocation& roots) {
    const std::string text = fs::file_size(launcher) > max_launcher_size ? "" : read_file(launcher);
    std::string moved = text;
    for (const char* end : {"/", "\n", "'", "\""}) {
        moved = replace_all(std::move(moved), roots.from.string() + end, roots.to.string() + end);
    }
    if (moved != text && text.find('\0') == std::string::npos) {
        std::ofstream(launcher, std::ios::binary) << moved;
    }
}

void adapt(const fs::directory_entry& entry, const Relocation& roots) {
    if (entry.is_symlink()) {
        repoint(entry.path(), roots);
    } else if (entry.is_regular_file() && is_launcher(entry.path())) {
        rewrite(entry.path(), roots);
    }
}

}  // namespace

void relocate(const std::string& path, const Relocation& roots) {
    const fs::path copy = roots.to / path;
    try {
        if (fs::exists(fs::symlink_status(copy))) {
            return;
        }
        fs::create_directories(copy.parent_path());
        const Process cp({{"cp", "-pPR", roots.from / path, copy}});
        if (cp.wait() != 0) {
            throw Error({path}, "this cannot be copied: " + abbreviate(trim(cp.errors()), 400));
        }
        adapt(fs::directory_entry(copy), roots);
        if (fs::is_directory(fs::symlink_status(copy))) {
            for (const fs::directory_entry& entry : fs::recursive_directory_iterator(copy)) {
                adapt(entry, roots);
            }
        }
    } catch (const fs::filesystem_error& error) {
        throw Error({path}, "this cannot be copied: " + error.code().message());
    }
}

bool is_larger_than(std::uintmax_t limit, const fs::path& path) {
    std::error_code ignored;
    const auto size_of = [&](const fs::directory_entry& entry) {
        const bool is_file = !entry.is_symlink(ignored) && entry.is_regular_file(ignored);
        return block_size + (is_file ? entry.file_size(ignored) : 0);
    };
    const fs::directory_entry top(path, ignored);
    std::uintmax_t size = size_of(top);
    fs::recursive_directory_iterator entry(top.is_symlink(ignored) ? "" : path, ignored);
    for (; entry != end(entry) && size <= limit; entry.increment(ignored)) {
        size += size_of(*entry);
    }
    return size > limit;
}

}  // namespace specgate::inline repository
