// Everything in which languages differ, as rows and hooks that each language's own file sets.
//
// The interpreter never asks which language it reads, only for one of these behaviours. A row of
// names has spaces between them, and they are plain (see model/words.h) unless it says otherwise.
// A hook may be null; one that gives a term gives an absent one for what it does not know.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "assertions/model/change.h"
#include "assertions/model/suite.h"
#include "assertions/syntax/call.h"
#include "assertions/syntax/lowering.h"

namespace specgate::inline assertions::reading {

class Host;
class Layout;
class Program;
struct Module;

// Which files of test code a file can use without naming their paths.
enum class Visibility {
    imports,   // None.
    modules,   // None, but it may also import production code, by dotted names.
    package,   // Those in its folder, and through a prefix those in the folders that it names.
    mentions,  // Those whose names it mentions.
    all_helpers,
};

// Which tests of a folder a definition in one of its `folder_files` has a say in.
enum class FolderReach {
    none,
    named,       // Those that use its name.
    all_alike,   // It runs before each of them, and cannot tell them apart.
    every_test,  // It may pick among them.
};

// Which function of the tests `order.assertPaid()` means, when the type of `order` is unknown.
enum class MethodLookup {
    none,
    by_name,         // Any method of that name.
    receiver_first,  // An extension method, whose first parameter is the receiver.
    receiver_this,   // An extension function, in which the receiver is `this`.
};

// What the arms of a `switch` or `match` can hold besides values.
enum class Patterns {
    values,
    types,     // `Circle circle` binds the whole value.
    variants,  // `Circle(radius)` binds its fields, and a new name matches anything.
};

// Gives the call's value if it knows the call, and tells the host what that asserts.
using CallReader = Term (*)(const Call& call, Host& host);

struct Language {
    // Its files.

    std::string_view name;
    std::vector<std::string> extensions;
    std::vector<std::string> test_names;  // Globs.

    // Null where tests are only compared line by line.
    const Grammar& (*grammar_for)(std::string_view path) = nullptr;

    // Respells a line of valid code that the grammar does not know, without changing its meaning.
    std::string (*mend_line)(std::string_view line) = nullptr;

    bool has_complete_grammar = false;  // So a file that does not parse runs none of its tests.
    bool has_tests_in_production_files = false;
    bool finds_files_by_name = false;  // Runners skip other files even in a folder of tests.
    std::string_view test_path_words;  // Mark a path as test code, as "test" does everywhere.
    std::string_view helper_words;  // Mark a file beside the tests as theirs, unless they test it.
    std::string_view folder_files;  // As spelt. Such a file has a say in all tests of its folder.
    std::string_view data_extension;  // Of the data files that code can import.
    std::string_view data_prelude;    // Turns such a file's text into code that exports it.

    // How a name in one file finds its definition in another.

    Visibility visibility = Visibility::mentions;
    std::string_view export_keywords;  // As spelt. A file without one offers nothing to others.
    std::string_view named_export;     // A file with this text offers more than its default export.
    std::string_view root_module;      // As spelt. The prefix through which modules are reached.

    // The paths that an import may mean, the likeliest first.
    std::vector<std::string> (*paths_of_import)(std::string_view name, std::string_view importer,
                                                const Layout& layout) = nullptr;

    // For a top-level name in one of the `folder_files`, and the text that defines it.
    FolderReach (*reach_in_folder)(std::string_view path, std::string_view name,
                                   std::string_view text) = nullptr;

    // The prefix by which other files reach what a file defines.
    std::string_view (*module_name_of)(std::string_view path) = nullptr;

    // Whether the other files in its folder see a file's top level without mentioning the file.
    bool (*shares_top_level)(std::string_view path) = nullptr;

    bool has_partial_types = false;  // `Orders.cs` and `Orders.Helpers.cs` may define one type.

    // Its variables and functions.

    bool has_block_scopes = true;    // A variable ends with the loop or handler that declares it.
    bool methods_take_self = false;  // As their first parameter; only so do they see their type.
    std::string_view constructor_name;  // As spelt, like the next two.
    std::string_view enter_name;  // The methods that begin and end a `with` block on an object.
    std::string_view exit_name;
    bool calls_without_brackets = false;  // A function's bare name calls it.
    bool assignment_declares = false;     // A function cannot assign to a variable of its group.
    bool redefinition_replaces = false;   // Of two tests with one name, only the later one runs.
    bool inner_groups_override = false;   // A nested group's names win in an outer group's hooks.
    bool has_methods_outside_types = false;
    bool returns_last_value = false;        // Of a function's body.
    bool writes_through_references = true;  // `f(&x)` may change `x`.
    MethodLookup method_lookup = MethodLookup::by_name;
    std::string_view block_name;  // Calls the block that a function was given as its last argument.
    std::string_view bare_calls;  // As spelt. The runner's functions that need no brackets.

    // The value of a name that the tests do not define, such as RSpec's `response`.
    Term (*read_free_name)(std::string_view name, Host& host) = nullptr;

