#pragma once

#include <initializer_list>
#include <span>
#include <string_view>

#include <tactus/animation/detail/bone_controls.hpp>
#include <tactus/animation/detail/track.hpp>
#include <tactus/scene/deformation.hpp>
#include <tactus/scene/transform.hpp>

namespace tactus {

/// How to play a clip.
struct Play {
    /// Of game time, to take over from what the layer was playing.
    float fade_seconds = 0.2F;
    /// Below 0 it plays backwards.
    float speed = 1;
    /// Otherwise it holds its last pose, and sends ClipFinished.
    bool loop = true;
    /// Start again if it is already playing.
    bool restart = false;
    /// From 0 to 15. A layer overrides those below it, wherever its clips move something.
    unsigned layer = 0;
};

/// The clip that plays alone when a blend's parameter is `at`.
struct BlendPoint {
    std::string_view clip;
    float at = 0;
};

/// Turns the level travel of one bone into travel of the entity.
struct RootMotion {
    /// Empty for none.
    std::string bone;
    /// Take its turning about the vertical too.
    bool turns = false;
    /// Turn it off to leave the position alone, and give `root_velocity` to a physics character instead.
    bool moves_entity = true;
    TACTUS_FIELDS(RootMotion, bone, turns, moves_entity)
};

/// How a limb reaches for a place.
struct LimbReach {
    float weight = 1;
    /// For the weight to go from 0 to 1.
    float fade_seconds = 0.2F;
    /// Where the knee or elbow points, in the model's space. With none it bends as in the clip, or else to +Z.
    Vec3 bend_towards{0};
};

/// How a foot stands on the ground.
struct FootPlant {
    float weight = 1, fade_seconds = 0.2F;
    /// The ground's, in the world. The foot tilts with it.
    Vec3 normal{0, 1, 0};
};

/// How a bone turns to a place.
struct BoneLook {
    float weight = 1, fade_seconds = 0.2F;
    /// From where the clips have it facing, in radians.
    float most_angle = 1.2F;
    /// Where the bone faces at rest, in the model's space.
    Vec3 forward{0, 0, 1};
};

/// Plays the clips of the entity's Model. A clip or a bone goes by its name, or else by its number in the file, as in
/// "0". On a simulated entity it advances in ticks, and a tick waits for the model to load.
class Animator {
public:
    /// Holds the rest pose.
    // These are not inline, since every game would compile them for each kind of list that an Animator has.
    Animator();
    Animator(const Animator& other);
    Animator(Animator&& other) noexcept;
    Animator& operator=(const Animator& other);
    Animator& operator=(Animator&& other) noexcept;
    ~Animator();
    /// Starts with no fade.
    explicit Animator(std::string_view clip, Play how = {});

    /// Asking for what is already playing only updates its speed and looping, so it is fine to call in every frame.
    void play(std::string_view clip, const Play& how = {});
    /// As `play`, for clips that keep in step and are mixed by where `parameter` lies among them. `at` must rise.
    void blend(std::span<const BlendPoint> points, float parameter, const Play& how = {});
    void blend(std::initializer_list<BlendPoint> points, float parameter, const Play& how = {}) {
        blend(std::span(points), parameter, how);
    }
    /// Fades the layer out, to the layers below or to the rest pose.
    void stop(unsigned layer = 0, float fade_seconds = 0.2F);
    /// Jumps, with no root motion and none of the events in between.
    void seek(float seconds, unsigned layer = 0);

    /// From 0 to 1.
    void set_weight(unsigned layer, float weight);
    /// Confines the layer to up to 8 bones and all that hangs from them. With none, it covers the whole model.
    void set_mask(unsigned layer, std::initializer_list<std::string_view> bones);
    /// Sends a ClipEvent whenever the clip passes this time. In a fade the newest clip sends, in a blend the heaviest.
    void add_event(std::string_view clip, float seconds, std::string_view name);

    /// Moves a bone or any other node from where the clips have it, or from its rest, over `seconds`. The offset is
    /// along the bone's own axes, in metres. Up to 64 bones can be away from their places.
    void move(std::string_view bone, const Transform& offset, float seconds = 0);

    // Up to 8 bones can each have one goal in the world, until `release`. Call these again as the target moves.

    /// Bends the two bones above `bone`, so that it comes as near to `target` as they allow.
    void reach(std::string_view bone, Vec3 target, const LimbReach& how = {});
    /// Raises or lowers a foot from where the clips have it, by the height of `ground` over the model's origin.
    /// The hips sink with the lowest foot.
    void plant(std::string_view foot, Vec3 ground, const FootPlant& how = {});
    void look_at(std::string_view bone, Vec3 target, const BoneLook& how = {});
    /// Fades the bone's goal out, if it has one.
    void release(std::string_view bone);

    /// Whether the layer was last told to play or blend this clip, and has not finished it.
    bool playing(std::string_view clip, unsigned layer = 0) const;
    /// Whether the layer has reached the end of a clip that does not loop.
    bool finished(unsigned layer = 0) const;
    /// How far into its clip the layer is. For a blend, into the longest.
    float seconds(unsigned layer = 0) const;
    /// The root motion of the last step, in metres a second in the space of the entity's parent, or in the world.
    Vec3 root_velocity() const { return root_velocity_; }

    /// Multiplies the speed of every layer. 0 pauses.
    float speed = 1;
    RootMotion root_motion;
    /// Other model files whose clips it can play, on the bones that have the same names. Among clips of one name the
    /// model's own wins, and then the earliest file's. "FILE#CLIP" names one exactly, and "FILE" is that file's first.
    std::vector<std::string> clip_files;

    using Needs = Components<Transform, Deformation, animation::RigBinding>;

private:
    friend animation::Mix;
    friend animation::Players;

    animation::Layer& layer_at(unsigned layer);
    const animation::Track* newest(unsigned layer) const;
    void set_goal(std::string_view bone, const animation::BoneGoal& settings);

    std::vector<animation::Layer> layers_;
    std::vector<animation::Marker> markers_;
    Vec3 root_velocity_{0};
    std::vector<animation::BoneOffset> offsets_;
    std::vector<animation::BoneGoal> goals_;

public:
    /// What is wrong with one that was read from a file, or nothing.
    std::string_view fault() const;
    TACTUS_FIELDS(Animator, speed, root_motion, clip_files | hint::model, layers_, markers_, root_velocity_, offsets_,
                  goals_)
};

/// A time given to `Animator::add_event` was passed. The names last as long as the world. Cosmetic entities send
/// theirs once a frame, and a tick does not see those.
struct ClipEvent {
    Entity entity;
    std::string_view clip, name;

    bool cosmetic() const { return !entity.simulated(); }
};

/// A clip that does not loop reached its end. It is sent as a ClipEvent is.
struct ClipFinished {
    Entity entity;
    std::string_view clip;
    unsigned layer = 0;

    bool cosmetic() const { return !entity.simulated(); }
};

}  // namespace tactus
