// A write and then a read. Each such story is two cases: the write's asks whether the change shows,
// and the read's whether its answer is valid. So each fault is blamed on its own operation.
#include <algorithm>

#include "contracts/cases/case_list.h"
#include "contracts/cases/suite.h"
#include "contracts/cases/variation.h"
#include "contracts/http/names.h"
#include "contracts/resources/path_parts.h"
#include "contracts/resources/reach.h"
#include "contracts/resources/view.h"
#include "specs/schemas/children.h"

namespace specgate::inline contracts {
namespace {

class StoryCases {
public:
    StoryCases(CaseList& list, const SharedInputs& usual)
        : list_(list),
          own_(list.operation()),
          resources_(list.suite().resources()),
          usual_(usual) {}

    void add() {
        const ResourceKind* subject = resources_.subject_of(own_);
        if (own_.method == "GET") {
            add_reads(subject);
        } else {
            add_creations(resources_.product_of(own_));
        }
        if (subject != nullptr && subject->reader != nullptr) {
            add_writes(*subject);
        }
        add_links();
    }

private:
    void add_creations(const ResourceKind* product) {
        const bool can_be_read = product != nullptr && product->reader != nullptr;
        if (can_be_read) {
            add_both_fills("create", " then read",
                           {Plot::create, &own_, product->reader, {}, product});
        }
        const Operation* lister = resources_.lister_of(own_);
        if ((!can_be_read || product->is_creator_guessed) && lister && stays_short(product)) {
            add_story("create then list", {Plot::create, &own_, lister, *usual_});
        }
    }

    // A list that grows with each case would push the new item to another page.
    bool stays_short(const ResourceKind* product) const {
        const auto is_made_anew = [](const Mention& mention) {
            return is_in_path(mention.place) && mention.resource->is_made_on_demand();
        };
        return (product != nullptr && product->deleter != nullptr) ||
               std::ranges::any_of(resources_.mentions_in(own_, *usual_), is_made_anew);
    }

    void add_reads(const ResourceKind* subject) {
        const Operation* post = resources_.find("POST", own_.path);
        if (post != nullptr && resources_.lister_of(*post) == &own_) {
            add_both_fills("after create", "", {Plot::create, post, &own_});
        }
        if (subject == nullptr || subject->reader != &own_) {
            return;
        }
        if (subject->is_made_on_demand()) {
            add_both_fills("after create", "",
                           {Plot::create, subject->creator, &own_, {}, subject});
        }
        for (const char* method : {"PUT", "PATCH"}) {
            if (const Operation* update = resources_.find(method, own_.path);
                update && update->body) {
                add_both_fills(std::string("after ") + method, "",
                               {Plot::update, update, &own_, {}, subject});
            }
        }
        if (subject->deleter != nullptr && subject->creator != nullptr) {
            add_removal("after DELETE", *subject->deleter, *subject);
        }
    }

    void add_writes(const ResourceKind& subject) {
        if ((own_.method == "PUT" || own_.method == "PATCH") && own_.body) {
            add_both_fills("update", " then read",
                           {Plot::update, &own_, subject.reader, {}, &subject});
        }
        if (own_.method == "PATCH") {
            add_partial_update(subject);
        }
        if ((own_.method != "DELETE" && subject.deleter != &own_) || subject.creator == nullptr) {
            return;
        }
        add_removal("delete then gone", own_, subject);
        for (const ResourceKind* child : resources_.children_of(subject)) {
            if (child->reader != nullptr && child->is_made_on_demand()) {
                add_removal("delete then " + child->collection + " gone", own_, *child);
            }
        }
        add_reads_below(subject);
    }

    void add_reads_below(const ResourceKind& subject) {
        for (const Operation* read : resources_.reads_below(subject)) {
            const std::string name = last_segment(read->path);
            if (!names_a_history(name) && reach_of(resources_, *read) == Reach::nothing) {
                add_story("delete then /" + name + " gone",
                          {Plot::remove, &own_, read, *usual_, &subject});
            }
        }
    }

    // The one property is free text where there is any, which is least likely to change others.
    void add_partial_update(const ResourceKind& subject) {
        const std::optional<Inputs> full = list_.suite().full_inputs(own_);
        std::vector<Place> fields = full ? fields_of(*full) : std::vector<Place>();
        std::erase_if(fields, [](const Place& field) { return parent_of(field) != Place(); });
        if (fields.size() < 2) {
            return;
        }
        const Place& field = *std::ranges::min_element(fields, {}, [&](const Place& place) {
            return !find_value(*full, place)->is_string() ||
                   listed_values(schemas_at(*full, place));
        });
        Inputs one = *full;
        one.body = {{name_of(field), *find_value(*full, field)}};
        add_story("update one property then read",
                  {Plot::update, &own_, subject.reader, one, &subject, nullptr, full});
    }

    // Only a read, or a write to what the source has just made, is followed.
    void add_links() {
        for (const auto& [source, link] : resources_.links_to(own_)) {
            const bool is_harmless = is_safe_method(own_.method) ||
                                     (own_.method != "DELETE" && resources_.product_of(*source));
            const std::optional<Inputs> inputs = list_.suite().usual_inputs(*source);
            if (inputs && is_harmless && source->method != "DELETE") {
                add_story("link " + link->name + " of " + name_of(*source),
                          {.plot = Plot::link,
                           .first = source,
                           .second = &own_,
                           .first_inputs = *inputs,
                           .link = link});
            }
        }
    }

    void add_removal(const std::string& name, const Operation& deleter, const ResourceKind& read) {
        if (const std::optional<Inputs> inputs = list_.suite().usual_inputs(deleter)) {
            add_story(name, {Plot::remove, &deleter, read.reader, *inputs, &read});
        }
    }

    // The usual inputs are likelier to be accepted, and all inputs show more.
    void add_both_fills(const std::string& start, const std::string& end, Story story) {
        const std::optional<Inputs> usual = list_.suite().usual_inputs(*story.first);
        const std::optional<Inputs> full = list_.suite().full_inputs(*story.first);
        if (usual && (story.plot == Plot::create || !usual->body.empty())) {
            story.first_inputs = *usual;
            add_story(start + end, story);
        }
        if (full && (!usual || full->body != usual->body)) {
            story.first_inputs = *full;
            add_story(start + " with all inputs" + end, story);
        }
    }

    void add_story(const std::string& name, Story story) {
        Case made{.operation = &own_,
                  .name = name,
                  .inputs = story.first == &own_ && !story.link ? story.first_inputs : *usual_};
        story.first_inputs =
            list_.suite().personalised(*story.first, story.first_inputs, id_of(made));
        made.story = std::move(story);
        list_.propose(std::move(made));
    }

    CaseList& list_;
    const Operation& own_;
    const Resources& resources_;
    const SharedInputs& usual_;
};

}  // namespace

void add_story_cases(CaseList& list, const SharedInputs& usual) {
    StoryCases(list, usual).add();
}

}  // namespace specgate::inline contracts
