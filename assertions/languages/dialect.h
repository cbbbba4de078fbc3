// What the shared reader must know about a language: its grammar, and how its programs behave.
#pragma once

#include <string_view>

#include "assertions/syntax/lowering.h"

namespace specgate::inline assertions::reading {

// Which files of test code a file can use without naming their paths.
enum class Visibility {
    imports,   // None.
    package,   // Those in its folder, and through a prefix those in the folders that it names.
    mentions,  // Those whose names it mentions, and the helpers in its folder.
    all_helpers,
};

// The reader also tells a language by a trait that only it has: Go by `returns_errors`, Ruby by
// `calls_bare_names`, Rust by `has_inline_tests` and JavaScript by `has_objects_as_maps`. A second
// language with such a trait would get the first one's idioms too.
struct Dialect {
    const Grammar& (*grammar_for)(std::string_view path) = nullptr;
    Visibility visibility = Visibility::mentions;

    std::string_view test_prefix;  // Of the functions that are tests by their name alone.
    std::string_view matchers_with_subject_second;  // Plain names, as in `assertEquals(1, x)`.
    double wait_unit = 1e-3;                        // The seconds in a number without a unit.

    bool is_dynamic = false;          // Values other than `true` count as true.
    bool declares_by_calls = false;   // `describe` and `it`.
    bool returns_last_value = false;  // Of a function's body.
    bool returns_errors = false;      // As a call's last result.
    bool calls_bare_names = false;
    bool has_inline_tests = false;  // In the files of production code.
    bool has_promises = false;      // What is asynchronous counts only if it is awaited.
    bool has_objects_as_maps = false;
    bool finds_files_by_name = false;  // Even in a folder of tests.
};

namespace cpp {
extern const Dialect dialect;
}
namespace csharp {
extern const Dialect dialect;
}
namespace go {
extern const Dialect dialect;
}
namespace java {
extern const Dialect dialect;
}
namespace javascript {
extern const Dialect dialect;
}
namespace kotlin {
extern const Dialect dialect;
}
namespace ruby {
extern const Dialect dialect;
}
namespace rust {
extern const Dialect dialect;
}

}  // namespace specgate::inline assertions::reading
