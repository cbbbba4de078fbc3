#include "loosening/settings/comparing/path_pattern.h"

#include "support/text.h"

namespace specgate::inline loosening {
namespace {

std::string without_root(std::string text) {
    for (const char* root : {"<rootDir>/", "<rootDir>", "{toxinidir}/", "{posargs:"}) {
        text = replace_all(std::move(text), root, "");
    }
    if (text.ends_with('}') && !contains(text, "{")) {
        text.pop_back();
    }
    while (text.starts_with("./") || text.starts_with("../")) {
        text.erase(0, text.find('/') + 1);
    }
    return text;
}

// Runners write choices as `@(a|b)` or `+(a|b)` too, and an optional part as `?(a)` or `*(a)`.
std::string with_braces(std::string glob) {
    for (const auto& [from, to] : {std::pair{"?(", "{,"}, {"*(", "{,"}, {"@(", "{"}, {"+(", "{"}}) {
        glob = replace_all(std::move(glob), from, to);
    }
    return replace_all(replace_all(replace_all(std::move(glob), "(", "{"), "|", ","), ")", "}");
}

// It may start in any folder and leave out the extension. A bare word is part of a name to most
// runners, and Gradle names the classes of Java's sources.
std::string generous_glob(std::string glob) {
    glob = replace_all(replace_all(std::move(glob), ".class", ""), "**.", "**/*.");
    glob.erase(glob.find_last_not_of('/') + 1);
    if (glob.empty() || glob == "." || glob == "**") {
        return "*";
    }
    glob = contains(glob, "|") || contains(glob, "?(") ? with_braces(glob) : glob;
    return contains(glob, "/") ? "**/" + glob + "{,.*}" : "{,*[._-]}" + glob + "{,[._-]*}";
}

}  // namespace

PathPattern::PathPattern(const std::string& written)
    : as_glob_(generous_glob(without_root(written))) {
    static const Pattern variable(R"(\$[\w{(@*]|\{(posargs|env)[^:]*\}|^\[\]$|^\.\.\.\w)");
    static const Pattern expression_mark(R"([\\^$|]|\.[*+])");
    const std::string text = without_root(written);
    is_unknown_ = variable.matches(text);

    if (expression_mark.matches(text)) {
        as_expression_.emplace(text);
    }
}

bool PathPattern::matches(const std::string& path) const {
    return as_glob_.matches(path) ||
           (as_expression_ &&
            (as_expression_->matches(path) ||
             (path.find('/') != path.npos && as_expression_->matches("/" + path))));
}

}  // namespace specgate::inline loosening
