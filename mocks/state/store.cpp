#include "mocks/state/store.h"

namespace specgate::mocks {
namespace {

size_t size_of(const Item& item) {
    return 2 * item.address.size() + item.collection.size() + item.id.size() + item.fields.size();
}

bool is_below(std::string_view path, std::string_view address) {
    return path.starts_with(address) && path.substr(address.size()).starts_with('/');
}

}  // namespace

const Item* Store::find(const std::string& address) const {
    const auto age = ages_.find(address);
    return age == ages_.end() ? nullptr : &items_.at(age->second);
}

std::vector<const Item*> Store::list(const std::string& collection) const {
    std::vector<const Item*> listed;
    for (const auto& [age, item] : items_) {
        const bool is_child =
            is_below(item.address, collection) && item.address.rfind('/') == collection.size();
        // What has no id is the only one of its kind, as "/pets/settings" is.
        if ((is_child || item.collection == collection) && item.standing != Standing::gone &&
            !item.id.empty()) {
            listed.push_back(&item);
        }
    }
    return listed;
}

void Store::put(Item item) {
    Item& slot = items_[ages_.try_emplace(item.address, next_age_++).first->second];
    bytes_ += size_of(item) - size_of(slot);
    slot = std::move(item);
    while (items_.size() > 1 && (items_.size() > limits_.items || bytes_ > limits_.bytes)) {
        forget(items_.begin()->second.address);
    }
}

void Store::erase(const std::string& address) {
    std::vector<std::string> below;
    std::vector<std::string> elsewhere;
    for (const auto& [age, item] : items_) {
        if (item.address == address || is_below(item.address, address)) {
            below.push_back(item.address);
        } else if (is_below(item.collection, address)) {
            elsewhere.push_back(item.address);
        }
    }
    for (const std::string& own : below) {
        forget(own);
    }
    for (const std::string& posted : elsewhere) {
        erase(posted);
    }
}

void Store::forget(const std::string& address) {
    const auto age = ages_.extract(address).mapped();
    bytes_ -= size_of(items_.at(age));
    items_.erase(age);
}

}  // namespace specgate::mocks
