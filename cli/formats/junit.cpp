// JUnit XML. Only what fails the command is a failure, and nothing that failed is shown as passed.
#include <algorithm>
#include <map>
#include <sstream>

#include <pugixml.hpp>

#include "cli/formats/items.h"
#include "cli/formats/renderers.h"
#include "support/text.h"

namespace specgate::inline cli::reports {
namespace {

using Items = std::vector<const Item*>;

std::string_view element_for(Grade grade) {
    switch (grade) {
        case Grade::failed: return "failure";
        case Grade::unknown: return "error";
        case Grade::skipped:
        case Grade::tolerated: return "skipped";
        default: return "system-out";
    }
}

void add_totals(const Items& items, pugi::xml_node node) {
    const auto count = [&](std::string_view element) {
        return std::ranges::count_if(
            items, [&](const Item* item) { return element_for(item->grade) == element; });
    };
    node.append_attribute("tests") = items.size();
    node.append_attribute("failures") = count("failure");
    node.append_attribute("errors") = count("error");
    node.append_attribute("skipped") = count("skipped");
}

void add_case(const Item& item, const std::string& name, pugi::xml_node suite) {
    pugi::xml_node test = suite.append_child("testcase");
    test.append_attribute("classname") = item.group.c_str();
    test.append_attribute("name") = name.c_str();
    if (item.position.line > 0) {
        test.append_attribute("file") = item.position.file.c_str();
        test.append_attribute("line") = item.position.line;
    }
    if (item.grade == Grade::passed && item.lines.empty()) {
        return;
    }
    const std::string_view element = element_for(item.grade);
    pugi::xml_node outcome = test.append_child(element.data());
    if (element != "system-out") {
        const std::string& cause = item.lines.empty() ? item.name : item.lines[0];
        outcome.append_attribute("message") = (item.rule + ": " + cause).c_str();
    }
    outcome.text() = (item.rule + ": " + text_of(item)).c_str();
}

void add_suite(const std::string& group, const Items& items, pugi::xml_node root) {
    pugi::xml_node suite = root.append_child("testsuite");
    suite.append_attribute("name") = group.c_str();
    add_totals(items, suite);
    // Readers keep one case of a name, and a test may be loosened twice.
    std::map<std::string, int> uses;
    for (const Item* item : items) {
        const int use = ++uses[item->name];
        add_case(*item, item->name + (use > 1 ? " #" + std::to_string(use) : ""), suite);
    }
}

}  // namespace

std::string render_junit(const Subject& subject) {
    std::vector<Item> items = items_of(subject);
    if (items.empty()) {
        // Readers take a file without cases for a broken run.
        items.push_back({"specgate", render_line({subject.report.summary})});
    }
    Items all;
    std::map<std::string, Items> groups;
    for (const Item& item : items) {
        all.push_back(&item);
        groups[item.group].push_back(&item);
    }

    pugi::xml_document document;
    pugi::xml_node root = document.append_child("testsuites");
    root.append_attribute("name") = "specgate";
    add_totals(all, root);
    for (const auto& [group, members] : groups) {
        add_suite(group, members, root);
    }
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

}  // namespace specgate::inline cli::reports
