#include "mocks/redaction.h"

#include <algorithm>
#include <cctype>

#include "contracts/target.h"
#include "specs/documents/json_text.h"
#include "specs/documents/uri.h"
#include "specs/media_types.h"
#include "specs/schemas/children.h"
#include "specs/schemas/xml_rules.h"
#include "support/secret_names.h"
#include "support/text.h"
#include "support/unicode.h"

namespace specgate::mocks {
namespace {

constexpr const char* redacted = "REDACTED";

// Also a list or a map of secrets.
bool describes_secret(const Schema* schema) {
    Conjunction schemas = with_alternatives({schema});
    for (const Schema* outer : Conjunction(schemas)) {
        schemas.insert(schemas.end(), {outer->items, outer->additional_properties});
    }
    return std::ranges::any_of(with_alternatives(schemas), [](const Schema* part) {
        return part->write_only || part->format == "password";
    });
}

bool has_secret_body(const Operation* operation) {
    return operation != nullptr && operation->body &&
           std::ranges::any_of(operation->body->contents, describes_secret, &Content::schema);
}

bool is_in_name(unsigned char byte) {
    return std::isalnum(byte) != 0 || byte == '_' || byte == '-' || byte >= 0x80;
}

// A message quotes a value as in `body /pin is 1234, expected a string`.
void redact_quotation(std::string& message) {
    static const Pattern starts_value(R"(^ is ["\d-])");
    for (size_t at = message.find(" is "); at != std::string::npos;
         at = message.find(" is ", at + 1)) {
        if (!starts_value.matches(message.substr(at, 5))) {
            continue;
        }
        const size_t start = at + 4;
        size_t end = message.find(", ", start);
        if (message[start] == '"') {
            for (end = start + 1; end < message.size() && message[end] != '"'; ++end) {
                end += message[end] == '\\' ? 1 : 0;
            }
            ++end;
        }
        message.replace(start, end - start, redacted);
    }
}

}  // namespace

Redaction::Redaction(const Api& api) {
    for (const auto& named : security_schemes_of(api)) {
        names_.insert(lowercase(named.second.key));
    }
    for (const Operation& operation : api.operations) {
        for (const Parameter& parameter : operation.parameters) {
            learn(parameter.name, parameter.schema);
        }
    }
    for (const Schema* schema : api.schemas) {
        for (const auto& [name, property] : schema->properties) {
            learn(name, property);
        }
    }
    names_.erase("");
}

void Redaction::learn(const std::string& name, const Schema* schema) {
    if (describes_secret(schema)) {
        names_.insert({lowercase(name), lowercase(xml_rules_of({schema}).name)});
    } else if (schema != nullptr && schema->source["xml"] && is_secret_name(name)) {
        names_.insert(lowercase(xml_rules_of({schema}).name));
    }
}

bool Redaction::is_secret(const std::string& name) const {
    return names_.contains(lowercase(name)) || is_secret_name(name);
}

bool Redaction::mentions_secret(std::string_view text) const {
    std::set<std::string> words;
    for (const auto* start = text.begin(); start != text.end();) {
        const auto* end = std::find_if_not(start, text.end(), is_in_name);
        words.emplace(start, end);
        start = std::find_if(end, text.end(), is_in_name);
    }
    const auto is_spelt_out = [lower = lowercase(text)](const std::string& name) {
        return !std::ranges::all_of(name, is_in_name) && contains(lower, name);
    };
    return std::ranges::any_of(words, [&](const std::string& word) { return is_secret(word); }) ||
           std::ranges::any_of(names_, is_spelt_out);
}

// The template is matched from the end, since the path may have a base path in front.
std::string Redaction::redact_path(const std::string& path, const Operation* operation) const {
    if (operation == nullptr || !contains(operation->path, "{")) {
        return path;
    }
    const std::vector<std::string> patterns = split(path_of(operation->path), '/');
    std::vector<std::string> segments = split(path, '/');
    for (size_t back = 1; back <= std::min(patterns.size(), segments.size()); ++back) {
        const std::string& pattern = patterns[patterns.size() - back];
        if (contains(pattern, "{") && mentions_secret(pattern)) {
            segments[segments.size() - back] = redacted;
        }
    }
    return join(segments, "/");
}

std::string Redaction::redact_pairs(const std::string& text) const {
    std::vector<std::string> pairs = split(text, '&');
    for (std::string& pair : pairs) {
        const std::string name = pair.substr(0, pair.find('='));
        const std::string value = percent_decode(pair.substr(name.size()));
        const bool holds_names = value.find_first_of("{<=,", 1) != std::string::npos;
        if (!value.empty() && (mentions_secret(percent_decode(replace_all(name, "+", " "))) ||
                               (holds_names && mentions_secret(value)))) {
            pair = name + "=" + redacted;
        }
    }
    return join(pairs, "&");
}

std::string Redaction::redact_url(const std::string& url) const {
    return contains(url, "?") ? path_of(url) + "?" + redact_pairs(query_of(url)) : url;
}

void Redaction::redact_value(Json& value) const {
    if (value.is_string()) {
        const auto& text = value.get_ref<const std::string&>();
        if (text.find_first_of("{<=") != std::string::npos && mentions_secret(text)) {
            value = redacted;
        }
        return;
    }
    // As in a JSON Patch, or a list of settings, one member may name what `value` holds.
    const auto names_secret = [&](const char* key) {
        return value.contains(key) && value[key].is_string() &&
               mentions_secret(plain_text(value[key]));
    };
    const bool has_secret_value = names_secret("path") || names_secret("name");
    for (auto child = value.begin(); value.is_structured() && child != value.end(); ++child) {
        if (value.is_object() &&
            (is_secret(child.key()) || (has_secret_value && child.key() == "value"))) {
            *child = redacted;
        } else {
            redact_value(*child);
        }
    }
}

// Only in JSON and in a form is it certain where a value ends. Any other body is hidden whole.
std::string Redaction::redact_body(const std::string& body, const std::string& media_type) const {
    if (const std::optional<Json> sent = parse_json(body)) {
        Json shown = *sent;
        redact_value(shown);
        return shown == *sent ? body : compact_json(shown);
    }
    if (essence_of(media_type) == url_encoded && body.find_first_of("{<\n") == std::string::npos) {
        return redact_pairs(body);
    }
    return mentions_secret(percent_decode(decode_text(body))) ? redacted : body;
}

void Redaction::apply(const Operation* operation, HttpRequest& request,
                      std::vector<Flaw>& flaws) const {
    const std::string path = path_of(request.target);
    request.target = redact_url(redact_path(path, operation) + request.target.substr(path.size()));
    const std::string media_type = find_header(request.headers, "Content-Type").value_or("");
    for (Header& header : request.headers) {
        const bool holds_secret = header.value.find_first_of("{=") != std::string::npos &&
                                  !contains(header.value, "?") && mentions_secret(header.value);
        header.value = is_secret(header.name) || holds_secret ? redacted : redact_url(header.value);
    }
    if (request.body && !request.body->empty()) {
        request.body =
            has_secret_body(operation) ? redacted : redact_body(*request.body, media_type);
    }
    for (Flaw& flaw : flaws) {
        const bool is_hidden = flaw.place.starts_with("cookie ") ||
                               (flaw.place.starts_with("body") && request.body == redacted);
        if (is_hidden || mentions_secret(flaw.message)) {
            redact_quotation(flaw.message);
        }
    }
}

}  // namespace specgate::mocks
