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

// Takes the start of a glob off `rest`. `closers` has what ends each group that is open.
std::string translate_next(std::string_view& rest, std::vector<std::string>& closers) {
    const std::string letter(rest.substr(0, 1));
    const bool opens_group = rest.size() > 1 && rest[1] == '(' && contains("?*+@", letter);
    const size_t length =
        rest.starts_with("**/") ? 3 : (opens_group || rest.starts_with("**") ? 2 : 1);
    rest.remove_prefix(length);
    if (opens_group || letter == "{" || letter == "(") {
        closers.push_back(opens_group && letter != "@" ? ")" + letter : ")");
        return "(?:";
    }
    if (!closers.empty() && contains("}),|", letter)) {
        std::string closer = contains(",|", letter) ? "|" : closers.back();
        closers.resize(closers.size() - (closer == "|" ? 0 : 1));
        return closer;
    }
    if (letter == "*") {
        return length == 3 ? "(?:.*/)?" : (length == 2 ? ".*" : "[^/]*");
    }
    if (letter == "?") {
        return "[^/]";
    }
    return contains(".^$+|\\)}", letter) ? "\\" + letter : letter;
}

// A bare word is part of a name to most runners, and Gradle names the classes of Java's sources.
std::string expression_for(std::string glob) {
    glob = replace_all(std::move(glob), ".class", "");
    glob.erase(glob.find_last_not_of('/') + 1);
    glob.erase(0, glob.find_first_not_of('/'));
    if (glob.empty() || glob == ".") {
        return "";
    }
    const bool is_word = !contains(glob, "/");
    std::string expression = is_word ? "(?:^|[/._-])" : "(?:^|/)";
    std::vector<std::string> closers;
    for (std::string_view rest = glob; !rest.empty();) {
        expression += translate_next(rest, closers);
    }
    return expression + (is_word ? "(?:[/._-]|$)" : "(?:[/.]|$)");
}

}  // namespace

PathPattern::PathPattern(const std::string& written) {
    static const Pattern variable(R"(\$[\w{(@*]|\{(posargs|env)[^:]*\}|^\[\]$|^\.\.\.\w)");
    static const Pattern expression_mark(R"([\\^$|]|\.[*+])");
    const std::string text = without_root(written);
    is_unknown_ = variable.matches(text);
    as_glob_.emplace(expression_for(text));
    if (expression_mark.matches(text)) {
        as_expression_.emplace(text);
    }
}

bool PathPattern::matches(const std::string& path) const {
    return as_glob_->matches(path) ||
           (as_expression_ &&
            (as_expression_->matches(path) ||
             (path.find('/') != path.npos && as_expression_->matches("/" + path))));
}

}  // namespace specgate::inline loosening
