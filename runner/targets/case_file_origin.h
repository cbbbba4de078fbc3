// Which spec a case file was written for, and whether it has been edited since. Its last line
// tells.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace specgate::inline runner {

struct StoredCaseFile {
    std::string text;            // Without the last line, and with the line ends that we write.
    std::string spec;            // From the file's folder; empty if the file does not say.
    bool may_be_edited = false;  // It is, or it does not say.
    bool is_adopted = false;     // Its last line does not name `spec` yet.
};

using StoredCaseFiles = std::map<std::filesystem::path, StoredCaseFile>;

// The text, and then the line that tells its origin.
std::string with_origin(const std::string& text, const std::string& spec);

// The files of the folder that specgate wrote, for whichever spec.
StoredCaseFiles read_case_files(const std::filesystem::path& folder);

// Whether the file was written for a spec that is still there.
bool has_living_spec(const std::filesystem::path& path, const StoredCaseFile& file);

// Gives `spec` the files that name no living spec, if as a set they look like `wanted`, the texts
// by path that it would write. That finds a renamed spec's files, and those that do not say.
void adopt_lookalikes(const std::string& spec,
                      const std::map<std::filesystem::path, std::string>& wanted,
                      StoredCaseFiles& files);

}  // namespace specgate::inline runner
