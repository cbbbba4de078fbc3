#include "gate/head_leaks.h"

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "support/text.h"

namespace specgate {
namespace {

bool continues_path(unsigned char letter) {
    return std::isalnum(letter) != 0 || letter >= 0x80 || letter == '/' || letter == '.' ||
           letter == '_' || letter == '-';
}

// Base's own copy of a path in head's tree; empty if it is elsewhere or has none.
std::string counterpart_at_base(const std::string& path, const Checkouts& checkouts) {
    const std::filesystem::path inner =
        std::filesystem::path(path).lexically_normal().lexically_relative(checkouts.head);
    std::error_code unreadable;
    if (inner.empty() || *inner.begin() == ".." || *inner.begin() == ".git" ||
        !std::filesystem::exists(checkouts.base / inner, unreadable)) {
        return "";
    }
    return (checkouts.base / inner).lexically_normal();
}

}  // namespace

std::string find_head_path(const std::string& text, const Checkouts& checkouts) {
    const std::string root = checkouts.head;
    for (size_t at = 0; (at = text.find(root, at)) != std::string::npos; ++at) {
        // A short root, such as /app, is also the end of other paths.
        if (at > 0 && text[at - 1] != '/' && continues_path(text[at - 1])) {
            continue;
        }
        const std::string_view tail = std::string_view(text).substr(at + root.size());
        std::string path =
            root + std::string(tail.begin(), std::ranges::find_if_not(tail, continues_path));
        if (!counterpart_at_base(path, checkouts).empty()) {
            return path;
        }
    }
    return "";
}

Environment search_paths_for_base(const Checkouts& checkouts) {
    Environment environment;
    for (const char* name :
         {"CLASSPATH", "NODE_PATH", "PATH", "PERL5LIB", "PYTHONPATH", "RUBYLIB"}) {
        const char* inherited = std::getenv(name);
        if (inherited == nullptr) {
            continue;
        }
        std::vector<std::string> entries = split(inherited, ':');
        for (std::string& entry : entries) {
            const std::string own = counterpart_at_base(entry, checkouts);
            entry = own.empty() ? entry : own;
        }
        environment[name] = join(entries, ":");
    }
    return environment;
}

}  // namespace specgate
