// Parses XML strictly. No entity is expanded, and nothing outside the text is read.
#pragma once

#include <string>
#include <string_view>

#include <pugixml.hpp>

namespace specgate::inline contracts {

enum class OwnEntities {
    refused,    // What they stand for would go unchecked.
    tolerated,  // If the document has a DOCTYPE that may declare them.
};

// Gives what keeps the bytes from being one well-formed document, without quoting them; or nothing.
// `charset` is that of the Content-Type, and may be empty.
std::string parse_xml(const std::string& bytes, const std::string& charset, OwnEntities entities,
                      pugi::xml_document& document);

// "id" for "shop:id".
std::string_view local_name(std::string_view name);

// Of a name that is written in `element`; empty for none.
std::string_view namespace_of(std::string_view name, pugi::xml_node element);

// Such as xmlns and xsi:type, which are about the document and not about the value.
bool is_markup(pugi::xml_attribute attribute, pugi::xml_node element);

bool has_children(pugi::xml_node element);

// Its text and CDATA, without those of its children.
std::string own_text(pugi::xml_node element);

}  // namespace specgate::inline contracts
