#include "support/files.h"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include <fcntl.h>

#include "support/descriptor.h"
#include "support/draft.h"
#include "support/error.h"
#include "support/file_limits.h"
#include "support/leftovers.h"

namespace specgate {
namespace {

namespace fs = std::filesystem;

Error failure(const std::string& action, const fs::path& path) {
    return {{path.string()}, "cannot " + action + ": " + std::strerror(errno)};
}

}  // namespace

std::string read_file(const fs::path& path) {
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file.is_open()) {
        throw failure("read it", path);
    }
    std::string contents;
    std::error_code is_no_file;
    if (const std::uintmax_t size = fs::file_size(path, is_no_file); !is_no_file) {
        require_size_within(size, max_file_size, path);
        contents.reserve(size);
    }
    std::array<char, 65536> buffer;
    while (const ssize_t count = read(file.number(), buffer.data(), buffer.size())) {
        if (count < 0) {
            throw failure("read it", path);
        }
        // A pipe tells its size only by ending.
        require_size_within(contents.size() + static_cast<size_t>(count),
                            is_no_file ? max_source_size : max_file_size, path);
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
    FileDraft(path, contents).publish();
}

ScratchFolder::ScratchFolder() {
    std::string name = scratch_template();
    if (mkdtemp(name.data()) == nullptr) {
        throw failure("create it", name);
    }
    path_ = name;
}

ScratchFolder::~ScratchFolder() {
    remove_folder(path_);
}

}  // namespace specgate
