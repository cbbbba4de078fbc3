// A YAML or JSON file as one JSON value that remembers its lines.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/error.h"
#include "support/json.h"

namespace specgate::inline specs {

class Document;
struct ParsedValue;

// Most of a large spec can be named schemas that no operation uses. One that is built on demand
// is found by Node's look-ups as any other, but the JSON around it holds a discarded value.
enum class NamedSchemas { built, on_demand };

// A value in a document. Asking for what is absent gives an empty node, so look-ups can be chained;
// asking for the wrong type throws an Error with the file and line.
class Node {
public:
    Node() = default;
    Node(const Document& document, const Json& value) : document_(&document), value_(&value) {}

    explicit operator bool() const { return value_ != nullptr; }
    const Document& document() const { return *document_; }
    const Json& value() const { return *value_; }
    Position position() const;

    Node operator[](std::string_view key) const;
    // One step of a JSON pointer: a key, or an index into a list.
    Node step(const std::string& token) const;
    Node at_pointer(std::string_view pointer) const;
    // As far along the pointer as there are values.
    Node nearest_to(std::string_view pointer) const;

    bool is_object() const;
    bool is_list() const;
    bool is_text() const;

    // An absent or null node is an empty list, map or text.
    std::vector<Node> items() const;
    std::vector<std::pair<std::string, Node>> members() const;
    std::string text() const;
    std::vector<std::string> texts() const;
    bool flag_or(bool fallback) const;
    double number() const;

    [[noreturn]] void fail(const std::string& message) const;

private:
    bool is_blank() const;
    [[noreturn]] void expected(std::string_view what) const;

    const Document* document_ = nullptr;
    const Json* value_ = nullptr;
};

class Document {
public:
    // `bytes` may be in any Unicode encoding. Throws an Error with the line if they are malformed.
    Document(std::string path, std::string_view bytes, NamedSchemas named = NamedSchemas::built);
    ~Document();
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    const std::string& path() const { return path_; }
    Node root() const { return {*file_, *file_->value_}; }

    // All of it as one line of JSON.
    std::string as_json() const;

    // An object's member is on the line of its key.
    int line_of(const Json& value) const;

    // A scalar as it was written: "1.10" for the number 1.1.
    std::string spelling_of(const Json& value) const;

private:
    friend class Node;
    struct Shelf;

    // A named schema of `file`, with lines of its own.
    Document(const Document& file, ParsedValue parsed);
    void keep(ParsedValue parsed);
    Node node_for(const Json& member) const;

    std::string path_;
    const Document* file_ = this;
    std::unique_ptr<Shelf> shelf_;  // The named schemas that are built on demand.
    std::unique_ptr<Json> value_;
    std::vector<std::pair<const Json*, int>> lines_;  // Sorted by address. Line 1 is left out.
    std::map<const Json*, std::string> spellings_;    // Only where JSON would spell it otherwise.
};

}  // namespace specgate::inline specs
