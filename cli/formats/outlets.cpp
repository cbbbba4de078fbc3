#include "cli/formats/outlets.h"

#include <algorithm>

#include "cli/formats/output.h"
#include "cli/formats/publishing.h"
#include "support/files.h"
#include "support/text.h"

namespace specgate::inline cli::reports {

std::vector<Option> options_for(OutputFlags& flags, Reporting reporting) {
    switch (reporting) {
        case Reporting::none: return {};
        case Reporting::summary:
            return {{.names = "--format",
                     .placeholder = "FORMAT",
                     .target = &flags.format,
                     .help = "text (default), json or markdown",
                     .choices = {"text", "json", "markdown"}}};
        default:
            return {{.names = "--format",
                     .placeholder = "FORMAT",
                     .target = &flags.format,
                     .help = list_formats() + " (default text)",
                     .choices = format_names()},
                    {.names = "--report",
                     .placeholder = "FORMAT=FILE",
                     .target = &flags.reports,
                     .help = "Also write the result to a file; may be repeated",
                     .choices = format_names()},
                    {"--publish", "", &flags.publishes,
                     "In GitHub Actions, write the job summary and annotate the lines"},
                    {"--comment", "", &flags.comments,
                     "In CI, keep the result in one comment on the pull request"}};
    }
}

Outlets::Outlets(std::string command, const OutputFlags& flags)
    : command_(std::move(command)), flags_(flags) {
    for (const std::string& request : flags.reports) {
        const size_t sign = request.find('=');
        if (sign == std::string::npos || sign + 1 == request.size()) {
            throw Error("--report takes FORMAT=FILE, such as junit=results.xml");
        }
        File file{format_named(request.substr(0, sign)), request.substr(sign + 1)};
        if (std::ranges::count(files_, file.path, &File::path) > 0) {
            throw Error({file.path}, "two reports cannot share a file");
        }
        files_.push_back(std::move(file));
    }
}

bool Outlets::writes(Format format) const {
    return std::ranges::count(files_, format, &File::format) > 0;
}

void Outlets::deliver(const Subject& subject) {
    has_delivered_ = true;
    std::vector<std::string> failures;
    for (const File& file : files_) {
        try {
            write_file_atomically(file.path, render(subject, file.format));
        } catch (const Error& error) {
            failures.emplace_back(error.what());
        }
    }
    if (flags_.publishes) {
        publish_in_job(subject);
    }
    if (flags_.comments) {
        publish_comment(subject, command_);
    }
    if (!failures.empty()) {
        throw Error(join(failures, "\n"));
    }
}

void Outlets::deliver_error(const std::string& message) {
    if (has_delivered_) {
        return;
    }
    const Report report{"INCONCLUSIVE", "there is no result", {entry_of("unknown", message)}};
    try {
        deliver({report, "null\n"});
    } catch (const std::exception& error) {
        print_error(error.what());
    }
}

Outlets& outlets() {
    static Outlets own;
    return own;
}

}  // namespace specgate::inline cli::reports
