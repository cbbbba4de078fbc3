// Values that a person would believe, chosen by what a property is called.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace specgate::inline specs {

struct SampleSubject {
    std::string_view name;    // "city"
    std::string_view owner;   // What holds it: "billingAddress".
    std::string_view format;  // The schema's.
    // Which of the many. Values with the same pick belong together, as a city and its country do.
    std::uint32_t pick = 0;
};

// Best first. The schema may refuse them all.
std::vector<std::string> believable_texts(const SampleSubject& subject);
std::vector<double> believable_numbers(const SampleSubject& subject);

}  // namespace specgate::inline specs
