#include "assertions/frameworks/matchers.h"

#include <map>
#include <vector>

#include <fmt/format.h>

#include "assertions/frameworks/conditions.h"
#include "assertions/frameworks/statuses.h"
#include "assertions/model/folding.h"
#include "assertions/model/subjects.h"
#include "assertions/model/words.h"
#include "assertions/syntax/call.h"
#include "support/words.h"

namespace specgate::inline assertions::reading {
namespace {

using namespace conditions;

const std::vector<Matcher> matchers = {
    {"equal equals eq eql eqls equalto equalsto strictequal strictlyequal same sameas "
     "sameinstanceas identicalto "
     "exactly equalvalues equivalent equivalentto streq jsoneq doubleeq floateq arrayequals "
     "iterableequals listequal dictequal setequal tupleequal sequenceequal multilineequal "
     "contentequals equalbycomparingto value string valueequals json text",
     1, equal},
    {"ne strne", 1, unequal},
    {"true", 0, equal, "", make_boolean(true)},
    {"false", 0, equal, "", make_boolean(false)},
    {"truthy ok", 0, truthy},
    {"falsy falsey", 0, truthy, "not"},
    {"null nil none undefined nullvalue iferror nilerror", 0, compare, "==", make_null()},
    {"defined exist exists some present error occurred", 0, compare, "!=", make_null()},
    {"empty emptystring", 0, empty},
    {"zero", 0, compare, "==", make_number(0)},
    {"positive", 0, compare, ">", make_number(0)},
    {"negative", 0, compare, "<", make_number(0)},
    {"anything", 0, anything},

    {"less lessthan lt below before", 1, compare, "<"},
    {"lessorequal lessthanorequal lessthanorequalto lessorequalto lessequal le lte most", 1,
     compare, "<="},
    {"greater greaterthan gt above after", 1, compare, ">"},
    {"greaterorequal greaterthanorequal greaterthanorequalto greaterorequalto greaterequal ge gte "
     "least",
     1, compare, ">="},
    {"between within inrange", 2, between},
    {"operator numerically", 2, by_operator},
    {"closeto near approximately indelta doublenear floatnear withinabs withinduration "
     "equalwithdelta equalswithdelta",
     1, close},
    {"inepsilon withinrel", 1, close, "relative"},

    {"contain contains include includes including containequal containeql containstring "
     "containsstring containssubstring containsubstring substr substring containtext item items "
     "containelement containelements containall containsall member includemembers "
     "iteminarray stringcontaining stringcontainsstring",
     1, contain},
    {"in oneof anyof elementof", 1, one_of},
    {"containexactly containsexactly elementsare containsexactlyelementsof", 1, elements},
    {"containexactlyinanyorder containsexactlyinanyorder containsinanyorder unorderedelementsare "
     "members elementsmatch matcharray consistof sameelementsas containsonly countequal "
     "itemsequal equalcanonicalizing equalscanonicalizing",
     1, elements, "sorted"},
    {"matchobject objectcontaining hashincluding attributes like subset partialstrictequal "
     "nestedinclude arraycontaining superset containssubset containsubset",
     1, subset},
    {"property ownproperty key containskey containkey entry containsentry arrayhaskey", 1,
     property},
    {"keys", 1, keys},
    {"length lengthof len size sizeis count", 1, length},
    {"single containsingle", 0, length, "", make_number(1)},
    {"startwith startswith prefix stringstartswith", 1, compare, op::starts_with},
    {"endwith endswith suffix stringendswith", 1, compare, op::ends_with},
    {"match matches regexp regex matchregex matchregexp matchespattern matchesregex containsregex "
     "stringmatching regexpmatches matchregularexpression matchesregularexpression",
     1, match},
    {"instanceof kindof type typeof oftype assignablefrom assignableto exactlyinstanceof "
     "instance instanceoftype erroris erroras",
     1, instance},

    {"throw throws throwerror throwany throwsany anythrow throwsexactly throwexactly "
     "throwsexception throwsas throwswith throwswithas raise raises raiseerror raiseexception "
     "panic panics panicswithvalue panicswitherror rejects rejected rejectedwith failswith "
     "thrownby exception",
     0, raise},
    {"nothrow nothingraised", 0, raise, "not"},
    {"message withmessage equalerror matcherror", 1, message, "equal"},
    {"messagecontaining withmessagecontaining errorcontains", 1, message, "contain"},

    {"called", 0, times_called, ">="},
    {"calledonce once", 0, times_called, "=="},
    {"calledtimes callcount times", 1, times_called, "=="},
    {"calledwith lastcalledwith calledwithexactly calledoncewith calledexactlyoncewith", 0,
     called_with},

    {"status httpstatus statuscode response", 1, status},
    {"header", 1, header},
};

// `isNotFound()` and `be_successful` speak of a status.
Term status_condition(const Phrase& phrase, const Check& check) {
    const bool is_response = is_request(check.subject) && check.language.matchers_take_responses;
    if (!check.arguments.empty() || (!is_response && !is_operation(check.subject, op::status))) {
        return nullptr;
    }
    const Term status = is_response ? fold(op::status, {check.subject}) : check.subject;
    const std::string_view name = check.name.substr(std::min<size_t>(2, check.name.size()));
    const Term number = check.language.matchers_name_statuses ? status_called(name) : nullptr;
    if (number) {
        return fold("==", {status, number});
    }
    return is_listed(phrase.key, "ok error") ? nullptr : status_class_called(phrase.key, status);
}

std::string_view comparison_named_by(std::string_view words) {
    if (has_word(words, "least min minimum greater above more larger longer slower")) {
        return ">=";
    }
    const bool is_upper = has_word(
        words,
        "within fast faster quick less below under max maximum most latency time timeout "
        "tolerance tol atol rtol delta eps epsilon smaller shorter limit budget threshold fewer");
    return is_upper ? "<=" : "==";
}

Term aspect_of(std::string_view matcher, std::string_view aspect, const Terms& checked) {
    return make_call(fmt::format("{}{} {}", unknown_matcher, plain_name(matcher), aspect), checked);
}

Term argument_condition(const Term& subject, std::string_view words, const Term& value) {
    const bool is_choice = is_list(value) && has_word(words, "in any one status statuses");
    if (is_choice || (is_number(value) && has_word(words, "status"))) {
        return fold("in", {subject, is_choice ? value : make_list({value})});
    }
    return fold(number_of(value) ? comparison_named_by(words) : "==", {subject, value});
}

}  // namespace

const Matcher* find_matcher(std::string_view key) {
    static const auto by_key = [] {
        std::map<std::string_view, const Matcher*> index;
        for (const Matcher& matcher : matchers) {
            for (std::string_view keys = matcher.keys; !keys.empty();) {
                index.emplace(take_part(keys, ' '), &matcher);
            }
        }
        return index;
    }();
    return by_key.contains(key) ? by_key.at(key) : nullptr;
}

Term condition_of(const Phrase& phrase, const Check& check) {
    if (Term condition = status_condition(phrase, check)) {
        return condition;
    }
    const std::string_view implied = is_listed(phrase.last_link, "a an") ? "instanceof" : "equal";
    const Matcher* matcher = find_matcher(phrase.key.empty() ? implied : phrase.key);
    Check whole = check;
    if (matcher != nullptr && matcher->argument) {
        whole.arguments = {matcher->argument};
    }
    const bool fits = matcher != nullptr && check.arguments.size() >= matcher->arity;
    Term condition = fits ? matcher->condition(whole, matcher->symbol) : nullptr;
    // RSpec's `be_paid` asks `paid?`.
    if (!condition && check.name.starts_with("be_") && check.arguments.empty()) {
        condition =
            Call{make_member(check.subject, fmt::format("{}?", check.name.substr(3)))}.as_term();
    }
    if (!condition) {
        condition = unknown_condition(phrase.is_negated ? phrase.key : check.name, {check.subject},
                                      check.arguments);
    }
    return phrase.is_negated ? fold("not", {condition}) : condition;
}

Phrase phrase_of(std::string_view name) {
    constexpr std::string_view links =
        "assert assertions expect require check verify debug to should must be been is are have "
        "has "
        "does do a an and that which at deep but";
    constexpr std::string_view negations = "not no never refute wont";
    Phrase phrase;
    for (const std::string& word : split_words(name)) {
        if (phrase.first_word.empty()) {
            phrase.first_word = word;
        }
        if (phrase.key.empty() && is_listed(word, negations)) {
            phrase.is_negated = !phrase.is_negated;
        } else if (phrase.key.empty() && is_listed(word, links)) {
            phrase.last_link = word;
        } else {
            phrase.key += word;
        }
    }
    if (phrase.key.ends_with("async")) {
        phrase.key.resize(phrase.key.size() - std::string_view("async").size());
    }
    return phrase;
}

Term unknown_condition(std::string_view name, const Terms& checked, const Terms& arguments) {
    Term condition = aspect_of(name, "", checked);
    const auto add = [&](std::string_view aspect, std::string_view words, const Term& value) {
        condition = fold(
            "and", {condition, argument_condition(aspect_of(name, aspect, checked), words, value)});
    };
    for (size_t index = 0; index < arguments.size(); ++index) {
        const Term& argument = arguments[index];
        if (is_keyword(argument)) {
            add(argument->text, argument->text, argument->operands[0]);
        } else if (is_map(argument)) {
            for (const Term& entry : keywords_in(argument)) {
                add(entry->text, entry->text, entry->operands[0]);
            }
        } else if (index == 0 || !is_string(argument)) {
            // Later texts are most often messages.
            add(std::to_string(index), name, argument);
        }
    }
    return condition;
}

}  // namespace specgate::inline assertions::reading
