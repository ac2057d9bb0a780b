#include <algorithm>
#include <array>
#include <cctype>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <map>
#include <ranges>

#include <tactus/core/files.hpp>
#include <tactus/core/log.hpp>
#include <tactus/os/environment.hpp>

#include "commands.hpp"

namespace tactus::tools {
namespace {

namespace fs = std::filesystem;

constexpr const char* new_usage = R"(usage: tactus new DIR
Writes a small game, named after DIR, which must be new or empty. `DIR/dev run` then builds and starts it.
)";
constexpr std::size_t most_template_bytes = 1 << 20;

/// The name of the program and of its CMake target.
std::string program_name(std::string_view title) {
    std::string name;
    for (const unsigned char letter : title.substr(0, 60)) {
        if (std::isalnum(letter)) {
            name += static_cast<char>(std::tolower(letter));
        } else if (!name.empty() && !name.ends_with('_')) {
            name += '_';
        }
    }
    if (name.ends_with('_')) name.pop_back();
    // Games with one name would share their saved games.
    if (name.empty()) return text("game_{:04x}", std::hash<std::string_view>()(title) & 0xFFFF);
    // CMake's own targets, the system's libraries, and what lies beside a program.
    constexpr std::string_view taken =
        " all clean codegen edit_cache help install package package_source preinstall rebuild_cache test"
        " dl m pthread assets bin lib licences ship site ";
    const bool engines = name == "tactus" || name.starts_with("tactus_");
    return engines || taken.contains(' ' + name + ' ') ? "my_" + name : name;
}

std::string escaped(std::string_view words, std::string_view special) {
    std::string result;
    for (const char letter : words) {
        if (special.contains(letter)) result += '\\';
        result += std::iscntrl(static_cast<unsigned char>(letter)) ? ' ' : letter;
    }
    return result;
}

/// Replaces each @KEY@, in one pass, so that a title that looks like a key stays as it is.
std::string filled(std::string_view pattern, const std::map<std::string, std::string>& values) {
    std::string result;
    while (!pattern.empty()) {
        const auto value =
            std::ranges::find_if(values, [&](const auto& pair) { return pattern.starts_with(pair.first); });
        result += value == values.end() ? pattern.substr(0, 1) : value->second;
        pattern.remove_prefix(value == values.end() ? 1 : value->first.size());
    }
    return result;
}

/// The engine's pins, less what only its own linting, tests and benchmarks need.
std::string game_environment(std::string_view engines) {
    std::string kept;
    for (const auto characters : std::views::split(engines, '\n')) {
        const std::string_view line(characters);
        if (line.contains("# Tests")) break;
        if (!line.contains("clang") && !line.contains("compiler-rt")) (kept += line) += '\n';
    }
    return kept;
}

/// By their paths in the project.
Result<std::map<fs::path, std::string>> project_files(const fs::path& sources, const std::string& title) {
    // CMake takes a value that is one of the function's keywords for the keyword.
    const bool keyword = std::ranges::contains(std::array{"SOURCES", "ASSETS", "TITLE", "NO_PHYSICS", "PACK"}, title);
    const std::map<std::string, std::string> values{
        {"@NAME@", program_name(title)},
        {"@VERSION@", TACTUS_VERSION},
        {"@CPP_TITLE@", escaped(title, R"("\?)")},
        {"@CMAKE_TITLE@", escaped(title, R"("\$@)") + (keyword ? " " : "")}};
    std::map<fs::path, std::string> files;
    const fs::path folder = sources / "tools/template";
    for (const fs::directory_entry& item : fs::recursive_directory_iterator(folder)) {
        if (item.is_directory()) continue;
        const Result<std::string> content = read_file(item, most_template_bytes);
        if (!content) return std::unexpected(content.error());
        const fs::path path = item.path().lexically_relative(folder);
        files[path == "gitignore" ? ".gitignore" : path] = filled(*content, values);
    }
    return read_file(sources / "environment.yml", most_template_bytes).transform([&](const std::string& pins) {
        files["environment.yml"] = game_environment(pins);
        return files;
    });
}

Result<> write_project(const fs::path& folder) {
    if (fs::exists(fs::symlink_status(folder))) {
        if (!fs::is_directory(folder)) return fail("{}: it exists, and is not a folder", folder.string());
        for (const fs::directory_entry& item : fs::directory_iterator(folder)) {
            if (item.path().filename() != ".git")
                return fail("{}: it is not empty, so nothing was written", folder.string());
        }
    }
    const fs::path engine = os::program_file().parent_path().parent_path();
    if (!fs::exists(engine / "share/tactus")) {
        return fail("{} has no share/tactus; run the tactus that was built or installed with it", engine.string());
    }
    const auto files = project_files(engine / "share/tactus", folder.filename().string());
    if (!files) return std::unexpected(files.error());

    for (const auto& [path, content] : *files) {
        fs::create_directories((folder / path).parent_path());
        if (!(std::ofstream(folder / path, std::ios::binary | std::ios::noreplace) << content << std::flush)) {
            return fail("{}: {}", (folder / path).string(), std::generic_category().message(errno));
        }
    }
    fs::permissions(folder / "dev", fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                    fs::perm_options::add);
    fs::create_directory_symlink(engine, folder / ".tactus");
    return {};
}

std::string for_shell(std::string_view path) {
    const auto plain = [](unsigned char letter) {
        return std::isalnum(letter) || std::string_view("/._-").contains(static_cast<char>(letter));
    };
    if (std::ranges::all_of(path, plain)) return std::string(path);
    return "'" + filled(path, {{"'", R"('\'')"}}) + "'";
}

}  // namespace

int new_game(int argc, char** argv) {
    const std::string_view argument = argc == 2 ? argv[1] : "";
    if (asks_for_help(argument)) return print(new_usage);
    if (argument.empty() || argument.starts_with('-')) return misused("new", "name one folder", new_usage);
    Result<> written;
    try {
        written = write_project((fs::absolute(argument) / "").lexically_normal().parent_path());
    } catch (const fs::filesystem_error& error) {
        written = fail("{}: {}", error.path1().string(), error.code().message());
    }
    if (!written) {
        Log().error("{}", written.error().message);
        return failure;
    }
    std::printf("The game is ready. To build and start it:\n\n    cd %s && ./dev run\n", for_shell(argument).c_str());
    return success;
}

}  // namespace tactus::tools
