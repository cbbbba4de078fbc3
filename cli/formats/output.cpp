#include "cli/formats/output.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <mutex>

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/formats/formats.h"
#include "cli/formats/outlets.h"
#include "cli/formats/renderers.h"
#include "gate/output/verdict_file.h"

namespace specgate::inline cli {
namespace {

bool is_same_file(int first, int second) {
    struct stat one {};
    struct stat other {};
    return fstat(first, &one) == 0 && fstat(second, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

std::mutex bar_mutex;
std::string shown_bar;

void replace_bar(const std::string& bar) {
    const std::scoped_lock lock(bar_mutex);
    if (bar != shown_bar) {
        std::fputs(("\r\033[K" + bar).c_str(), stderr);
        shown_bar = bar;
    }
}

}  // namespace

void show_progress_bar(size_t done, size_t total) {
    constexpr size_t width = 30;
    static const char* const terminal = std::getenv("TERM");
    static const bool is_wanted =
        isatty(STDERR_FILENO) == 1 && (terminal == nullptr || std::string_view(terminal) != "dumb");
    if (is_wanted) {
        replace_bar(fmt::format("[{:{}}] {} of {} checks", std::string(width * done / total, '#'),
                                width, done, total));
    }
}

void print_progress(const std::string& line) {
    replace_bar("");
    std::fputs(defuse_log_commands(printable(line) + "\n").c_str(), stderr);
}

void print_warning(const std::string& message) {
    print_progress("warning: " + message);
}

void print_error(const std::string& message) {
    print_progress("specgate: " + message);
}

bool wants_json(Format format) {
    return format == Format::json || reports::outlets().writes(Format::json);
}

void print_result(const Report& report, const std::string& json, Format format,
                  reports::Evidence evidence) {
    replace_bar("");
    const reports::Subject subject{report, json, evidence};
    const std::string text = reports::render(subject, format);
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() ||
        std::fflush(stdout) != 0) {
        throw Error("cannot write to standard output");
    }
    reports::outlets().deliver(subject);
}

void print_reasons(const std::vector<std::string>& reasons, Format format) {
    const bool has_seen_them = format == Format::text && is_same_file(STDOUT_FILENO, STDERR_FILENO);
    if (!has_seen_them) {
        std::ranges::for_each(reasons, print_error);
    }
}

ExitCode print_verdict(const Verdict& verdict, Format format) {
    print_result(report_of(verdict), verdict_to_json(verdict), format, &verdict);
    const Outcome outcome = outcome_of(verdict);
    if (outcome == Outcome::inconclusive) {
        print_reasons(verdict.inconclusive, format);
        return ExitCode::inconclusive;
    }
    return outcome == Outcome::blocked ? ExitCode::failure : ExitCode::success;
}

}  // namespace specgate::inline cli
