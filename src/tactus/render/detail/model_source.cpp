#include <algorithm>
#include <bit>

#include <tactus/render/detail/model_source.hpp>

namespace tactus::render {
namespace {

using MaterialBytes = std::array<char, sizeof(Material)>;

/// `no_index` if no item has it.
template <class Items, class Name = std::identity>
std::uint32_t index_of_name(const Items& items, std::string_view name, Name name_of = {}) {
    const auto found = std::ranges::find(items, name, name_of);
    return name.empty() || found == items.end() ? no_index : static_cast<std::uint32_t>(found - items.begin());
}

template <class Items, class Name = std::identity>
Result<> check_name(const char* what, const Items& items, std::string_view name, Name name_of = {}) {
    if (name.empty() || index_of_name(items, name, name_of) != no_index) return {};
    constexpr std::size_t longest_list = 1000;
    std::string names;
    for (const auto& item : items) {
        const std::string& one = std::invoke(name_of, item);
        if (!one.empty() && names.size() < longest_list) names += text("{}'{}'", names.empty() ? "" : ", ", one);
    }
    return fail("it has no {} called '{}'; it has {}", what, name, names.empty() ? "none with a name" : names);
}

}  // namespace

std::string style_of(const Model::Files& files) {
    std::string style;
    const auto add = [&](char tag, std::string_view bytes) {
        if (!bytes.empty()) style += text("{}{}:{}", tag, bytes.size(), bytes);
    };
    add('s', files.shader);
    add('c', files.showing);
    add('v', files.variant);
    for (const Model::Node& node : files.nodes) {
        style += node.visible ? '+' : '-';
        add('n', node.name);
        add('m', node.material);
        add('a', std::string_view(std::bit_cast<MaterialBytes>(node.adjustment).data(), sizeof(Material)));
    }
    for (const Model::Texture& texture : files.textures) {
        style += texture.linear ? 'L' : 'S';
        add('t', texture.path);
    }
    if (files.lights != Model::Lights::on) style += files.lights == Model::Lights::off ? '0' : '1';
    return style;
}

NodeStyles::NodeStyles(const ModelData& data, const ModelSource& source)
    : variant_(index_of_name(data.variants, source.files.variant)) {
    const Model::Files& files = source.files;
    if (files.nodes.empty() && std::ranges::all_of(data.nodes, &NodeData::visible)) return;
    styles_.resize(data.nodes.size());
    // The pose of an animated entity hides these.
    std::vector<bool> switched(data.nodes.size());
    for (const AnimationData& clip : data.animations) {
        for (const AnimationChannel& channel : clip.channels) {
            if (channel.property == AnimationChannel::Property::visible) switched[channel.node] = source.animated;
        }
    }
    for (const std::uint32_t index : data.parents_first()) {
        const NodeData& node = data.nodes[index];
        Style& style = styles_[index] = node.parent == no_index ? Style{} : styles_[node.parent];
        const auto own = std::ranges::find(files.nodes, node.name, &Model::Node::name);
        const bool styled = own != files.nodes.end() && !node.name.empty();
        style.visible = style.visible && (styled ? own->visible : node.visible || switched[index]);
        if (!styled) continue;
        if (!own->material.empty()) style.material = index_of_name(data.materials, own->material, &MaterialData::name);
        if (std::bit_cast<MaterialBytes>(own->adjustment) != std::bit_cast<MaterialBytes>(Material{}))
            style.adjustment = &own->adjustment;
    }
}

Result<> NodeStyles::check(const ModelData& data, const Model::Files& files) {
    Result<> checked = check_name("variant", data.variants, files.variant);
    for (const Model::Node& node : files.nodes) {
        if (checked) checked = check_name("node", data.nodes, node.name, &NodeData::name);
        if (checked) checked = check_name("material", data.materials, node.material, &MaterialData::name);
    }
    if (checked && files.textures.size() > Model::most_textures)
        return fail("a shader has at most {} textures", Model::most_textures);
    return checked;
}

std::uint32_t NodeStyles::material_of(std::uint32_t node, const PrimitiveData& primitive) const {
    if (of(node).material != no_index) return of(node).material;
    return variant_ < primitive.variant_materials.size() ? primitive.variant_materials[variant_] : primitive.material;
}

}  // namespace tactus::render
