// What the readers of test frameworks may ask of the interpreter.
//
// Throughout this folder, a function that gives a term gives an absent one for what is none of
// its business.
#pragma once

#include <string_view>

#include "assertions/frameworks/language.h"
#include "assertions/model/recorder.h"
#include "assertions/syntax/call.h"

namespace specgate::inline assertions::reading {

class Host {
public:
    virtual ~Host() = default;

    virtual Recorder& recorder() = 0;
    virtual const Language& language() const = 0;
    virtual bool file_mentions(std::string_view text) const = 0;
    virtual Term look_up(std::string_view name) = 0;

    // Runs a function of the tests' own. Anything else is its own result.
    virtual Term invoke(const Term& function, const Terms& arguments) = 0;

    // Reads a call as if the test had made it here.
    virtual Term perform(const Call& call) = 0;

    // The function with one more decorator.
    virtual Term decorate(const Term& definition, const Term& decorator) = 0;

    // Whether a callback that is handed an error lets it fail the test.
    virtual bool passes_on_error(const Term& function) const = 0;

    // Adds a bypass to what the current statement has asserted so far.
    virtual void bypass_statement(Bypass::Type type, const Term& when) = 0;

    // Whether what the current statement asserts counts only if it is awaited.
    bool is_pending = false;
};

// All of the tests' own functions have one name, so that editing one changes no other term.
constexpr std::string_view function_name = "a function";

inline bool is_function(const Term& term) {
    return is_name(term) && term->text == function_name && term->handle != 0;
}

// Whether a term is a module, a name that is reached through one, or a definition of the tests.
inline bool is_namespace(const Term& term) {
    return (is_name(term) || is_member(term)) && term->handle != 0;
}

}  // namespace specgate::inline assertions::reading
