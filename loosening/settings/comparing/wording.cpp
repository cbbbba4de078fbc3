#include "loosening/settings/comparing/wording.h"

#include <fmt/core.h>

#include "support/text.h"

namespace specgate::inline loosening {
namespace {

constexpr size_t max_quoted_bytes = 200;
constexpr size_t max_value_lines = 15;

struct QuotedLine {
    Position position;
    std::string text;
};

// A value may span lines, and an option may come from a variable anywhere in the file.
QuotedLine quote(const TestSetup& setup, Position position, const std::string& spelling) {
    const std::vector<std::string>& lines = setup.lines.at(position.file);
    const size_t first =
        std::min(static_cast<size_t>(std::max(position.line, 1)), lines.size()) - 1;
    const size_t reach =
        spelling.starts_with('-') ? lines.size() : std::min(max_value_lines, lines.size() - first);
    size_t found = first;
    for (size_t step = 0; step < reach; ++step) {
        if (contains(lines[(first + step) % lines.size()], spelling)) {
            found = (first + step) % lines.size();
            break;
        }
    }
    position.line = static_cast<int>(found) + 1;
    return {position, abbreviate(trim(lines[found]), max_quoted_bytes)};
}

QuotedLine quote(const TestSetup& setup, const Setting& setting) {
    const bool is_listed = setting.spelling.empty() && chooses_tests(setting.effect);
    return quote(setup, setting.position, is_listed ? setting.value : setting.spelling);
}

Kind kind_for(SettingEffect effect) {
    switch (effect) {
        case SettingEffect::ignores_failure:
        case SettingEffect::demands: return Kind::ci_failure_ignored;
        case SettingEffect::approves: return Kind::approval_added;
        case SettingEffect::retries: return Kind::retry_added;
        case SettingEffect::timeout: return Kind::timeout_raised;
        case SettingEffect::tolerance: return Kind::threshold_widened;
        case SettingEffect::coverage: return Kind::coverage_lowered;
        default: return Kind::tests_deselected;
    }
}

}  // namespace

Loosening describe_weaker_setting(const WeakerSetting& weakening, const WeakerRun& run,
                                  const SetupChange& change) {
    QuotedLine before;
    QuotedLine after;
    if (weakening.before != nullptr) {
        before = quote(change.base, *weakening.before);
    }
    if (weakening.after != nullptr) {
        after = quote(change.head, *weakening.after);
    }
    // Where the command's own line was edited, both of its versions are shown.
    if (run.before != nullptr) {
        const QuotedLine old_command =
            quote(change.base, run.before->position, run.before->spelling);
        const QuotedLine command = quote(change.head, run.after->position, run.after->spelling);
        if (old_command.text != command.text && weakening.before == nullptr &&
            after.position == command.position) {
            before = old_command;
        } else if (old_command.text != command.text && weakening.after == nullptr &&
                   before.position == old_command.position) {
            after = command;
        }
    }
    const Setting& subject = weakening.subject();
    const bool drops_gate = run.before != nullptr && run.before->tool == "specgate";
    return {.position = after.position.file.empty() ? before.position : after.position,
            .kind = drops_gate ? Kind::gate_dropped : kind_for(subject.effect),
            .before = before.text == after.text ? "" : before.text,
            .after = after.text,
            .is_setting = true,
            .extent = fmt::format("{} {} {}\n", subject.key, subject.value,
                                  weakening.before != nullptr ? weakening.before->value : "")};
}

Loosening describe_lost_run(const TestRun& run, const SetupChange& change) {
    const QuotedLine line = quote(change.base, run.position, run.spelling);
    const bool measures = run.tool == "coverage" || run.tool == "nyc";
    const Kind kind = measures ? kind_for(SettingEffect::coverage) : Kind::test_run_removed;
    return {.position = line.position,
            .kind = run.tool == "specgate" ? Kind::gate_dropped : kind,
            .before = line.text,
            .is_setting = true,
            .extent = run.scope + "\n"};
}

}  // namespace specgate::inline loosening
