#include "mocks/serving/mock.h"

#include <fmt/core.h>

#include "mocks/answers/composer.h"
#include "mocks/requests/cors.h"
#include "mocks/serving/admin.h"
#include "mocks/serving/answering.h"
#include "support/unicode.h"

namespace specgate::mocks {
namespace {

std::vector<TroubleRule> read_rules(const MockSettings& settings, const Api& api) {
    std::vector<TroubleRule> rules;
    rules.reserve(settings.failures.size() + settings.delays.size());
    for (const std::string& text : settings.failures) {
        rules.push_back(read_failure_rule(text, api));
    }
    for (const std::string& text : settings.delays) {
        rules.push_back(read_delay_rule(text, api));
    }
    return rules;
}

std::string line_for(const Received& entry) {
    std::string line =
        fmt::format("{} {} {}", entry.status == 0 ? "---" : std::to_string(entry.status),
                    entry.request.method, entry.request.target);
    if (const size_t count = entry.violations.size(); count > 0) {
        line += "  " + entry.violations[0].message;
        line += count > 1 ? fmt::format(", and {} more", count - 1) : "";
    }
    return repair_utf8(line);
}

}  // namespace

Mock::Mock(std::shared_ptr<const Edition> edition, const MockSettings& settings, RequestLog log)
    : memory_(new Memory{settings, {read_rules(settings, edition->api), seed_of(settings.seed)}}),
      log_(std::move(log)) {
    serve(std::move(edition));
}

Mock::~Mock() = default;

Answer Mock::answer(const Arrival& arrival) {
    const std::shared_ptr<const Edition> current = edition();
    Outcome outcome = answer_request(arrival, *current, *memory_);
    if (!is_for_admin(arrival.request) && !is_preflight(arrival.request)) {
        if (log_) {
            log_(line_for(outcome.entry));
        }
        memory_->journal.add(std::move(outcome.entry));
    }
    return std::move(outcome.answer);
}

std::shared_ptr<const Edition> Mock::edition() const {
    const std::scoped_lock lock(memory_->edition_mutex);
    return memory_->edition;
}

void Mock::serve(std::shared_ptr<const Edition> edition) {
    const std::scoped_lock lock(memory_->edition_mutex);
    memory_->edition.swap(edition);
    memory_->broken_edit.clear();
}

void Mock::note_broken_edit(const std::string& error) {
    const std::scoped_lock lock(memory_->edition_mutex);
    memory_->broken_edit = error;
}

}  // namespace specgate::mocks
