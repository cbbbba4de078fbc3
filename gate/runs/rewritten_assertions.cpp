#include "gate/runs/rewritten_assertions.h"

#include <algorithm>
#include <map>

#include "gate/verdict/changed_failure.h"
#include "gate/verdict/pairing.h"
#include "runner/reports/assertion_lines.h"
#include "runner/reports/test_report.h"
#include "support/text.h"
#include "support/text_file.h"

namespace specgate::inline gate {
namespace {

using LineCounts = std::map<std::string, int, std::less<>>;

void count_lines(const FileTree& tree, const std::string& file, int step, LineCounts& counts) {
    try {
        const std::string text = text_in(tree, file);
        for (const std::string_view line : lines_in(text)) {
            counts[std::string(trim(line))] += step;
        }
    } catch (const Error&) {
        // It has no lines, as for a link that leads out of the repository.
    }
}

// How many times more each line stands in base's source than in head's.
LineCounts find_losses(const Change& change) {
    LineCounts counts;
    for (const std::string& file : change.changed) {
        if (is_source_file(file)) {
            count_lines(change.base_files, file, 1, counts);
            count_lines(change.head_files, file, -1, counts);
        }
    }
    return counts;
}

// A copy of the line that is added to the test changes which of its kind the line is.
bool is_rewritten(const Result& base, const Result& head, const LineCounts& losses) {
    return std::ranges::any_of(base.signatures[0].assertions, [&](const std::string& assertion) {
        const auto found = losses.find(source_of_assertion(assertion));
        return found != losses.end() &&
               (found->second > 0 || (found->second < 0 && head.is_edited));
    });
}

}  // namespace

void mark_rewritten_assertions(const Change& change, BothSides& sides) {
    std::optional<LineCounts> losses;
    for (const auto& [base, head] : pair_checks(sides.base, sides.head)) {
        if (base == nullptr || head == nullptr || !fails_at_another_assertion(*base, *head)) {
            continue;
        }
        if (!losses) {
            losses = find_losses(change);
        }
        Result& own = sides.head.results[static_cast<size_t>(head - sides.head.results.data())];
        own.has_rewritten_assertion = is_rewritten(*base, *head, *losses);
    }
}

}  // namespace specgate::inline gate
