#include <algorithm>

#include <tactus/ecs/detail/bytes.hpp>
#include <tactus/simulation/detail/schema.hpp>

namespace tactus::detail {
namespace {

/// `types` gets the type of each node.
Schema walk_type(const Description& root, std::vector<const Description*>& types) {
    const auto node_of = [&](const Description* type) {
        while (type->kind == Description::Kind::converted) type = &type->element();
        // Only records are shared, since one platform's long is another's long long. They are also all that can recur.
        const auto found = type->kind == Description::Kind::record ? std::ranges::find(types, type) : types.end();
        const auto node = static_cast<std::uint32_t>(found - types.begin());
        if (found == types.end()) types.push_back(type);
        return node;
    };
    node_of(&root);
    Schema schema;
    while (schema.nodes.size() < types.size()) {
        const Description& type = *types[schema.nodes.size()];
        Schema::Node& node =
            schema.nodes.emplace_back(type.kind, type.kind == Description::Kind::real && type.size == 8);
        for (const Field& field : type.fields) node.members.emplace_back(field.name, node_of(&field.type()));
        for (const Description::Getter alternative : type.alternatives)
            node.members.emplace_back("", node_of(&alternative()));
        if (type.element) node.members.emplace_back("", node_of(&type.element()));
    }
    return schema;
}

}  // namespace

std::string schema_of(const Description& type) {
    std::vector<const Description*> types;
    return to_bytes(walk_type(type, types));
}

std::string_view partly_reflected(const Description& type) {
    std::vector<const Description*> types;
    walk_type(type, types);
    const auto found = std::ranges::find(types, true, &Description::partial);
    return found == types.end() ? "" : (*found)->name;
}

}  // namespace tactus::detail
