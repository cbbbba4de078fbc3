// One page that needs no other file, and runs no script.
#include <fmt/format.h>
#include <page_style.h>

#include "cli/formats/html.h"
#include "cli/formats/renderers.h"
#include "support/text.h"

namespace specgate::inline cli::reports {
namespace {

constexpr const char* page = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>specgate: {outcome}</title>
<style>
{style}</style>
</head>
<body>
<header class="{tone}">
<h1>{outcome}</h1>
<p>{summary}</p>
</header>
<main>
{entries}{history}</main>
<footer>specgate {version}</footer>
</body>
</html>
)";

const char* tone_of(const std::string& outcome) {
    if (outcome == "BLOCKED" || outcome == "FAILED" || outcome == "BREAKING") {
        return "bad";
    }
    if (outcome == "INCONCLUSIVE") {
        return "wary";
    }
    return outcome.starts_with("PASS") || outcome == "COMPATIBLE" ? "good" : "plain";
}

}  // namespace

std::string escape_html(std::string_view text) {
    std::string escaped;
    for (const char letter : render_line({std::string(text)})) {
        switch (letter) {
            case '&': escaped += "&amp;"; break;
            case '<': escaped += "&lt;"; break;
            case '>': escaped += "&gt;"; break;
            case '"': escaped += "&quot;"; break;
            case '\'': escaped += "&#39;"; break;
            default: escaped += letter;
        }
    }
    return escaped;
}

std::string render_html(const Subject& subject) {
    const Report& report = subject.report;
    return fmt::format(
        page, fmt::arg("outcome", escape_html(report.outcome)),
        fmt::arg("summary", escape_html(report.summary)), fmt::arg("tone", tone_of(report.outcome)),
        fmt::arg("style", embedded::page_css), fmt::arg("entries", html_of_entries(subject)),
        fmt::arg("history", html_of_history(subject.evidence)),
        fmt::arg("version", SPECGATE_VERSION));
}

}  // namespace specgate::inline cli::reports
