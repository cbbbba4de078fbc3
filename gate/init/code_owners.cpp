#include "gate/init/code_owners.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "support/error.h"
#include "support/text.h"

namespace specgate::inline gate::setup {
namespace {

// Brackets and line breaks cannot be written, and `?` stands for any character.
std::string pattern_for(const std::string& path) {
    std::string pattern = "/";
    for (const char letter : path) {
        if (letter == ' ') {
            pattern += "\\ ";
        } else {
            pattern +=
                std::string_view("[]#\\\n\r\t").find(letter) == std::string::npos ? letter : '?';
        }
    }
    return pattern;
}

bool names(const std::string& existing, const std::string& pattern) {
    return std::ranges::any_of(
        split(replace_all(existing, "\t", " "), '\n'), [&](const auto& line) {
            return line.starts_with(pattern + " ") || line.starts_with(pattern.substr(1) + " ");
        });
}

}  // namespace

void require_owner(const std::string& owner) {
    if (!contains(owner, "@") || owner.ends_with('@') ||
        owner.find_first_of(" \t\r\n#,") != std::string::npos) {
        throw Error("--codeowners takes one @user, @org/team or e-mail address, not \"" + owner +
                    "\"");
    }
}

std::string code_owners_path(const Survey& survey, const std::string& usual) {
    for (const char* path :
         {".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"}) {
        if (survey.has(path)) {
            return path;
        }
    }
    return usual;
}

std::string code_owners_lines(const std::string& existing, const std::vector<std::string>& paths,
                              const std::vector<std::string>& owners) {
    std::string lines;
    for (const std::string& path : std::set(paths.begin(), paths.end())) {
        if (!names(existing, pattern_for(path))) {
            lines += fmt::format("{} {}\n", pattern_for(path), join(owners, " "));
        }
    }
    return lines.empty()
               ? ""
               : "# specgate goes by these files, so a person reads each change.\n" + lines;
}

}  // namespace specgate::inline gate::setup
