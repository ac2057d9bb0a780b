#include "labels.hpp"

#include <algorithm>
#include <cctype>

#include <tactus/render/model.hpp>
#include <tactus/scene/camera.hpp>
#include <tactus/scene/lights.hpp>
#include <tactus/scene_files/scenes.hpp>

namespace tactus::editor {

std::string label_of(const World& world, Entity entity) {
    if (const Name* name = world.find<Name>(entity); name && !name->text.empty()) return name->text;
    const auto& scenes = world.resource<Scenes>();
    if (const std::string_view instance = scenes.instance_of(entity); !instance.empty()) return asset_label(instance);
    if (const Model* model = world.find<Model>(entity); model && !model->path().empty())
        return asset_label(model->path());
    if (world.has<Camera>(entity)) return "Camera";
    if (world.has<Sun>(entity)) return "Sun";
    if (world.has<PointLight>(entity) || world.has<SpotLight>(entity)) return "Light";
    const std::string_view id = scenes.id_of(entity);
    return id.empty() ? text("Entity {}", entity.slot()) : text("Entity {}", id);
}

std::string asset_label(std::string_view path) {
    const std::string_view name = path.substr(path.find_last_of("/:") + 1);
    return spelled_out(name.substr(0, name.rfind('.')));
}

std::string spelled_out(std::string_view identifier) {
    std::string words;
    unsigned char previous = 0;
    for (const unsigned char letter : identifier) {
        if (std::isupper(letter) && std::islower(previous)) words += ' ';
        words += static_cast<char>(letter == '_' ? ' ' : words.empty() ? std::toupper(letter) : letter);
        previous = letter;
    }
    return words;
}

bool matches(std::string_view words, std::string_view wanted) {
    const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter; };
    return wanted.empty() || !std::ranges::search(words, wanted, {}, lower, lower).empty();
}

}  // namespace tactus::editor
