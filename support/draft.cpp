#include "support/draft.h"

#include <cerrno>
#include <cstring>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "support/error.h"

namespace specgate {
namespace {

namespace fs = std::filesystem;

bool has_name(const Descriptor& file, const fs::path& name) {
    struct stat opened {};
    struct stat named {};
    return fstat(file.number(), &opened) == 0 && lstat(name.c_str(), &named) == 0 &&
           opened.st_ino == named.st_ino;
}

}  // namespace

FileDraft::FileDraft(fs::path path, std::string_view contents)
    : path_(std::move(path)),
      target_(fs::weakly_canonical(fs::absolute(path_))),
      draft_(target_.string() + ".draft-" + std::to_string(geteuid())) {
    std::error_code ignored;
    fs::create_directories(target_.parent_path(), ignored);
    open_alone();
    if (ftruncate(file_->number(), 0) != 0 || !write_all(*file_, contents) ||
        fsync(file_->number()) != 0) {
        give_up();
    }
}

FileDraft::~FileDraft() {
    if (file_) {
        unlink(draft_.c_str());
    }
}

// While we waited for the lock, its holder may have published the very file that we opened.
void FileDraft::open_alone() {
    do {
        file_.emplace(open(draft_.c_str(), O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666));
        if (!file_->is_open()) {
            give_up();
        }
        flock(file_->number(), LOCK_EX);
    } while (!has_name(*file_, draft_));
}

void FileDraft::publish() {
    if (rename(draft_.c_str(), target_.c_str()) != 0) {
        give_up();
    }
    file_.reset();
}

void FileDraft::give_up() {
    const std::string cause = std::strerror(errno);
    if (file_->is_open()) {
        unlink(draft_.c_str());
    }
    file_.reset();
    throw Error({path_.string()}, "cannot write it: " + cause);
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

}  // namespace specgate
