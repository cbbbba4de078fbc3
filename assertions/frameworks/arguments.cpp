#include "assertions/frameworks/arguments.h"

#include "assertions/model/subjects.h"
#include "assertions/model/words.h"

namespace specgate::inline assertions::reading {

std::string verb_of(const Call& call) {
    return plain_name(call.name());
}

std::string owner_of(const Call& call) {
    return plain_name(facet_of(call.receiver()));
}

bool is_named(const Term& term, std::string_view plain_names) {
    return has_form(term, Form::name) && is_listed(plain_name(term->text), plain_names);
}

Term option_of(const Call& call, std::string_view plain_names) {
    for (const Term& keyword : call.keywords) {
        if (is_listed(plain_name(keyword->text), plain_names)) {
            return keyword->operands[0];
        }
    }
    for (const Term& argument : call.positional) {
        for (const Term& entry :
             has_form(argument, Form::map) ? parts_of(argument) : parts_of({})) {
            if (has_form(entry, Form::list) &&
                is_listed(plain_name(entry->operands[0]->text), plain_names)) {
                return entry->operands[1];
            }
        }
    }
    return nullptr;
}

Term first_function_in(const Call& call) {
    return find_term(call.positional, is_function);
}

Term error_source(size_t first_call, const Term& result, const Recorder& recorder) {
    Term last;
    for (const Term& call : recorder.calls_since(first_call)) {
        const bool cleans_up = is_listed(verb_of(call_in(call)), "close dispose stop shutdown");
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

void assert_incidentally(const Term& condition, Recorder& recorder) {
    const size_t first = recorder.assertion_count();
    recorder.assert_that(condition);
    recorder.mark_incidental(first);
}

}  // namespace specgate::inline assertions::reading
