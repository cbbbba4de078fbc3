#include "assertions/frameworks/arguments.h"

#include "assertions/model/subjects.h"
#include "assertions/model/words.h"

namespace specgate::inline assertions::reading {

std::string owner_of(const Call& call) {
    return plain_name(facet_of(call.receiver()));
}

bool is_named(const Term& term, std::string_view plain_names) {
    return is_name(term) && is_listed(plain_name(term->text), plain_names);
}

Term option_of(const Call& call, std::string_view plain_names) {
    const auto is_wanted = [&](const Term& option) {
        const Term& key = is_pair(option) ? option->operands[0] : option;
        return (is_keyword(option) || is_pair(option)) &&
               is_listed(plain_name(key->text), plain_names);
    };
    Term option = find_term(call.keywords, is_wanted);
    for (const Term& argument : call.positional) {
        option = !option && is_map(argument) ? find_term(argument->operands, is_wanted) : option;
    }
    return option ? option->operands.back() : nullptr;
}

Term first_function_in(const Call& call) {
    return find_term(call.positional, is_function);
}

Term error_source(size_t first_call, const Term& result, const Recorder& recorder) {
    Term last;
    for (const Term& call : recorder.calls_since(first_call)) {
        const bool cleans_up = is_listed(call_in(call).verb, "close dispose stop shutdown");
        last = cleans_up || (is_request(last) && !is_request(call)) ? last : call;
    }
    if (last) {
        return last;
    }
    return result->literal || result->handle != 0 ? make_name("anything") : result;
}

Term run_for_error(const Term& function, Host& host) {
    if (!is_function(function)) {
        return function;
    }
    const size_t first = host.recorder().calls().size();
    const Term result = host.invoke(function, {});
    return error_source(first, result, host.recorder());
}

}  // namespace specgate::inline assertions::reading
