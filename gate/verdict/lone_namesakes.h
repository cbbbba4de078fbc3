// Explains why a test lacks a counterpart although the other side has one of exactly its name.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "runner/records/run_record.h"

namespace specgate::inline gate {

// Both records must outlive it.
class LoneNamesakes {
public:
    LoneNamesakes(const RunRecord& base, const RunRecord& head);

    // For a result of head: the one that stands for all of its name in an older record; or null.
    const Result* find_merged(const Result& head) const;

    // For a result of base: whether it was a retry that head did not need, or head's record is an
    // older one.
    bool is_accounted_for(const Result& base) const;

private:
    using Results = std::vector<const Result*>;

    const RunRecord& base_;
    const RunRecord& head_;
    std::map<std::string, std::pair<Results, Results>> by_name_;  // Base's and head's.
};

}  // namespace specgate::inline gate
