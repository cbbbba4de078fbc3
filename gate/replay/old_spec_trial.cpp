#include "gate/replay/old_spec_trial.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "assertions/model/words.h"
#include "gate/runs/turns.h"
#include "specs/diff/operation_pairs.h"
#include "specs/documents/json_text.h"
#include "specs/schemas/children.h"
#include "support/lists.h"
#include "support/text.h"

namespace specgate::inline gate {
namespace {

constexpr int max_depth_of_fields = 8;

using OperationNames = std::set<std::string>;
using SentFields = std::map<std::string, std::string>;  // Each name, with how to speak of it.

// An operation that has lost something in the spec, or is itself gone.
struct TriedOperation {
    std::string name;  // As the findings have it, which may be either side's.
    const Operation* before = nullptr;
    const Operation* after = nullptr;
    SentFields unlisted;  // What head sends of it that only base's spec names.
};

void add_accounted(const std::vector<ChangedBehaviour>& behaviours, OperationNames& names) {
    for (const ChangedBehaviour& behaviour : behaviours) {
        for (const SpecAccount& account : behaviour.accounts) {
            names.insert(account.operation);
        }
    }
}

OperationNames operations_relied_on(const SourceEvidence& sources, const ReplayEvidence& replay) {
    OperationNames names;
    for (const Loosening& loosening : sources.tests.loosenings) {
        for (const SpecRemoval& removal : loosening.cover.removals) {
            if (loosening.cover.covered) {
                names.insert(removal.operation);
            }
        }
    }
    add_accounted(sources.changed_behaviour, names);
    add_accounted(replay.changed_behaviour, names);
    return names;
}

std::vector<TriedOperation> operations_to_try(const OperationNames& names, const GatedApi& api) {
    std::vector<TriedOperation> tried;
    for (const auto& [before, after, match] :
         pair_operations({api.base.api.operations, api.base.api.base_path},
                         {api.head.api.operations, api.head.api.base_path})) {
        if (before == nullptr) {
            continue;
        }
        const std::string latest = name_of(after != nullptr ? *after : *before);
        const bool has_lost = std::ranges::any_of(api.diff.changes, [&](const SpecChange& change) {
            return change.operation == latest && (change.breaking || change.loosens_tests);
        });
        for (const std::string& name : OperationNames{name_of(*before), latest}) {
            if (has_lost && names.contains(name)) {
                tried.push_back({name, before, after, {}});
            }
        }
    }
    return tried;
}

Conjunction body_schemas_of(const Response* response) {
    Conjunction schemas;
    for (size_t index = 0; response != nullptr && index < response->contents.size(); ++index) {
        schemas.push_back(response->contents[index].schema);
    }
    std::erase(schemas, nullptr);
    return schemas;
}

void add_unlisted_fields(const Json& value, const Conjunction& old_schemas,
                         const Conjunction& new_schemas, int depth, SentFields& fields) {
    if (!value.is_structured() || old_schemas.empty() || depth > max_depth_of_fields) {
        return;
    }
    const Conjunction before = with_alternatives(old_schemas);
    const Conjunction after = with_alternatives(new_schemas);
    for (auto child = value.begin(); child != value.end(); ++child) {
        if (value.is_array()) {
            add_unlisted_fields(*child, schemas_of_item(before, 0), schemas_of_item(after, 0),
                                depth + 1, fields);
            continue;
        }
        const std::string& key = child.key();
        if (property_names(before).contains(key) && !property_names(after).contains(key)) {
            fields.emplace(plain_name(key), "`" + key + "`");
        }
        add_unlisted_fields(*child, schemas_of_member(before, key), schemas_of_member(after, key),
                            depth + 1, fields);
    }
}

bool documents_header(const Response* response, const std::string& name) {
    return response != nullptr && std::ranges::any_of(response->headers, [&](const Parameter& own) {
               return lowercase(own.name) == lowercase(name);
           });
}

void note_unlisted(const HttpResponse& answer, TriedOperation& tried) {
    const Response* before = find_response(*tried.before, answer.status);
    const Response* after = find_response(*tried.after, answer.status);
    for (const Header& header : answer.headers) {
        if (documents_header(before, header.name) && !documents_header(after, header.name)) {
            tried.unlisted.emplace(plain_name(header.name), "the header `" + header.name + "`");
        }
    }
    add_unlisted_fields(parse_json(answer.body).value_or(Json()), body_schemas_of(before),
                        body_schemas_of(after), 0, tried.unlisted);
}

// How a check shows that its route is still there; empty if it does not. A refusal may come from
// a neighbouring route or a gateway, and a page of HTML from a catch-all.
std::string sign_of_life(const Result& result) {
    const auto breaks = [&](Rule rule) {
        return std::ranges::any_of(result.violations,
                                   [&](const Violation& one) { return one.id.rule == rule; });
    };
    const int status = result.response_status;
    if ((status / 100 == 2 && !breaks(Rule::media_type)) || (status >= 500 && status != 501)) {
        return fmt::format("answers it with {}", status);
    }
    return breaks(Rule::broken_response) ? "breaks off on it" : "";
}

RunRecord run_old_cases(const GatedApi& api, std::vector<TriedOperation>& operations,
                        BothCheckouts& checkouts, const LiveOptions& options) {
    Target target = checkouts.target_of(GateSide::head, api.head.config);
    target.values = api.base.config.target.values;
    append(target.settings.exclusions, api.base.config.target.settings.exclusions);
    target.settings.allows_writes = options.allows_writes;
    for (const TriedOperation& tried : operations) {
        target.only.push_back(name_of(*tried.before) + " ::");
    }
    target.settings.note_answer = [&](const Operation& operation, const std::string& /*case_name*/,
                                      const HttpResponse& answer) {
        for (TriedOperation& tried : operations) {
            if (tried.before == &operation && tried.after != nullptr) {
                note_unlisted(answer, tried);
            }
        }
    };
    const std::string& name = api.head.config.name;
    const auto progress = [&](const std::string& line) {
        options.progress(name + ", base's spec on head's service: " + line);
    };
    return ApiTester(api.base.api, name, std::move(target), progress).run();
}

void add_false_removals(const TriedOperation& tried, const RunRecord& record,
                        std::vector<FalseRemoval>& found) {
    for (const auto& [field, wording] : tried.unlisted) {
        found.push_back({{tried.name, field},
                         fmt::format("{} has left the spec of {}, but the service still sends it",
                                     wording, tried.name)});
    }
    const auto alive = std::ranges::find_if(record.results, [&](const Result& result) {
        return result.operation == tried.name && !sign_of_life(result).empty();
    });
    if (tried.after == nullptr && alive != record.results.end()) {
        found.push_back({{tried.name, ""},
                         fmt::format("{} has left the spec, but the service still {}", tried.name,
                                     sign_of_life(*alive))});
    }
}

}  // namespace

std::vector<FalseRemoval> find_false_removals(const Change& change, const GatePlan& plan,
                                              const LiveOptions& options,
                                              const SourceEvidence& sources,
                                              const ReplayEvidence& replay) {
    const OperationNames names = operations_relied_on(sources, replay);
    std::vector<FalseRemoval> found;
    for (const GatedApi& api : plan.apis) {
        // A job that is given head's record may have no means to start the service.
        if (names.empty() || !api.is_tested || !options.head_record.empty()) {
            continue;
        }
        std::vector<TriedOperation> operations = operations_to_try(names, api);
        if (operations.empty()) {
            continue;
        }
        const auto turn = await_turn(change, plan, options.progress);
        BothCheckouts checkouts(change, plan);
        const RunRecord record = run_old_cases(api, operations, checkouts, options);
        if (record.results.empty()) {
            throw Error(
                fmt::format("{}: it is unknown whether what left the spec is gone, since {}",
                            api.head.config.name, record.sources[0].inconclusive));
        }
        for (const TriedOperation& tried : operations) {
            add_false_removals(tried, record, found);
        }
    }
    return found;
}

}  // namespace specgate::inline gate
