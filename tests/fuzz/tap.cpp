// Reads a TAP report, with its subtests and YAML diagnostics.
#include "runner/reports/readers.h"
#include "support/unicode.h"
#include "tests/fuzz/target.h"

namespace specgate {

void read_fuzzed(const std::string& input) {
    read_tap("fuzzed.tap", decode_text(input));
}

}  // namespace specgate
