#include "gate/history/base_reuse.h"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <set>

#include <fmt/core.h>

#include "contracts/suite.h"
#include "gate/attempts.h"
#include "gate/buckets.h"
#include "gate/pairing.h"
#include "runner/evidence.h"
#include "support/text.h"

namespace specgate {
namespace {

bool is_in_variable_name(unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_';
}

// Each $NAME and ${NAME}.
std::set<std::string> variables_in(std::string_view text) {
    std::set<std::string> names;
    for (const std::string& part : split(text, '$')) {
        const auto start = part.begin() + (part.starts_with('{') ? 1 : 0);
        names.emplace(start, std::find_if_not(start, part.end(), is_in_variable_name));
    }
    return names;
}

}  // namespace

std::string conditions_of_base(const Change& change, const GatePlan& plan,
                               const LiveOptions& options) {
    std::string text = fmt::format("{} {} {} {}\n", options.tool_version, suite_edition,
                                   options.workers, options.allows_writes);
    for (const GatedApi& api : plan.apis) {
        text += api.base.api.digest + "\n";
    }
    // Base may be run by any of the three.
    for (const FileTree* files : std::initializer_list<const FileTree*>{
             &change.base_files, &change.target_files, &change.head_files}) {
        text += files->read(config_path).value_or("") + "\n";
    }
    for (const std::string& name : variables_in(text + "$PATH $VIRTUAL_ENV")) {
        const char* value = std::getenv(name.c_str());
        text += value == nullptr ? "" : fmt::format("{}={}\n", name, value);
    }
    return plan.secrets.redact(text);
}

bool is_worth_keeping(const RunRecord& base) {
    const auto proves_something = [&](const Source& source) {
        return find_lack_of_proof(base.results, source.name).empty();
    };
    return is_complete(base) && std::ranges::all_of(base.sources, proves_something);
}

bool can_stand_in(const RunRecord& recorded, const RunRecord& head) {
    size_t shared = 0;
    size_t gone = 0;
    for (const auto& [before, after] : pair_checks(recorded, head)) {
        if (before == nullptr || after == nullptr || before->status != Status::failed) {
            continue;
        }
        if (after->is_suite_test && fails_differently(*before, *after)) {
            return false;
        }
        ++(has_failed(*after) ? shared : gone);
    }
    return shared == 0 || gone <= shared;
}

}  // namespace specgate
