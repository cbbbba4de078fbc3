#include "assertions/frameworks/errors.h"

#include "assertions/frameworks/host.h"
#include "assertions/model/folding.h"
#include "assertions/model/words.h"

namespace specgate::inline assertions::reading {

Term as_type(const Term& type) {
    constexpr std::string_view broad =
        "Error Exception Throwable RuntimeException StandardError exception Object object Any";
    if (has_form(type, Form::text)) {
        return make_name(plain_name(type->text));
    }
    if (is_function(type) ||
        (type && !has_form(type, Form::name) && !has_form(type, Form::member))) {
        return type;
    }
    return !type || is_listed(type->text, broad) ? fold(op::wildcard, {}) : make_name(type->text);
}

Term raises(const Term& source, const Term& type) {
    return fold(op::raises, {is_thrown(source) ? source->operands[0] : source, as_type(type)});
}

Term thrown_by(const Term& source) {
    return is_thrown(source) ? source : fold("thrown", {source});
}

bool is_thrown(const Term& term) {
    return is_operation(term, "thrown");
}

Term message_of(const Term& error) {
    return make_member(error, "message");
}

Term is_instance(const Term& value, const Term& type) {
    return is_thrown(value) ? raises(value, type) : fold(op::instance_of, {value, as_type(type)});
}

}  // namespace specgate::inline assertions::reading
