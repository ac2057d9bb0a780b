#include <gmock/gmock.h>

#include <tactus/assets/assets.hpp>
#include <tactus/assets/import/cook.hpp>
#include <tactus/assets/pack.hpp>
#include <tactus/core/log.hpp>
#include <tactus/core/workers.hpp>

#include "support/scratch_folder.hpp"

namespace tactus::tests {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

/// The file is one row of RGBA pixels.
Result<ImageData> import_row(std::span<const std::uint8_t> file, ColourSpace space) {
    if (file.size() % 4 != 0) return fail("it ends within a pixel");
    ImageData image{static_cast<std::uint32_t>(file.size() / 4), 1, {file.begin(), file.end()}, space};
    return finish_image(image).transform([&] { return image; });
}

std::string as_text(const Result<Bytes>& bytes) {
    return bytes ? std::string(bytes->begin(), bytes->end()) : bytes.error().message;
}

struct PackFiles : testing::Test {
    PackFiles() {
        fs::create_directories(root / "färger");
        write_file(root / "färger/赤.png", "abcdefgh");
        write_file(root / "lines.txt", lines);
    }

    Result<CookSummary> cook() { return cook_pack(root, file, workers, log, {.importers = {.image = import_row}}); }
    std::ptrdiff_t files_beside() const { return std::distance(fs::directory_iterator(scratch.path), {}); }

    /// Text mode would change each of these on Windows.
    const std::string lines = "one\ntwo\r\n\x1Athree";
    ScratchFolder scratch;
    fs::path root = scratch.path / "ресурсы", file = scratch.path / "игра.pack";
    Workers workers{2};
    Log log{[](Severity, std::string_view) {}};
};

TEST_F(PackFiles, HoldExactBytesUnderUtf8PathsWithForwardSlashes) {
    ASSERT_TRUE(cook());
    const auto pack = Pack::open(file).value();
    std::vector<std::string> paths;
    for (const Pack::Entry& entry : pack->entries()) paths.push_back(entry.path);
    EXPECT_THAT(paths, ElementsAre("färger/赤.png", "lines.txt"));
    EXPECT_EQ(as_text(pack->bytes("lines.txt")), lines);
    const ImageData image = pack->image("färger/赤.png", ColourSpace::srgb).value();
    EXPECT_THAT(image.level(0).pixels, testing::ElementsAreArray(std::string("abcdefgh")));
}

TEST_F(PackFiles, AreReadByTheSameSpellingsAsTheFolder) {
    ASSERT_TRUE(cook());
    for (const fs::path& source : {root, file}) {
        Assets assets(workers, log, {.root = source, .importers = {.image = import_row}});
        for (const char* spelling : {"färger/赤.png", "färger\\赤.png", "./färger/../färger/赤.png"})
            EXPECT_EQ(assets.wait(assets.image(spelling)).width, 2U) << source << spelling;
        const auto outside = assets.image("..\\игра.pack");
        assets.wait(outside);
        EXPECT_EQ(outside.state(), AssetState::failed);
    }
}

TEST_F(PackFiles, AreReplacedByCookingWhatChanged) {
    ASSERT_TRUE(cook());
    write_file(root / "lines.txt", "new");
    const CookSummary summary = cook().value();
    EXPECT_EQ(summary.cooked, 1U);
    EXPECT_EQ(summary.unchanged, 1U);
    EXPECT_EQ(summary.pack_bytes, fs::file_size(file));
    EXPECT_EQ(as_text(Pack::open(file).value()->bytes("lines.txt")), "new");
    EXPECT_EQ(files_beside(), 2);
}

TEST_F(PackFiles, StayWhenCookingFailsAndNoDraftIsLeft) {
    ASSERT_TRUE(cook());
    const std::string before = read_file(file);
    write_file(root / "broken.png", "abc");
    EXPECT_FALSE(cook());
    EXPECT_EQ(read_file(file), before);
    EXPECT_EQ(files_beside(), 2);
}

TEST_F(PackFiles, ThatAreCutOrAreNoFilesAreRefusedByName) {
    ASSERT_TRUE(cook());
    const auto pack = Pack::open(file).value();
    write_file(file, read_file(file).substr(0, 10));
    EXPECT_THAT(as_text(pack->bytes("lines.txt")), HasSubstr("truncated since it was opened"));
    EXPECT_THAT(Pack::open(file).error().message, HasSubstr("игра.pack: it is truncated"));
    EXPECT_THAT(Pack::open(root).error().message, HasSubstr("ресурсы: it is not a regular file"));
}

}  // namespace
}  // namespace tactus::tests
