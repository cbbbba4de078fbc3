#include "contracts/checks/check_response.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "contracts/checks/check_body.h"
#include "contracts/http/read_parameters.h"
#include "contracts/messages/bodies.h"
#include "specs/documents/json_text.h"
#include "specs/model/media_types.h"
#include "specs/schemas/children.h"
#include "specs/schemas/evaluate.h"
#include "specs/schemas/pending.h"
#include "support/text.h"
#include "support/unicode.h"

namespace specgate::inline contracts {
namespace {

constexpr EvaluationRules in_response{Direction::response};

std::string statuses_of(const Operation& operation) {
    std::vector<std::string> statuses;
    std::ranges::transform(operation.responses, std::back_inserter(statuses), &Response::status);
    return join(statuses, ", ");
}

// The body of a 202 tells of work to come, and that of a 206 is only a part.
bool carries_result(const HttpResponse& response) {
    return is_success(response.status) && response.status != 202 && response.status != 206 &&
           !response.body.empty();
}

// HTTP forbids joining Set-Cookie lines. So a list describes the lines, an object the cookies by
// name, and any other schema each line by itself. Gives the values that the schema is to judge.
std::vector<Json> read_cookies(const std::vector<std::string>& lines, const Schema& schema) {
    Json list = Json::array();
    Json by_name = Json::object();
    for (const std::string& line : lines) {
        const std::string text = repair_utf8(line);
        const size_t name_end = text.find('=');
        list.push_back(text);
        by_name[text.substr(0, name_end)] =
            name_end == std::string::npos ? "" : text.substr(name_end + 1);
    }
    const std::vector<const Schema*> schemas = with_alternatives({&schema});
    if (any_has_type(schemas, Type::array)) {
        return std::vector<Json>(1, list);
    }
    return any_has_type(schemas, Type::object)
               ? std::vector<Json>(1, with_types(by_name, {&schema}))
               : list.get<std::vector<Json>>();
}

class ResponseChecker {
public:
    ResponseChecker(const HttpResponse& response, const std::string& wanted_type)
        : response_(response), wanted_type_(wanted_type) {}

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
            add({Rule::undocumented_status}, operation.position,
                "is not a documented status; the spec has " + statuses_of(operation));
            if (carries_result(response_)) {
                check_as_documented_success(operation);
            }
        }
        if (operation.latency && response_.milliseconds > operation.latency->milliseconds) {
            add({Rule::latency}, operation.latency->position,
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
            add(in_header("missing", name), header.position,
                "header " + header.name + " is missing");
        }
        if (!text || header.schema == nullptr) {
            return;
        }
        const std::vector<Json> values =
            name == "set-cookie"
                ? read_cookies(header_lines(response_.headers, name), *header.schema)
                : std::vector<Json>(
                      1, decode_text_value(repair_utf8(*text), *header.schema, header.encoding));
        for (const Json& value : values) {
            const std::vector<Mismatch> mismatches = evaluate(*header.schema, value, in_response);
            for (const Mismatch& mismatch : mismatches) {
                add(in_header(mismatch.keyword, name + mismatch.place), mismatch.position,
                    "header " + header.name + mismatch.pointer + " " + mismatch.problem);
            }
            if (!mismatches.empty()) {
                return;
            }
        }
    }

    // Generated specs often say 200 where the service answers 201. The wrong status must not hide a
    // wrong body, so that is held to whichever documented success it is nearest to.
    void check_as_documented_success(const Operation& operation) {
        std::optional<ResponseCheck> nearest;
        for (const Response& success : operation.responses) {
            if (!success.status.starts_with('2') || success.contents.empty()) {
                continue;
            }
            ResponseChecker trial(response_, wanted_type_);
            trial.check_content(success);
            trial.mark_since(0, success.pending);
            if (!nearest || trial.result_.violations.size() < nearest->violations.size()) {
                nearest = std::move(trial.result_);
            }
        }
        if (nearest) {
            std::ranges::move(nearest->violations, std::back_inserter(result_.violations));
        }
    }

    void check_content(const Response& documented) {
        const std::string media_type = find_header(response_.headers, "Content-Type").value_or("");
        std::vector<const Content*> fitting = find_contents(documented.contents, media_type);
        if (!fitting.empty()) {
            std::stable_partition(fitting.begin(), fitting.end(), [&](const Content* content) {
                return content->media_type == wanted_type_;
            });
            check_as_any(fitting, media_type);
            return;
        }
        const Content& first = documented.contents.front();
        if (media_type.empty() && response_.body.empty()) {
            if (first.schema != nullptr) {
                add(in_body("missing"), first.position,
                    "has no body, expected " + media_types_of(documented.contents));
            }
            return;
        }
        add({Rule::media_type}, first.position,
            describe_wrong_type(media_type, documented.contents));
        // A wrong label must not hide a wrong body.
        const Content* wanted = find_content(documented.contents, wanted_type_);
        const Content& likeliest = wanted != nullptr ? *wanted : first;
        if (is_json(likeliest.media_type) && parse_json(response_.body)) {
            add_mismatches(likeliest, check_body(likeliest, likeliest.media_type, response_));
        }
    }

    // A label that lacks the parameter which tells the contents apart may stand for any of them.
    void check_as_any(const std::vector<const Content*>& contents, const std::string& media_type) {
        result_.content = contents[0];
        BodyCheck check = check_body(*contents[0], media_type, response_);
        for (size_t index = 1; index < contents.size() && !check.mismatches.empty(); ++index) {
            if (BodyCheck other = check_body(*contents[index], media_type, response_);
                other.mismatches.empty()) {
                result_.content = contents[index];
                check = std::move(other);
            }
        }
        add_mismatches(*result_.content, check);
        result_.unchecked = check.unchecked;
    }

    void add_mismatches(const Content& content, const BodyCheck& check) {
        for (const Mismatch& mismatch : check.mismatches) {
            if (mismatch.keyword == "missing") {
                add(in_body("missing"), mismatch.position,
                    "has no body, expected " + content.media_type);
                continue;
            }
            const std::string subject =
                mismatch.pointer.empty() ? "body" : "body: " + mismatch.pointer;
            add(in_body(mismatch.keyword, mismatch.place), mismatch.position,
                subject + " " + mismatch.problem);
            if (mismatch.keyword != "syntax") {
                result_.violations.back().pending =
                    find_pending(content.schema, mismatch.pointer).reason;
            }
        }
    }

    // A violation keeps the mark that is nearest to it.
    void mark_since(size_t first, const Pending& pending) {
        for (size_t index = first; index < result_.violations.size(); ++index) {
            std::string& reason = result_.violations[index].pending;
            reason = reason.empty() ? pending.reason : reason;
        }
    }

    void add(ViolationId id, const Position& position, const std::string& message) {
        id.status = response_.status;
        result_.violations.push_back(
            {std::move(id), fmt::format("{} {}", response_.status, message), position});
    }

    const HttpResponse& response_;
    const std::string& wanted_type_;
    ResponseCheck result_;
};

}  // namespace

ResponseCheck check_response(const Operation& operation, const HttpResponse& response,
                             const std::string& wanted_type) {
    return ResponseChecker(response, wanted_type).check(operation);
}

}  // namespace specgate::inline contracts
