#include "specs/documents/document.h"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "specs/documents/json_text.h"
#include "specs/documents/readers.h"
#include "specs/documents/uri.h"
#include "support/text.h"
#include "support/text_file.h"
#include "support/unicode.h"

namespace specgate {
namespace {

void require_utf8(const std::string& path, std::string_view text) {
    const size_t invalid = find_invalid_utf8(text);
    if (invalid != std::string_view::npos) {
        const auto line = 1 + std::ranges::count(text.substr(0, invalid), '\n');
        throw Error({path, static_cast<int>(line)}, "this is not UTF-8; save the file as UTF-8");
    }
}

// The contents tell the syntax. Where neither fits, the name tells whose complaint helps.
ParsedValue parse(const std::string& path, std::string_view text) {
    const bool is_named_json = lowercase(path).ends_with(".json");
    const bool starts_as_json = trim(text).find_first_of("{[/") == 0;
    if (!starts_as_json) {
        return read_yaml(path, text);
    }
    try {
        return read_json(path, text);
    } catch (const Error& error) {
        if (is_named_json || !error.reason().starts_with("invalid JSON")) {
            throw;
        }
        return read_yaml(path, text);  // YAML's flow style starts as JSON does.
    }
}

}  // namespace

Document::Document(std::string path, std::string_view bytes) : path_(std::move(path)) {
    const std::string decoded = needs_decoding(bytes) ? decode_text(bytes) : "";
    const std::string_view text = needs_decoding(bytes) ? std::string_view(decoded) : bytes;
    require_utf8(path_, text);
    ParsedValue parsed = parse(path_, text);
    root_ = std::move(parsed.value);
    lines_ = std::move(parsed.lines);
    spellings_ = std::move(parsed.spellings);
    // Addresses come in long rising runs, which suit a merge sort.
    std::stable_sort(lines_.begin(), lines_.end());
}

Document::~Document() = default;

int Document::line_of(const Json& value) const {
    const auto found = std::ranges::lower_bound(lines_, std::pair(&value, 0));
    return found != lines_.end() && found->first == &value ? found->second : 1;
}

std::string Document::spelling_of(const Json& value) const {
    const auto found = spellings_.find(&value);
    return found == spellings_.end() ? plain_text(value) : found->second;
}

Position Node::position() const {
    return value_ ? Position{document_->path(), document_->line_of(*value_)} : Position{};
}

Node Node::operator[](std::string_view key) const {
    if (!is_object()) {
        return {};
    }
    const auto& members = value_->get_ref<const Json::object_t&>();
    const auto found = members.find(key);
    return found == members.end() ? Node() : Node(*document_, found->second);
}

Node Node::step(const std::string& token) const {
    if (!is_list()) {
        return (*this)[token];
    }
    size_t index = 0;
    const char* last = token.data() + token.size();
    const auto [end, error] = std::from_chars(token.data(), last, index);
    const bool valid = error == std::errc() && end == last && index < value_->size();
    return valid ? Node(*document_, (*value_)[index]) : Node();
}

Node Node::at_pointer(std::string_view pointer) const {
    Node node = *this;
    for (const std::string& token : pointer_tokens(pointer)) {
        node = node.step(token);
    }
    return node;
}

Node Node::nearest_to(std::string_view pointer) const {
    Node node = *this;
    for (const std::string& token : pointer_tokens(pointer)) {
        if (!node.step(token)) {
            break;
        }
        node = node.step(token);
    }
    return node;
}

bool Node::is_object() const {
    return value_ != nullptr && value_->is_object();
}

bool Node::is_list() const {
    return value_ != nullptr && value_->is_array();
}

bool Node::is_text() const {
    return value_ != nullptr && value_->is_string();
}

bool Node::is_blank() const {
    return value_ == nullptr || value_->is_null();
}

std::vector<Node> Node::items() const {
    std::vector<Node> items;
    if (is_list()) {
        for (const Json& item : *value_) {
            items.emplace_back(*document_, item);
        }
    } else if (!is_blank()) {
        expected("a list");
    }
    return items;
}

std::vector<std::pair<std::string, Node>> Node::members() const {
    std::vector<std::pair<std::string, Node>> members;
    if (is_object()) {
        for (const auto& [key, member] : value_->get_ref<const Json::object_t&>()) {
            members.emplace_back(key, Node(*document_, member));
        }
    } else if (!is_blank()) {
        expected("keys and values");
    }
    return members;
}

std::string Node::text() const {
    if (is_blank()) {
        return {};
    }
    if (value_->is_structured()) {
        expected("text");
    }
    return document_->spelling_of(*value_);
}

std::vector<std::string> Node::texts() const {
    std::vector<std::string> texts;
    for (const Node& item : items()) {
        texts.push_back(item.text());
    }
    return texts;
}

bool Node::flag_or(bool fallback) const {
    if (is_blank()) {
        return fallback;
    }
    if (!value_->is_boolean()) {
        expected("true or false");
    }
    return value_->get<bool>();
}

double Node::number() const {
    if (!value_->is_number()) {
        expected("a number");
    }
    return value_->get<double>();
}

void Node::fail(const std::string& message) const {
    throw Error(position(), message);
}

void Node::expected(std::string_view what) const {
    fail(fmt::format("expected {}, found {}", what, describe_value(*value_)));
}

}  // namespace specgate
