// Whether a request, as it travels, is one that the spec allows. Credentials are not looked at.
#pragma once

#include <string>
#include <vector>

#include "contracts/http/http.h"
#include "contracts/http/inputs.h"

namespace specgate::inline contracts {

// One way in which a request breaks the spec.
struct Flaw {
    std::string keyword;  // A schema's, or "required", "style", "media-type" or "syntax".
    std::string place;    // "query limit", "body /items/*/price"
    std::string message;  // "query limit is 101, expected at most 100"
    Position position;
};

struct RequestCheck {
    Inputs inputs;  // What the request carries, as far as it could be read.
    std::vector<Flaw> flaws;
    bool has_unread_body = false;  // Its type is allowed, but is one that is not checked.
    // Services differ in how they read a value from its type, as from XML, or it is unread.
    bool has_loose_encoding = false;
};

RequestCheck check_request(const Operation& operation, const HttpRequest& request);

}  // namespace specgate::inline contracts
