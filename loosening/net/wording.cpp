#include "loosening/net/wording.h"

#include <algorithm>
#include <cctype>
#include <iterator>

#include "assertions/model/words.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

bool is_variable(std::string_view word, char before, std::string_view rest) {
    return before != '.' && !rest.starts_with('(') &&
           std::islower(static_cast<unsigned char>(word[0])) != 0 &&
           !is_listed(word, "true false nil null not in is assert");
}

}  // namespace

Wording wording_of(std::string_view statement) {
    Wording wording;
    char quote = 0;  // That of the string which the scan is in.
    char before = 0;
    for (std::string_view rest = statement; !rest.empty();) {
        if (quote == 0 && (rest.starts_with("// ") || rest.starts_with("# "))) {
            take_part(rest, '\n');
            continue;
        }
        const size_t length = length_of_word(rest);
        const std::string_view token = rest.substr(0, std::max<size_t>(length, 1));
        rest.remove_prefix(token.size());
        if (contains("\"'`", token) && before != '\\') {
            quote = quote == 0 ? token[0] : (quote == token[0] ? '\0' : quote);
        } else if (length > 0 || !contains(" \t\r\n,;", token)) {
            const bool is_name = length > 0 && quote == 0;
            wording.gist = combine(wording.gist, digest_of(token));
            wording.shape = combine(
                wording.shape, is_name && is_variable(token, before, rest) ? 0 : digest_of(token));
        }
        if (length > 0) {
            wording.words.push_back(token);
        }
        before = token.back();
    }
    std::ranges::sort(wording.words);
    return wording;
}

double likeness_of(const Wording& first, const Wording& second) {
    std::vector<std::string_view> shared;
    std::ranges::set_intersection(first.words, second.words, std::back_inserter(shared));
    const size_t all = std::max<size_t>(first.words.size() + second.words.size(), 1);
    return 2.0 * static_cast<double>(shared.size()) / static_cast<double>(all);
}

}  // namespace specgate::inline loosening
