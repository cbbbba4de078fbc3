// The parts of a header such as `form-data; name="a;b"`, whose separators may stand in quotes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace specgate::inline specs {

// Trimmed, and without empty ones. Quotes stay.
std::vector<std::string> split_header(std::string_view text, std::string_view separators);

struct Attribute {
    std::string name;   // In lower case.
    std::string value;  // Without quotes; empty if there is no "=".

    bool operator==(const Attribute&) const = default;
};

std::vector<Attribute> attributes_of(std::string_view text, std::string_view separators = ";");

// Empty if it is absent.
std::string attribute_of(std::string_view text, std::string_view name);

}  // namespace specgate::inline specs
