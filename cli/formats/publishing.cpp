#include "cli/formats/publishing.h"

#include <cstdio>
#include <fstream>

#include "cli/formats/output.h"
#include "cli/formats/renderers.h"
#include "repository/forge/comment.h"
#include "repository/forge/variables.h"
#include "support/text.h"

namespace specgate::inline cli::reports {

namespace {

std::string comment_footer(const std::string& job, const std::string& commit) {
    const std::string from =
        job.empty() ? "" : "\nFrom `" + replace_all(render_line({job}), "`", "'") + "`.\n";
    return commit.empty() ? from
                          : from + "\nAs of commit " + render_line({commit.substr(0, 12)}) + ".\n";
}

}  // namespace

void publish_in_job(const Subject& subject) {
    if (job_variable("GITHUB_ACTIONS") != "true") {
        print_progress("note: --publish does nothing outside GitHub Actions");
        return;
    }
    // The runner reads both streams, and standard output may be JSON.
    std::fputs(render_annotations(subject).c_str(), stderr);

    std::ofstream summary(job_variable("GITHUB_STEP_SUMMARY"), std::ios::app);
    if (!(summary << render(subject, Format::markdown) << std::endl)) {
        print_warning("the job summary cannot be written to $GITHUB_STEP_SUMMARY");
    }
}

void publish_comment(const Subject& subject, const std::string& command) {
    try {
        const CiContext context = read_ci_context();
        if (context.pull_request == 0) {
            print_progress("note: this is no job of a pull request, so no comment is left");
            return;
        }
        const std::string job = name_of_job();
        keep_comment(context, job.empty() ? command : command + " " + job,
                     render(subject, Format::markdown) + comment_footer(job, context.head_commit));
    } catch (const Error& error) {
        print_warning(std::string("no comment is left (a fork's job may not write one): ") +
                      error.what());
    }
}

}  // namespace specgate::inline cli::reports
