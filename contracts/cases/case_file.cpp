#include "contracts/cases/case_file.h"

#include <algorithm>

#include <fmt/format.h>

#include "specs/schemas/pattern.h"
#include "support/digest.h"
#include "support/text.h"

namespace specgate::inline contracts {
namespace {

constexpr size_t max_name_length = 120;
constexpr size_t max_shown_bytes = 2'000;

std::string one_line(const std::string& text) {
    return replace_all(replace_all(text, "\r", "\\r"), "\n", "\\n");
}

std::string comment(const std::string& text) {
    return "# " + one_line(text) + "\n";
}

std::string statuses_of(const Operation& operation, const char* first_digits) {
    std::vector<std::string> statuses;
    for (const Response& response : operation.responses) {
        if (contains(first_digits, response.status.substr(0, 1))) {
            statuses.push_back(response.status);
        }
    }
    return statuses.empty() ? "" : " (" + join(statuses, ", ") + ")";
}

std::string describe_aim(const Case& test_case) {
    const Expectation& expected = test_case.expectation;
    if (!expected.statuses.empty()) {
        return "Expects " + join(expected.statuses, " or ") +
               ", as the response example of this name has.";
    }
    switch (expected.aim) {
        case Aim::refusal: return "Expects a refusal: " + expected.point;
        case Aim::denial: return "Expects a refusal, since it is sent " + expected.point + ".";
        case Aim::absence:
            return expected.must_be_missing ? "Expects 404." : "Expects a documented answer.";
        default: return "Expects a success" + statuses_of(*test_case.operation, "23") + ".";
    }
}

std::string describe_story(const Case& test_case) {
    const Story& story = *test_case.story;
    if (story.plot == Plot::link) {
        return "Follows the link from " + name_of(*story.first) + ", and expects a success.";
    }
    if (story.first != test_case.operation) {
        return "Comes after " + name_of(*story.first) + ", and expects a valid answer.";
    }
    const char* outcome = story.plot == Plot::remove ? "finds nothing" : "shows what was sent";
    return fmt::format("Expects a success, and that {} then {}.", name_of(*story.second), outcome);
}

// "{{pet_id}}" for each placeholder.
std::string with_variables(std::string text) {
    while (const std::optional<FoundPlaceholder> found = find_placeholder(text)) {
        text.replace(found->start, found->end - found->start,
                     fmt::format("{{{{{}}}}}", lowercase(found->name)));
    }
    return text;
}

std::string shortened(const std::string& text) {
    return text.size() <= max_shown_bytes
               ? text
               : fmt::format("{} ({} bytes, digest {})", abbreviate(text, max_shown_bytes),
                             text.size(), Digest().add(text).text());
}

std::string request_text(const HttpRequest& request) {
    std::string text = fmt::format("{} {{{{url}}}}{}\n", request.method,
                                   shortened(with_variables(request.target)));
    for (const Header& header : request.headers) {
        text += with_variables(fmt::format("{}: {}\n", header.name, header.value));
    }
    // Git may change line ends, and a line of the body must not pass for the start of a case.
    const std::string body =
        replace_all("\n" + replace_all(request.body.value_or(""), "\r", ""), "\n###", "\n\\###");
    return request.body ? text + shortened(with_variables(body)) + "\n" : text;
}

std::string case_text(const ContractSuite& suite, const Case& test_case) {
    const Operation& operation = *test_case.operation;
    std::string text = "\n### " + one_line(test_case.name) + "\n";
    if (!test_case.request) {
        return text + comment("Is skipped: " + test_case.obstacle.value().reason());
    }
    text += comment(test_case.story ? describe_story(test_case) : describe_aim(test_case));
    const FixedValues fixed = suite.fixed_values(operation);
    Inputs shown = test_case.inputs;
    std::set<std::string> sources;
    for (const Mention& mention : suite.resources().mentions_in(operation, test_case.inputs)) {
        const Place& place = mention.place;
        const bool stays = place == test_case.tested ||
                           std::ranges::count(test_case.written, place) > 0 ||
                           fixed.holds(test_case.inputs, place);
        if (!stays && mention.resource->is_made_on_demand()) {
            set_value(shown, place, placeholder_for(name_of(mention)));
            sources.insert(fmt::format("{{{{{}}}}} is of a new resource, from {}.",
                                       lowercase(variable_name(name_of(mention))),
                                       name_of(*mention.resource->creator)));
        }
    }
    for (const std::string& source : sources) {
        text += comment(source);
    }
    return text + request_text(build_request(operation, shown, test_case.damage));
}

}  // namespace

std::string case_file_name(const Operation& operation) {
    // Anything else would lose something on the way into a name, on some file system.
    static const Pattern is_plain(R"(^(/([a-z\d_-]+|\{[\w-]+\}))+$)");
    std::string name = operation.path.substr(1) + "/" + lowercase(operation.method);
    std::ranges::replace_if(
        name,
        [](unsigned char byte) {
            return std::isalnum(byte) == 0 &&
                   !contains("{}_-/", std::string(1, static_cast<char>(byte)));
        },
        '_');
    std::ranges::replace(name, '/', '.');
    if (!is_plain.matches(operation.path) || name.size() > max_name_length) {
        name = fmt::format("{}-{}", name.substr(name.find_first_not_of('.'), max_name_length),
                           Digest().add(name_of(operation)).text().substr(8));
    }
    return name + ".http";
}

std::string case_file_text(const ContractSuite& suite, const std::vector<Case>& cases) {
    std::string text =
        std::string(case_file_mark) + "\n" + comment(name_of(*cases.at(0).operation));
    for (const Case& test_case : cases) {
        text += case_text(suite, test_case);
    }
    return text;
}

}  // namespace specgate::inline contracts
