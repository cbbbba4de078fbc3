#include "gate/plan_secrets.h"

namespace specgate {
namespace {

// Empty where a variable is unset, and for a value that is too short.
std::string secret_in(const std::string& setting, const Target& target) {
    try {
        const std::string value = expand_variables(setting, target.variables);
        return value.size() >= min_secret_in_source ? value : "";
    } catch (const Error&) {
        return "";
    }
}

void add_expanded_secrets(Target target, Secrets& secrets) {
    for (Header& header : target.headers) {
        header.value = secret_in(header.value, target);
    }
    for (auto& [scheme, credential] : target.credentials) {
        credential = secret_in(credential, target);
    }
    for (auto& [name, value] : target.variables) {
        value = secret_in(value, target);
    }
    add_secrets_of(target, secrets);
}

}  // namespace

Secrets secrets_of(const GatePlan& plan) {
    Secrets secrets;
    add_secrets_of(Target(), secrets);
    for (const GatedApi& api : plan.apis) {
        add_expanded_secrets(api.base.config.target, secrets);
        add_expanded_secrets(api.head.config.target, secrets);
    }
    for (const GatedSuite& suite : plan.suites) {
        add_expanded_secrets({.variables = suite.head.plan.variables}, secrets);
    }
    return secrets;
}

}  // namespace specgate
