#include "contracts/xml/reader.h"

#include <algorithm>

#include "contracts/xml/reading.h"
#include "specs/schemas/children.h"
#include "support/text.h"
#include "support/unicode.h"

namespace specgate::inline contracts {
namespace {

// Services rarely name the root after its component, as OpenAPI implies. So that name counts only
// where nothing inside shows that the element is the right one, as in an error page.
XmlRules rules_of_root(const Conjunction& schemas, const Json& value) {
    XmlRules rules = xml_rules_of(schemas);
    const std::set<std::string> described = property_names(with_alternatives(schemas));
    const auto is_present = [&](const std::string& name) { return value.contains(name); };
    if (rules.name.empty() && value.is_object() && !value.empty() && !described.empty() &&
        std::ranges::none_of(described, is_present)) {
        rules.name = referenced_name(schemas);
    }
    return rules;
}

}  // namespace

DecodedBody decode_xml(const std::string& bytes, const std::string& charset, const Schema* schema,
                       Direction direction) {
    const Conjunction possible = with_alternatives({schema});
    const bool is_structured = may_be_object(possible) || may_be_list(possible);
    pugi::xml_document document;
    const OwnEntities entities = is_structured ? OwnEntities::refused : OwnEntities::tolerated;
    if (std::string problem = parse_xml(bytes, charset, entities, document); !problem.empty()) {
        return {.is_malformed = true, .problem = std::move(problem)};
    }
    XmlReading reading(direction);
    const Conjunction schemas = schema != nullptr ? Conjunction{schema} : Conjunction();
    // A schema for text may be meant for the whole document.
    if (!is_structured && reading.is_valid(repair_utf8(bytes), schemas)) {
        return {Json(repair_utf8(bytes))};
    }
    const pugi::xml_node root = document.document_element();
    const bool is_around_root =
        xml_rules_of(schemas).node == XmlNode::none && property_names(possible).size() == 1;
    XmlValue read = is_around_root ? reading.read_object(document, possible)
                                   : reading.read_element(root, schemas);
    if (!is_around_root) {
        check_element_name(root, rules_of_root(schemas, read.value), schemas, read);
    }
    return {.value = std::move(read.value), .mismatches = std::move(read.mismatches)};
}

}  // namespace specgate::inline contracts
