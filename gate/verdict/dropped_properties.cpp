#include "gate/verdict/dropped_properties.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "gate/verdict/pairing.h"
#include "specs/documents/uri.h"

namespace specgate::inline gate {
namespace {

constexpr const char* dropped_keyword = "dropped";

bool can_show_a_drop(const Source* source) {
    return source != nullptr && !source->objects.empty() && source->inconclusive.empty() &&
           source->aborted.empty() && source->doubt.empty();
}

Violation violation_for_drop(const ObjectPlace& where, const std::string& name,
                             const Position& position) {
    const std::string place = where.place + "/" + escape_pointer_token(name);
    return {{Rule::body, where.status, place, dropped_keyword},
            fmt::format("{} body: {} is never sent, and base always sent it", where.status, place),
            position};
}

// The objects that one side has seen, each with the check that saw it first.
struct SeenObject {
    const SentObject* object = nullptr;
    const Result* check = nullptr;
};

// Their places have the operation's shape at base, so that renames change nothing.
std::map<ObjectPlace, SeenObject> seen_objects(const Source& source, const RunRecord& record) {
    std::map<std::pair<std::string_view, std::string_view>, const Result*> checks;
    for (const Result& result : record.results) {
        if (result.source == source.name) {
            checks[{result.operation, result.case_name}] = &result;
        }
    }
    std::map<ObjectPlace, SeenObject> seen;
    for (const auto& [where, object] : source.objects) {
        if (const Result* check = checks[{where.operation, object.case_name}]) {
            seen[{shape_at_base(*check), where.status, where.place}] = {&object, check};
        }
    }
    return seen;
}

// Leaving a property out is a way to mend it, as for a null that the spec does not allow.
bool had_faulty_value(const Result& base, const std::string& place) {
    return std::ranges::any_of(base.violations, [&](const Violation& violation) {
        return violation.id.rule == Rule::body && violation.id.place == place;
    });
}

void add_drops(const ObjectPlace& where, const SeenObject& before, const SeenObject& after,
               std::vector<DroppedProperty>& dropped) {
    for (const auto& [name, position] : after.object->never) {
        Violation violation = violation_for_drop(where, name, position);
        if (before.object->always.contains(name) &&
            !had_faulty_value(*before.check, violation.id.place)) {
            dropped.push_back({after.check, before.check->id, std::move(violation)});
        }
    }
}

Finding blank_failure_of(const Result& check) {
    Finding finding{Bucket::new_failure, true, check,
                    "the spec still documents it; send it again, take it out of the spec, or get "
                    "approval if only the data has changed"};
    finding.result.status = Status::failed;
    finding.result.violations.clear();
    finding.result.note.clear();
    return finding;
}

}  // namespace

std::vector<DroppedProperty> find_dropped_properties(const RunRecord& base, const RunRecord& head) {
    std::vector<DroppedProperty> dropped;
    for (const Source& after : head.sources) {
        const Source* before = find_source(base, after.name);
        if (!can_show_a_drop(before) || !can_show_a_drop(&after)) {
            continue;
        }
        const std::map<ObjectPlace, SeenObject> at_base = seen_objects(*before, base);
        for (const auto& [where, seen] : seen_objects(after, head)) {
            if (const auto earlier = at_base.find(where); earlier != at_base.end()) {
                add_drops(where, earlier->second, seen, dropped);
            }
        }
    }
    return dropped;
}

bool is_dropped_property(const Violation& violation) {
    return violation.id.rule == Rule::body && violation.id.keyword == dropped_keyword;
}

void add_dropped_properties(const std::vector<DroppedProperty>& dropped,
                            std::vector<Finding>& findings) {
    for (const DroppedProperty& property : dropped) {
        const Result& check = *property.check;
        auto finding = std::ranges::find_if(
            findings, [&](const Finding& known) { return known.result.id == check.id; });
        if (finding == findings.end()) {
            finding = findings.insert(finding, blank_failure_of(check));
        } else if (!finding->blocks) {
            *finding = blank_failure_of(check);
        }
        finding->result.violations.push_back(property.violation);
        finding->result.violations.back().times = check.attempts;
    }
}

}  // namespace specgate::inline gate
