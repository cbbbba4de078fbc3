#include "runner/case_folder.h"

#include <algorithm>
#include <array>
#include <set>

#include "contracts/case_file.h"
#include "runner/cases/exclusions.h"
#include "specs/documents/json_text.h"
#include "support/files.h"
#include "support/parallel.h"
#include "support/text.h"
#include "support/unicode.h"

namespace specgate {
namespace {

namespace fs = std::filesystem;

std::string obstacle_among(const std::vector<Case>& cases) {
    std::string obstacle;
    for (const Case& test_case : cases) {
        if (test_case.request && test_case.expectation.aim == Aim::success &&
            is_as_meant(test_case, *test_case.request)) {
            return "";
        }
        obstacle = obstacle.empty() ? describe_obstacle(test_case) : obstacle;
    }
    return obstacle.empty() ? "its values have no way to travel in the style or media type that "
                              "the spec gives them"
                            : obstacle;
}

std::vector<Case> cases_unless_excluded(const ContractSuite& suite, const Target& target,
                                        const Operation& operation) {
    if (const std::string exclusion = find_exclusion(target.settings, operation);
        !exclusion.empty()) {
        return {{.operation = &operation, .name = "every case", .obstacle = Error(exclusion)}};
    }
    return suite.cases_of(operation);
}

bool is_case_file(const fs::path& path) {
    return fs::is_regular_file(path) && decode_text(read_file(path)).starts_with(case_file_mark);
}

// Line ends and a byte order mark are the editor's doing, and no edit.
void compare(CaseFile& file, const std::string& wanted) {
    if (!fs::exists(file.path)) {
        file.freshness = Freshness::missing;
    } else if (const std::string found = decode_text(read_file(file.path)); found != wanted) {
        file.freshness = Freshness::stale;
        file.line = 1 + static_cast<int>(std::count(
                            found.begin(), std::ranges::mismatch(found, wanted).in1, '\n'));
    }
}

CaseFile sync_file(const ContractSuite& suite, const std::vector<Case>& cases,
                   const fs::path& folder, FolderAction action) {
    const Operation& operation = *cases.at(0).operation;
    const std::string text = repair_utf8(case_file_text(suite, cases));
    CaseFile file{.path = folder / case_file_name(operation),
                  .operation = name_of(operation),
                  .cases = cases.size(),
                  .obstacle = obstacle_among(cases)};
    compare(file, text);
    if (action == FolderAction::update && file.freshness != Freshness::current) {
        write_file_atomically(file.path, text);
    }
    return file;
}

void add_orphans(const fs::path& folder, std::vector<CaseFile>& files) {
    std::set<fs::path> wanted;
    std::ranges::transform(files, std::inserter(wanted, wanted.end()), &CaseFile::path);
    std::error_code absent;
    for (const fs::path& path : fs::directory_iterator(folder, absent)) {
        if (path.extension() == ".http" && !wanted.contains(path) && is_case_file(path)) {
            files.push_back({path, Freshness::orphaned});
        }
    }
}

}  // namespace

std::vector<CaseFile> sync_case_folder(const Api& api, const Target& target, const fs::path& folder,
                                       FolderAction action) {
    for (const Operation& operation : api.operations) {
        const fs::path path = folder / case_file_name(operation);
        if (action == FolderAction::update && fs::exists(path) && !is_case_file(path)) {
            throw Error({path, 1},
                        "specgate did not write this file, and will not replace it; move it away");
        }
    }
    const ContractSuite suite(api, target.values);
    std::vector<CaseFile> files(api.operations.size());
    for_each_index(files.size(), [&](size_t index) {
        throw_if_interrupted();
        files[index] = sync_file(suite, cases_unless_excluded(suite, target, api.operations[index]),
                                 folder, action);
    });
    add_orphans(folder, files);
    for (const CaseFile& file : files) {
        if (action == FolderAction::update && file.freshness == Freshness::orphaned) {
            fs::remove(file.path);
        }
    }
    std::ranges::sort(files, {}, &CaseFile::path);
    return files;
}

std::string_view name_of(Freshness freshness) {
    constexpr auto names =
        std::to_array<std::string_view>({"current", "missing", "stale", "orphaned"});
    return names.at(static_cast<size_t>(freshness));
}

std::string case_files_to_json(const std::vector<CaseFile>& files) {
    Json list = Json::array();
    for (const CaseFile& file : files) {
        Json& entry = list.emplace_back(
            Json{{"file", file.path},
                 {"was", name_of(file.freshness)},
                 {"operation", file.operation.empty() ? Json() : Json(file.operation)},
                 {"cases", file.cases}});
        if (file.line > 0) {
            entry["line"] = file.line;
        }
        if (!file.obstacle.empty()) {
            entry["no_valid_request"] = file.obstacle;
        }
    }
    return pretty_json({{"format", 1}, {"files", std::move(list)}});
}

}  // namespace specgate
