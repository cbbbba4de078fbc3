// Hides passwords and credentials in the requests that the mock lists and logs.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "contracts/check_request.h"

namespace specgate::mocks {

// It goes by names, so that it also works on a request that fits no operation or schema. A name is
// secret if it sounds so, or if anywhere in the spec it is a security scheme's key, or has
// `format: password` or `writeOnly`.
class Redaction {
public:
    explicit Redaction(const Api& api);

    // `operation` is null if none fits.
    void apply(const Operation* operation, HttpRequest& request, std::vector<Flaw>& flaws) const;

private:
    void learn(const std::string& name, const Schema* schema);
    bool is_secret(const std::string& name) const;
    bool mentions_secret(std::string_view text) const;

    std::string redact_path(const std::string& path, const Operation* operation) const;
    std::string redact_pairs(const std::string& text) const;
    std::string redact_url(const std::string& url) const;
    std::string redact_body(const std::string& body, const std::string& media_type) const;
    void redact_value(Json& value) const;

    std::set<std::string> names_;  // In lower case.
};

}  // namespace specgate::mocks
