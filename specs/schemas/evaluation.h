// One walk of a value against a schema. The evaluate_*.cpp files hold its keywords.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "specs/schemas/evaluate.h"

namespace specgate::inline specs {

// The children of one value that some keyword has spoken for, which `unevaluated*` leaves alone.
using Evaluated = std::set<const Json*>;

// A value under one schema.
struct Visit {
    const Schema& schema;
    const Json& value;
    Evaluated* evaluated;  // Null where no `unevaluated*` will ask.
    bool valid = true;
};

class Evaluation {
public:
    // Without `mismatches` it stops at the first, and words no message.
    Evaluation(EvaluationRules rules, std::vector<Mismatch>* mismatches)
        : rules_(rules), mismatches_(mismatches) {}

    bool check(const Schema& schema, const Json& value, Evaluated* evaluated);

private:
    struct Step {
        std::string_view key;
        std::optional<size_t> index;
        bool varies = false;  // The key is data, such as an id, and not a name in the schema.
    };

    void require_steps_in_proportion(const Schema& schema);
    void check_keywords(Visit& visit);

    void check_type(Visit& visit);
    void check_enumeration(Visit& visit);
    void check_number(Visit& visit);
    void check_text(Visit& visit);
    void check_count(Visit& visit, size_t count, CountRange range, std::string_view keyword,
                     std::string_view noun);

    void check_items(Visit& visit);
    void check_contains(Visit& visit);
    void check_unique(Visit& visit);
    void check_properties(Visit& visit);
    void check_property(Visit& visit, const std::string& name, const Json& member);
    void check_required(Visit& visit);
    void check_unevaluated(Visit& visit);
    void check_child(Visit& visit, std::string_view keyword, const Schema& schema, Step step,
                     const Json& child);
    bool is_withheld_here(const Json& object, const std::string& name) const;

    void check_compositions(Visit& visit);
    void check_condition(Visit& visit);
    bool check_discriminator(Visit& visit);
    void check_alternatives(Visit& visit, std::string_view keyword,
                            const std::vector<const Schema*>& branches);
    void explain_alternatives(Visit& visit, std::string_view keyword,
                              const std::vector<const Schema*>& branches);
    void apply(Visit& visit, const Schema* schema);
    const Schema* reference_of(const Schema& schema) const;

    // Checks without reporting; what a failed trial evaluated does not count.
    bool trial(const Schema& schema, const Json& value, Evaluated* evaluated);
    bool is_active(const Schema& schema, const Json& value) const;
    bool is_settled(const Visit& visit) const { return !visit.valid && mismatches_ == nullptr; }

    // `word` builds the message, and is called only where there is a reader for it.
    template <typename Wording>
    void fail(Visit& visit, std::string_view keyword, const Wording& word) {
        visit.valid = false;
        if (mismatches_ != nullptr) {
            report(visit.schema, keyword, word());
        }
    }
    void fail_at(Visit& visit, Step step, std::string_view keyword, const std::string& problem);
    void report(const Schema& schema, std::string_view keyword, std::string problem);
    void add(Mismatch mismatch);
    std::string pointer() const;

    EvaluationRules rules_;
    std::vector<Mismatch>* mismatches_;
    std::vector<Step> path_;
    std::vector<const Visit*> active_;  // Outermost first.
    size_t explained_branches_ = 0;
    size_t steps_ = 0;
    size_t steps_for_values_ = 0;  // Worked out only if the steps come to many.
};

}  // namespace specgate::inline specs
