#include "assertions/frameworks/http_words.h"

#include <string>

#include "assertions/model/folding.h"
#include "assertions/model/words.h"

namespace specgate::inline assertions::reading {

bool is_method(std::string_view word) {
    return is_listed(word, "get post put patch delete head options");
}

bool is_url(const Term& term) {
    const Terms pieces = is_operation(term, op::concat) ? term->operands : Terms{term};
    for (const Term& piece : pieces) {
        if (has_form(value_of(piece), Form::text)) {
            const std::string& text = value_of(piece)->text;
            return text.starts_with('/') || text.starts_with("http://") ||
                   text.starts_with("https://");
        }
    }
    return false;
}

}  // namespace specgate::inline assertions::reading
