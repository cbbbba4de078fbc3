// Changes to an operation's parameters and to the headers of a response or a part, which are much
// the same thing.
#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "specs/diff/parameter_groups.h"
#include "specs/diff/parts.h"
#include "specs/schemas/pending.h"
#include "support/text.h"

namespace specgate::inline specs {
namespace {

using Keyed = std::map<std::pair<Location, std::string>, const Parameter*>;

// Media types and security schemes describe these. Only Swagger 2.0 lets a parameter do so.
bool is_described_elsewhere(const std::string& header) {
    return header == "accept" || header == "content-type" || header == "authorization";
}

// A path parameter is known by its place in the path, and a header in any case.
Keyed keyed_parameters(const std::vector<Parameter>& parameters, const std::string& path,
                       const Ledger& ledger) {
    Keyed keyed;
    for (const Parameter& parameter : parameters) {
        std::string key = parameter.name;
        if (parameter.location == Location::header) {
            key = lowercase(key);
        } else if (const size_t at = path.find(fmt::format("{{{}}}", key));
                   parameter.location == Location::path && at != std::string::npos) {
            key = std::to_string(std::ranges::count(path.substr(0, at), '{'));
        }
        if (!(ledger.is_conversion() && parameter.location == Location::header &&
              is_described_elsewhere(key))) {
            keyed[{parameter.location, key}] = &parameter;
        }
    }
    return keyed;
}

Keyed keyed_headers(const std::vector<Parameter>& headers) {
    Keyed keyed;
    for (const Parameter& header : headers) {
        keyed[{Location::header, lowercase(header.name)}] = &header;
    }
    keyed.erase({Location::header, "content-type"});
    return keyed;
}

Pending pending_of(const Parameter& parameter) {
    return parameter.pending || parameter.schema == nullptr
               ? parameter.pending
               : find_pending(conjuncts_of(*parameter.schema));
}

class ParameterComparison {
public:
    // The owner has no name if it is the operation itself.
    ParameterComparison(const Subject& owner, Ledger& ledger)
        : owner_(owner.name),
          message_(owner.message),
          noun_(message_ == Direction::request ? "parameter" : "header"),
          owners_(owner.places),
          ledger_(ledger) {}

    void compare(Keyed before, const Keyed& after) {
        std::vector<const Parameter*> added;
        for (const auto& [key, parameter] : after) {
            if (const auto earlier = before.extract(key)) {
                compare(*earlier.mapped(), *parameter);
            } else {
                added.push_back(parameter);
                tell_added(*parameter);
            }
        }
        for (const auto& [key, parameter] : before) {
            ledger_.add(noun_ + "-removed", name_of(*parameter) + " is removed",
                        {parameter->position, owners_.after});
        }
        if (before.size() == 1 && added.size() == 1 &&
            ledger_.comparison_for(message_)
                .compare(before.begin()->second->schema, added[0]->schema)
                .differences.empty()) {
            rename(*before.begin()->second, *added[0]);
        }
    }

private:
    std::string name_of(const Parameter& parameter) const {
        return owner_.empty() ? fmt::format("the {} parameter {}",
                                            specgate::name_of(parameter.location), parameter.name)
                              : fmt::format("the header {} of {}", parameter.name, owner_);
    }

    // Violations name a header in lower case, and cases as the spec writes it.
    void rename(const Parameter& before, const Parameter& after) {
        ledger_.add_rename(before.name, after.name);
        if (after.location == Location::header) {
            ledger_.add_rename(lowercase(before.name), lowercase(after.name));
        }
    }

    void tell_added(const Parameter& parameter) {
        ledger_.add(fmt::format("{}{}-added", parameter.required ? "required-" : "", noun_),
                    fmt::format("{} is added{}{}", name_of(parameter),
                                parameter.required ? ", and required" : "",
                                remark_on(pending_of(parameter))),
                    {owners_.before, parameter.position});
    }

    void compare(const Parameter& before, const Parameter& after) {
        const Subject subject{name_of(after), message_, places_of(before, after),
                              after.encoding.media_type.empty()};
        const auto toggle = [&](const char* stem, bool Parameter::*flag, const char* adjective) {
            ledger_.add_if_toggled(noun_ + stem, {before.*flag, after.*flag}, subject.name,
                                   adjective, subject.places);
        };
        rename(before, after);
        // Swagger 2.0 has no word for it.
        if (!ledger_.is_conversion()) {
            toggle("-deprecation", &Parameter::is_deprecated, "deprecated");
        }
        toggle("-required", &Parameter::required, "required");
        toggle("-empty-value", &Parameter::allows_empty, "allowed to be empty");
        if (message_ == Direction::request && after.location != Location::header) {
            compare_reserved(before.encoding, after.encoding, subject, ledger_);
        }
        ledger_.add_if_pending_toggled(noun_, {pending_of(before), pending_of(after)}, subject.name,
                                       subject.places);

        const std::string was = describe_encoding(before.encoding, before.schema);
        const std::string is = describe_encoding(after.encoding, before.schema);
        if (was != is) {
            ledger_.add(
                noun_ + "-style-changed",
                fmt::format("{} is now written {}, and was written {}", subject.name, is, was),
                subject.places);
        }
        ledger_.add_schema_changes(subject, {before.schema, after.schema});
        compare_examples(before.examples, after.examples, subject, ledger_);
    }

    std::string owner_;
    Direction message_;
    std::string noun_;
    Places owners_;
    Ledger& ledger_;
};

}  // namespace

void compare_parameters(const Operation& before, const Operation& after, Ledger& ledger) {
    const std::vector<Parameter> earlier = ungrouped_parameters(before, after);
    const std::vector<Parameter> later = ungrouped_parameters(after, before);
    ParameterComparison({"", Direction::request, places_of(before, after)}, ledger)
        .compare(keyed_parameters(earlier, before.path, ledger),
                 keyed_parameters(later, after.path, ledger));
}

void compare_headers(const Versions<std::vector<Parameter>>& headers, const Subject& owner,
                     Ledger& ledger) {
    ParameterComparison(owner, ledger)
        .compare(keyed_headers(headers.before), keyed_headers(headers.after));
}

// Swagger 2.0 has no word for it.
void compare_reserved(const Encoding& before, const Encoding& after, const Subject& subject,
                      Ledger& ledger) {
    if (!ledger.is_conversion()) {
        ledger.add_if_toggled("parameter-reserved", {before.allows_reserved, after.allows_reserved},
                              subject.name, "allowed to hold reserved characters unescaped",
                              subject.places);
    }
}

}  // namespace specgate::inline specs
