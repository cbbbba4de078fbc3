#include <algorithm>
#include <array>

#include <pugixml.hpp>

#include "runner/reports/readers.h"
#include "support/text.h"

namespace specgate {
namespace {

// The readers recurse into nested suites.
constexpr int max_depth = 256;

struct Vocabulary {
    std::string_view root;
    void (*add_tests)(pugi::xml_node, TestReport&);
};

constexpr auto vocabularies = std::to_array<Vocabulary>(
    {{"testsuites", add_junit_tests}, {"testsuite", add_junit_tests}, {"TestRun", add_trx_tests}});

// A report may be cut off within the name of its root, or before it.
bool may_be_report(const pugi::xml_document& partial, std::string_view text) {
    const std::string_view root = partial.document_element().name();
    if (root.empty()) {
        return text.starts_with("<?xml") || text.size() < sizeof "<?xml";
    }
    return std::ranges::any_of(
        vocabularies, [&](const Vocabulary& known) { return known.root.starts_with(root); });
}

class DepthLimit : public pugi::xml_tree_walker {
public:
    bool for_each(pugi::xml_node& /*node*/) override { return depth() < max_depth; }
};

}  // namespace

std::optional<TestReport> read_xml_report(const std::string& path, std::string_view text) {
    // A runner that writes to standard output may have said something first.
    if (!trim(text).starts_with('<') && !contains(text.substr(0, 4096), "\n<?xml ")) {
        return std::nullopt;
    }
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed && may_be_report(document, trim(text))) {
        const auto line = 1 + std::ranges::count(text.substr(0, parsed.offset), '\n');
        throw Error({path, static_cast<int>(line)},
                    "this report is cut off or damaged (" + lowercase(parsed.description()) +
                        "), so it says nothing; run the tests again");
    }
    if (DepthLimit limit; !document.traverse(limit)) {
        throw Error({path}, "this XML is nested more than " + count_of(max_depth, "level"));
    }

    std::optional<TestReport> report;
    for (const pugi::xml_node root : document.children()) {
        const auto* const known = std::ranges::find(vocabularies, root.name(), &Vocabulary::root);
        if (known != vocabularies.end()) {
            known->add_tests(root, report ? *report : report.emplace());
        }
    }
    return report;
}

}  // namespace specgate
