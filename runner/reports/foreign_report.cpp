#include "runner/reports/foreign_report.h"

#include <algorithm>
#include <span>

#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "runner/reports/readers.h"
#include "specs/documents/json_text.h"
#include "specs/schemas/pattern.h"
#include "support/text.h"
#include "support/text_file.h"

namespace specgate::inline runner {
namespace {

// The plain members of one XML element or JSON object, with their names in lower case.
using Fields = std::vector<std::pair<std::string, std::string>>;

// Nothing if the field tells no outcome.
std::optional<Status> outcome_in(const std::string& key, const std::string& value) {
    static const Pattern outcome_key("^(status|state|result|outcome|event|success(ful)?|ok)$");
    static const Pattern count_key("^(failures|failed|assertions_failed|numfailedtests)$");
    static const Pattern good("^(pass(ed)?|success(ful)?|ok|true|expected)$");
    static const Pattern bad("^(fail(ed|ure)?|error(ed)?|broken|false|unexpected|timedout)$");
    if (count_key.matches(key)) {
        return value.find_first_of("123456789") == 0 ? Status::failed : Status::passed;
    }
    if (outcome_key.matches(key) && bad.matches(lowercase(value))) {
        return Status::failed;
    }
    const bool is_good = outcome_key.matches(key) && good.matches(lowercase(value));
    return is_good ? std::optional(Status::passed) : std::nullopt;
}

std::string name_in(const Fields& fields, const std::string& outer) {
    constexpr size_t max_length = 500;
    for (const char* key : {"title", "name", "description", "nodeid"}) {
        const auto found = std::ranges::find(fields, key, &Fields::value_type::first);
        if (found != fields.end()) {
            return found->second.substr(0, max_length);
        }
    }
    return outer;
}

class Skimmer {
public:
    void read(pugi::xml_node element, const std::string& outer) {
        Fields fields;
        for (const pugi::xml_attribute attribute : element.attributes()) {
            fields.emplace_back(lowercase(attribute.name()), attribute.value());
        }
        const std::string tag = lowercase(element.name());
        // JUnit's own elements, in a namespace or below an unknown root.
        if (tag.ends_with("testcase") || tag.ends_with("failure")) {
            fields.emplace_back("ok", tag.ends_with("failure") ? "false" : "true");
        }
        note_word(tag);
        const std::string name = name_in(fields, outer);
        const size_t failures = report_.failed.size();
        for (const pugi::xml_node child : element.children()) {
            read(child, name);
        }
        add(fields, name, failures);
    }

    void read(const Json& value, const std::string& outer) {
        Fields fields;
        for (auto member = value.begin(); value.is_object() && member != value.end(); ++member) {
            note_word(member.key());
            if (member->is_primitive()) {
                fields.emplace_back(lowercase(member.key()), plain_text(*member));
            }
        }
        const std::string name = name_in(fields, outer);
        const size_t failures = report_.failed.size();
        for (const Json& child : value) {
            if (child.is_structured()) {
                read(child, name);
            }
        }
        add(fields, name, failures);
    }

    std::optional<ForeignReport> take_report() {
        const bool has_outcomes = !report_.passed.empty() || !report_.failed.empty();
        return speaks_of_tests_ && has_outcomes ? std::optional(std::move(report_)) : std::nullopt;
    }

private:
    void note_word(std::string_view word) {
        static const Pattern of_tests(
            "(^|[^a-z])(test|suites?$|specs$|examples$|scenario|steps$|assertion)");
        speaks_of_tests_ = speaks_of_tests_ || of_tests.matches(lowercase(word));
    }

    // A failure counts only where none was found inside, since it had `failures` before.
    void add(const Fields& fields, const std::string& name, size_t failures) {
        for (const auto& [key, value] : fields) {
            const std::optional<Status> outcome = outcome_in(key, value);
            if (outcome == Status::passed) {
                report_.passed.push_back(name);
            } else if (outcome && report_.failed.size() == failures) {
                report_.failed.push_back(name);
            }
            if (key == "type") {
                note_word(value);
            }
        }
    }

    ForeignReport report_;
    bool speaks_of_tests_ = false;
};

}  // namespace

std::optional<ForeignReport> skim_foreign_report(std::string_view text) {
    Skimmer skimmer;
    if (pugi::xml_document document; trim(text).starts_with('<')) {
        // read_xml_report() has checked its depth. Of a damaged file, the start is read.
        document.load_buffer(text.data(), text.size());
        const std::string root = lowercase(document.document_element().name());
        if (!contains(root, "coverage") && root != "phpunit" && root != "failsafe-summary") {
            skimmer.read(document, "");
        }
    } else if (trim(text).find_first_of("{[") == 0) {
        const std::optional<Json> whole = parse_json(text);
        for (const std::string_view line : lines_in(whole ? "" : text)) {
            skimmer.read(parse_json(line).value_or(Json()), "");
        }
        skimmer.read(whole.value_or(Json()), "");
    }
    return skimmer.take_report();
}

bool repeats(const ForeignReport& foreign, const TestReport& known) {
    std::string all;
    std::string failed;
    for (const ReportedTest& test : known.tests) {
        const std::string names = join(test.groups, "\n") + "\n" + test.name + "\n";
        all += names;
        failed += is_failure(test) ? names : "";
    }
    const auto is_among = [](const std::string& names) {
        return [&names](const std::string& name) {
            const std::string own = name.substr(name.rfind(':') + 1);
            return !own.empty() && contains(names, own + "\n");
        };
    };
    // Totals have no name.
    std::vector<std::string> named = foreign.failed;
    std::erase(named, "");
    if (named.empty()) {
        constexpr size_t sample_size = 200;
        const auto sample =
            std::span(foreign.passed).first(std::min(foreign.passed.size(), sample_size));
        return std::ranges::any_of(sample, is_among(all)) &&
               (foreign.failed.empty() || !failed.empty());
    }
    return std::ranges::all_of(named, is_among(failed));
}

}  // namespace specgate::inline runner
