#include "assertions/syntax/call.h"

#include <algorithm>

#include "assertions/model/folding.h"
#include "assertions/model/lists.h"

namespace specgate::inline assertions::reading {

std::string Call::name() const {
    const bool is_named = is_name(callee) || is_member(callee);
    return is_named ? callee->text.substr(callee->text.rfind('.') + 1) : "";
}

std::string Call::full_name() const {
    if (!receiver()) {
        return is_name(callee) ? callee->text : "";
    }
    const std::string owner = Call{receiver()}.full_name();
    return owner.empty() ? owner : owner + "." + callee->text;
}

Term Call::keyword(std::string_view wanted) const {
    const auto found = std::ranges::find(keywords, wanted, &TermNode::text);
    return found == keywords.end() ? nullptr : (*found)->operands[0];
}

Term Call::argument(size_t position, std::string_view wanted) const {
    if (position < positional.size()) {
        return positional[position];
    }
    return wanted.empty() ? nullptr : keyword(wanted);
}

Terms Call::arguments() const {
    Terms all = keywords;
    std::ranges::sort(all, {}, &TermNode::text);
    all.insert(all.begin(), positional.begin(), positional.end());
    return all;
}

Term Call::keywords_as_map() const {
    return make_map(transformed(keywords, [](const Term& entry) {
        return make_list({make_text(entry->text), entry->operands[0]});
    }));
}

Term Call::as_term() const {
    Terms operands = arguments();
    operands.insert(operands.begin(), callee);
    return make_term({.form = Form::call, .operands = operands});
}

Call call_with(const Term& callee, std::span<const Term> arguments) {
    return {callee, filtered(arguments, std::not_fn(is_keyword)), filtered(arguments, is_keyword)};
}

Call call_in(const Term& term) {
    return is_call(term) ? call_with(term->operands[0], parts_of(term).subspan(1)) : Call{term};
}

Term make_keyword(std::string_view name, const Term& value) {
    const Term keyword =
        make_term({.form = Form::keyword, .text = std::string(name), .operands = {value}});
    return is_keyword(keyword) ? keyword : make_keyword(name, make_opaque(value));
}

Terms keywords_in(const Term& map) {
    return transformed(map->operands, [](const Term& entry) {
        return make_keyword(item_at(entry, 0)->text, item_at(entry, 1));
    });
}

Term make_call(std::string_view name, const Terms& arguments) {
    return Call{make_name(name), arguments}.as_term();
}

const Term& value_passed_as(const Term& argument) {
    return is_keyword(argument) ? argument->operands[0] : argument;
}

}  // namespace specgate::inline assertions::reading
