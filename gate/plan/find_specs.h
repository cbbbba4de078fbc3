// Finds the specs of a repository that has no config.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "gate/plan/earlier_files.h"

namespace specgate::inline gate {

// The specs of one side, by path.
struct FoundSpecs {
    std::map<std::string, std::shared_ptr<const Api>> specs;
    std::map<std::string, std::string> errors;
};

struct FoundSpec {
    std::string path;
    std::shared_ptr<const Api> api;  // Has no operations on a side that lacks the spec.
};

struct SpecPair {
    FoundSpec base;
    FoundSpec head;
};

bool is_spec_text(std::string_view bytes);

// How many operations both have.
size_t shared_operations(const Api& left, const Api& right);

// Follows a spec that moved. Where one side's is broken, the other's stands for both.
std::vector<SpecPair> pair_specs(FoundSpecs base, const FoundSpecs& head);

// Each spec on both sides. A broken one throws an Error if the change broke or edited it, and is
// otherwise only a note.
std::vector<GatedApi> find_specs(const Change& change, EarlierFiles& earlier,
                                 std::vector<std::string>& notes);

}  // namespace specgate::inline gate
