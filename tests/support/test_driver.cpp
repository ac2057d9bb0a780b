// Nothing here looks inside Vulkan's structures but for the size of an allocation, so it needs no Vulkan headers.
#include "support/test_driver.hpp"

#include <cstdlib>
#include <map>
#include <mutex>
#include <string_view>
#include <thread>

#include <dlfcn.h>

namespace tactus::tests {
namespace {

using Call = TestDriver::Call;
using Function = void (*)();
using Finder = Function (*)(void* owner, const char* name);
using Status = std::int32_t;
/// A handle, a pointer or a 64-bit number.
using Word = std::uint64_t;
constexpr Status success = 0, out_of_device_memory = -2, device_lost = -4;

struct AllocateInfo {
    std::int32_t type;
    const void* next;
    std::int64_t bytes;
};

TestDriver driver;
const std::thread::id main_thread = std::this_thread::get_id();
std::atomic<bool> lost = false;
std::mutex allocations_mutex;
std::map<Word, std::int64_t> allocations;

template <class Pointer>
Pointer from_lavapipe(const char* name) {
    static void* const library = dlopen(TACTUS_LAVAPIPE_LIBRARY, RTLD_NOW | RTLD_LOCAL);
    return reinterpret_cast<Pointer>(dlsym(library, name));
}

/// The real call is always made first, so that lavapipe never waits for work that it was not given.
Status unless_lost(Call call, Status status) {
    if (driver.lose_device_in == call) {
        lost = true;  // First, so that another thread sees the one or the other.
        driver.lose_device_in = Call::none;
    }
    return lost ? device_lost : status;
}

/// Returns a function that calls `hook(real, parameters...)`. There is one for each type of hook, which is why
/// the templates below take the line that uses them.
template <class Return, class... Parameters, class Hook>
Function wrap(Function found, Hook /*hook*/) {
    static std::atomic<Return (*)(Parameters...)> real;
    real = reinterpret_cast<Return (*)(Parameters...)>(found);
    return reinterpret_cast<Function>(+[](Parameters... given) -> Return { return Hook{}(real.load(), given...); });
}

template <int Place, Call Kind, class... Parameters>
Function losing(Function found) {
    return wrap<Status, Parameters...>(found, [](auto real, auto... given) {
        if (Kind == Call::submit) ++driver.submissions;
        return unless_lost(Kind, real(given...));
    });
}

template <int Place>
Function creating(Function found) {
    return wrap<Status, Word, Word, Word, Word>(found, [](auto real, auto... given) {
        const Status status =
            driver.lose_device_in == Call::create || lost ? unless_lost(Call::create, success) : real(given...);
        if (status == success) ++driver.objects;
        return status;
    });
}

template <int Place>
Function destroying(Function found) {
    return wrap<void, Word, Word, Word>(found, [](auto real, Word device, Word object, Word allocator) {
        if (object != 0) --driver.objects;
        real(device, object, allocator);
    });
}

template <int Place>
Function compiling(Function found) {
    return wrap<Status, Word, Word, std::uint32_t, Word, Word, Word>(found, [](auto real, auto... given) {
        if (std::this_thread::get_id() == main_thread) {
            ++driver.main_thread_pipelines;
        } else if (driver.holds_pipelines) {
            ++driver.held_pipelines;
            while (driver.holds_pipelines) std::this_thread::sleep_for(std::chrono::milliseconds(1));
            --driver.held_pipelines;
        }
        return real(given...);
    });
}

Function intercept_memory(std::string_view name, Function found) {
    if (name == "vkAllocateMemory") {
        return wrap<Status, Word, const AllocateInfo*, Word, Word*>(
            found, [](auto real, Word device, const AllocateInfo* info, Word allocator, Word* memory) {
                const std::scoped_lock lock(allocations_mutex);
                if (info->bytes > driver.memory_limit_bytes - driver.memory_bytes) return out_of_device_memory;
                const Status status = real(device, info, allocator, memory);
                if (status == success) driver.memory_bytes += allocations[*memory] = info->bytes;
                return status;
            });
    }
    if (name != "vkFreeMemory") return found;
    return wrap<void, Word, Word, Word>(found, [](auto real, Word device, Word memory, Word allocator) {
        const std::scoped_lock lock(allocations_mutex);
        if (const auto freed = allocations.extract(memory)) driver.memory_bytes -= freed.mapped();
        real(device, memory, allocator);
    });
}

Function intercept(std::string_view name, Function found) {
    if (!found) return nullptr;
    if (name == "vkGetDeviceProcAddr") {
        return wrap<Function, void*, const char*>(found, [](Finder real, void* device, const char* wanted) {
            return intercept(wanted, real(device, wanted));
        });
    }
    if (name == "vkCreateDevice") {
        return wrap<Status, Word, Word, Word, Word>(found, [](auto real, auto... given) {
            lost = false;
            return real(given...);
        });
    }
    if (name == "vkQueueSubmit") return losing<__LINE__, Call::submit, Word, std::uint32_t, Word, Word>(found);
    if (name == "vkWaitSemaphores") return losing<__LINE__, Call::wait, Word, Word, Word>(found);
    if (name == "vkGetSemaphoreCounterValue") return losing<__LINE__, Call::wait, Word, Word, Word>(found);
    if (name == "vkDeviceWaitIdle") return losing<__LINE__, Call::wait, Word>(found);
    if (name == "vkAcquireNextImageKHR")
        return losing<__LINE__, Call::acquire, Word, Word, Word, Word, Word, Word>(found);
    if (name == "vkQueuePresentKHR") return losing<__LINE__, Call::present, Word, Word>(found);
    if (name == "vkCreateGraphicsPipelines") return compiling<__LINE__>(found);
    if (name == "vkCreateComputePipelines") return compiling<__LINE__>(found);
#define TACTUS_COUNT(Object)                                          \
    if (name == "vkCreate" #Object) return creating<__LINE__>(found); \
    if (name == "vkDestroy" #Object) return destroying<__LINE__>(found)
    TACTUS_COUNT(Buffer);
    TACTUS_COUNT(Image);
    TACTUS_COUNT(ImageView);
    TACTUS_COUNT(Sampler);
    TACTUS_COUNT(ShaderModule);
    TACTUS_COUNT(PipelineLayout);
    TACTUS_COUNT(DescriptorSetLayout);
    TACTUS_COUNT(QueryPool);
#undef TACTUS_COUNT
    return intercept_memory(name, found);
}

}  // namespace

TestDriver& TestDriver::install() {
    setenv("VK_DRIVER_FILES", TACTUS_TEST_DRIVER, 1);
    return driver;
}

// NOLINTBEGIN(readability-identifier-naming): the Vulkan loader chooses the names
extern "C" {
Status vk_icdNegotiateLoaderICDInterfaceVersion(std::uint32_t* version) {
    return from_lavapipe<Status (*)(std::uint32_t*)>(__func__)(version);
}
Function vk_icdGetInstanceProcAddr(void* instance, const char* name) {
    return intercept(name, from_lavapipe<Finder>(__func__)(instance, name));
}
Function vk_icdGetPhysicalDeviceProcAddr(void* instance, const char* name) {
    return from_lavapipe<Finder>(__func__)(instance, name);
}
}
// NOLINTEND(readability-identifier-naming)

}  // namespace tactus::tests
