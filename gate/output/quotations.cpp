#include "gate/output/quotations.h"

#include <algorithm>
#include <map>

#include "gate/config/config_secrets.h"
#include "support/text.h"
#include "support/unicode.h"

namespace specgate::inline gate {
namespace {

constexpr int lines_before = 3;
constexpr int lines_after = 2;
constexpr size_t max_quotations = 300;
constexpr size_t max_line = 200;

// Quotes the files of one side.
class Quoter {
public:
    Quoter(const FileTree& files, const Secrets& secrets) : files_(files), secrets_(secrets) {}

    // Without lines if the file has no such line.
    SpecLines quote(const Position& position) {
        const std::vector<std::string>& lines = lines_of(position.file);
        const int count = static_cast<int>(lines.size());
        SpecLines quoted{position, std::max(position.line - lines_before, 1)};
        const int last = position.line > count ? 0 : std::min(position.line + lines_after, count);
        for (int line = quoted.first_line; line <= last; ++line) {
            quoted.lines.push_back(
                secrets_.redact(abbreviate(lines[line - 1], max_line), min_secret_in_source));
        }
        return quoted;
    }

private:
    const std::vector<std::string>& lines_of(const std::string& path) {
        const auto [entry, is_new] = lines_.try_emplace(path);
        if (const auto bytes = is_new ? files_.read(path) : std::nullopt) {
            entry->second = split(decode_text(*bytes), '\n');
            if (entry->second.back().empty()) {
                entry->second.pop_back();
            }
        }
        return entry->second;
    }

    const FileTree& files_;
    const Secrets& secrets_;
    std::map<std::string, std::vector<std::string>> lines_;
};

std::vector<Position> positions_to_quote(const Verdict& verdict) {
    std::vector<Position> positions;
    std::ranges::transform(verdict.loosenings, std::back_inserter(positions),
                           [](const Loosening& loosening) { return loosening.cover.position; });
    for (const ChangedBehaviour& behaviour : verdict.changed_behaviour) {
        std::ranges::transform(behaviour.accounts, std::back_inserter(positions),
                               &SpecAccount::position);
    }
    for (const Finding& finding : verdict.findings) {
        if (finding.bucket == Bucket::new_failure || finding.bucket == Bucket::revealed) {
            std::ranges::transform(finding.result.violations, std::back_inserter(positions),
                                   &Violation::position);
        }
    }
    for (const SpecChange& change : verdict.spec_changes) {
        positions.push_back(position_of(change));
    }
    return positions;
}

// What is gone has its line in base's spec.
bool is_in_base(const Position& position, const std::vector<SpecChange>& changes) {
    return std::ranges::any_of(changes, [&](const SpecChange& change) {
        return &position_of(change) == &change.old_position && change.old_position == position;
    });
}

bool is_spec_file(const GatePlan& plan, const std::string& path) {
    return std::ranges::any_of(plan.apis, [&](const GatedApi& api) {
        return !api.is_unseen && (std::ranges::count(api.head.api.files, path) > 0 ||
                                  std::ranges::count(api.base.api.files, path) > 0);
    });
}

std::vector<SpecLines> quote_specs(const Change& change, const GatePlan& plan,
                                   const Secrets& secrets, const Verdict& verdict) {
    Quoter base(change.base_files, secrets);
    Quoter head(change.head_files, secrets);
    std::vector<SpecLines> quoted;
    for (const Position& position : positions_to_quote(verdict)) {
        if (position.line > 0 && quoted.size() < max_quotations &&
            std::ranges::count(quoted, position, &SpecLines::position) == 0 &&
            is_spec_file(plan, position.file)) {
            const bool is_gone = is_in_base(position, verdict.spec_changes);
            quoted.push_back((is_gone ? base : head).quote(position));
            quoted.back().is_from_base = is_gone;
        }
    }
    return quoted;
}

void redact(const Secrets& secrets, std::initializer_list<std::string*> texts) {
    for (std::string* text : texts) {
        *text = secrets.redact(*text, min_secret_in_source);
    }
}

}  // namespace

Verdict with_quotations(Verdict verdict, const Change& change, const GatePlan& plan) {
    const Secrets& secrets = plan.secrets;
    verdict.spec_lines = quote_specs(change, plan, secrets, verdict);
    for (Loosening& found : verdict.loosenings) {
        redact(secrets, {&found.test, &found.before, &found.after, &found.cover.sentence,
                         &found.cover.remedy, &found.excuse_reason});
        for (FurtherLoss& loss : found.further_losses) {
            redact(secrets, {&loss.before});
        }
    }
    for (ChangedBehaviour& found : verdict.changed_behaviour) {
        ChangedExpectation& edit = found.edit;
        redact(secrets,
               {&edit.test.name, &edit.before, &edit.after, &edit.reason, &found.expectation});
        for (SpecAccount& account : found.accounts) {
            redact(secrets, {&account.sentence});
        }
    }
    for (SpecChange& found : verdict.spec_changes) {
        redact(secrets, {&found.message, &found.summary});
        if (found.witness) {
            redact(secrets, {&found.witness->refusal});
        }
    }
    for (std::string& message : verdict.stale_specs) {
        redact(secrets, {&message});
    }
    for (std::string& note : verdict.notes) {
        redact(secrets, {&note});
    }
    for (std::string& reason : verdict.inconclusive) {
        redact(secrets, {&reason});
    }
    return verdict;
}

}  // namespace specgate::inline gate
