#include "contracts/checks/judge.h"

#include <algorithm>

#include <fmt/format.h>

#include "contracts/http/names.h"
#include "contracts/values/own_values.h"
#include "support/text.h"
#include "support/unicode.h"
#include "support/words.h"

namespace specgate::inline contracts {
namespace {

constexpr const char* control_is_refused =
    "the valid request that it was made from is refused too, so the refusal proves nothing";

// Why a documented status may be a fair answer to a valid request; empty if it cannot be.
std::string_view fair_cause(int status, const Response& documented, Origin origin) {
    const bool is_named = documented.status == std::to_string(status);
    switch (status) {
        case 400:
        case 422:
            return origin == Origin::invented ? "a business rule may refuse the invented values"
                                              : "";
        case 404:
        case 410:
            return is_named || origin != Origin::no_inputs ? "what the request names may not exist"
                                                           : "";
        case 401:
        case 405:
        case 406:
        case 415: return "";
        case 403: return "these credentials may lack the right";
        default: return "the service's state may explain it";
    }
}

bool may_belong_elsewhere(const Operation& operation, int status) {
    return operation.is_on_other_host && (status == 404 || status == 405);
}

class Judge {
public:
    Judge(const Operation& operation, const Expectation& expected, const HttpResponse& response,
          const AskControl& ask_control)
        : operation_(operation),
          expected_(expected),
          response_(response),
          ask_control_(ask_control),
          status_(response.status),
          documented_(find_response(operation, status_)),
          judgement_{check_response(operation, response, expected.media_type)} {}

    Judgement judge() {
        const std::string unchecked = judgement_.unchecked;
        if (is_served_elsewhere()) {
            judgement_.violations.clear();
            judgement_.doubt =
                fmt::format("answered {}, and the spec serves it from {}, which is never contacted",
                            status_, operation_.servers[0].host);
        } else if (status_ >= 500) {
            judge_server_error();
        } else if (status_ == 429) {
            judgement_.doubt = "still answered 429 after the waits that it asked for";
        } else if (expected_.aim == Aim::success) {
            judge_valid();
        } else if (expected_.aim == Aim::error) {
            judge_paired_error();
        } else if (expected_.aim == Aim::absence) {
            judge_unknown_id();
        } else {
            judge_invalid();
        }
        if (!expected_.media_type.empty()) {
            judge_media_type();
        }
        judgement_.doubt = judgement_.doubt.empty() ? unchecked : judgement_.doubt;
        return std::move(judgement_);
    }

private:
    // The service under test may or may not stand in for the operation's own host.
    bool is_served_elsewhere() const {
        return may_belong_elsewhere(operation_, status_) &&
               (expected_.aim == Aim::success || !ask_control_().succeeded);
    }

    // HTTP lets a service disregard Accept. It has then not shown the type, but has broken no rule.
    void judge_media_type() {
        const Content* shown = judgement_.content;
        if (expected_.aim == Aim::success && is_declined()) {
            // The request did not welcome the error's own types.
            std::erase_if(judgement_.violations, [](const Violation& violation) {
                return violation.id.rule == Rule::media_type;
            });
        } else if (judgement_.doubt.empty() &&
                   (shown == nullptr || shown->media_type != expected_.media_type)) {
            judgement_.doubt = fmt::format(
                "asked for {}, and was answered {}", expected_.media_type,
                shown != nullptr ? "with " + shown->media_type : "without a documented body");
        }
    }

    // A redirect is more likely a login page than a success, unless the operation has no other
    // success or the case's example asks for it.
    bool is_declined() const {
        if (status_ / 100 != 3 || documented_ == nullptr) {
            return status_ >= 400;
        }
        const auto is_2xx = [](const Response& response) {
            return response.status.starts_with('2');
        };
        return documented_->status == "default" ||
               (!is_paired() && std::ranges::any_of(operation_.responses, is_2xx));
    }

    bool is_paired() const {
        return documented_ != nullptr &&
               std::ranges::count(expected_.statuses, documented_->status) > 0;
    }

    void judge_server_error() {
        const bool is_valid = expected_.aim == Aim::success || expected_.aim == Aim::absence;
        reject({Rule::server_error, status_},
               fmt::format("is a server error, for {} request", is_valid ? "a valid" : "a bad") +
                   quoted_body(),
               response_position());
    }

    void judge_valid() {
        if (!is_declined()) {
            // Whether a PUT creates or updates depends on what is there.
            if (!expected_.statuses.empty() && documented_ && !is_paired() &&
                operation_.method != "PUT") {
                reject_pairing();
            }
            return;
        }
        if (documented_ == nullptr && !operation_.responses.empty()) {
            return;  // The status is a violation already.
        }
        const std::string_view cause =
            documented_ ? fair_cause(status_, *documented_, expected_.origin) : "";
        if (cause.empty() && !tells_of_duplicate(response_)) {
            reject({Rule::refused, status_}, "refuses a valid request" + quoted_body(),
                   response_position());
        } else if (!refuses_inputs(status_) || !is_refuted_by_control()) {
            excuse(cause.empty() ? "what it creates may exist already" : cause);
        }
    }

