#include "gate/replay/misfits.h"

#include <algorithm>

#include "specs/schemas/pattern.h"

namespace specgate::inline gate {
namespace {

// A member that is missing from a null is no rename: the code has returned nothing.
bool tells_of_missing_name(const std::string& message) {
    static const Pattern missing(
        R"(\b(ImportError|ModuleNotFoundError|NameError|ReferenceError|LoadError)\b|)"
        R"((?<!'NoneType' object )(has no|does not have the) attribute|)"
        R"(unexpected keyword argument|(missing|takes) [\w ]*(positional|keyword-only) argument|)"
        R"(is not a (function|constructor)|Cannot find (module|package)|export named|)"
        R"(is not defined on the object|[Pp]roperty \S+ does not exist|)"
        R"(undefined method (?!.* for nil)|uninitialized constant|wrong number of arguments|)"
        R"(Call to undefined|Too few arguments|\b(Class|Interface) \S+ not found|)"
        R"(NoSuch(Method|Field)Error|NoClassDefFoundError|ClassNotFoundException)");
    return missing.matches(message);
}

// JavaScript says the same of a renamed field of the code and of one that an answer has lost.
bool tells_of_undefined_value(const std::string& message) {
    static const Pattern undefined(R"(Cannot (read|set) propert\w+ of undefined)");
    return undefined.matches(message);
}

bool speaks_of_a_check(const std::string& text) {
    static const Pattern check(R"((?i)assert|expect|should)");
    return check.matches(text);
}

}  // namespace

bool is_misfit(const Result& failure) {
    if (failure.violations.empty()) {
        return false;
    }
    const Violation& violation = failure.violations[0];
    if (tells_of_missing_name(violation.message)) {
        return true;
    }
    if (violation.id.rule == Rule::test_not_run) {
        return !speaks_of_a_check(violation.message);
    }
    return tells_of_undefined_value(violation.message) && !failure.signatures.empty() &&
           std::ranges::none_of(failure.signatures[0].assertions, speaks_of_a_check);
}

}  // namespace specgate::inline gate
