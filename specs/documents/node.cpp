#include <charconv>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "specs/documents/document.h"
#include "specs/documents/json_text.h"
#include "specs/documents/uri.h"

namespace specgate::inline specs {

Position Node::position() const {
    return value_ ? Position{document_->path(), document_->line_of(*value_)} : Position{};
}

Node Node::operator[](std::string_view key) const {
    if (!is_object()) {
        return {};
    }
    const auto& members = value_->get_ref<const Json::object_t&>();
    const auto found = members.find(key);
    return found == members.end() ? Node() : document_->node_for(found->second);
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
            members.emplace_back(key, document_->node_for(member));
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

}  // namespace specgate::inline specs
