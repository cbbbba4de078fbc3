#include "support/leftovers.h"

#include <cerrno>
#include <cstring>
#include <optional>
#include <vector>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "support/descriptor.h"
#include "support/error.h"
#include "support/marked_processes.h"

namespace specgate {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view mark_prefix = "specgate-run-";
constexpr std::string_view random_part = "XXXXXX";
constexpr std::string_view lock_suffix = ".lock";

struct stat status_of(const Descriptor& file) {
    struct stat status {};
    fstat(file.number(), &status);
    return status;
}

std::string mark_of(const std::string& lock) {
    return lock.substr(0, lock.size() - lock_suffix.size());
}

class SignOfLife {
public:
    // Until we have the lock, another run may take the file for a leftover and remove it.
    SignOfLife() {
        do {
            create();
            flock(file_->number(), LOCK_EX);
        } while (status_of(*file_).st_nlink == 0);
    }
    ~SignOfLife() { unlink(path_.c_str()); }
    SignOfLife(const SignOfLife&) = delete;
    SignOfLife& operator=(const SignOfLife&) = delete;

    const std::string& path() const { return path_; }

private:
    void create() {
        path_ = fs::canonical(fs::temp_directory_path()) / mark_prefix;
        path_.append(random_part).append(lock_suffix);
        file_.emplace(mkostemps(path_.data(), lock_suffix.size(), O_CLOEXEC));
        if (!file_->is_open()) {
            throw Error({path_}, std::string("cannot create it: ") + std::strerror(errno));
        }
    }

    std::string path_;
    std::optional<Descriptor> file_;
};

std::vector<std::string> paths_starting_with(const fs::path& start) {
    std::vector<std::string> paths;
    std::error_code ignored;
    for (fs::directory_iterator entry(start.parent_path(), ignored), end; entry != end;
         entry.increment(ignored)) {
        if (entry->path().native().starts_with(start.native())) {
            paths.push_back(entry->path());
        }
    }
    return paths;
}

// The lock goes last, so that being killed here leaves the rest to yet another run.
void clear_if_dead(const std::string& lock) {
    const Descriptor file(open(lock.c_str(), O_RDWR | O_NOFOLLOW | O_CLOEXEC));
    if (!file.is_open() || status_of(file).st_uid != geteuid() ||
        flock(file.number(), LOCK_EX | LOCK_NB) != 0 || status_of(file).st_nlink == 0) {
        return;
    }
    end_marked_processes(mark_of(lock));
    for (const std::string& scratch : paths_starting_with(mark_of(lock) + "-")) {
        remove_folder(scratch);
    }
    unlink(lock.c_str());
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

const std::string& run_mark() {
    static const SignOfLife sign;
    static const std::string mark = mark_of(sign.path());
    return mark;
}

std::string scratch_template() {
    return (run_mark() + "-").append(random_part);
}

bool is_scratch_name(const fs::path& path) {
    const std::string name = path.filename();
    return name.starts_with(mark_prefix) &&
           name.size() == mark_prefix.size() + 2 * random_part.size() + 1;
}

void clear_leftovers() {
    std::error_code ignored;
    clear_leftovers_in(fs::temp_directory_path(ignored));
}

void clear_leftovers_in(const fs::path& folder) {
    constexpr size_t name_size = mark_prefix.size() + random_part.size() + lock_suffix.size();
    std::error_code ignored;
    for (const fs::path path : paths_starting_with(fs::canonical(folder, ignored) / mark_prefix)) {
        if (path.extension() == lock_suffix && path.filename().native().size() == name_size) {
            clear_if_dead(path);
        }
    }
}

void remove_folder(const fs::path& folder) {
    std::error_code failed;
    fs::remove_all(folder, failed);
    if (failed) {
        make_folders_writable(folder);
        fs::remove_all(folder, failed);
    }
}

}  // namespace specgate
