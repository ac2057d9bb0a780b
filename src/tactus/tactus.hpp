/// All that a game needs.
#pragma once

#include <tactus/animation/animation_plugin.hpp>
#include <tactus/animation/animator.hpp>
#include <tactus/animation/bones.hpp>
#include <tactus/animation/particles.hpp>
#include <tactus/animation/tweens.hpp>
#include <tactus/app/launch.hpp>
#include <tactus/app/preferences.hpp>
#include <tactus/assets/assets.hpp>
#include <tactus/assets/shapes.hpp>
#include <tactus/core/exact.hpp>
#include <tactus/core/files.hpp>
#include <tactus/core/log.hpp>
#include <tactus/core/smoothing.hpp>
#include <tactus/core/user_folder.hpp>
#include <tactus/ecs/snapshot.hpp>
#include <tactus/ecs/state_hash.hpp>
#include <tactus/frame/random.hpp>
#include <tactus/frame/schedule.hpp>
#include <tactus/frame/telemetry.hpp>
#include <tactus/frame/timer.hpp>
#include <tactus/input/input.hpp>
#include <tactus/platform/window.hpp>
#include <tactus/render/decal.hpp>
#include <tactus/render/environment.hpp>
#include <tactus/render/model.hpp>
#include <tactus/render/picking.hpp>
#include <tactus/render/render_plugin.hpp>
#include <tactus/render/render_stats.hpp>
#include <tactus/render/world_sprite.hpp>
#include <tactus/scene/camera.hpp>
#include <tactus/scene/debug_lines.hpp>
#include <tactus/scene/lights.hpp>
#include <tactus/scene/name.hpp>
#include <tactus/scene/parent.hpp>
#include <tactus/scene/scene_plugin.hpp>
#include <tactus/scene_files/scenes.hpp>

#ifdef TACTUS_PHYSICS
#include <tactus/physics/follow_camera.hpp>
#include <tactus/physics/physics.hpp>
#include <tactus/physics/physics_plugin.hpp>
#endif
#ifdef TACTUS_UI
#include <tactus/app/preference_widgets.hpp>
#include <tactus/ui/nameplate.hpp>
#include <tactus/ui/scene_widget.hpp>
#include <tactus/ui/ui.hpp>
#endif
#ifdef TACTUS_AUDIO
#include <tactus/audio/audio_plugin.hpp>
#endif

// After all that it names.
#include <tactus/instances.hpp>
