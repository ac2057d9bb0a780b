#pragma once

#include <array>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <tactus/core/error.hpp>

namespace tactus::tests {

/// An Xvfb of the test's own, 800 by 600, which DISPLAY names while it lives.
class XServer {
public:
    static bool installed() { return std::system("command -v Xvfb >/dev/null && command -v xdotool >/dev/null") == 0; }

    XServer() : folder_(std::filesystem::temp_directory_path() / text("tactus-xvfb-{}", getpid())) {
        std::filesystem::create_directories(folder_);
        std::array<int, 2> ends{};
        if (pipe(ends.data()) != 0) throw std::runtime_error("no pipe for Xvfb");
        const std::string descriptor = std::to_string(ends[1]);
        process_ = fork();
        if (process_ == 0) {
            prctl(PR_SET_PDEATHSIG, SIGTERM);
            execlp("Xvfb", "Xvfb", "-displayfd", descriptor.c_str(), "-screen", "0", "800x600x24", "-noreset",
                   "-nolisten", "tcp", "-extension", "GLX", "-fbdir", folder_.c_str(), nullptr);
            _exit(1);
        }
        close(ends[1]);
        std::string display = ":";
        for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) display += digit;
        close(ends[0]);
        if (display == ":") throw std::runtime_error("Xvfb did not start");
        setenv("DISPLAY", display.c_str(), 1);
        unsetenv("WAYLAND_DISPLAY");
    }
    XServer(const XServer&) = delete;
    ~XServer() {
        kill(process_, SIGTERM);
        waitpid(process_, nullptr, 0);
        unsetenv("DISPLAY");
        std::filesystem::remove_all(folder_);
    }

    /// Red, green and blue, as the screen shows them.
    std::array<int, 3> pixel(int x, int y) const {
        // The file ends with the screen's rows of blue, green, red and a spare byte.
        std::ifstream screen(folder_ / "Xvfb_screen0", std::ios::binary);
        screen.seekg(std::streamoff{4} * (y * 800 + x - 800 * 600), std::ios::end);
        const int blue = screen.get(), green = screen.get();
        return {screen.get(), green, blue};
    }

private:
    std::filesystem::path folder_;
    pid_t process_ = 0;
};

}  // namespace tactus::tests
