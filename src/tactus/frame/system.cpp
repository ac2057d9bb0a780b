#include <tactus/frame/system.hpp>

namespace tactus {

SystemSource::SystemSource(void (*function)(World&))
    : make_([function](World& world, Commands& commands) -> std::unique_ptr<System> {
          return std::make_unique<detail::SystemOf<void (*)(World&), World&>>(function, world, commands);
      }) {}

}  // namespace tactus
