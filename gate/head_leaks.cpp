#include "gate/head_leaks.h"

#include <algorithm>
#include <cctype>

#include "support/text.h"

namespace specgate {
namespace {

bool continues_path(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter < 0 ||
           contains("/._-", {&letter, 1});
}

// Whether `text` starts with `path`, and not with a longer one.
bool starts_with_path(std::string_view text, std::string_view path) {
    if (!text.starts_with(path)) {
        return false;
    }
    text.remove_prefix(path.size());
    text.remove_prefix(text.starts_with('/') ? 1 : 0);
    return text.empty() || !continues_path(text[0]);
}

}  // namespace

std::string find_head_path(const std::string& text, const std::string& head_root,
                           const std::vector<std::string>& edited) {
    for (size_t at = 0; (at = text.find(head_root, at)) != std::string::npos; ++at) {
        // A short root, such as /app, is also the end of other paths.
        if (at > 0 && text[at - 1] != '/' && continues_path(text[at - 1])) {
            continue;
        }
        for (const std::string& file : edited) {
            std::string path = head_root + "/";
            for (path += file; path.size() >= head_root.size(); path.erase(path.rfind('/'))) {
                if (starts_with_path(std::string_view(text).substr(at), path)) {
                    return path;
                }
            }
        }
    }
    return "";
}

}  // namespace specgate
