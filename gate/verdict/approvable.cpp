#include "gate/verdict/approvable.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/sha.h>

#include "gate/verdict/changed_failure.h"
#include "gate/verdict/dropped_properties.h"
#include "support/text.h"

namespace specgate::inline gate {
namespace {

constexpr size_t digest_bytes = 16;

// Each part has its length before it, so no two lists give one text.
std::string sealed(const std::vector<std::string>& parts) {
    std::string text;
    for (const std::string& part : parts) {
        text += fmt::format("{}:{}", part.size(), part);
    }
    return text;
}

// The spec allows these answers, and other data may be all that is behind them.
bool only_drops_properties(const Finding& finding) {
    const std::vector<Violation>& violations = finding.result.violations;
    return !violations.empty() && std::ranges::all_of(violations, is_dropped_property);
}

// A new failure is to be mended, unless what fails was red already.
bool is_approvable(const Finding& finding, const Policy& policy) {
    return policy.approval_excuses && finding.blocks &&
           (finding.may_be_harmless || finding.bucket == Bucket::vanished ||
            finding.bucket == Bucket::revealed || finding.bucket == Bucket::waived ||
            finding.bucket == Bucket::excused ||
            (finding.bucket == Bucket::new_failure && only_drops_properties(finding)));
}

bool is_approvable(const Loosening& loosening, const Policy& policy) {
    return policy.approval_excuses && blocks(loosening, policy);
}

// The policy asks for an approval, so one counts whatever `excuses` lists.
bool is_approvable(const ChangedBehaviour& behaviour, const Policy& policy) {
    return blocks(behaviour, policy);
}

bool is_approvable(const SpecChange& change, const Policy& policy) {
    const bool asks_for_it =
        policy.spec_loosening_needs_approval && !(change.breaking && policy.breaking_blocks);
    return (policy.approval_excuses || asks_for_it) && blocks(change, policy);
}

bool is_approvable(const BlindSpot& /*spot*/, const Policy& policy) {
    return policy.approval_excuses;
}

std::string text_of(const BlindSpot& spot) {
    return sealed({spot.reason, spot.at_head});
}

std::string text_of(const Finding& finding) {
    std::vector<std::string> parts{std::string(name_of(finding.bucket)), finding.result.id};
    for (const Violation& violation : finding.result.violations) {
        parts.push_back(text_of(violation.id));
    }
    if (finding.may_be_harmless) {
        parts.push_back(steady_words_of(finding.result));
    }
    return sealed(parts);
}

std::string text_of(const Loosening& loosening) {
    std::vector<std::string> extent = split(loosening.extent, '\n');
    std::ranges::sort(extent);
    return sealed({std::string(name_of(loosening.kind)), loosening.position.file, loosening.test,
                   loosening.before, loosening.after, sealed(extent)});
}

std::string text_of(const ChangedBehaviour& behaviour) {
    const ChangedExpectation& edit = behaviour.edit;
    return sealed({"changed_behaviour", edit.test.file, edit.test.group, edit.test.name,
                   edit.before, edit.after, behaviour.check, behaviour.extent});
}

std::string text_of(const SpecChange& change) {
    return sealed({change.rule, change.new_position.file, change.operation, change.message,
                   change.witness ? change.witness->json : ""});
}

}  // namespace

std::vector<std::string> approvable_findings(const Verdict& verdict) {
    std::vector<std::string> texts;
    const auto add = [&](const auto& list) {
        for (const auto& found : list) {
            if (is_approvable(found, verdict.policy)) {
                texts.push_back(text_of(found));
            }
        }
    };
    add(verdict.findings);
    add(verdict.loosenings);
    add(verdict.changed_behaviour);
    add(verdict.spec_changes);
    add(verdict.blind_spots);
    std::ranges::sort(texts);
    return texts;
}

std::string digest_of_findings(const std::vector<std::string>& findings) {
    const std::string text = sealed(findings);
    std::array<unsigned char, SHA256_DIGEST_LENGTH> hash{};
    SHA256(reinterpret_cast<const unsigned char*>(text.data()), text.size(), hash.data());
    return fmt::format("{:02x}", fmt::join(hash.begin(), hash.begin() + digest_bytes, ""));
}

Verdict with_approval(Verdict verdict, Approval approval) {
    verdict.approval = std::move(approval);
    if (verdict.approval.approved_by.empty()) {
        return verdict;
    }
    for (Finding& finding : verdict.findings) {
        if (is_approvable(finding, verdict.policy)) {
            finding.blocks = false;
            finding.approved = true;
            finding.reason += finding.reason.empty() ? "approved" : " (approved)";
        }
    }
    for (Loosening& loosening : verdict.loosenings) {
        if (is_approvable(loosening, verdict.policy)) {
            loosening.excuse = "approval";
        }
    }
    for (ChangedBehaviour& behaviour : verdict.changed_behaviour) {
        behaviour.approved = is_approvable(behaviour, verdict.policy);
    }
    for (SpecChange& change : verdict.spec_changes) {
        change.approved = change.approved || is_approvable(change, verdict.policy);
    }
    for (const BlindSpot& spot : verdict.blind_spots) {
        if (is_approvable(spot, verdict.policy)) {
            std::erase(verdict.inconclusive, spot.reason);
            verdict.notes.push_back(spot.reason + " (approved)");
        }
    }
    return verdict;
}

}  // namespace specgate::inline gate
