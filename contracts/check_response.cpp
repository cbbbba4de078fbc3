#include "contracts/check_response.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "contracts/bodies.h"
#include "contracts/reading/bodies.h"
#include "contracts/reading/parameters.h"
#include "specs/documents/json_text.h"
#include "specs/limits.h"
#include "specs/media_types.h"
#include "specs/schemas/evaluate.h"
#include "specs/schemas/pending.h"
#include "support/text.h"
#include "support/unicode.h"

namespace specgate {
namespace {

constexpr EvaluationRules in_response{Direction::response};

std::string statuses_of(const Operation& operation) {
    std::vector<std::string> statuses;
    std::ranges::transform(operation.responses, std::back_inserter(statuses), &Response::status);
    return join(statuses, ", ");
}

bool describes_structure(const Schema& schema) {
    return std::ranges::any_of(conjuncts_of(schema), [](const Schema* part) {
        return !part->properties.empty() || std::ranges::count(part->types, Type::object) > 0 ||
               std::ranges::count(part->types, Type::array) > 0;
    });
}

class ResponseChecker {
public:
    explicit ResponseChecker(const HttpResponse& response) : response_(response) {}

    ResponseCheck check(const Operation& operation) {
        if (const Response* documented = find_response(operation, response_.status)) {
            for (const Parameter& header : documented->headers) {
                const size_t known = result_.violations.size();
                check_header(header);
                if (result_.violations.size() > known) {
                    mark_since(known, header.pending);
                    mark_since(known, find_pending(header.schema, ""));
                }
            }
            const bool has_no_body = operation.method == "HEAD" || response_.status == 204 ||
                                     response_.status == 205 || response_.status == 304;
            if (!has_no_body && !documented->contents.empty()) {
                check_content(*documented);
            }
            mark_since(0, documented->pending);
        } else if (!operation.responses.empty()) {
            add("undocumented-status", "", operation.position,
                "is not a documented status; the spec has " + statuses_of(operation));
        }
        if (operation.latency && response_.milliseconds > operation.latency->milliseconds) {
            add("latency", "", operation.latency->position,
                fmt::format("took {} ms, and x-max-latency-ms is {}",
                            std::ceil(response_.milliseconds), operation.latency->milliseconds));
        }
        return std::move(result_);
    }

private:
    void check_header(const Parameter& header) {
        const std::string name = lowercase(header.name);
        if (name == "content-type") {
            return;  // OpenAPI says to ignore it here.
        }
        const std::optional<std::string> text = find_header(response_.headers, name);
        if (!text && header.required) {
            add("header-missing", name, header.position, "header " + header.name + " is missing");
        }
        if (!text || header.schema == nullptr) {
            return;
        }
        const Json value = decode_text_value(repair_utf8(*text), *header.schema, header.encoding);
        for (const Mismatch& mismatch : evaluate(*header.schema, value, in_response)) {
            add("header-" + mismatch.keyword, name + mismatch.place, mismatch.position,
                "header " + header.name + mismatch.pointer + " " + mismatch.problem);
        }
    }

    void check_content(const Response& documented) {
        const std::string media_type = find_header(response_.headers, "Content-Type").value_or("");
        if (const Content* content = find_content(documented.contents, media_type)) {
            check_body(*content, media_type);
            return;
        }
        const Content& first = documented.contents.front();
        if (media_type.empty() && response_.body.empty()) {
            if (first.schema != nullptr) {
                add("body-missing", "", first.position,
                    "has no body, expected " + media_types_of(documented.contents));
            }
            return;
        }
        add("media-type", "", first.position, describe_wrong_type(media_type, documented.contents));
        // A wrong label must not hide a wrong body.
        if (is_json(first.media_type) && parse_json(response_.body)) {
            check_body(first, first.media_type);
        }
    }

    void check_body(const Content& content, const std::string& media_type) {
        if (content.schema != nullptr && is_binary(*content.schema)) {
            return;
        }
        if (response_.is_cut_off) {
            result_.unchecked = "the body is a stream, and was not read to its end";
        }
        if (is_json(media_type) && !content.is_sequence && !is_json_sequence(media_type)) {
            check_json(content, parse_json(response_.body));
        } else if (content.schema != nullptr) {
            check_other_body(content, media_type);
        }
    }

    void check_other_body(const Content& content, const std::string& media_type) {
        const Schema& schema = *content.schema;
        const bool is_whole = !is_stream(media_type) && !response_.is_cut_off;
        if (content.is_sequence && contains(essence_of(media_type), "json")) {
            check_json(content, parse_json_sequence(response_.body));
        } else if (is_whole && !describes_structure(schema) &&
                   essence_of(media_type).starts_with("text/")) {
            check_value(schema, decode_text_value(repair_utf8(response_.body), schema, {}));
        } else if (is_whole && describes_structure(schema) && contains(content.media_type, "*") &&
                   (response_.body.empty() || parse_json(response_.body))) {
            // The spec allows JSON under any label.
            check_json(content, parse_json(response_.body));
        } else if (is_stream(media_type) || !response_.is_cut_off) {
            result_.unchecked =
                fmt::format("a body of type \"{}\" is not checked against its schema",
                            abbreviate(essence_of(media_type), 60));
        }
    }

    void check_json(const Content& content, const std::optional<Json>& value) {
        if (value && content.schema != nullptr) {
            check_value(*content.schema, *value);
        } else if (!value && !response_.body.empty()) {
            add("body-syntax", "", content.position,
                fmt::format("body is not valid JSON of at most {} levels and {} values: {}",
                            max_json_depth, max_json_values,
                            describe_value(repair_utf8(response_.body))));
        } else if (!value && content.schema != nullptr) {
            add("body-missing", "", content.position,
                "has no body, expected " + content.media_type);
        }
    }

    void check_value(const Schema& schema, const Json& value) {
        for (const Mismatch& mismatch : evaluate(schema, value, in_response)) {
            if (response_.is_cut_off && mismatch.pointer.empty()) {
                continue;  // What was read says nothing about the whole.
            }
            const std::string subject =
                mismatch.pointer.empty() ? "body" : "body: " + mismatch.pointer;
            add("body-" + mismatch.keyword, mismatch.place, mismatch.position,
                subject + " " + mismatch.problem);
            result_.violations.back().pending = find_pending(&schema, mismatch.pointer).reason;
        }
    }

    // A violation keeps the mark that is nearest to it.
    void mark_since(size_t first, const Pending& pending) {
        for (size_t index = first; index < result_.violations.size(); ++index) {
            std::string& reason = result_.violations[index].pending;
            reason = reason.empty() ? pending.reason : reason;
        }
    }

    void add(const std::string& rule, const std::string& place, const Position& position,
             const std::string& message) {
        result_.violations.push_back({violation_id(rule, response_.status, place),
                                      fmt::format("{} {}", response_.status, message), position});
    }

    const HttpResponse& response_;
    ResponseCheck result_;
};

}  // namespace

ResponseCheck check_response(const Operation& operation, const HttpResponse& response) {
    return ResponseChecker(response).check(operation);
}

}  // namespace specgate
