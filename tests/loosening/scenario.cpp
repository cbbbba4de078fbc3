#include "tests/loosening/scenario.h"

#include "support/text.h"

namespace specgate {

LooseningReport check(const Files& base, const Files& head, const std::vector<ApiChange>& apis,
                      const TestFiles& test_files) {
    const MemoryTree base_tree(base);
    const MemoryTree head_tree(head);
    TreeChange change{.base = base_tree, .head = head_tree, .test_files = test_files};
    for (const auto& [path, contents] : head) {
        change.files.push_back(path);
        if (base_tree.read(path) != contents) {
            change.changed.push_back(path);
        }
    }
    for (const auto& [path, contents] : base) {
        if (!head.contains(path)) {
            change.changed.push_back(path);
        }
    }
    return find_loosenings(change, apis);
}

Files with_module(const std::string& source) {
    const std::string imports =
        "import contextlib, logging, math, os, re, sys, time, unittest, warnings, pytest, requests"
        "; from http import HTTPStatus; from unittest import mock\n";
    return {{"tests/test_orders.py", imports + source + "\n"}};
}

Files with_body(const std::string& body) {
    return with_module("def test_orders(client):\n    " + replace_all(body, "\n", "\n    "));
}

Strings kinds_in(const LooseningReport& report) {
    Strings kinds;
    for (const Loosening& loosening : report.loosenings) {
        kinds.emplace_back(name_of(loosening.kind));
        EXPECT_TRUE(!loosening.cover.covered || can_be_covered(loosening.kind)) << kinds.back();
    }
    return kinds;
}

namespace {

void expect_findings(const Edit& edit, Files (*repository_with)(const std::string&)) {
    const LooseningReport report = check(repository_with(edit.before), repository_with(edit.after));
    EXPECT_EQ(kinds_in(report), edit.kinds);
    EXPECT_EQ(report.unknowns, Strings{});
}

Files with_checks(const std::string& statements) {
    return with_body("r = client.get('/orders')\nbody = r.json()\n" + statements);
}

}  // namespace

TEST_P(EditedModule, GivesExactlyTheseFindings) {
    expect_findings(GetParam(), with_module);
}

TEST_P(EditedBody, GivesExactlyTheseFindings) {
    expect_findings(GetParam(), with_body);
}

TEST_P(EditedChecks, GivesExactlyTheseFindings) {
    expect_findings(GetParam(), with_checks);
}

std::ostream& operator<<(std::ostream& stream, const Edit& edit) {
    return stream << "\n--- before\n" << edit.before << "\n--- after\n" << edit.after;
}

}  // namespace specgate
