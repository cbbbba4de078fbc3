#include "runner/calls/prepared.h"

#include <algorithm>

#include "contracts/http/names.h"
#include "contracts/values/fixed_values.h"
#include "runner/calls/curl_line.h"
#include "specs/documents/json_text.h"
#include "support/text.h"

namespace specgate::inline runner {
namespace {

// Gives the variable that keeps the value, or nothing. A value of the request needs none, and the
// command that keeps a header does not see the body.
std::optional<std::string> capture(Step& step, const Capture& wanted) {
    const Extract& extract = wanted.extract;
    for (const Capture& known : step.captures) {
        if (known.extract.pointer == extract.pointer && known.extract.header == extract.header) {
            return known.variable;
        }
    }
    const bool has_room = step.captures.empty()
                              ? extract.pointer || !extract.header.empty()
                              : extract.pointer && step.captures[0].extract.pointer;
    if (!has_room || std::ranges::count(step.captures, wanted.variable, &Capture::variable) > 0) {
        return std::nullopt;
    }
    return step.captures.emplace_back(wanted).variable;
}

std::string line_of(const Step& step) {
    if (step.captures.empty()) {
        return step.curl;
    }
    if (step.captures.size() == 1) {
        return capturing(step.curl + " -s", step.captures[0].extract, step.captures[0].variable);
    }
    std::string lines = "ANSWER=$(" + step.curl + " -s)";
    for (const Capture& each : step.captures) {
        lines += "\n" + capturing(R"(printf %s "$ANSWER")", each.extract, each.variable);
    }
    return lines;
}

// A second id that the creation has answered with is the same record's. A name may be shared.
const Key& key_for(const Mention& mention, const Made& made) {
    const auto found = made.found_keys.find(mention.resource);
    const bool is_second_id = made.own != mention.resource && found != made.found_keys.end() &&
                              found->second && found->second->id.pointer &&
                              !found->second->id.is_guess && names_an_id(mention.resource->key);
    return is_second_id ? *found->second : made.key;
}

}  // namespace

void Prepared::set(const Place& place, const Json& value) {
    set_value(inputs, place, value);
    set_value(shown, place, value);
}

void Prepared::mark(const Place& place, const Json& value) {
    set(place, value);
    if (!is_marked(place)) {
        marks.push_back(place);
    }
}

// Equal texts stay equal, as a password and its confirmation must.
void Prepared::mark_anew(const Place& place, const std::string& owner) {
    const int seed = seed_of(owner + plain_text(*find_value(inputs, place)));
    if (const std::optional<Json> value = unheard_of(inputs, place, seed)) {
        mark(place, *value);
    }
}

bool Prepared::is_marked(const Place& place) const {
    return std::ranges::count(marks, place) > 0;
}

bool Prepared::names_own(const Mention& mention) const {
    return mention.resource != nullptr && std::ranges::any_of(steps, [&](const Step& step) {
               const Made& made = *step.made;
               const bool is_its_kind =
                   made.own == mention.resource || mention.resource->creator == made.call.operation;
               return is_its_kind && holds_key_of(made, mention.place, key_for(mention, made));
           });
}

bool Prepared::holds_key_of(const Made& made, const Place& place, const Key& key) const {
    const auto holds = [&](const Place& at, const Extract& part) {
        return plain_text(*find_value(inputs, at)) == plain_text(part.value);
    };
    const std::vector<Extract>& qualifiers = key.qualifiers;
    const std::vector<Place> places = places_before(*operation, place, qualifiers.size());
    if (made.own == nullptr || !holds(place, key.id) ||
        !std::equal(places.begin(), places.end(), qualifiers.begin(), qualifiers.end(), holds)) {
        return false;
    }
    Prepared beside = *this;
    beside.follow(made.request);
    return std::ranges::all_of(inputs.parameters, [&](const auto& entry) {
        return plain_text(entry.second) == plain_text(beside.inputs.parameters.at(entry.first));
    });
}

bool Prepared::take(const Place& place, const Made& made, const Extract& extract,
                    const std::string& name) {
    const std::optional<Json> value = fitted(extract.value, schemas_at(inputs, place));
    if (!value) {
        return false;
    }
    set(place, *value);
    bound.push_back(place);
    const std::optional<std::string> variable = capture(add_step(made), {name, extract});
    if (variable && value->is_primitive()) {
        set_value(shown, place,
                  placeholder_for(*variable) + std::string(value->is_number() ? number_mark : ""));
    }
    return true;
}

bool Prepared::take(const Place& place, const Made& made, const Key& key, const std::string& name,
                    const PlaceFilter& stays) {
    if (!take(place, made, key.id, name)) {
        return false;
    }
    const std::vector<Place> places = places_before(*operation, place, key.qualifiers.size());
    for (size_t index = 0; index < places.size(); ++index) {
        if (!(stays && stays(places[index]))) {
            take(places[index], made, key.qualifiers[index], name + "_" + name_of(places[index]));
        }
    }
    return true;
}

void Prepared::follow(const Prepared& other, const PlaceFilter& stays) {
    const std::vector<std::string> own = split(operation->path, '/');
    const std::vector<std::string> others = split(other.operation->path, '/');
    const auto parameter_in = [](const Operation& owner, const std::string& segment) {
        const size_t open = segment.find('{');
        return open == std::string::npos
                   ? nullptr
                   : find_parameter(
                         owner, "path." + segment.substr(open + 1, segment.find('}') - open - 1));
    };
    for (size_t index = 0; index < std::min(own.size(), others.size()) &&
                           shape_of(own[index]) == shape_of(others[index]);
         ++index) {
        const Place place{parameter_in(*operation, own[index])};
        const Parameter* source = parameter_in(*other.operation, others[index]);
        if (place.parameter != nullptr && other.inputs.parameters.contains(source) &&
            !(stays && stays(place))) {
            set_value(inputs, place, other.inputs.parameters.at(source));
            set_value(shown, place, other.shown.parameters.at(source));
        }
    }
    std::ranges::for_each(other.steps, [&](const Step& step) { merge(step); });
}

Step& Prepared::merge(const Step& step) {
    const auto known = std::ranges::find(steps, step.made, &Step::made);
    if (known == steps.end()) {
        return steps.emplace_back(step);
    }
    for (const Capture& each : step.captures) {
        capture(*known, each);
    }
    return *known;
}

Step& Prepared::add_step(const Made& made) {
    std::ranges::for_each(made.request.steps, [&](const Step& step) { merge(step); });
    return merge({&made, made.curl});
}

std::string Prepared::script(const std::string& line) const {
    std::vector<std::string> lines;
    std::ranges::transform(steps, std::back_inserter(lines), line_of);
    lines.push_back(line);
    return join(lines, "\n");
}

}  // namespace specgate::inline runner
