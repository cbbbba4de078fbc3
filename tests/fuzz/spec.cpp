// Loads a spec, as the mock and as the gate do, and compares it with a fixed one both ways.
#include "specs/diff/diff_file.h"
#include "specs/loader/load_api.h"
#include "tests/fuzz/target.h"
#include "tests/memory_tree.h"

namespace specgate {
namespace {

Api api_of(const std::string& text, Purpose purpose) {
    return load_api(MemoryTree(MemoryTree::Files{{"api.yaml", text}}), "api.yaml", purpose);
}

// Were it refused, every input would seem to be.
Api fixed_api() noexcept {
    return api_of(contents_of_sample("seeds/spec/openapi-3.1.yaml"), Purpose::testing);
}

}  // namespace

void read_fuzzed(const std::string& input) {
    static const Api fixed = fixed_api();
    api_of(input, Purpose::serving);
    api_of(input, Purpose::checking);
    const Api api = api_of(input, Purpose::testing);
    diff_to_json(diff_specs(fixed, api));
    diff_to_json(diff_specs(api, fixed));
}

}  // namespace specgate
