#include "gate/policy.h"

#include <algorithm>

#include "specs/documents/document.h"

namespace specgate {

Policy read_policy(Node node) {
    for (const Node& excuse : node["excuses"].items()) {
        if (excuse.text() != "spec" && excuse.text() != "approval") {
            excuse.fail("this version does not support the excuse `" + excuse.text() + "`");
        }
    }
    return {
        .spec_excuses = !node["excuses"] || std::ranges::count(node["excuses"].texts(), "spec") > 0,
        .loosening_blocks = node["loosening"].text() != "report",
        .flaky_blocks = node["flaky"].text() == "block",
        .breaking_blocks = node["breaking"].text() == "block",
        .spec_loosening_needs_approval = node["spec_loosening"].text() == "approval"};
}

std::vector<std::pair<std::string, std::string>> weaker_settings(const Policy& base,
                                                                 const Policy& head) {
    std::vector<std::pair<std::string, std::string>> weaker;
    const auto compare = [&](bool Policy::*is_strict, const char* before, const char* after) {
        if (base.*is_strict && !(head.*is_strict)) {
            weaker.emplace_back(before, after);
        }
    };
    compare(&Policy::loosening_blocks, "loosening: block", "loosening: report");
    compare(&Policy::flaky_blocks, "flaky: block", "flaky: tolerate");
    compare(&Policy::breaking_blocks, "breaking: block", "breaking: report");
    compare(&Policy::spec_loosening_needs_approval, "spec_loosening: approval",
            "spec_loosening: report");
    if (!base.spec_excuses && head.spec_excuses) {
        weaker.emplace_back("excuses without spec", "excuses with spec");
    }
    return weaker;
}

}  // namespace specgate
