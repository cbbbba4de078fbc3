#include "runner/reports/checkout_paths.h"

#include <cctype>

#include "runner/records/volatile_text.h"

namespace specgate::inline runner {
namespace {

bool is_in_file_name(unsigned char letter) {
    return std::isalnum(letter) != 0 || letter >= 0x80 || letter == '_' || letter == '-' ||
           letter == '.';
}

// A short root, such as /app, is also a part of other paths and of other names.
size_t find_root(const std::string& text, const std::string& root, size_t from) {
    for (size_t at = from; root.size() > 1 && (at = text.find(root, at)) != std::string::npos;
         ++at) {
        if ((at == 0 || !is_in_file_name(text[at - 1])) &&
            !is_in_file_name(text[at + root.size()])) {
            return at;
        }
    }
    return std::string::npos;
}

}  // namespace

std::string mask_root(std::string text, const std::string& root) {
    for (size_t at = 0; (at = find_root(text, root, at)) != std::string::npos;) {
        text.replace(at, root.size(), folder_mask);
    }
    return text;
}

std::string from_root(std::string text, const std::string& root) {
    for (size_t at = 0; (at = find_root(text, root, at)) != std::string::npos;) {
        text.erase(at, root.size());
        if (text[at] == '/') {
            text.erase(at, 1);
        } else {
            text.insert(at, 1, '.');
        }
    }
    return text;
}

}  // namespace specgate::inline runner
