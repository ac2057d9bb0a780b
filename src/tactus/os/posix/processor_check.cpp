// Jolt is built for AVX2, and its library runs some of that code as it is loaded. Only an executable's .preinit_array
// comes earlier. No library has been initialised by then, so this calls on nothing but the system.
#include <unistd.h>

namespace {

void check_processor(int /*argc*/, char** /*argv*/, char** /*environment*/) {
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("f16c")) return;
    constexpr char message[] =
        "error: this program needs a processor with AVX2, such as an Intel Core from 2013 or an AMD from 2015 on, and "
        "this one has none. In a virtual machine, choose the host's processor type.\n";
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
    _exit(1);
}

}  // namespace

extern "C" {
[[gnu::section(".preinit_array"), gnu::used]] void (*tactus_check_processor)(int, char**, char**) = check_processor;
}
