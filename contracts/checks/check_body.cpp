#include "contracts/checks/check_body.h"

#include <algorithm>

#include <fmt/format.h>

#include "contracts/http/read_parameters.h"
#include "contracts/http/read_sequence.h"
#include "contracts/messages/read_body.h"
#include "specs/documents/json_text.h"
#include "specs/documents/limits.h"
#include "specs/model/media_types.h"
#include "specs/schemas/children.h"
#include "support/text.h"
#include "support/unicode.h"

namespace specgate::inline contracts {
namespace {

class BodyChecker {
public:
    BodyChecker(const Content& content, const std::string& media_type, const HttpResponse& response)
        : content_(content), type_(media_type), response_(response), body_(response.body) {}

    BodyCheck check() {
        if (content_.schema != nullptr && is_binary(*content_.schema)) {
            return {};
        }
        if (is_sequence(content_, type_)) {
            check_sequence();
        } else if (is_json(type_) && response_.is_cut_off) {
            check_lines();
        } else if (is_json(type_) || is_xml(type_)) {
            check_document();
        } else if (content_.schema != nullptr) {
            check_other();
        }
        return std::move(result_);
    }

private:
    void check_document() {
        if (body_.empty()) {
            require_body();
        } else if (is_xml(type_)) {
            check_decoded(decode_body(content_, type_, body_, Direction::response));
        } else if (const std::optional<Json> value = parse_json(body_)) {
            check_decoded({value});
        } else {
            add_syntax(fmt::format("is not valid JSON of at most {} levels and {} values",
                                   max_json_depth, max_json_values));
        }
    }

    // The spec describes one document, and the service sends one a line without end, as a watch
    // does. The schema may or may not be meant for those, so a line that differs is no violation.
    void check_lines() {
        std::vector<std::string> lines = split(body_, '\n');
        std::erase_if(lines, [](const std::string& line) { return trim(line).empty(); });
        const auto fits = [&](const std::string& line) {
            const std::optional<Json> value = parse_json(line);
            return value && find_mismatches(content_, {value}, Direction::response).empty();
        };
        if (lines.size() < 2 || !std::ranges::all_of(lines, fits)) {
            result_.unchecked =
                "the body is an open stream of JSON, which the spec does not describe";
        }
    }

    // What was read of an endless stream says nothing about the whole.
    void check_sequence() {
        if (!has_checkable_schema(content_)) {
            return;
        }
        const DecodedBody decoded = decode_body(content_, type_, body_, Direction::response);
        check_decoded(decoded);
        if (response_.is_cut_off && decoded.value) {
            std::erase_if(result_.mismatches, [](const Mismatch& mismatch) {
                return mismatch.pointer.empty() && mismatch.keyword != "maxItems";
            });
            result_.unchecked = decoded.value->empty() ? "the stream sent no item in time" : "";
        }
    }

    void check_other() {
        const bool is_structured = describes_structure(content_.schema);
        if (response_.is_cut_off) {
            leave_unchecked("the body was not read to its end");
        } else if (!is_structured && essence_of(type_).starts_with("text/")) {
            const std::string text = decode_text_body(body_, type_);
            check_decoded({decode_text_value(text, *content_.schema, {})});
        } else if (is_structured && body_.empty() && contains(content_.media_type, "*")) {
            require_body();
        } else if (DecodedBody decoded = decode_body(content_, type_, body_, Direction::response);
                   is_structured && (decoded.value || decoded.is_malformed)) {
            check_decoded(decoded);
        } else if (is_structured && parse_json(body_)) {
            check_decoded({parse_json(body_)});  // Under a label that has no structure of its own.
        } else if (is_structured) {
            check_decoded({});
        }
    }

    void check_decoded(const DecodedBody& decoded) {
        if (decoded.is_malformed) {
            add_syntax(describe_malformed(decoded, type_));
        } else if (decoded.value) {
            result_.mismatches = find_mismatches(content_, decoded, Direction::response);
        } else {
            leave_unchecked(fmt::format(
                "a body of type \"{}\" cannot be checked against this schema; if it is opaque, "
                "give it none, or `format: binary`",
                abbreviate(essence_of(type_), 60)));
        }
    }

    void leave_unchecked(const std::string& reason) {
        result_.unchecked = has_checkable_schema(content_) ? reason : "";
    }

    void require_body() {
        if (content_.schema != nullptr) {
            result_.mismatches.push_back({"missing", "", "", "", content_.position});
        }
    }

    void add_syntax(const std::string& problem) {
        result_.mismatches.push_back({"syntax", "", "",
                                      problem + ": " + describe_value(repair_utf8(body_)),
                                      content_.position});
    }

    const Content& content_;
    const std::string& type_;
    const HttpResponse& response_;
    const std::string& body_;
    BodyCheck result_;
};

}  // namespace

BodyCheck check_body(const Content& content, const std::string& media_type,
                     const HttpResponse& response) {
    return BodyChecker(content, media_type, response).check();
}

}  // namespace specgate::inline contracts
