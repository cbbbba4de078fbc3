// Reads a matcher from left to right: `Is.Not.EqualTo(1).Within(2)`, `change { x }.by(1)`.

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "assertions/frameworks/arguments.h"
#include "assertions/frameworks/constraints.h"
#include "assertions/frameworks/errors.h"
#include "assertions/frameworks/matchers.h"
#include "assertions/frameworks/responses.h"
#include "assertions/model/folding.h"
#include "assertions/model/lists.h"
#include "assertions/model/words.h"

namespace specgate::inline assertions::reading {
namespace {

std::vector<Call> links_of(const Term& matcher) {
    std::vector<Call> links;
    for (Term rest = matcher; rest; rest = links.back().receiver()) {
        links.push_back(call_in(rest));
    }
    // The name of a class of matchers says nothing.
    if (links.size() > 1 && (is_named(links.back().callee, "it arg expect") ||
                             has_word(links.back().name(), "matchers"))) {
        links.pop_back();
    }
    std::ranges::reverse(links);
    return links;
}

class Chain {
public:
    Chain(Term subject, const Language& language)
        : whole_(subject), subject_(std::move(subject)), language_(language) {}

    Term read(const Term& matcher) {
        for (const Call& link : links_of(matcher)) {
            if (!combine(link) && !refine(link)) {
                apply(link);
            }
        }
        return fold("or", {alternatives_, fold("and", {settled_, last_})});
    }

private:
    void add(const Term& condition) {
        settled_ = fold("and", {settled_, last_});
        last_ = std::exchange(is_negated_, false) ? fold("not", {condition}) : condition;
    }

    Term join(std::string_view symbol, const Terms& matchers) const {
        const auto demand_of = [&](const Term& one) { return satisfies(subject_, one, language_); };
        return fold_all(symbol, transformed(matchers, demand_of));
    }

    // The links that join other matchers.
    bool combine(const Call& link) {
        if (link.verb == "or") {
            alternatives_ = fold("or", {alternatives_, fold("and", {settled_, last_})});
            settled_ = last_ = make_boolean(true);
        }
        if (is_listed(link.verb, "or and both either allof satisfyall")) {
            subject_ = whole_;
            if (!link.positional.empty()) {
                add(join("and", link.positional));
            }
        } else if (is_listed(link.verb, "anyof satisfyany")) {
            add(join("or", link.positional));
        } else if (is_listed(link.verb, "all each everyitem haveeach")) {
            subject_ = fold(op::element, {subject_});
            add(join("and", link.positional));
        } else {
            return false;
        }
        return true;
    }

    // The links that complete the one before them.
    bool refine(const Call& link) {
        const Term value = link.argument(0);
        if (!value) {
            return false;
        }
        if (link.verb == "within" && is_operation(last_, "==")) {
            last_ = fold(op::near, {last_->operands[0], last_->operands[1], value});
        } else if (is_listed(link.verb, "bewithin avaluewithin")) {
            tolerance_ = value;
        } else if (is_listed(link.verb, "of percentof") && tolerance_) {
            const double scale =
                link.verb == "of" ? 1 : std::abs(number_of(value).value_or(1)) / 100;
            add(fold(op::near, {subject_, value, fold("*", {tolerance_, make_number(scale)})}));
        } else if (link.verb == "change") {
            const Term key = link.argument(1);
            subject_ = fold("change", {key ? field_of(value, key, language_) : value});
            add(fold("!=", {subject_, make_number(0)}));
        } else if (is_listed(link.verb, "by byatleast byatmost")) {
            last_ = fold(link.verb == "by" ? "==" : (link.verb == "byatmost" ? "<=" : ">="),
                         {subject_, value});
        } else {
            return is_listed(link.verb, "andreturn andraise andyield");
        }
        return true;
    }

    void apply(const Call& link) {
        // To expect a message of a spy afterwards demands what a mock does beforehand.
        const std::string name = link.name() == "have_received" ? "receive" : link.name();
        Phrase phrase = phrase_of(name);
        Terms arguments = link.positional;
        std::erase_if(arguments, is_function);
        if (link.keyword("type")) {
            arguments.push_back(link.keyword("type"));
        }
        if (arguments.empty() && phrase.key.empty() && name != "be") {
            is_negated_ = is_negated_ != phrase.is_negated;
        } else if (arguments.empty() && is_listed(phrase.key, "count length")) {
            subject_ = fold(op::length, {subject_});
        } else if (is_named(link.callee, "throws") && arguments.empty()) {
            subject_ = thrown_by(subject_);
        } else if (phrase.key.starts_with("any") || name == "_" || name == "IsAny" ||
                   name == "argThat") {
            add(arguments.empty() ? condition_of({"anything"}, {language_, name, subject_})
                                  : is_instance(subject_, arguments[0]));
        } else {
            const bool wants_truth = name == "be_true" || (name == "be" && arguments.empty());
            phrase.key = wants_truth ? "truthy" : (name == "be_false" ? "falsy" : phrase.key);
            add(condition_of(phrase, {language_, name, subject_, arguments}));
        }
    }

    Term whole_;
    Term subject_;
    const Language& language_;
    Term alternatives_ = make_boolean(false);
    Term settled_ = make_boolean(true);
    Term last_ = make_boolean(true);
    Term tolerance_;
    bool is_negated_ = false;
};

}  // namespace

Term read_constraint_chain(const Term& subject, const Term& matcher, const Language& language) {
    return Chain(subject, language).read(matcher);
}

}  // namespace specgate::inline assertions::reading
