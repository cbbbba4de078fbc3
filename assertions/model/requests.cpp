#include "assertions/model/requests.h"

#include <utility>
#include <vector>

#include "assertions/model/folding.h"
#include "assertions/model/lists.h"
#include "support/text.h"

namespace specgate::inline assertions {

Term make_request(std::string_view method, const Term& url, Terms inputs) {
    inputs.insert(inputs.begin(), url);
    return make_term(
        {.form = Form::request, .text = uppercase(method), .operands = std::move(inputs)});
}

std::string template_of(const Term& url) {
    if (is_operation(url, op::concat)) {
        return join(transformed(url->operands, template_of), "");
    }
    return is_string(value_of(url)) ? value_of(url)->text : std::string(unknown_part);
}

std::optional<std::string> path_in(const Term& url) {
    std::string path = template_of(url);
    path = path.substr(0, path.find_first_of("?#"));
    if (const size_t scheme = path.find("://"); scheme != std::string::npos) {
        const size_t slash = path.find('/', scheme + 3);
        if (slash == std::string::npos) {
            return path.ends_with(unknown_part) ? std::nullopt : std::optional<std::string>("/");
        }
        return path.substr(slash);
    }
    while (path.starts_with(unknown_part)) {
        path.erase(0, unknown_part.size());
    }
    return path.empty() ? std::nullopt : std::optional(path);
}

Term request_named_by(std::string_view comment) {
    constexpr std::string_view marker = "specgate:";
    const size_t start = comment.find(marker);
    if (start == std::string_view::npos) {
        return nullptr;
    }
    std::vector<std::string> words = split(comment.substr(start + marker.size()), ' ');
    std::erase(words, "");
    const bool has_path = words.size() > 1 && words[1].starts_with('/');
    return has_path ? make_request(words[0], make_text(words[1]), {}) : nullptr;
}

}  // namespace specgate::inline assertions
