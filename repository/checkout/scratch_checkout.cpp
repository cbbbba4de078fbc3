#include "repository/checkout/scratch_checkout.h"

#include <cstdlib>

#include <import_hook.h>

#include "support/text.h"

namespace specgate::inline repository {

namespace fs = std::filesystem;

ScratchCheckout::ScratchCheckout(const Repository& repository, const std::string& commit)
    : worktree_(repository, commit), roots_{repository.root(), worktree_.path()} {
    write_file_atomically(python_hook_.path() / "sitecustomize.py", embedded::sitecustomize_py);
    write_file_atomically(python_hook_.path() / "roots",
                          roots_.from.string() + '\0' + fs::canonical(roots_.to).string());
}

void ScratchCheckout::take_over(const std::vector<std::string>& paths) const {
    for (const std::string& path : paths) {
        // A link on the way may lead out of the checkout.
        const fs::path folder = (fs::canonical(roots_.to) / path).parent_path();
        if (fs::weakly_canonical(folder) != folder) {
            continue;
        }
        std::error_code missing;
        fs::remove_all(roots_.to / path, missing);
        if (fs::exists(fs::symlink_status(roots_.from / path, missing))) {
            relocate(path, roots_);
        }
    }
}

std::string ScratchCheckout::counterpart_of(const std::string& path) const {
    const fs::path inner = fs::path(path).lexically_normal().lexically_relative(roots_.from);
    std::error_code unreadable;
    if (inner.empty() || *inner.begin() == ".." || *inner.begin() == ".git" ||
        !fs::exists(roots_.to / inner, unreadable)) {
        return "";
    }
    return (roots_.to / inner).lexically_normal();
}

Environment ScratchCheckout::search_paths() const {
    Environment environment;
    for (const char* name :
         {"BUNDLE_GEMFILE", "CLASSPATH", "GOWORK", "LD_LIBRARY_PATH", "NODE_PATH", "PATH",
          "PERL5LIB", "PYTHONPATH", "RUBYLIB", "VIRTUAL_ENV"}) {
        const char* inherited = std::getenv(name);
        if (inherited == nullptr) {
            continue;
        }
        std::vector<std::string> entries = split(inherited, ':');
        for (std::string& entry : entries) {
            const std::string own = counterpart_of(entry);
            entry = own.empty() ? entry : own;
        }
        environment[name] = join(entries, ":");
    }
    return environment;
}

void ScratchCheckout::redirect_imports(Variables& variables) const {
    std::string& path = variables["PYTHONPATH"];
    if (path.empty() && !search_paths()["PYTHONPATH"].value_or("").empty()) {
        path = "${PYTHONPATH}";
    }
    path = python_hook_.path().string() + (path.empty() ? "" : ":" + path);
}

}  // namespace specgate::inline repository
