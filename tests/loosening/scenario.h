// A change to a small repository, written as edits, and the check's report on it.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "loosening/find_loosenings.h"
#include "tests/memory_tree.h"

namespace specgate {

using Files = MemoryTree::Files;
using Strings = std::vector<std::string>;

LooseningReport check(const Files& base, const Files& head, const std::vector<ApiChange>& apis = {},
                      const TestFiles& test_files = {});

// A repository whose one test file holds `source`, after the usual imports.
Files with_module(const std::string& source);

// The same, with `body` as the statements of `def test_orders(client)`.
Files with_body(const std::string& body);

Strings kinds_in(const LooseningReport& report);

// One row of a table of changes.
struct Edit {
    std::string name;
    std::string before;
    std::string after;
    Strings kinds;  // Empty where the check must stay silent.
};

std::ostream& operator<<(std::ostream& stream, const Edit& edit);

// The sides of an edit are a whole module, the body of one test, or the statements that follow
// `r = client.get('/orders')` and `body = r.json()` in one.
using EditedModule = testing::TestWithParam<Edit>;
struct EditedBody : EditedModule {};
struct EditedChecks : EditedModule {};

// Names each test of a table after its row.
struct NameOfRow {
    template <typename Info>
    std::string operator()(const Info& info) const {
        return info.param.name;
    }
};

}  // namespace specgate