    // What `target`, at `index` in `a, b = call()`, receives. Without the hook it is an item.
    Term (*result_for)(const Term& call, const Code& target, size_t index) = nullptr;

    // Its values and statements.

    bool has_truthy_values = false;      // Values other than `true` count as true.
    bool has_promises = false;           // What is asynchronous counts only if it is awaited.
    bool calls_await_arguments = false;  // What is handed to a call is taken as awaited.
    bool loops_over_keys = false;        // Of a map, and not over its entries.
    bool members_are_keys = false;       // `a["b"]` is `a.b`, and so parsed JSON has a `length`.
    bool break_leaves_switch = true;     // And not the loop around it.
    bool spreads_rows_in_loops = true;   // `rows.each { |a, b| }` gets cells, and not an index.
    Patterns patterns = Patterns::values;
    std::string_view inclusive_range = "..";  // The operator of a range that holds its end.

    // Its standard library.

    double wait_unit = 1e-3;             // The seconds in a number without a unit.
    bool sorts_in_place = true;          // `list.sort()` changes the list.
    std::string_view length_keys;        // Stand for a length where a matcher takes a key.
    std::string_view message_members;    // Of an error, besides `message` and `what`.
    std::string_view json_members;       // Of a response: its parsed body, besides `json`.
    std::string_view result_wrappers;    // Functions that wrap a value or an error.
    std::string_view result_unwrappers;  // Methods that take it out again, or else fail the test.

    // A member that means something else than in other languages, such as a response's `ok`.
    Term (*read_member)(const Term& object, std::string_view name) = nullptr;

    // A call with one of these words in its name, and a URL among its arguments, is a request.
    std::string_view request_words = "request call uri url inject status";

    // Methods that hand their receiver to a callback.
    std::string_view scope_functions = "let also use tap ifpresent apply";

    // How its runners declare tests.

    // Adds a loaded file's tests to it, for a runner that looks at what the file has defined.
    void (*collect_tests)(Program& program, Module& module) = nullptr;

    // Whether a function without annotations is a test.
    bool (*is_named_as_test)(const Code& function, const Host& host) = nullptr;

    bool declares_by_calls = false;     // `describe` and `it`.
    bool has_unwritten_tests = false;   // `it("pays")` without a body is a pending test.
    bool has_untitled_steps = false;    // `given { }` and `then { }` declare something.
    bool passes_test_handle = false;    // A test's last parameter is its runner's `t` or `done`.
    std::string_view described_name;    // As spelt. In `describe(Order)`, it stands for `Order`.
    std::string_view marks_in_seconds;  // As spelt. Time limits that do not count in `wait_unit`.

    // The seconds that a test may take unless `mark` sets another limit. No limit without the hook.
    double (*usual_time_limit)(const Call& mark, const Host& host) = nullptr;

    // How its frameworks assert with plain calls: `assertEquals(1, x)`.

    std::string_view matchers_with_subject_second;  // Keys; see matchers.h.
    std::string_view asserting_handle = "t";        // The object whose methods are assertions.
    std::string_view failing_functions;             // Besides `fail` and its like.
    std::string_view failing_handle_methods;        // Of `t`, besides `fail` and its like.
    std::string_view mock_verifiers;                // `verify(mock).send()`
    bool loads_with_require = false;                // So `require(x)` is no assertion.
    bool takes_message_first = false;
    bool equality_takes_tolerance = false;  // As a number after the two values.
    bool assertions_give_outcome = false;   // Whether they held, and not their subject.

    // How its frameworks assert with chains: `expect(x).toBe(1)`.

    std::string_view openers;                     // As spelt. Begin a chain, as `expect` does.
    std::string_view opening_properties;          // `x.should.equal(1)`
    std::string_view opening_methods = "should";  // `x.should(matcher)`
    std::string_view matcher_prefixes = "should must wont";  // `x.shouldBe(1)`
    std::string_view implicit_subject;  // As spelt. What a `should` without a receiver is about.
    std::string_view spy_members;       // Tell how often a spy was called.
    bool openers_take_matchers = true;  // `assertThat(x, matcher)`; otherwise that is a message.
    bool matchers_take_several_elements = true;  // `contains(a, b)`
    bool matchers_name_statuses = true;          // `isNotFound()`
    bool matchers_take_responses = false;        // In place of their statuses.
    bool matchers_wait = false;                  // They take a `timeout`, and may need an `await`.
    bool polls_asynchronously = false;           // `waitFor(...)` needs an `await`.
    bool anything_excludes_null = false;

    // For the frameworks that only this language has. They see a call before the shared readers.
    std::vector<CallReader> readers;

    bool is_interpreted() const { return grammar_for != nullptr; }
};

bool is_written_in(const Language& language, std::string_view path);
bool is_test_file(const Language& language, const TestFiles& test_files, std::string_view path);
bool is_data_file(const Language& language, std::string_view path);

}  // namespace specgate::inline assertions::reading
