// One search for a valid value: propose, let the evaluator judge, and go back on a refusal.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "specs/samples/sample.h"
#include "specs/samples/scalars.h"

namespace specgate::inline specs {

class Sampler {
public:
    // One value to be found.
    struct Wanted {
        std::vector<const Schema*> schemas;
        std::string name;
        Fill fill = Fill::required;
        int ordinal = 0;        // Tells apart values that must differ, as unique items do.
        bool recurses = false;  // It lies inside a value of the same schema, so must stay small.
        std::string owner;      // The name of the object that holds it.
    };

    explicit Sampler(const SampleRules& rules) : rules_(rules) {}

    std::optional<Json> find(Wanted wanted);

private:
    // The schemas that apply once some alternatives have been chosen.
    struct Choice {
        Conjunction schemas;
        size_t settled = 0;  // The schemas before this index have had their alternatives chosen.
        std::map<std::string, std::vector<std::string>> tags;  // By discriminating property.
    };

    bool choose(const Wanted& wanted, Choice choice, const Acceptor& accept);
    bool propose(const Wanted& wanted, const Choice& choice, const Acceptor& accept);
    bool propose_type(const Wanted& wanted, const Choice& choice, Type type,
                      const Acceptor& accept);

    bool propose_content(const Wanted& wanted, const Conjunction& schemas, const Acceptor& accept);
    bool propose_lists(const Wanted& wanted, const Conjunction& schemas, const Acceptor& accept);
    std::optional<Json> find_item(const Wanted& list, const Conjunction& schemas,
                                  const Json& items);

    bool propose_objects(const Wanted& wanted, const Choice& choice, const Acceptor& accept);
    bool add_member(const Wanted& wanted, const Conjunction& schemas, const std::string& name,
                    Json& object);
    void add_unnamed_members(const Wanted& wanted, const Conjunction& schemas, Json& object);

    bool is_realistic() const { return rules_.look == Look::realistic; }
    std::uint32_t pick_of(const Wanted& wanted) const;
    size_t turn_of(const Wanted& wanted) const;
    bool propose_whole_examples(const Wanted& wanted, const Acceptor& accept) const;
    bool propose_believable(const Wanted& wanted, const Conjunction& schemas, Type type,
                            const Acceptor& accept) const;
    void include(const Schema& schema, Conjunction& conjunction);

    bool allows(const Conjunction& schemas, const Json& value) const;

    SampleRules rules_;
    std::vector<const Schema*> ancestors_;
    SchemasByName dynamic_anchors_;
    size_t steps_ = 0;
};

}  // namespace specgate::inline specs
