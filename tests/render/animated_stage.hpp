#pragma once

#include <tactus/animation/animation_plugin.hpp>

#include "stage.hpp"

namespace tactus::tests {

struct AnimatedStage : Stage {
    AnimatedStage() {
        schedule.add_plugin<AnimationPlugin>([](const World& all, Entity entity) {
            const Model* model = all.find<Model>(entity);
            return model ? model->path() : std::string_view();
        });
    }
};

}  // namespace tactus::tests
