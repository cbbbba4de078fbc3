// Parses XML, refuses what is not whole, and hands each root element to its vocabulary.
#include <algorithm>
#include <array>
#include <new>

#include <pugixml.hpp>

#include "runner/reports/readers.h"
#include "support/text.h"

namespace specgate::inline runner {
namespace {

struct Vocabulary {
    std::string_view root;
    TestReport (*read)(pugi::xml_node, NameBudget&);
};

constexpr auto vocabularies = std::to_array<Vocabulary>({{"testsuites", read_junit},
                                                         {"testsuite", read_junit},
                                                         {"TestRun", read_trx},
                                                         {"test-run", read_nunit},
                                                         {"test-results", read_nunit},
                                                         {"assemblies", read_xunit},
                                                         {"assembly", read_xunit}});

// A report may be cut off within the name of its root, or before it.
bool may_be_report(const pugi::xml_document& partial, std::string_view text) {
    if (!partial.document_element()) {
        return text.starts_with("<?xml") || text.size() < sizeof "<?xml";
    }
    for (const pugi::xml_node node : partial.children()) {
        const auto may_be_it = [&](const Vocabulary& known) {
            return known.root.starts_with(node.name());
        };
        if (node.type() == pugi::node_element && std::ranges::any_of(vocabularies, may_be_it)) {
            return true;
        }
    }
    return false;
}

class DepthLimit : public pugi::xml_tree_walker {
public:
    bool for_each(pugi::xml_node& /*node*/) override { return depth() < max_report_depth; }
};

// pugixml expands none, so a failure that one stands for would go unseen.
bool declares_entities(const pugi::xml_document& document) {
    return std::any_of(document.begin(), document.end(), [](pugi::xml_node node) {
        return node.type() == pugi::node_doctype && contains(node.value(), "<!ENTITY");
    });
}

}  // namespace

long long total_of(pugi::xml_node element, std::initializer_list<const char*> names) {
    long long total = 0;
    for (const char* name : names) {
        total += std::max(element.attribute(name).as_int(), 0);
    }
    return total;
}

std::optional<TestReport> read_xml_report(const std::string& path, std::string_view text) {
    // A runner that writes to standard output may have said something first.
    if (!trim(text).starts_with('<') && !contains(text.substr(0, 4096), "\n<?xml ")) {
        return std::nullopt;
    }
    pugi::xml_document document;
    const pugi::xml_parse_result parsed = document.load_buffer(
        text.data(), text.size(), pugi::parse_default | pugi::parse_doctype, pugi::encoding_utf8);
    if (DepthLimit limit; !document.traverse(limit)) {
        throw Error({path}, "this XML is nested more than " + count_of(max_report_depth, "level"));
    }
    if (parsed.status == pugi::status_out_of_memory) {
        throw std::bad_alloc();
    }
    if (!parsed && may_be_report(document, trim(text))) {
        throw Error({path, line_at(text, static_cast<size_t>(parsed.offset))},
                    "this report is cut off or damaged (" + lowercase(parsed.description()) +
                        "), so it says nothing; run the tests again");
    }

    NameBudget budget(path, text);
    std::optional<TestReport> report;
    for (const pugi::xml_node root : document.children()) {
        const auto* const known = std::ranges::find(vocabularies, root.name(), &Vocabulary::root);
        if (known != vocabularies.end()) {
            add_report(known->read(root, budget), report);
        }
    }
    if (report && declares_entities(document)) {
        throw Error({path},
                    "this report declares XML entities, which are not read; write them out");
    }
    return report;
}

}  // namespace specgate::inline runner
