// Each way in on its own, and each credential missing and wrong.
#include <algorithm>

#include "contracts/cases/case_list.h"
#include "support/text.h"

namespace specgate::inline contracts {
namespace {

std::string names_of(const SecurityRequirement& requirement) {
    std::vector<std::string> names;
    std::ranges::transform(requirement, std::back_inserter(names), &SecurityScheme::name);
    return join(names, " and ");
}

SecurityRequirement without(SecurityRequirement requirement, const SecurityScheme& left_out) {
    std::erase_if(requirement,
                  [&](const SecurityScheme& scheme) { return scheme.name == left_out.name; });
    return requirement;
}

// Two schemes may be one credential, as a bearer token and OAuth are. A client certificate, or a
// scheme that the spec does not define, cannot be held back.
bool gets_in(const Operation& operation, const SecurityRequirement& sent) {
    const auto is_sent = [&](const SecurityScheme& wanted) {
        return wanted.key.empty() || std::ranges::any_of(sent, [&](const SecurityScheme& scheme) {
                   return scheme.location == wanted.location &&
                          lowercase(scheme.key) == lowercase(wanted.key);
               });
    };
    return std::ranges::any_of(operation.security, [&](const SecurityRequirement& requirement) {
        return std::ranges::all_of(requirement, is_sent);
    });
}

class CredentialCases {
public:
    CredentialCases(CaseList& list, const SharedInputs& usual) : list_(list), usual_(usual) {}

    void add() {
        const Operation& operation = list_.operation();
        const auto first =
            std::ranges::find_if_not(operation.security, &SecurityRequirement::empty);
        if (first == operation.security.end()) {
            return;
        }
        const Position& position = first->front().position;
        if (needs_credentials(operation)) {
            add_denied("without credentials", {SecurityRequirement()}, position);
        } else {
            add_admitted("without credentials", {}, position);
        }
        for (const SecurityRequirement& requirement : operation.security) {
            if (!requirement.empty() && operation.security.size() > 1) {
                add_admitted("with only " + names_of(requirement), requirement,
                             requirement[0].position);
            }
            for (const SecurityScheme& scheme : requirement) {
                add_breaches(scheme, without(requirement, scheme));
            }
        }
    }

private:
    void add_breaches(const SecurityScheme& scheme, const SecurityRequirement& others) {
        if (scheme.key.empty()) {
            return;
        }
        const std::string beside = others.empty() ? "" : " beside " + names_of(others);
        if (!others.empty()) {
            add_denied("without " + scheme.name + beside, {others}, scheme.position);
        }
        add_denied("wrong " + scheme.name + beside, {others, scheme}, scheme.position);
    }

    void add_admitted(const std::string& name, const SecurityRequirement& sent,
                      const Position& position) {
        propose(name,
                {.place = names_of(sent),
                 .point = "it is sent " + name,
                 .position = position,
                 .is_described = true},
                {sent});
    }

    void add_denied(const std::string& name, const CredentialUse& use, const Position& position) {
        if (!gets_in(list_.operation(), *use.only)) {
            const std::string point = use.wrong ? "with a " + name : name;
            propose(name,
                    {.aim = Aim::denial,
                     .keyword = use.wrong ? "wrong-credentials" : "missing-credentials",
                     .place = use.wrong ? use.wrong->name : names_of(*use.only),
                     .point = point,
                     .position = position},
                    use);
        }
    }

    void propose(const std::string& name, Expectation expectation, CredentialUse use) {
        list_.propose({.name = name,
                       .expectation = std::move(expectation),
                       .inputs = *usual_,
                       .credentials = std::move(use),
                       .controls = {{usual_}}});
    }

    CaseList& list_;
    const SharedInputs& usual_;
};

}  // namespace

void add_credential_cases(CaseList& list, const SharedInputs& usual) {
    CredentialCases(list, usual).add();
}

}  // namespace specgate::inline contracts
