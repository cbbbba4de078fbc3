// Cases that differ from a valid request in one place.
#include <algorithm>

#include <fmt/format.h>

#include "contracts/cases/case_list.h"
#include "contracts/cases/controls.h"
#include "contracts/cases/drafts.h"
#include "contracts/http/names.h"
#include "contracts/messages/bodies.h"
#include "specs/documents/json_text.h"
#include "specs/model/media_types.h"
#include "specs/schemas/children.h"
#include "support/text.h"

namespace specgate::inline contracts {
namespace {

constexpr size_t max_cases = 500;

std::vector<Variation> variations_at(const Site& site) {
    std::vector<Variation> variations;
    add_choice_variations(site, variations);
    const Json& value = site.value();
    if (listed_values(site.schemas)) {
        return variations;
    }
    if (value.is_number()) {
        add_number_variations(site, variations);
    } else if (value.is_string()) {
        add_text_variations(site, variations);
    } else if (value.is_array()) {
        add_list_variations(site, variations);
    } else if (value.is_object()) {
        add_object_variations(site, variations);
    }
    return variations;
}

class SiteCases {
public:
    SiteCases(CaseList& list, const SharedInputs& usual) : list_(list), usual_(usual) {}

    bool visit(const Site& site) {
        const bool is_fixed = list_.fixed().holds(*site.host, site.place);
        if (is_fixed && site.presence != Presence::required) {
            return true;
        }
        add_presence(site);
        for (const Variation& variation : variations_at(site)) {
            if (!variation.keyword.empty() || (!is_fixed && may_vary(site, variation))) {
                add_variation(site, variation);
            }
        }
        return list_.cases().size() < max_cases;
    }

    // The branch that the usual request takes anyway is compared with another.
    void give_controls_to_usual_branches() {
        for (auto [index, site] : branches_) {
            const auto other = std::ranges::find_if(branches_, [&own = site](const auto& entry) {
                return entry.second.place == own.place && entry.second.before == own.host &&
                       entry.second.host != own.host;
            });
            if (site.host == site.before && other != branches_.end()) {
                site.before = other->second.host;
                list_.cases()[index].controls = {{site.before}};
                describe_addition(site, list_.cases()[index].expectation);
            }
        }
    }

    // If the leanest request is refused, one optional input may turn out to be needed.
    void give_controls_to_leanest_case() {
        if (is_empty_form(*usual_)) {
            return;
        }
        for (Case& made : list_.cases()) {
            if (made.controls.empty() && !made.story && made.expectation.aim == Aim::success &&
                made.inputs.parameters == usual_->parameters && made.inputs.body == usual_->body) {
                made.controls = additions_;
            }
        }
    }

private:
    // Whether an id such as the minimum exists depends on what has run before; and a write to it
    // would change what is not ours.
    bool may_vary(const Site& site, const Variation& variation) const {
        if (listed_values(site.schemas) || site.value().is_boolean() ||
            variation.name == "is null") {
            return true;
        }
        if (is_in_path(site.place)) {
            return is_safe_method(list_.operation().method) &&
                   (variation.name == "in Unicode" || !names_an_id(name_of(site.place)));
        }
        return !names_an_id(name_of(site.place)) || site.value().is_structured();
    }

    static Expectation about(const Site& site, const std::string& point) {
        return {.place = site.label, .point = point, .position = site.position};
    }

    void add_presence(const Site& site) {
        const bool is_added = site.host != site.before;
        if (site.presence == Presence::branch ||
            (site.presence == Presence::optional && is_added)) {
            add_addition(site);
        }
        const bool is_input =
            site.presence == Presence::required || site.presence == Presence::optional;
        if (is_input && !is_added && !is_in_path(site.place)) {
            add_omission(site);
        }
    }