    bool is_refuted_by_control() {
        const std::string complaint = join(split_words(response_.body), "");
        const auto is_named = [&](const std::string& name) {
            return contains(complaint, join(split_words(name), ""));
        };
        const bool has_a_point = !expected_.point.empty();
        if ((has_a_point && !expected_.is_described) || tells_of_duplicate(response_) ||
            std::ranges::any_of(expected_.doubts, is_named)) {
            return false;
        }
        const ControlOutcome control = ask_control_();
        if (!control.succeeded || (!has_a_point && control.addition.empty())) {
            return false;
        }
        const std::string point =
            has_a_point ? expected_.point : control.addition + " is optional, and is left out";
        reject({Rule::refused, status_, has_a_point ? expected_.place : control.addition},
               fmt::format("refuses a valid request, only because {}{}", point, quoted_body()),
               has_a_point ? expected_.position : operation_.position);
        return true;
    }

    // No input provokes a 401, and a 409 needs the state that its example has in mind.
    void judge_paired_error() {
        if (is_paired() || documented_ == nullptr) {
            return;
        }
        const auto needs_only_inputs = [](const std::string& status) {
            return status == "400" || status == "404" || status == "422" || status == "4XX";
        };
        if (std::ranges::all_of(expected_.statuses, needs_only_inputs) &&
            (!is_declined() || refuses_inputs(status_))) {
            reject_pairing();
        } else {
            judgement_.doubt = fmt::format("answered {}; its example's {} may need another state",
                                           status_, join(expected_.statuses, " or "));
        }
    }

    void judge_unknown_id() {
        if (is_success(status_) && expected_.must_be_missing) {
            judgement_.violations.clear();
            reject({Rule::accepted, status_, expected_.place, "unknown-id"},
                   "is a success, for an id that was never issued", expected_.position);
        } else if (is_declined() && judgement_.violations.empty()) {
            if (status_ != 404 && status_ != 410) {
                excuse("a business rule may refuse the invented id");
            } else if (!ask_control_().succeeded) {
                excuse("what the request names may not exist, and no id is known that does");
            }
        }
    }

    void judge_invalid() {
        const bool is_denial = expected_.aim == Aim::denial;
        if (is_success(status_)) {
            // Whatever else is wrong with the answer follows from that.
            judgement_.violations.clear();
            reject({Rule::accepted, status_, expected_.place, expected_.keyword},
                   (is_denial ? "accepts a request " : "accepts an invalid request: ") +
                       expected_.point,
                   expected_.position);
            return;
        }
        const bool speaks_for_itself = is_denial
                                           ? status_ == 401 || status_ == 403
                                           : expected_.keyword == "media-type" && status_ == 415;
        if (speaks_for_itself) {
            tolerate_if_unmentioned();
        } else if (status_ < 400 && documented_ != nullptr) {
            judgement_.doubt = "answered with a redirect, which may be a success or a refusal";
        } else if (judgement_.violations.empty() && !ask_control_().succeeded) {
            judgement_.doubt = control_is_refused;
        }
    }

    // HTTP itself prescribes these statuses, and few specs repeat it. One that names another does.
    void tolerate_if_unmentioned() {
        const bool names_another =
            status_ != 415 && (find_response(operation_, 401) || find_response(operation_, 403));
        if (documented_ == nullptr && !names_another) {
            forget_undocumented_status();
            judgement_.unchecked =
                fmt::format("the spec does not describe the {} that HTTP prescribes here", status_);
        }
    }

    void reject_pairing() {
        reject({Rule::example_status, status_},
               "is not the status of the response example of the same name, which is " +
                   join(expected_.statuses, " or "),
               expected_.position);
    }

    void excuse(std::string_view cause) {
        judgement_.doubt = fmt::format("answered {}, as documented: {}", status_, cause);
    }

    void reject(const ViolationId& id, const std::string& what, const Position& position) {
        forget_undocumented_status();
        judgement_.violations.insert(judgement_.violations.begin(),
                                     {id, fmt::format("{} {}", status_, what), position});
    }

    void forget_undocumented_status() {
        std::erase_if(judgement_.violations, [](const Violation& violation) {
            return violation.id.rule == Rule::undocumented_status;
        });
    }

    std::string quoted_body() const {
        const std::string excerpt = excerpt_of(response_);
        return excerpt.empty() ? "" : ": " + excerpt;
    }

    Position response_position() const {
        return documented_ != nullptr ? documented_->position : operation_.position;
    }

    const Operation& operation_;
    const Expectation& expected_;
    const HttpResponse& response_;
    const AskControl& ask_control_;
    int status_;
    const Response* documented_;
    Judgement judgement_;
};

}  // namespace

Judgement judge(const Operation& operation, const Expectation& expected,
                const HttpResponse& response, const AskControl& ask_control) {
    return Judge(operation, expected, response, ask_control).judge();
}

std::vector<Violation> find_violations(const Operation& operation, const HttpResponse& response) {
    if (may_belong_elsewhere(operation, response.status)) {
        return {};
    }
    return response.status >= 500 ? judge(operation, {}, response, no_control).violations
                                  : check_response(operation, response).violations;
}

std::string excerpt_of(const HttpResponse& response) {
    return abbreviate(replace_all(repair_utf8(trim(response.body.substr(0, 1000))), "\n", " "),
                      120);
}

}  // namespace specgate::inline contracts
