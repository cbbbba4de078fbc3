// The add_secrets_of() of api_tester.h.
#include <nlohmann/json.hpp>

#include "runner/secrets/secrets.h"
#include "runner/targets/api_tester.h"
#include "support/text.h"

namespace specgate::inline runner {
namespace {

// Empty where a variable is unset, which is for the run itself to report.
std::string value_of(const std::string& written, const Variables& own) {
    try {
        return expand_variables(written, own);
    } catch (const Error&) {
        return "";
    }
}

// A test knows a header's variables one by one, and may print them so.
void add_variables_in(const std::string& written, const Variables& own, Secrets& secrets) {
    for (size_t open = 0; (open = written.find("${", open)) != std::string::npos; ++open) {
        const size_t length = written.substr(open).find('}') + 1;
        secrets.add_credential(value_of(written.substr(open, length), own));
    }
}

}  // namespace

void add_secrets_of(const Target& target, Secrets& secrets) {
    Variables own;
    for (const auto& [name, written] : target.variables) {
        own[name] = value_of(written, {{"PORT", "0"}});
    }
    secrets.add_environment(own);
    for (const Header& header : target.headers) {
        if (is_confidential(header)) {
            secrets.add_header({header.name, value_of(header.value, own)});
            add_variables_in(header.value, own, secrets);
        }
    }
    for (const auto& [scheme, written] : target.credentials) {
        secrets.add_credential(value_of(written, own));
        add_variables_in(written, own, secrets);
    }
    for (const FixedValue& value : target.values) {
        if (const Json written = Json::parse(value.json); written.is_string()) {
            secrets.add_variable(value.name, value_of(written, own));
        }
    }
    secrets.add_variable("url", value_of(target.url, own));
}

}  // namespace specgate::inline runner
