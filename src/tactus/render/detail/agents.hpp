#pragma once

#include <tactus/frame/agent.hpp>
#include <tactus/render/detail/bounce_lane.hpp>
#include <tactus/render/detail/post_lane.hpp>
#include <tactus/render/detail/scene_lane.hpp>
#include <tactus/render/detail/shadow_lane.hpp>
#include <tactus/render/detail/texture_lane.hpp>

namespace tactus::render {

/// Its levels cost memory and no time. It rests while all images fit in its smallest pool.
class TextureAgent final : public Agent {
public:
    Offer offer() override;
    Workload workload(const LaneBus& bus) const override;

private:
    TextureLane lane_;
};

/// Its workloads are millions of triangles in its maps, and the maps that local lights want.
class ShadowAgent final : public Agent {
public:
    Offer offer() override;
    Workload workload(const LaneBus& bus) const override;

private:
    ShadowLane lane_;
};

/// Its workload is megapixels, of which the render agent's level leaves it a share. Its rays are a fixed cost.
class BounceAgent final : public Agent {
public:
    Offer offer() override;
    Workload workload(const LaneBus& bus) const override;

private:
    BounceLane lane_;
};

/// Its workloads are millions of triangles in all views, and megapixels weighted by their lights.
class RenderAgent final : public Agent {
public:
    Offer offer() override;
    Workload workload(const LaneBus& bus) const override;

private:
    SceneLane lane_;
};

/// Its workload is megapixels, of which the render agent's level leaves it a share.
class PostAgent final : public Agent {
public:
    Offer offer() override;
    Workload workload(const LaneBus& bus) const override;

private:
    PostLane lane_;
};

}  // namespace tactus::render
