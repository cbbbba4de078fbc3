#include "runner/targets/case_file_origin.h"

#include <fmt/format.h>

#include "contracts/cases/case_file.h"
#include "support/digest.h"
#include "support/files.h"
#include "support/unicode.h"

namespace specgate::inline runner {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view origin_opening = "\n### Written from ";
constexpr std::string_view before_digest = ", digest ";

StoredCaseFile parse_case_file(std::string text) {
    const size_t start = text.rfind(origin_opening);
    const size_t middle = text.find(before_digest, start);
    if (middle == std::string::npos) {
        return {.text = std::move(text), .may_be_edited = true};
    }
    const size_t end = std::min(text.find('\n', middle), text.size() - 1) + 1;
    StoredCaseFile file{
        text.substr(0, start) + text.substr(end),
        text.substr(start + origin_opening.size(), middle - start - origin_opening.size())};
    file.may_be_edited = with_origin(file.text, file.spec) != text;
    return file;
}

struct Overlap {
    size_t files = 0;
    size_t same_name = 0;
    size_t same_text = 0;
};

// Two specs may well share a few operations, such as GET /health.
bool is_close(const Overlap& overlap, size_t wanted) {
    return (overlap.same_name == overlap.files && overlap.files * 2 > wanted) ||
           overlap.same_text * 4 > overlap.files * 3;
}

}  // namespace

std::string with_origin(const std::string& text, const std::string& spec) {
    return fmt::format("{}{}{}{}{}\n", text, origin_opening, spec, before_digest,
                       Digest().add(text).text());
}

StoredCaseFiles read_case_files(const fs::path& folder) {
    StoredCaseFiles files;
    std::error_code absent;
    for (const fs::path& path : fs::directory_iterator(folder, absent)) {
        const bool may_be_one = path.extension() == ".http" && fs::is_regular_file(path);
        if (std::string text = may_be_one ? decode_text(read_file(path)) : "";
            text.starts_with(case_file_mark)) {
            files[path] = parse_case_file(std::move(text));
        }
    }
    return files;
}

bool has_living_spec(const fs::path& path, const StoredCaseFile& file) {
    std::error_code absent;
    return fs::is_regular_file(path.parent_path() / file.spec, absent);
}

void adopt_lookalikes(const std::string& spec, const std::map<fs::path, std::string>& wanted,
                      StoredCaseFiles& files) {
    std::map<std::string, Overlap> by_spec;
    for (const auto& [path, file] : files) {
        if (!has_living_spec(path, file)) {
            Overlap& overlap = by_spec[file.spec];
            const auto namesake = wanted.find(path);
            ++overlap.files;
            overlap.same_name += namesake != wanted.end() ? 1 : 0;
            overlap.same_text += namesake != wanted.end() && namesake->second == file.text ? 1 : 0;
        }
    }
    for (auto& [path, file] : files) {
        if (by_spec.contains(file.spec) && is_close(by_spec.at(file.spec), wanted.size())) {
            file.spec = spec;
            file.is_adopted = true;
        }
    }
}

}  // namespace specgate::inline runner
