#include "assertions/frameworks/responses.h"

#include <algorithm>
#include <cctype>
#include <string>

#include "assertions/frameworks/constraints.h"
#include "assertions/frameworks/errors.h"
#include "assertions/frameworks/requests.h"
#include "assertions/frameworks/statuses.h"
#include "assertions/model/folding.h"
#include "assertions/model/subjects.h"
#include "assertions/model/words.h"
#include "assertions/syntax/literals.h"
#include "support/text.h"

namespace specgate::inline assertions::reading {
namespace {

bool is_headers(const Term& term) {
    return is_member(term) && term->text == "headers";
}

bool substitutes_in_answer(const Term& term) {
    return is_substitution(term) && find_part(term, is_request);
}

Term http_constant(const Term& catalogue, std::string_view name) {
    if (!is_name(catalogue) && !is_member(catalogue)) {
        return nullptr;
    }
    const std::string owner = plain_name(catalogue->text);
    const std::string plain = plain_name(name);
    if (plain.starts_with("method") && is_method(plain.substr(6))) {
        return make_text(uppercase(plain.substr(6)));
    }
    const bool names_method = is_listed(owner, "method httpmethod") && is_method(plain);
    return names_method ? make_text(uppercase(plain)) : status_constant(owner, name);
}

}  // namespace

Term response_part(const Term& response, std::string_view name, const Language& language) {
    if (is_listed(name, "status statuscode statuscodevalue")) {
        return is_operation(response, op::status) ? response : fold(op::status, {response});
    }
    if (is_operation(response, op::status)) {
        return gives_status_number(name) ? response : status_class_called(name, response);
    }
    if (!is_request(response)) {
        return nullptr;
    }
    if (is_listed(name, "code responsecode statusint")) {
        return fold(op::status, {response});
    }
    if (is_listed(name, "header headers")) {
        return make_member(response, "headers");
    }
    if (is_listed(name, "json parsedbody jsonpath jsonbody") ||
        is_listed(name, language.json_members)) {
        return fold("json", {response});
    }
    if (is_listed(name, "text body bodyastext responsebody asstring contentasstring")) {
        return text_of(response);
    }
    if (is_listed(name, "contenttype")) {
        return header_of(response, make_text("content-type"));
    }
    const Term status = fold(op::status, {response});
    return is_listed(name, "error redirect") ? nullptr : status_class_called(name, status);
}

Term json_of(const Term& text) {
    const bool is_altered = is_data(text) || find_part(text, substitutes_in_answer);
    const Term request = is_altered ? nullptr : find_part(text, is_request);
    return fold("json", {request ? request : text});
}

Term json_at(const Term& response, const Term& path) {
    Term value = fold("json", {response});
    if (!is_string(path)) {
        return fold_item(value, path);
    }
    for (const std::string& step :
         split(replace_all(replace_all(path->text, "[", "."), "]", ""), '.')) {
        if (step == "size()" || step == "length()") {
            value = fold(op::length, {value});
        } else if (!step.empty() && step != "$") {
            const bool is_index = std::isdigit(static_cast<unsigned char>(step[0])) != 0;
            value = fold_item(value, is_index ? make_number(read_number(step)) : make_text(step));
        }
    }
    return value;
}

Term header_of(const Term& response, const Term& name) {
    return item_of(make_member(response, "headers"), name);
}

Term text_of(const Term& response) {
    return make_member(response, "text");
}

bool is_data(const Term& term) {
    if (is_item(term) || is_operation(term, op::element)) {
        return !is_headers(term->operands[0]) && is_data(term->operands[0]);
    }
    return is_operation(term, "json") || is_headers(term);
}

Term item_of(const Term& collection, const Term& key) {
    const bool ignores_case = is_headers(collection) && is_string(key);
    return fold_item(collection, ignores_case ? make_text(lowercase(key->text)) : key);
}

Term known_member(const Term& object, std::string_view name, const Language& language) {
    std::string plain = plain_name(name);
    if (plain.starts_with("get") && plain.size() > 3) {
        plain.erase(0, 3);
    }
    if (is_number(object) && gives_status_number(plain)) {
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
    if (is_map(object) || is_operation(object, op::choice)) {
        Term entry = fold_item(object, make_text(name));
        if (!is_item(entry)) {
            return entry;
        }
        // A row that leaves a column out has nothing in it.
        if (object->origin.number != 0 && std::ranges::all_of(object->operands, is_list)) {
            return make_null();
        }
    }
    if (is_list(object) && !name.empty() &&
        name.find_first_not_of("0123456789") == std::string_view::npos) {
        return fold_item(object, make_number(read_number(name)));
    }
    Term known = library_constant(object, name);
    known = known ? known : known_member(object, name, language);
    return known ? known : plain;
}

Term field_of(const Term& object, const Term& key, const Language& language) {
    if (is_string(key) && language.members_are_keys) {
        return member_of(object, key->text, language);
    }
    const bool is_count = is_string(key) && is_listed(key->text, language.length_keys);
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
