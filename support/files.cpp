#include "support/files.h"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include <fcntl.h>

#include "support/descriptor.h"
#include "support/error.h"

namespace specgate {
namespace {

namespace fs = std::filesystem;

Error failure(const std::string& action, const fs::path& path) {
    return {{path.string()}, "cannot " + action + ": " + std::strerror(errno)};
}

bool write_all(const Descriptor& file, std::string_view contents) {
    while (!contents.empty()) {
        const ssize_t count = write(file.number(), contents.data(), contents.size());
        if (count < 0) {
            return false;
        }
        contents.remove_prefix(static_cast<size_t>(count));
    }
    return true;
}

// Some build tools leave read-only folders, whose entries cannot be removed as they are.
void make_folders_writable(const fs::path& root) {
    std::error_code ignored;
    for (fs::recursive_directory_iterator entry(root, ignored), end; entry != end;
         entry.increment(ignored)) {
        if (fs::is_directory(entry->symlink_status(ignored))) {
            fs::permissions(*entry, fs::perms::owner_all, fs::perm_options::add, ignored);
        }
    }
}

}  // namespace

std::string read_file(const fs::path& path) {
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file.is_open()) {
        throw failure("read it", path);
    }
    std::string contents;
    std::array<char, 65536> buffer{};
    while (const ssize_t count = read(file.number(), buffer.data(), buffer.size())) {
        if (count < 0) {
            throw failure("read it", path);
        }
        contents.append(buffer.data(), static_cast<size_t>(count));
    }
    return contents;
}

void write_file_atomically(const fs::path& path, std::string_view contents) {
    std::error_code ignored;
    if (fs::is_other(path, ignored)) {
        // A device or a pipe, such as /dev/stdout, must not be replaced.
        if (!write_all(Descriptor(open(path.c_str(), O_WRONLY | O_CLOEXEC)), contents)) {
            throw failure("write it", path);
        }
        return;
    }
    const fs::path target = fs::weakly_canonical(fs::absolute(path));
    fs::create_directories(target.parent_path(), ignored);
    const std::string draft = target.string() + "." + std::to_string(getpid()) + ".tmp";
    const Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    if (!file.is_open() || !write_all(file, contents) || fsync(file.number()) != 0 ||
        rename(draft.c_str(), target.c_str()) != 0) {
        const int cause = errno;
        unlink(draft.c_str());
        errno = cause;
        throw failure("write it", path);
    }
}

ScratchFolder::ScratchFolder() {
    std::string name = (fs::temp_directory_path() / "specgate-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) {
        throw failure("create it", name);
    }
    path_ = fs::canonical(name);
}

ScratchFolder::~ScratchFolder() {
    std::error_code failed;
    fs::remove_all(path_, failed);
    if (failed) {
        make_folders_writable(path_);
        fs::remove_all(path_, failed);
    }
}

}  // namespace specgate
