/// The templates that every game would compile for the engine's own types. instances.cpp has them, once. Only
/// tactus.hpp includes this.
#pragma once

#ifdef TACTUS_PHYSICS
#define TACTUS_PHYSICS_COMPONENTS(EACH) EACH(Body) EACH(Character) EACH(Collider) EACH(FollowCamera) EACH(Joint)
#else
#define TACTUS_PHYSICS_COMPONENTS(EACH)
#endif
#ifdef TACTUS_AUDIO
#define TACTUS_AUDIO_COMPONENTS(EACH) EACH(Listener) EACH(Sound)
#else
#define TACTUS_AUDIO_COMPONENTS(EACH)
#endif

// clang-format off
#define TACTUS_ENGINE_COMPONENTS(EACH) \
    EACH(Animator) EACH(Camera) EACH(CastsNoShadow) EACH(Emitter) EACH(Environment) EACH(Hidden) EACH(Material) \
    EACH(Model) EACH(Name) EACH(OnBone) EACH(Parent) EACH(PointLight) EACH(Pose) EACH(ProjectedDecal) \
    EACH(RenderLayers) EACH(Simulated) EACH(SpotLight) EACH(Sun) EACH(Transform) EACH(Unsaved) EACH(WorldSprite) \
    TACTUS_PHYSICS_COMPONENTS(EACH) TACTUS_AUDIO_COMPONENTS(EACH)
#define TACTUS_COMMON_FIELDS(EACH) \
    EACH(bool) EACH(int) EACH(unsigned) EACH(float) EACH(double) EACH(std::string) EACH(Entity) EACH(Duration) \
    EACH(Vec2) EACH(Vec3) EACH(Vec4) EACH(Quat)
#define TACTUS_COMMON_RESOURCES(EACH) \
    EACH(Assets) EACH(Input) EACH(Log) EACH(Particles) EACH(Random) EACH(Scenes) EACH(Schedule) EACH(Settings) \
    EACH(Time) EACH(const Input) EACH(const Time)
// clang-format on
#define TACTUS_RESOURCE_INSTANCES(T, ...) __VA_ARGS__ template T& World::resource<T>();
#define TACTUS_COMPONENT_INSTANCES(T, ...)                         \
    __VA_ARGS__ template const ComponentType& component_type<T>(); \
    __VA_ARGS__ template std::string_view type_name<T>();
#define TACTUS_FIELD_INSTANCES(T, ...) __VA_ARGS__ template const Description& describe<T>();

// A page links only what its game uses.
#ifndef __EMSCRIPTEN__
namespace tactus {
#define TACTUS_ELSEWHERE(T) TACTUS_COMPONENT_INSTANCES(T, extern)
TACTUS_ENGINE_COMPONENTS(TACTUS_ELSEWHERE)
#undef TACTUS_ELSEWHERE
#define TACTUS_ELSEWHERE(T) TACTUS_FIELD_INSTANCES(T, extern)
TACTUS_COMMON_FIELDS(TACTUS_ELSEWHERE)
#undef TACTUS_ELSEWHERE
#define TACTUS_ELSEWHERE(T) TACTUS_RESOURCE_INSTANCES(T, extern)
TACTUS_COMMON_RESOURCES(TACTUS_ELSEWHERE)
#undef TACTUS_ELSEWHERE
extern template class Events<ClipEvent>;
}  // namespace tactus
#endif
