// libFuzzer's way into a target.
#include <cstdint>

#include "support/error.h"
#include "support/files.h"
#include "tests/fuzz/target.h"

std::string specgate::contents_of_sample(const std::string& name) {
    return read_file(SPECGATE_SOURCE_DIR "/tests/fuzz/" + name);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
    try {
        specgate::read_fuzzed({bytes, bytes + size});
    } catch (const specgate::Error&) {
        return 0;
    }
    return 0;
}
