#include <dlfcn.h>

#include <tactus/os/sound.hpp>

namespace tactus::os {
namespace {

[[maybe_unused]] void ignore_alsa_error(const char*, int, const char*, int, const char*, ...) {}

}  // namespace

void quieten_sound_library() {
#ifdef __linux__
    // OpenAL loads it by this name, if it needs it.
    void* alsa = dlopen("libasound.so.2", RTLD_LAZY | RTLD_NODELETE);
    if (!alsa) return;
    using SetHandler = int (*)(decltype(&ignore_alsa_error));
    if (void* set = dlsym(alsa, "snd_lib_error_set_handler")) reinterpret_cast<SetHandler>(set)(ignore_alsa_error);
    dlclose(alsa);
#endif
}

}  // namespace tactus::os