    void add_addition(const Site& site) {
        Case made{.name = "with " + site.label,
                  .expectation = about(site, "it has " + site.label),
                  .inputs = *site.host,
                  .is_sent_as_is = true,
                  .controls = {{site.before}}};
        made.credentials.tested = site.place.parameter;
        describe_addition(site, made.expectation);
        const bool is_outer =
            std::ranges::count(site.place.pointer, '/') <= 1 && site.before == usual_;
        if (!list_.propose(std::move(made))) {
            return;
        }
        if (site.presence == Presence::branch) {
            branches_.emplace_back(list_.cases().size() - 1, site);
        } else if (is_outer) {
            additions_.push_back({site.host, site.label});
        }
    }

    void add_omission(const Site& site) {
        Case made{.name = "without " + site.label,
                  .expectation = about(site, site.label + " is optional, and is left out"),
                  .inputs = *site.host,
                  .tested = site.place,
                  .controls = {{site.host}}};
        made.credentials.tested = site.place.parameter;
        erase_value(made.inputs, site.place);
        // An update with nothing in it may be refused, although each property is optional.
        const Json* rest = find_value(made.inputs, parent_of(site.place));
        made.expectation.is_described = rest != nullptr && !rest->empty();
        if (!list_.propose(made)) {
            made.expectation = {.aim = Aim::refusal, .keyword = "required"};
            list_.propose(std::move(made));
        }
    }

    void add_variation(const Site& site, const Variation& variation) {
        const std::string name = site.label + " " + variation.name;
        for (const Json& candidate : variation.candidates) {
            // In a path, these would name another operation.
            const std::string text = plain_text(candidate);
            if (is_in_path(site.place) && (text.empty() || text == "." || text == "..")) {
                continue;
            }
            Case made{.name = name,
                      .expectation = about(
                          site, fmt::format("{} is {}", site.label, describe_value(candidate))),
                      .inputs = *site.host,
                      .tested = site.place,
                      .controls = {{control_for(site, variation, candidate)}}};
            made.credentials.tested = site.place.parameter;
            made.expectation.aim = variation.keyword.empty() ? Aim::success : Aim::refusal;
            made.expectation.keyword = variation.keyword;
            made.expectation.is_described = variation.is_described;
            set_value(made.inputs, site.place, candidate);
            if (list_.cases().size() >= max_cases || list_.propose(std::move(made))) {
                return;
            }
        }
    }

    CaseList& list_;
    const SharedInputs& usual_;
    std::vector<Control> additions_;
    std::vector<std::pair<size_t, Site>> branches_;  // Each with the index of its case.
};

// A service checks a form with other code than JSON, and two JSON types may have two schemas.
std::vector<SharedInputs> starts_for(const CaseList& list, const SharedInputs& usual) {
    std::vector<SharedInputs> starts{usual};
    const auto kind_of = [](const Content& content) {
        const std::string type = concrete_type(content);
        return std::pair(is_json(type) ? "json" : essence_of(type),
                         property_names(with_alternatives({content.schema})));
    };
    for (size_t index = 0;
         usual->content != nullptr && index < list.operation().body->contents.size(); ++index) {
        const Content& content = list.operation().body->contents[index];
        const auto is_alike = [&](const SharedInputs& start) {
            return kind_of(*start->content) == kind_of(content);
        };
        try {
            if (std::ranges::none_of(starts, is_alike)) {
                const Inputs start = with_content(list.operation(), *usual, content, list.fixed());
                build_request(list.operation(), start, Damage::none);
                starts.push_back(std::make_shared<const Inputs>(start));
            }
        } catch (const Error&) {
            continue;  // The media type's own case reports it.
        }
    }
    return starts;
}

}  // namespace

void add_site_cases(CaseList& list, const SharedInputs& usual) {
    SiteCases cases(list, usual);
    visit_sites(list.operation(), starts_for(list, usual), list.fixed(),
                [&](const Site& site) { return cases.visit(site); });
    cases.give_controls_to_usual_branches();
    cases.give_controls_to_leanest_case();
    if (list.cases().size() >= max_cases) {
        const Error limit(
            fmt::format("an operation gets at most {} cases, outer inputs first", max_cases));
        list.add({.name = "further cases", .obstacle = limit});
    }
}

}  // namespace specgate::inline contracts
