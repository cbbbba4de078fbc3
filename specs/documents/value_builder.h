// Assembles a value and its lines from a parser's events.
#pragma once

#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "support/json.h"

namespace specgate {

// Has the shape of a value: one child for each item, or for each member in the order of the keys.
struct LineTree {
    int line = 1;
    std::vector<LineTree> children;
    std::string spelling;  // Of a YAML number or boolean.
};

struct ParsedValue {
    Json value;
    LineTree lines;
    size_t size = 1;  // How many values it holds, itself included.
    size_t depth = 0;
};

class ValueBuilder {
public:
    explicit ValueBuilder(std::string path);

    void open(Json::value_t type, int line);
    // Ends the innermost list or object. The caller passes the result to add().
    ParsedValue close();
    void add(ParsedValue value);

    bool expects_key() const;
    void add_key(std::string key, int line);
    // The next value is an object, or a list of them, whose members fill the gaps in this one.
    void add_merge_key(int line);

    ParsedValue finish() { return std::move(result_); }
    [[noreturn]] void fail(int line, const std::string& message) const;

private:
    struct Key {
        std::string name;
        int line = 0;
        bool merges = false;
    };
    struct Container {
        ParsedValue parsed;
        std::vector<Key> keys;
        std::vector<ParsedValue> values;
    };

    void assemble_object(Container& object) const;
    void check_depth(size_t depth, int line) const;

    std::string path_;
    std::vector<Container> open_;
    ParsedValue result_;
};

}  // namespace specgate
