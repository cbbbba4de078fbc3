#include "contracts/cases/drafts.h"

#include <algorithm>

#include "contracts/messages/bodies.h"
#include "contracts/messages/examples.h"
#include "contracts/messages/read_examples.h"
#include "specs/model/media_types.h"
#include "specs/schemas/evaluate.h"

namespace specgate::inline contracts {
namespace {

template <typename Input>
std::optional<Json> first_sound_example(const Operation& operation, const Input& input) {
    for (const Example& example : examples_of(input)) {
        try {
            if (!illustrates_error(operation, example.name)) {
                return value_of(example, input);
            }
        } catch (const Error&) {
            continue;  // The example's own case reports it.
        }
    }
    return std::nullopt;
}

std::optional<Json> invent(const Schema* schema, const SampleRules& rules) {
    static const Schema anything;
    return sample(schema != nullptr ? *schema : anything, rules);
}

std::optional<Json> invent(const Content& content, const Recipe& recipe) {
    if (content.schema == nullptr && is_json(content.media_type)) {
        return Json::object();
    }
    return invent(content.schema, {Direction::request, recipe.fill, recipe.variant});
}

bool fits(const Content& content, const Json& value) {
    return (content.schema == nullptr || is_valid(*content.schema, value, {Direction::request})) &&
           encode_body(content, value);
}

std::vector<const Content*> by_preference(const RequestBody& body) {
    std::vector<const Content*> contents;
    contents.reserve(body.contents.size());
    for (const Content& content : body.contents) {
        contents.push_back(&content);
    }
    std::ranges::stable_sort(contents, {},
                             [](const Content* content) { return preference_of(*content); });
    return contents;
}

class Drafter {
public:
    Drafter(const Operation& operation, const FixedValues& fixed, const Recipe& recipe)
        : operation_(operation), fixed_(fixed), recipe_(recipe) {}

    void choose(const Parameter& parameter) {
        if (std::optional<Json> named = named_example(parameter)) {
            set(parameter, std::move(*named), Origin::examples);
            return;
        }
        if (!parameter.required && recipe_.fill != Fill::all) {
            return;
        }
        // An example's id is the likeliest to exist, so every case uses it.
        std::optional<Json> value = fixed_.find(parameter);
        if (value || (value = first_sound_example(operation_, parameter))) {
            // That optional examples go together is our invention, and not the spec's promise.
            set(parameter, *value, parameter.required ? Origin::examples : Origin::invented);
        } else if ((value = invent(parameter.schema, {Direction::request, Fill::all,
                                                      recipe_.variant, parameter.name}))) {
            set(parameter, *value, Origin::invented);
        } else if (parameter.required) {
            throw Error(parameter.position,
                        "no valid value was found for " + parameter.name + "; give an example");
        }
    }

    void choose(const RequestBody& body) {
        const std::vector<const Content*> contents = by_preference(body);
        for (const Content* content : contents) {
            if (std::optional<Json> named = named_example(*content)) {
                set(*content, std::move(*named), Origin::examples);
                return;
            }
        }
        if (body.required || recipe_.fill == Fill::all || recipe_.example) {
            invent_body(*contents.front());
        }
    }

    Draft finish() {
        if (!recipe_.may_be_invalid) {
            fixed_.apply(draft_.inputs);
        }
        return std::move(draft_);
    }

private:
    template <typename Input>
    std::optional<Json> named_example(const Input& input) const {
        for (const Example& example :
             recipe_.example ? examples_of(input) : std::vector<Example>()) {
            if (example.name == *recipe_.example) {
                return recipe_.may_be_invalid ? *example.value : value_of(example, input);
            }
        }
        return std::nullopt;
    }

    void invent_body(const Content& content) {
        std::optional<Json> value = invent(content, recipe_);
        if (recipe_.example || !value || !encode_body(content, *value)) {
            if (auto example = first_sound_example(operation_, content)) {
                set(content, std::move(*example), Origin::examples);
                return;
            }
        }
        if (!value) {
            throw Error(content.position, "no valid body was found; give an example");
        }
        set(content, std::move(*value), Origin::invented);
    }

    void set(const Parameter& parameter, Json value, Origin origin) {
        draft_.inputs.parameters.emplace(&parameter, std::move(value));
        draft_.origin = std::max(draft_.origin, origin);
    }

    void set(const Content& content, Json value, Origin origin) {
        draft_.inputs.content = &content;
        draft_.inputs.body = std::move(value);
        draft_.origin = std::max(draft_.origin, origin);
    }

    const Operation& operation_;
    const FixedValues& fixed_;
    const Recipe& recipe_;
    Draft draft_;
};

// A form's example that is written out as text comes last, since no case can vary it.
std::optional<Json> usual_body(const Operation& operation, const Content& content) {
    std::optional<Json> example = first_sound_example(operation, content);
    if (example && (fits(content, *example) || is_written_out(*example, content))) {
        return example;
    }
    std::optional<Json> invented = invent(content, {});
    return !example || (invented && fits(content, *invented)) ? invented : example;
}

}  // namespace

Draft draft_inputs(const Operation& operation, const FixedValues& fixed, const Recipe& recipe) {
    Drafter drafter(operation, fixed, recipe);
    for (const Parameter& parameter : operation.parameters) {
        drafter.choose(parameter);
    }
    if (operation.body) {
        drafter.choose(*operation.body);
    }
    return drafter.finish();
}

Inputs usual_inputs(const Operation& operation, const FixedValues& fixed) {
    Inputs inputs = draft_inputs(operation, fixed, {}).inputs;
    if (!operation.body) {
        return inputs;
    }
    const Content& content = *by_preference(*operation.body).front();
    const std::optional<Json> body = usual_body(operation, content);
    if (body && encode_body(content, *body)) {
        inputs.content = &content;
        inputs.body = *body;
        fixed.apply(inputs);
    }
    return inputs;
}

Inputs with_content(const Operation& operation, Inputs usual, const Content& content,
                    const FixedValues& fixed) {
    if (usual.content == nullptr || !fits(content, usual.body)) {
        std::optional<Json> body = usual_body(operation, content);
        if (!body) {
            throw Error(content.position, "no valid body was found; give an example");
        }
        usual.body = std::move(*body);
    }
    usual.content = &content;
    fixed.apply(usual);
    return usual;
}

std::optional<Json> usual_value(const Operation& operation, const Parameter& parameter) {
    if (std::optional<Json> example = first_sound_example(operation, parameter)) {
        return example;
    }
    // An object without members would not show in the request.
    SampleRules rules{.direction = Direction::request, .name = parameter.name};
    std::optional<Json> lean = invent(parameter.schema, rules);
    rules.fill = Fill::all;
    return lean && !lean->empty() ? lean : invent(parameter.schema, rules);
}

}  // namespace specgate::inline contracts
