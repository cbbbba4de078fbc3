// Finds the reference data that lies beside the checkout, in ../shared.
#pragma once

#include <cstdlib>
#include <filesystem>

#include <gtest/gtest.h>

namespace specgate {

inline std::filesystem::path reference_data(const char* name) {
    return std::filesystem::path(SPECGATE_SOURCE_DIR).parent_path() / "shared" / name;
}

}  // namespace specgate

// Skips the test where the data is absent, or fails it where the data is required, as in CI.
#define NEEDS_REFERENCE_DATA(name)                                                     \
    if (!std::filesystem::exists(specgate::reference_data(name))) {                    \
        ASSERT_EQ(std::getenv("SPECGATE_REQUIRE_SHARED"), nullptr) << "no " << (name); \
        GTEST_SKIP() << "../shared/" << (name) << " is absent";                        \
    }
