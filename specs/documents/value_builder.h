// Assembles a value and its lines from a parser's events.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "specs/documents/document.h"
#include "specs/documents/value_tape.h"
#include "support/error.h"

namespace specgate::inline specs {

struct ParsedValue {
    std::unique_ptr<Json> value = std::make_unique<Json>();
    std::vector<std::pair<const Json*, int>> lines;  // What is not listed is on line 1.
    std::map<const Json*, std::string> spellings;    // Of YAML's numbers and booleans.
    std::map<const Json*, ValueTape> tapes;  // By the discarded value that stands in for each.
};

Error too_many_values(const Position& position);

// Each value is made where it will stay, so that its address can stand for it.
class ValueBuilder {
public:
    explicit ValueBuilder(std::string path, NamedSchemas named = NamedSchemas::built)
        : path_(std::move(path)), next_(named == NamedSchemas::built ? Part::other : Part::spec) {}

    void add(Json scalar, int line, std::string spelling = "");
    void open(Json::value_t type, int line);
    void close();

    bool expects_key() const;
    void add_key(std::string key, int line);
    // The next value is an object, or a list of them, whose members fill the gaps in this one.
    void add_merge_key(int line);

    const std::string& path() const { return path_; }
    int first_line() const { return first_line_; }
    ParsedValue finish() { return std::move(result_); }
    [[noreturn]] void fail(int line, const std::string& message) const;

private:
    // The parts of a spec on the way to its named schemas.
    enum class Part { spec, components, named_schemas, named_schema, other };

    struct Item {
        int line = 0;
        std::string spelling;
    };
    struct Container {
        Json* value = nullptr;
        Part part = Part::other;
        Json* awaited = nullptr;  // The member whose key has been read.
        std::vector<Item> items;  // A list's items move while it grows, so they are noted last.
        std::vector<std::pair<Json*, int>> merges;
    };

    static Part part_at(Part parent, std::string_view key);
    void admit_value(int line);
    void put_tape_away();
    Json& place(Json value, Item item);
    void note(const Json& value, Item item);
    void merge(Json& source, Json& object, int line) const;

    std::string path_;
    Part next_;  // What the next value is.
    int key_line_ = 1;
    std::optional<ValueTape> tape_;  // While a named schema is read.
    std::vector<Container> open_;
    std::deque<Json> merged_;  // Kept, since their addresses are noted and must not be used again.
    ParsedValue result_;
    size_t count_ = 0;
    int first_line_ = 1;
};

}  // namespace specgate::inline specs
