// Whether the body of a response is what one of the spec's media types describes.
#pragma once

#include <string>
#include <vector>

#include "contracts/http/http.h"
#include "specs/model/api.h"
#include "specs/schemas/evaluate.h"

namespace specgate::inline contracts {

struct BodyCheck {
    std::vector<Mismatch> mismatches;  // Also with the keywords "missing" and "syntax".
    std::string unchecked;             // Why what the schema says of it could not be checked.
};

// The body is read as `media_type`.
BodyCheck check_body(const Content& content, const std::string& media_type,
                     const HttpResponse& response);

}  // namespace specgate::inline contracts
