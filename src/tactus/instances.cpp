#include <tactus/tactus.hpp>

#ifndef __EMSCRIPTEN__
namespace tactus {

TACTUS_ENGINE_COMPONENTS(TACTUS_COMPONENT_INSTANCES)
TACTUS_COMMON_FIELDS(TACTUS_FIELD_INSTANCES)
TACTUS_COMMON_RESOURCES(TACTUS_RESOURCE_INSTANCES)
template class Events<ClipEvent>;

}  // namespace tactus
#endif
