#pragma once

#include <tactus/app/settings.hpp>
#include <tactus/core/services.hpp>

namespace tactus::detail {

/// Those that the game's bootstrap has not.
Result<> provide_services_but_gpu(Services& services, const Settings& settings);

}  // namespace tactus::detail
