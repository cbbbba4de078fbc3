// Finds the parts of a JSON text without parsing them, so that a large one can be read piecemeal.
// Only the punctuation between the parts is checked.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace specgate {

struct JsonMember {
    std::string_view key;  // As it is written, without the quotes.
    std::string_view value;
};

// Nothing unless the text is one object, of no more members than a document may have values.
std::optional<std::vector<JsonMember>> members_of(std::string_view object);

// Nothing unless the text is one list, of no more than `most` items.
std::optional<std::vector<std::string_view>> items_of(std::string_view list,
                                                      size_t most = SIZE_MAX);

// The text of the value; empty if `object` is not one, or lacks the key.
std::string_view find_member(std::string_view object, std::string_view key);

}  // namespace specgate
