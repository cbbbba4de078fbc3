#include "mocks/journal.h"

#include <algorithm>

#include "specs/documents/uri.h"
#include "support/text.h"
#include "support/unicode.h"

namespace specgate::mocks {
namespace {

constexpr size_t max_entries = 1000;
constexpr size_t max_violations = 50;
constexpr size_t max_headers = 50;
constexpr size_t max_line = 2048;
constexpr size_t max_body = 16384;
constexpr const char* redacted = "REDACTED";

using Schemes = std::map<std::string, SecurityScheme>;

bool is_credential(Location location, const std::string& name, const Schemes& schemes) {
    const std::string key = lowercase(name);
    return key.ends_with("authorization") || key == "cookie" || key == "access_token" ||
           std::ranges::any_of(schemes, [&](const auto& named) {
               return named.second.location == location && lowercase(named.second.key) == key;
           });
}

std::string redact_target(const std::string& target, const Schemes& schemes) {
    const size_t mark = target.find('?');
    if (mark == std::string::npos) {
        return target;
    }
    std::vector<std::string> pairs = split(target.substr(mark + 1), '&');
    for (std::string& pair : pairs) {
        const std::string name = pair.substr(0, pair.find('='));
        if (!name.empty() && is_credential(Location::query, percent_decode(name), schemes)) {
            pair = name + "=" + redacted;
        }
    }
    return target.substr(0, mark + 1) + join(pairs, "&");
}

std::string excerpt(std::string_view text, size_t limit) {
    return repair_utf8(abbreviate(text, limit));
}

Json entry_to_json(const Received& entry) {
    const HttpRequest& request = entry.request;
    Json headers = Json::object();
    for (const Header& header : request.headers) {
        headers[lowercase(header.name)] = *find_header(request.headers, header.name);
    }
    return {{"method", request.method},
            {"target", request.target},
            {"headers", headers},
            {"body", request.body ? Json(*request.body) : Json()},
            {"operation", entry.operation.empty() ? Json() : Json(entry.operation)},
            {"status", entry.status == 0 ? Json() : Json(entry.status)},
            {"violations", flaws_to_json(entry.violations)}};
}

}  // namespace

HttpRequest redacted_excerpt(const HttpRequest& request, const Schemes& schemes) {
    HttpRequest kept{excerpt(request.method, max_line),
                     excerpt(redact_target(request.target, schemes), max_line)};
    for (size_t index = 0; index < std::min(request.headers.size(), max_headers); ++index) {
        const Header& header = request.headers[index];
        const bool is_secret = is_credential(Location::header, header.name, schemes);
        kept.headers.push_back({excerpt(header.name, max_line),
                                is_secret ? redacted : excerpt(header.value, max_line)});
    }
    if (request.body) {
        kept.body = excerpt(*request.body, max_body);
    }
    return kept;
}

void Journal::add(Received entry) {
    entry.violations.resize(std::min(entry.violations.size(), max_violations));
    for (Flaw& flaw : entry.violations) {
        flaw.place = abbreviate(flaw.place, max_line);
        flaw.message = abbreviate(flaw.message, max_line);
    }
    const std::scoped_lock lock(mutex_);
    entries_.push_back(std::move(entry));
    if (entries_.size() > max_entries) {
        entries_.pop_front();
        ++forgotten_;
    }
}

void Journal::clear() {
    const std::scoped_lock lock(mutex_);
    entries_.clear();
    forgotten_ = 0;
}

Json Journal::to_json() const {
    const std::scoped_lock lock(mutex_);
    Json requests = Json::array();
    for (const Received& entry : entries_) {
        requests.push_back(entry_to_json(entry));
    }
    return {{"format", 1}, {"forgotten", forgotten_}, {"requests", std::move(requests)}};
}

Json flaws_to_json(const std::vector<Flaw>& violations) {
    Json list = Json::array();
    for (const Flaw& flaw : violations) {
        Json json{{"rule", flaw.keyword}, {"place", flaw.place}, {"message", flaw.message}};
        if (!flaw.position.file.empty()) {
            json["file"] = flaw.position.file;
            json["line"] = flaw.position.line;
        }
        list.push_back(std::move(json));
    }
    return list;
}

}  // namespace specgate::mocks
