#include <algorithm>

#include <tactus/render/detail/model_source.hpp>

namespace tactus {
namespace {

Model::Node& node_named(Model::Files& files, std::string_view name) {
    const auto known = std::ranges::find(files.nodes, name, &Model::Node::name);
    return known != files.nodes.end() ? *known : files.nodes.emplace_back(std::string(name));
}

}  // namespace

Model::Model() = default;
Model::Model(const Model& other) = default;
Model::Model(Model&& other) noexcept = default;
Model& Model::operator=(const Model& other) = default;
Model& Model::operator=(Model&& other) noexcept = default;
Model::~Model() = default;

Model::Model(std::string_view path, std::string_view shader) {
    if (path.size() < sizeof(ShortPath) && shader.empty()) {
        path.copy(std::get<ShortPath>(source_).data(), path.size());
    } else {
        source_ = std::make_shared<render::ModelSource>(Files{std::string(path), std::string(shader)});
    }
}

Model::Model(const Asset<ModelData>& asset, std::string_view shader) {
    if (asset)
        source_ =
            std::make_shared<render::ModelSource>(Files{asset.path(), std::string(shader)}, asset.without_waiting());
}

Model::Model(const Files& files)
    : source_(render::style_of(files).empty() ? Model(files.path).source_
                                              : std::make_shared<render::ModelSource>(files)) {}

Model::operator Files() const { return source() ? source()->files : Files{std::string(path())}; }

template <class Change>
Model Model::changed(const Change& change) const {
    Files files(*this);
    change(files);
    // A system may ask for the same in every frame.
    if (source() && source()->style == render::style_of(files)) return *this;
    Model other;
    other.source_ =
        std::make_shared<render::ModelSource>(std::move(files), source() ? source()->asset : Asset<ModelData>());
    return other;
}

Model Model::showing(std::string_view texture) const {
    return changed([&](Files& files) { files.showing = texture; });
}

Model Model::in_variant(std::string_view variant) const {
    return changed([&](Files& files) { files.variant = variant; });
}

Model Model::without(std::initializer_list<std::string_view> nodes) const {
    return changed([&](Files& files) {
        for (const std::string_view name : nodes) node_named(files, name).visible = false;
    });
}

Model Model::with(std::initializer_list<std::string_view> nodes) const {
    return changed([&](Files& files) {
        for (const std::string_view name : nodes) node_named(files, name).visible = true;
    });
}

Model Model::with_material(std::string_view node, std::string_view material) const {
    return changed([&](Files& files) { node_named(files, node).material = material; });
}

Model Model::with_material(std::string_view node, const Material& adjustment) const {
    return changed([&](Files& files) { node_named(files, node).adjustment = adjustment; });
}

Model Model::with_texture(Texture texture) const {
    return changed([&](Files& files) {
        if (files.textures.size() >= most_textures)
            misuse("{}: a shader has at most {} textures", files.path, most_textures);
        files.textures.push_back(std::move(texture));
    });
}

Model Model::with_lights(Lights lights) const {
    return changed([&](Files& files) { files.lights = lights; });
}

const render::ModelSource* Model::source() const { return source_.index() == 0 ? nullptr : std::get<1>(source_).get(); }

std::string_view Model::path() const {
    return source() ? source()->files.path : std::string_view(std::get<0>(source_).data());
}
std::string_view Model::shader() const { return source() ? source()->files.shader : std::string_view(); }
std::string_view Model::camera_texture() const { return source() ? source()->files.showing : std::string_view(); }

}  // namespace tactus
