#include "assertions/frameworks/language.h"

#include <algorithm>

#include "support/glob.h"

namespace specgate::inline assertions::reading {

bool is_written_in(const Language& language, std::string_view path) {
    return std::ranges::any_of(language.extensions, [&](const std::string& extension) {
        return path.ends_with(extension);
    });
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
