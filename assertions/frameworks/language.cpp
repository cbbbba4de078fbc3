#include "assertions/frameworks/language.h"

#include <algorithm>
#include <string>
#include <string_view>

#include "support/glob.h"

namespace specgate::inline assertions::reading {
namespace {

// `Orders.verified.cs` is what a test expects a generator to write, and is never run.
bool is_recorded_output(std::string_view path) {
    const std::string_view stem = path.substr(0, path.rfind('.'));
    return stem.ends_with(".verified") || stem.ends_with(".approved") || stem.ends_with(".golden");
}

}  // namespace

bool is_written_in(const Language& language, std::string_view path) {
    const auto is_its_own = [&](const std::string& extension) { return path.ends_with(extension); };
    return std::ranges::any_of(language.extensions, is_its_own) && !is_recorded_output(path);
}

bool is_test_file(const Language& language, const TestFiles& test_files, std::string_view path) {
    return is_written_in(language, path) && !matches_any_glob(test_files.exclude, path) &&
           (matches_any_glob(language.test_names, path) ||
            matches_any_glob(test_files.include, path));
}

bool is_data_file(const Language& language, std::string_view path) {
    return !language.data_extension.empty() && path.ends_with(language.data_extension);
}

}  // namespace specgate::inline assertions::reading
