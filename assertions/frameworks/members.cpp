#include "assertions/frameworks/members.h"

#include <algorithm>
#include <string>

#include "assertions/frameworks/constraints.h"
#include "assertions/frameworks/errors.h"
#include "assertions/frameworks/responses.h"
#include "assertions/frameworks/statuses.h"
#include "assertions/model/folding.h"
#include "assertions/model/words.h"
#include "assertions/syntax/literals.h"

namespace specgate::inline assertions::reading {

Term known_member(const Term& object, std::string_view name, const Language& language) {
    std::string plain = plain_name(name);
    if (plain.starts_with("get") && plain.size() > 3) {
        plain.erase(0, 3);
    }
    if (has_form(object, Form::number) && gives_status_number(plain)) {
        return object;
    }
    if (is_listed(plain, "length size count len")) {
        return fold(op::length, {object});
    }
    if (is_listed(plain, "message what") ||
        (is_listed(plain, language.message_members) && !is_request(object))) {
        return message_of(object);
    }
    if (is_listed(plain, language.spy_members)) {
        const Term count = make_member(object, "call_count");
        return plain == "called" ? fold(">=", {count, make_number(1)}) : count;
    }
    return response_part(object, plain, language);
}

Term member_of(const Term& object, std::string_view name, const Language& language) {
    Term plain = make_member(object, name);
    if (is_constraint_chain(plain)) {
        return plain;
    }
    const bool is_length = name == "length" && language.members_are_keys;
    if (is_data(object) && !is_length) {
        return item_of(object, make_text(name));
    }
    if (has_form(object, Form::map) || is_operation(object, op::choice)) {
        Term entry = fold_item(object, make_text(name));
        if (!has_form(entry, Form::item)) {
            return entry;
        }
        // A row that leaves a column out has nothing in it.
        const auto is_entry = [](const Term& part) { return has_form(part, Form::list); };
        if (object->origin.number != 0 && std::ranges::all_of(object->operands, is_entry)) {
            return make_null();
        }
    }
    if (has_form(object, Form::list) && !name.empty() &&
        name.find_first_not_of("0123456789") == std::string_view::npos) {
        return fold_item(object, make_number(read_number(name)));
    }
    Term known = library_constant(object, name);
    known = known ? known : known_member(object, name, language);
    return known ? known : plain;
}

Term field_of(const Term& object, const Term& key, const Language& language) {
    const bool is_member = has_form(key, Form::text) && language.members_are_keys;
    if (is_member) {
        return member_of(object, key->text, language);
    }
    const bool is_count = has_form(key, Form::text) && is_listed(key->text, language.length_keys);
    return is_count && !is_data(object) ? fold(op::length, {object}) : item_of(object, key);
}

Term library_constant(const Term& owner, std::string_view name) {
    if (owner->text == "mock" && name == "ANY") {
        return fold(op::wildcard, {});
    }
    if (owner->text == "math" && name == "inf") {
        return make_number(no_limit);
    }
    const bool holds_statuses =
        is_listed(Call{owner}.full_name(), "http.client httplib requests.codes httpx.codes");
    return holds_statuses ? status_called(name) : http_constant(owner, name);
}

}  // namespace specgate::inline assertions::reading
