// Changes to which statuses an operation answers with, and to each response.
#include <algorithm>

#include <fmt/format.h>

#include "specs/diff/parts.h"

namespace specgate::inline specs {
namespace {

bool is_error(const std::string& status) {
    return status[0] == '4' || status[0] == '5';
}

// The range or default that would describe the status, where `operation` does not name it.
const Response* find_covering_response(const Operation& operation, const std::string& status) {
    if (status != "default" && !status.ends_with("XX")) {
        return find_response(operation, std::stoi(status));
    }
    const auto found = std::ranges::find(operation.responses, "default", &Response::status);
    return found == operation.responses.end() ? nullptr : &*found;
}

// A default is meant for errors, so clients do not expect a success to look like it.
bool stands_for(const Response* cover, const std::string& status) {
    return cover != nullptr && (cover->status != "default" || is_error(status));
}

void compare_links(const Response& before, const Response& after, const std::string& name,
                   Ledger& ledger) {
    for (const Link& link : before.links) {
        const auto same = std::ranges::find_if(after.links, [&](const Link& other) {
            return other.name == link.name ||
                   (shape_of(other.target) == shape_of(link.target) &&
                    std::ranges::count(before.links, other.name, &Link::name) == 0);
        });
        if (same != after.links.end()) {
            ledger.add_rename(link.name, same->name);
        } else if (!ledger.is_conversion()) {
            ledger.add("link-removed", fmt::format("{} loses its link {}", name, link.name),
                       {link.position, after.position});
        }
    }
}

void compare_response(const Response& before, const Response& after, const std::string& status,
                      Ledger& ledger) {
    const std::string name = fmt::format("the {} response", status);
    const Subject body{name + " body", Direction::response, places_of(before, after)};
    ledger.add_if_pending_toggled("status", {before.pending, after.pending}, name, body.places);
    compare_headers({before.headers, after.headers}, {name, body.message, body.places}, ledger);
    if (!before.contents.empty() && !after.contents.empty()) {
        compare_contents(before.contents, after.contents, body, ledger);
    } else if (!before.contents.empty()) {
        // Swagger 2.0 cannot name a response's media type without giving it a schema.
        if (!ledger.is_conversion() || before.contents[0].schema != nullptr) {
            ledger.add("response-body-removed", name + " no longer describes a body",
                       {before.contents[0].position, after.position});
        }
    } else if (!after.contents.empty() &&
               (!ledger.is_conversion() || after.contents[0].schema != nullptr)) {
        ledger.add("response-body-added", name + " now describes a body",
                   {before.position, after.contents[0].position});
    }
    compare_links(before, after, name, ledger);
}

// No 5xx passes a check, documented or not.
void add_status(const Operation& before, const Response& response, Ledger& ledger) {
    const Response* cover = find_covering_response(before, response.status);
    const bool was_described = stands_for(cover, response.status);
    SpecChange& change =
        ledger.add("status-added",
                   fmt::format("{} {}{}", was_described ? "now names the status" : "may now answer",
                               response.status, remark_on(response.pending)),
                   {cover != nullptr ? cover->position : before.position, response.position});
    change.loosens_tests = change.loosens_tests && !was_described && response.status[0] != '5' &&
                           !before.responses.empty();
    if (was_described) {
        compare_response(*cover, response, response.status, ledger);
    }
}

void remove_status(const Response& response, const Operation& after, Ledger& ledger) {
    const Response* cover = find_covering_response(after, response.status);
    const bool is_described = stands_for(cover, response.status);
    const bool is_narrowed =
        response.status == "2XX" && std::ranges::any_of(after.responses, [](const Response& other) {
            return other.status[0] == '2';
        });
    SpecChange& change = ledger.add(
        "status-removed",
        (is_described ? "no longer names the status " : "no longer answers ") + response.status,
        {response.position, cover != nullptr ? cover->position : after.position});
    change.breaking = response.status[0] == '2' && !is_described && !is_narrowed;
    // What is left to a default, or to nothing, is still let through.
    change.loosens_tests = ledger.is_sent_by_clients(Direction::request) && !is_described &&
                           (cover != nullptr || after.responses.empty());
    if (is_described) {
        compare_response(response, *cover, response.status, ledger);
    }
}

}  // namespace

void compare_responses(const Operation& before, const Operation& after, Ledger& ledger) {
    for (const Response& response : after.responses) {
        const auto earlier =
            std::ranges::find(before.responses, response.status, &Response::status);
        if (earlier == before.responses.end()) {
            add_status(before, response, ledger);
        } else {
            compare_response(*earlier, response, response.status, ledger);
        }
    }
    for (const Response& response : before.responses) {
        if (!documents(after, response.status)) {
            remove_status(response, after, ledger);
        }
    }
}

}  // namespace specgate::inline specs
