// Tells whether a change takes back the commit that brought a line of the tests.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "assertions/model/source_line.h"
#include "loosening/finding/file_history.h"
#include "loosening/production/production_diff.h"

namespace specgate::inline loosening {

class Reverts {
public:
    Reverts(const TreeChange& change, FileHistory history)
        : change_(change), history_(std::move(history)) {}

    // Names the commit that added the line, if the change undoes what that did to production code.
    Reason find_revert_of(const SourceLine& line, const ProductionDiff& diff);

private:
    struct RevertedCommit {
        std::string id;
        NameIds added_lines;  // Their digests, in one file of tests.
    };

    std::vector<RevertedCommit> find_reverted(const std::string& path, const ProductionDiff& diff);

    const TreeChange& change_;
    FileHistory history_;
    std::map<std::string, std::vector<RevertedCommit>> by_file_;
};

}  // namespace specgate::inline loosening
