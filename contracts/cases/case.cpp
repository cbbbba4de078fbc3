#include "contracts/cases/case.h"

#include "contracts/checks/check_request.h"
#include "contracts/messages/request.h"
#include "specs/documents/json_text.h"
#include "specs/model/media_types.h"
#include "support/digest.h"

namespace specgate::inline contracts {
namespace {

// Plain text comes first, since that is what a browser may send to another origin unasked.
std::string unlisted_type(const RequestBody& body) {
    const bool lists_text = find_content(body.contents, "text/plain") != nullptr;
    return lists_text ? "application/x-unlisted" : "text/plain";
}

}  // namespace

std::uint64_t digest_of(const Inputs& inputs) {
    Digest digest;
    for (const auto& [parameter, value] : inputs.parameters) {
        digest.add(name_of(parameter->location)).add(parameter->name).add(compact_json(value));
    }
    if (inputs.content != nullptr) {
        digest.add(inputs.content->media_type).add(compact_json(inputs.body));
    }
    return digest.add(inputs.accept).number();
}

std::string id_of(const Case& test_case) {
    return name_of(*test_case.operation) + " :: " + test_case.name;
}

std::string describe_obstacle(const Case& test_case) {
    return test_case.obstacle ? test_case.obstacle->what() : "";
}

bool only_reads(const Case& test_case) {
    return is_safe_method(test_case.operation->method) && !test_case.story;
}

HttpRequest build_request(const Operation& operation, const Inputs& inputs, Damage damage) {
    HttpRequest request = build_request(operation, inputs);
    if (damage == Damage::media_type) {
        std::erase_if(request.headers,
                      [](const Header& header) { return header.name == "Content-Type"; });
        request.headers.push_back({"Content-Type", unlisted_type(*operation.body)});
    } else if (damage == Damage::syntax) {
        // A parser that reads only the first value would not notice damage after its end.
        const std::string& whole = *request.body;
        request.body = inputs.body.is_structured() ? whole.substr(0, whole.size() - 1) : "{";
    }
    return request;
}

bool is_as_meant(const Case& test_case, const HttpRequest& request) {
    const Expectation& expected = test_case.expectation;
    const size_t flaws = check_request(*test_case.operation, request).flaws.size();
    return expected.aim == Aim::error || flaws == (expected.aim == Aim::refusal ? 1 : 0);
}

}  // namespace specgate::inline contracts
