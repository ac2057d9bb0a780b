#include <algorithm>
#include <iterator>
#include <set>
#include <sstream>

#include <gmock/gmock.h>

#include "support/scratch_folder.hpp"

namespace tactus::tests {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> files_under(const std::vector<std::string>& folders, const std::vector<std::string>& extensions) {
    std::vector<fs::path> files;
    for (const std::string& folder : folders) {
        for (const auto& entry : fs::recursive_directory_iterator(fs::path(TACTUS_SOURCES) / folder)) {
            if (std::ranges::contains(extensions, entry.path().extension().string())) files.push_back(entry);
        }
    }
    return files;
}

/// What lies between each `open` and the next `close`.
std::vector<std::string> enclosed(const std::string& content, std::string_view open, std::string_view close) {
    std::vector<std::string> found;
    for (std::size_t at = content.find(open); at != std::string::npos; at = content.find(open, at)) {
        at += open.size();
        found.push_back(content.substr(at, content.find(close, at) - at));
    }
    return found;
}

std::string without_spaces(std::string code) {
    std::erase_if(code, [](char c) { return c == ' ' || c == '\n'; });
    return code;
}

std::set<std::string> words_of(std::string code) {
    std::ranges::replace_if(code, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; }, ' ');
    std::istringstream stream(code);
    return {std::istream_iterator<std::string>(stream), {}};
}

std::vector<fs::path> pages() {
    std::vector<fs::path> all = files_under({"docs"}, {".md"});
    all.emplace_back(TACTUS_SOURCES "/README.md");
    return all;
}

TEST(Docs, TheirCodeIsTakenFromFilesThatAreCompiled) {
    std::string compiled;
    for (const fs::path& file : files_under({"examples", "tests"}, {".cpp", ".hpp", ".c", ".wgsl"}))
        compiled += without_spaces(read_file(file));
    int blocks = 0;
    for (const fs::path& page : pages()) {
        for (const char* fence : {"```cpp\n", "```c\n", "```wgsl\n"}) {
            for (const std::string& code : enclosed(read_file(page), fence, "```")) {
                ++blocks;
                EXPECT_TRUE(compiled.contains(without_spaces(code)))
                    << page << " has code that no example or test has:\n"
                    << code;
            }
        }
    }
    EXPECT_GT(blocks, 0);
}

/// The names by which links reach the page's headings.
std::set<std::string> anchors_of(const fs::path& page) {
    std::set<std::string> anchors;
    for (const std::string& heading : enclosed(read_file(page), "## ", "\n")) {
        std::string anchor;
        for (const unsigned char c : heading) {
            if (c == ' ' || c == '-') anchor += '-';
            if (std::isalnum(c) != 0 || c == '_') anchor += static_cast<char>(std::tolower(c));
        }
        anchors.insert(anchor);
    }
    return anchors;
}

TEST(Docs, TheirLinksLeadToFilesAndHeadings) {
    std::vector<fs::path> linking = pages();
    linking.emplace_back(TACTUS_SOURCES "/CHANGELOG.md");
    for (const fs::path& page : linking) {
        for (const std::string& link : enclosed(read_file(page), "](", ")")) {
            const bool is_lambda =
                link.find_first_of(" &") != std::string::npos || link.find_first_of(".#") == std::string::npos;
            if (is_lambda || link.starts_with("http")) continue;
            const std::size_t hash = link.find('#');
            const fs::path target = hash == 0 ? page : page.parent_path() / link.substr(0, hash);
            const bool leads_somewhere =
                fs::exists(target) && (hash == std::string::npos || anchors_of(target).contains(link.substr(hash + 1)));
            EXPECT_TRUE(leads_somewhere) << page << " links to " << link;
        }
    }
}

TEST(Docs, TheReadmeListsEveryPage) {
    const std::string readme = read_file(TACTUS_SOURCES "/README.md");
    const std::string manual = readme.substr(readme.find("## Manual"));
    for (const fs::path& page : files_under({"docs"}, {".md"}))
        EXPECT_TRUE(manual.contains(page.lexically_relative(TACTUS_SOURCES).generic_string())) << page;
}

TEST(Docs, TheApiSummaryNamesOnlyWhatPublicHeadersHave) {
    std::set<std::string> known;
    for (const fs::path& header : files_under({"src"}, {".hpp"})) {
        if (!header.string().contains("/detail/")) known.merge(words_of(read_file(header)));
    }
    std::string code;
    bool inside = false;
    for (const char c : read_file(TACTUS_SOURCES "/docs/learning/api.md")) {
        inside ^= c == '`';
        if (inside) code += c;
    }
    const std::set<std::string> named = words_of(code);
    EXPECT_GT(named.size(), 200U);
    for (const std::string& name : named) EXPECT_TRUE(known.contains(name)) << name;
}

TEST(Modules, LeaveTheSystemsHeadersToOs) {
    const std::set<std::string> systems{"dirent.h", "dlfcn.h", "fcntl.h", "poll.h",   "pthread.h", "pwd.h",
                                        "sched.h",  "spawn.h", "io.h",    "unistd.h", "windows.h", "winsock2.h"};
    for (const fs::path& file : files_under({"src", "tools", "examples"}, {".cpp", ".hpp", ".c", ".h"})) {
        const std::string path = file.lexically_relative(TACTUS_SOURCES).generic_string();
        if (path.starts_with("src/tactus/os/posix/") || path.starts_with("src/tactus/os/windows/")) continue;
        for (const std::string& header : enclosed(read_file(file), "#include <", ">"))
            EXPECT_FALSE(systems.contains(header) || header.starts_with("sys/")) << file << " includes " << header;
    }
}

TEST(Modules, IncludeOnlyThoseBeforeThem) {
    const std::vector<std::string> order =
        enclosed(read_file(TACTUS_SOURCES "/src/tactus/CMakeLists.txt"), "add_subdirectory(", ")");
    const std::vector<std::string> independent{"physics", "animation", "audio"};
    ASSERT_GT(order.size(), 10U);
    for (auto module = order.begin(); module != order.end(); ++module) {
        for (const fs::path& file : files_under({"src/tactus/" + *module}, {".cpp", ".hpp", ".h"})) {
            for (const std::string& used : enclosed(read_file(file), "#include <tactus/", "/")) {
                const bool apart = *module == "control" || (std::ranges::contains(independent, *module) &&
                                                            std::ranges::contains(independent, used));
                EXPECT_TRUE(used == *module || (!apart && std::find(order.begin(), module, used) != module))
                    << file << " includes " << used;
            }
        }
    }
}

}  // namespace
}  // namespace tactus::tests
