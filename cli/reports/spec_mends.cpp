#include "cli/reports/spec_mends.h"

#include <fmt/format.h>

#include "mocks/requests/statuses.h"
#include "support/text.h"

namespace specgate::inline cli {
namespace {

// The message is all that a record keeps of the answer's Content-Type.
std::string mend_media_type(const Violation& violation) {
    constexpr std::string_view opening = "has Content-Type ";
    const std::string& message = violation.message;
    const size_t start = message.find(opening);
    if (start == std::string::npos) {
        return "";
    }
    const std::string rest = message.substr(start + opening.size());
    return fmt::format("list {} among the media types of the {} response",
                       rest.substr(0, rest.find(", expected")), violation.id.status);
}

std::string mend_body(const Violation& violation) {
    const ViolationId& id = violation.id;
    const std::string name = id.place.substr(id.place.rfind('/') + 1);
    if (id.keyword == "required") {
        return fmt::format("take {} out of `required`", name);
    }
    if (id.keyword == "type" && contains(violation.message, " is null, ")) {
        return "allow null: `nullable: true` (`x-nullable` in Swagger 2.0; from OpenAPI 3.1 on, "
               "\"null\" in `type`)";
    }
    if (id.keyword == "enum") {
        return "add the value to `enum`";
    }
    return id.keyword == "missing" ? "take the schema out of that response" : "";
}

// No spec can say that any label, or any text, will do for a body.
std::string mend_acceptance(const ViolationId& id) {
    if (id.keyword != "media-type" && id.keyword != "syntax") {
        return "";
    }
    return fmt::format("give the API in specgate.yaml waive: {{{}: REASON}}", rule_name_of(id));
}

std::string edit_for(const Violation& violation) {
    const ViolationId& id = violation.id;
    switch (id.rule) {
        case Rule::undocumented_status:
            return fmt::format("add to `responses`: \"{}\": {{description: {}}}", id.status,
                               id.status >= 400 ? mocks::title_of(id.status) : "TEXT");
        case Rule::media_type: return mend_media_type(violation);
        case Rule::body: return mend_body(violation);
        case Rule::header:
            return id.keyword == "missing" ? "give the header `required: false`" : "";
        case Rule::accepted: return mend_acceptance(id);
        default: return "";
    }
}

}  // namespace

std::string mend_for(const Violation& violation) {
    const std::string edit = edit_for(violation);
    return edit.empty() ? "" : "If the service is right, " + edit;
}

}  // namespace specgate::inline cli
