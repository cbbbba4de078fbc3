#include "cli/formats/formats.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "cli/formats/renderers.h"
#include "support/spelling.h"
#include "support/text.h"

namespace specgate::inline cli::reports {
namespace {

constexpr Escapes in_json{"\\u003a", "\\u005b"};
constexpr Escapes in_markup{"&#58;", "&#91;"};

struct Renderer {
    Format format;
    const char* name;
    std::string (*render)(const Subject&);
    Escapes escapes;
};

constexpr auto renderers = std::to_array<Renderer>({
    {Format::text, "text", [](const Subject& subject) { return render_text(subject.report); }},
    {Format::json, "json", [](const Subject& subject) { return subject.json; }, in_json},
    {Format::markdown, "markdown",
     [](const Subject& subject) { return render_markdown(subject.report); }},
    {Format::junit, "junit", render_junit, in_markup},
    {Format::sarif, "sarif", render_sarif, in_json},
    {Format::code_quality, "codequality", render_code_quality, in_json},
    {Format::html, "html", render_html, in_markup},
});

}  // namespace

std::vector<std::string> format_names() {
    std::vector<std::string> names;
    std::ranges::transform(renderers, std::back_inserter(names), &Renderer::name);
    return names;
}

Format format_named(const std::string& name) {
    for (const Renderer& renderer : renderers) {
        if (name == renderer.name) {
            return renderer.format;
        }
    }
    throw Error(fmt::format("the format \"{}\" is none of {}{}", name, list_formats(),
                            did_you_mean(name, format_names())));
}

std::string list_formats() {
    return join(format_names(), ", ");
}

std::string render(const Subject& subject, Format format) {
    const Renderer& renderer = *std::ranges::find(renderers, format, &Renderer::format);
    return defuse_log_commands(renderer.render(subject), renderer.escapes);
}

}  // namespace specgate::inline cli::reports
