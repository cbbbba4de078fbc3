// The field or header of a response that a term reads.
#pragma once

#include <string>
#include <vector>

#include "assertions/model/term.h"

namespace specgate::inline loosening {

constexpr const char* every_item = "*";

struct ResponsePlace {
    bool is_header = false;
    std::vector<std::string> steps;  // As plain_name() has them.
};

enum class Aspect { value, size, type };

struct PlaceRead {
    ResponsePlace place;
    Aspect aspect = Aspect::value;
    Term stand_in;  // For a value that is missing, if the test names one.
};

// The steps are empty for the whole body, and for what is no part of a response.
PlaceRead read_of(const Term& subject);

ResponsePlace place_within(ResponsePlace place, std::string_view key);

bool is_same_place(const ResponsePlace& first, const ResponsePlace& second);

// Whether a first step may be a client's way to the body, as `json` and `data` are.
bool may_be_envelope(const std::string& step);

}  // namespace specgate::inline loosening
