#include "contracts/cases.h"

#include <algorithm>
#include <set>

#include "contracts/bodies.h"
#include "contracts/examples.h"
#include "contracts/media_types.h"
#include "contracts/request.h"
#include "specs/samples/sample.h"

namespace specgate {
namespace {

struct Recipe {
    std::string name;
    std::optional<std::string> example;  // The name of the examples to follow.
    Fill fill = Fill::required;
    int variant = 0;
};

const Example* find_example(const std::vector<Example>& examples, const std::string& name) {
    const auto found = std::ranges::find(examples, name, &Example::name);
    return found == examples.end() ? nullptr : &*found;
}

// Chooses the values of one case. Throws an Error where a value that it needs cannot be had.
class InputChooser {
public:
    explicit InputChooser(const Recipe& recipe) : recipe_(recipe) {}

    void choose(const Parameter& parameter) {
        const std::vector<Example> examples = examples_of(parameter);
        if (const Example* named =
                recipe_.example ? find_example(examples, *recipe_.example) : nullptr) {
            inputs_.parameters.emplace(&parameter, value_of(*named, parameter));
            origin_ = std::max(origin_, Origin::examples);
            return;
        }
        if (!parameter.required && recipe_.fill != Fill::all) {
            return;
        }
        // An example's id is the likeliest to exist, so every case uses it.
        std::optional<Json> value = first_sound_example(examples, parameter);
        // That optional examples go together is our invention, and not the spec's promise.
        origin_ =
            std::max(origin_, value && parameter.required ? Origin::examples : Origin::invented);
        if (value || (value = invent(parameter.schema, parameter.name, Fill::all))) {
            inputs_.parameters.emplace(&parameter, std::move(*value));
        } else if (parameter.required) {
            throw Error(parameter.position,
                        "no valid value was found for " + parameter.name + "; give an example");
        }
    }

    void choose(const RequestBody& body) {
        std::vector<const Content*> contents;
        for (const Content& content : body.contents) {
            contents.push_back(&content);
        }
        std::ranges::stable_sort(contents, {},
                                 [](const Content* content) { return preference_of(*content); });
        for (const Content* content : contents) {
            const std::vector<Example> examples = examples_of(*content);
            if (const Example* named =
                    recipe_.example ? find_example(examples, *recipe_.example) : nullptr) {
                set_body(*content, value_of(*named, *content), Origin::examples);
                return;
            }
        }
        if (body.required || recipe_.fill == Fill::all || recipe_.example) {
            invent_body(*contents.front());
        }
    }

    const Inputs& inputs() const { return inputs_; }
    Origin origin() const { return origin_; }

private:
    template <typename Input>
    static std::optional<Json> first_sound_example(const std::vector<Example>& examples,
                                                   const Input& input) {
        for (const Example& example : examples) {
            try {
                return value_of(example, input);
            } catch (const Error&) {
                continue;  // The example's own case reports it.
            }
        }
        return std::nullopt;
    }

    std::optional<Json> invent(const Schema* schema, std::string_view name, Fill fill) const {
        static const Schema anything;
        return sample(schema != nullptr ? *schema : anything,
                      {Direction::request, fill, recipe_.variant, name});
    }

    void invent_body(const Content& content) {
        const bool is_any_json = content.schema == nullptr && is_json(content.media_type);
        std::optional<Json> value =
            is_any_json ? Json::object() : invent(content.schema, "", recipe_.fill);
        if (recipe_.example || !value || !encode_body(content, *value)) {
            if (auto example = first_sound_example(examples_of(content), content)) {
                set_body(content, std::move(*example), Origin::examples);
                return;
            }
        }
        if (!value) {
            throw Error(content.position, "no valid body was found; give an example");
        }
        set_body(content, std::move(*value), Origin::invented);
    }

    void set_body(const Content& content, Json value, Origin origin) {
        inputs_.content = &content;
        inputs_.body = std::move(value);
        origin_ = std::max(origin_, origin);
    }

    const Recipe& recipe_;
    Inputs inputs_;
    Origin origin_ = Origin::no_inputs;
};

// A request example that shares its name with an error's example is meant to be refused.
bool illustrates_error(const Operation& operation, const std::string& example_name) {
    const auto shows_it = [&](const Content& content) {
        return find_example(content.examples, example_name) != nullptr;
    };
    return !example_name.empty() &&
           std::ranges::any_of(operation.responses, [&](const Response& response) {
               return !response.status.starts_with('2') &&
                      std::ranges::any_of(response.contents, shows_it);
           });
}

Case make_case(const Operation& operation, const Recipe& recipe) {
    Case made{&operation, recipe.name};
    try {
        InputChooser chooser(recipe);
        for (const Parameter& parameter : operation.parameters) {
            chooser.choose(parameter);
        }
        if (operation.body) {
            chooser.choose(*operation.body);
        }
        made.request = build_request(operation, chooser.inputs());
        const bool may_be_refused = illustrates_error(operation, recipe.example.value_or(""));
        made.origin = may_be_refused ? Origin::invented : chooser.origin();
    } catch (const Error& obstacle) {
        made.obstacle = obstacle.what();
    }
    return made;
}

std::set<std::string> example_names(const Operation& operation) {
    std::set<std::string> names;
    const auto add_names = [&](const auto& input) {
        for (const Example& example : examples_of(input)) {
            names.insert(example.name);
        }
    };
    std::ranges::for_each(operation.parameters, add_names);
    if (operation.body) {
        std::ranges::for_each(operation.body->contents, add_names);
    }
    return names;
}

bool repeats(const Case& test_case, const std::vector<Case>& earlier) {
    return std::ranges::any_of(earlier, [&](const Case& other) {
        return other.request == test_case.request && other.obstacle == test_case.obstacle;
    });
}

}  // namespace

std::string id_of(const Case& test_case) {
    return name_of(*test_case.operation) + " :: " + test_case.name;
}

std::vector<Case> generate_cases(const Operation& operation) {
    std::vector<Case> cases;
    const auto add = [&](Case made) {
        if (!repeats(made, cases)) {
            cases.push_back(std::move(made));
        }
    };
    for (const std::string& name : example_names(operation)) {
        add(make_case(operation, {name.empty() ? "example" : "example " + name, name}));
    }
    add(make_case(operation, {.name = "required inputs"}));

    // Other invented text alone would not make a new case, but it keeps a second create from
    // colliding with the first.
    Recipe all{.name = "all inputs", .fill = Fill::all};
    if (!repeats(make_case(operation, all), cases)) {
        all.variant = operation.method == "POST" ? 1 : 0;
        add(make_case(operation, all));
    }
    return cases;
}

}  // namespace specgate
