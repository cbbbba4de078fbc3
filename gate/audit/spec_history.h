// The specs of many commits. Each version of a file is read once, however many commits hold it.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "gate/plan/find_specs.h"

namespace specgate::inline gate {

// Any thread may use it.
class SpecHistory {
public:
    // Those that the config lists, or else those that look like specs.
    FoundSpecs specs_of(const RevisionTree& tree, const Config& config);

private:
    struct Version {
        std::map<std::string, std::string> file_ids;  // Of what was read to load it.
        std::shared_ptr<const Api> api;
        std::string error;
    };

    std::vector<std::string> find_paths(const RevisionTree& tree);
    const Version& version_in(const RevisionTree& tree, const std::string& path);

    std::mutex mutex_;
    std::map<std::string, bool> is_spec_;                   // By the id of the file.
    std::map<std::string, std::vector<Version>> versions_;  // The last few, by path.
};

}  // namespace specgate::inline gate
