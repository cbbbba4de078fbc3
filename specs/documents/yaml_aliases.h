// Passes YAML's events on to a builder, and plays an anchor's events again for each alias.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "specs/documents/value_builder.h"

namespace specgate::inline specs {

struct YamlEvent {
    enum Kind { text, plain, list, object, end };  // A plain scalar may be a number, say.

    Kind kind = text;
    int line = 0;
    std::string spelling;
};

class AliasPlayer {
public:
    explicit AliasPlayer(ValueBuilder& builder) : builder_(builder) {}

    // `anchor` names the value that the event starts, and is 0 for none.
    void pass(YamlEvent event, size_t anchor = 0);
    void repeat(size_t anchor, int line);

private:
    struct Recording {
        size_t anchor = 0;
        size_t start = 0;
        size_t depth = 0;
    };

    void build(const YamlEvent& event);

    ValueBuilder& builder_;
    std::vector<YamlEvent> tape_;  // Only what lies inside an anchor.
    std::vector<Recording> recordings_;
    std::map<size_t, std::pair<size_t, size_t>> anchors_;
    size_t depth_ = 0;
    size_t repeated_values_ = 0;
    size_t repeated_bytes_ = 0;
};

}  // namespace specgate::inline specs
