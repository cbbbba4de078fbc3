#include "specs/loader/webhooks.h"

#include <fmt/format.h>

#include "support/text.h"

namespace specgate::inline specs {
namespace {

template <typename Reader>
void read_leniently(Loading& loading, const Reader& read) {
    try {
        read();
    } catch (const Error& error) {
        loading.warn(error.position(), "a webhook or callback is not compared: " + error.reason());
    }
}

// A callback's own name means nothing on the wire, so it goes by its address.
void read_callback(Loading& loading, const std::string& owner, Node callback, OperationList& list) {
    for (const auto& [expression, item] : loading.members_of(callback)) {
        if (!expression.starts_with("x-")) {
            const std::string address = replace_all(replace_all(expression, "{", ""), "}", "");
            read_path_item(loading, fmt::format("callback {} of {}", address, owner), item, list);
        }
    }
}

}  // namespace

std::vector<Operation> read_webhooks(Loading& loading, const OperationList& paths) {
    OperationList list;
    const auto read_each = [&](Node section, const auto& read) {
        read_leniently(loading, [&] {
            for (const auto& member : loading.members_of(section)) {
                read_leniently(loading, [&] { read(member.first, member.second); });
            }
        });
    };
    const Node root = loading.root;
    read_each(root["webhooks"] ? root["webhooks"] : root["x-webhooks"],
              [&](const std::string& name, Node item) {
                  read_path_item(loading, "webhook " + name, item, list);
              });
    for (const auto& owned : paths.callbacks) {
        read_each(owned.second, [&](const std::string& /*name*/, Node callback) {
            read_callback(loading, owned.first, callback, list);
        });
    }
    return list.take();
}

}  // namespace specgate::inline specs
