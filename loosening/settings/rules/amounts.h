// Numbers as configuration writes them: "30s", "85%", "${{ inputs.retries || 2 }}".
#pragma once

#include <optional>
#include <string>

namespace specgate::inline loosening {

// The largest that the text can mean. Times are in milliseconds, and a bare number is `unit` times
// itself. Nothing if the text holds no number.
std::optional<double> amount_in(const std::string& text, double unit);

// The unit of a key such as "timeout.Duration.ofMinutes", or else `unit`.
double unit_named_by(const std::string& key, double unit);

}  // namespace specgate::inline loosening
