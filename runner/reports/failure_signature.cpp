#include "runner/reports/failure_signature.h"

#include <algorithm>
#include <set>

#include "runner/records/volatile_text.h"
#include "runner/reports/assertion_lines.h"
#include "runner/reports/checkout_paths.h"
#include "runner/reports/fault_lines.h"
#include "specs/schemas/pattern.h"
#include "support/digest.h"
#include "support/text.h"
#include "support/unicode.h"

namespace specgate::inline runner {
namespace {

// Of one failure. A digest stands for what is past the first two.
constexpr size_t max_signature_lines = 100;
constexpr size_t max_signature_line_length = 400;
constexpr size_t max_trace_size = size_t{256} << 10;

std::string with_sets_sorted(std::string line) {
    for (size_t open = 0; (open = line.find('{', open)) != std::string::npos; ++open) {
        const size_t close = line.find_first_of("{}", open + 1);
        if (close != std::string::npos && line[close] == '}') {
            std::vector<std::string> items = split(line.substr(open + 1, close - open - 1), ',');
            std::ranges::transform(items, items.begin(), trim);
            std::ranges::sort(items);
            line.replace(open + 1, close - open - 1, join(items, ","));
        }
    }
    return line;
}

std::string steady_line(std::string_view line) {
    // pytest shows where each value came from, and marks the last line that it shows.
    static const Pattern origin(R"(^\+ +(where|and) .* = )");
    line.remove_suffix(line.ends_with("...") ? 3 : 0);
    const std::string steady = with_sets_sorted(mask_incidental(line));
    return origin.matches(steady) ? mask_names(steady) : steady;
}

std::string shortened(const std::string& line) {
    return line.size() <= max_signature_line_length
               ? line
               : abbreviate(line, max_signature_line_length) + " " + Digest().add(line).text();
}

std::string cleaned(const std::string& text, const ReportOrigin& origin) {
    const std::string safe = without_colours(origin.secrets.redact(repair_utf8(text)));
    return mask_root(mask_root(abbreviate(safe, max_trace_size), origin.root), origin.head_root);
}

}  // namespace

std::string steady_text(std::string_view trace) {
    std::vector<std::string> lines;
    Digest rest;
    for (const std::string_view line : lines_of_fault(trace)) {
        const std::string steady = steady_line(line);
        if (lines.size() < max_signature_lines) {
            lines.push_back(shortened(steady));
        } else {
            rest.add(steady);
        }
    }
    if (rest.number() != Digest().number()) {
        lines.push_back(rest.text());
    }
    return lines.empty() ? "(no message)" : join(lines, "\n");
}

FailureSignature signature_of(const ReportedTest& test, const ReportOrigin& origin) {
    FailureSignature signature;
    std::set<std::string> assertions;
    std::set<std::string> callers;
    const bool is_output = test.traces.empty() && test.is_message_output;
    for (const std::string& whole : test.traces.empty() ? std::vector{test.message} : test.traces) {
        const std::string trace = cleaned(whole, origin);
        signature.text += signature.text.empty() ? "" : "\n";
        signature.text += steady_text(is_output ? complaints_in(trace) : trace);
        for (const std::string& line : assertions_in(trace, test, origin.sources.get())) {
            assertions.insert(origin.secrets.redact(repair_utf8(line)));
        }
        for (const std::string& name : callers_in(trace, test)) {
            callers.insert(repair_utf8(name));
        }
    }
    signature.assertions.assign(assertions.begin(), assertions.end());
    signature.callers.assign(callers.begin(), callers.end());
    return signature;
}

}  // namespace specgate::inline runner
