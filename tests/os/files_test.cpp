#include <fstream>
#include <thread>

#include <gmock/gmock.h>

#include <tactus/core/files.hpp>
#include <tactus/os/file.hpp>

#include "support/scratch_folder.hpp"

namespace tactus::tests {
namespace {

namespace fs = std::filesystem;

std::span<const std::byte> bytes_in(std::string_view words) { return std::as_bytes(std::span(words)); }

TEST(Paths, AreUtf8ToTheEngineToStreamsAndInMessages) {
    const ScratchFolder folder;
    const std::string name = "Zoë の 🦊";
    ASSERT_TRUE(tactus::write_file(folder / name, "saved"));
    EXPECT_TRUE(fs::directory_iterator(folder.path)->path().filename().u8string() == u8"Zoë の 🦊");
    std::string word;
    std::ifstream(folder / name) >> word;
    EXPECT_EQ(word, "saved");
    EXPECT_THAT(tactus::read_file(folder / name, 1).error().message, testing::HasSubstr(name));
}

TEST(Files, AreWrittenAndReadAtAnyOffset) {
    const ScratchFolder folder;
    const os::File written = os::File::create(folder / "file").value();
    EXPECT_FALSE(written.write(0, bytes_in("one\ntwo")));
    EXPECT_FALSE(written.write(1, bytes_in("N")));
    EXPECT_FALSE(written.sync());

    const os::File file = os::File::open(folder / "file").value();
    EXPECT_TRUE(file.is_regular());
    EXPECT_EQ(file.size(), 7U);
    std::string room(8, '.');
    const auto into = std::as_writable_bytes(std::span(room));
    EXPECT_EQ(file.read(1, into), 6U);
    EXPECT_EQ(room, "Ne\ntwo..");
    EXPECT_EQ(file.read(std::uint64_t{1} << 32, into), 0U);
}

TEST(Files, FailWithThePortableErrors) {
    const ScratchFolder folder;
    write_file(folder / "there", "kept");
    EXPECT_EQ(os::File::create(folder / "there").error(), std::errc::file_exists);
    EXPECT_EQ(read_file(folder / "there"), "kept");
    EXPECT_EQ(os::File::open(folder / "absent").error(), std::errc::no_such_file_or_directory);
    EXPECT_EQ(os::File::create(folder / "absent/file").error(), std::errc::no_such_file_or_directory);
    EXPECT_FALSE(os::File::open(folder.path)->is_regular());
    EXPECT_TRUE(check_writable(folder / "new"));
    EXPECT_FALSE(check_writable(folder / "absent/new"));
}

TEST(Files, AClaimLastsUntilTheFileIsClosedAndKeepsNobodyFromReading) {
    const ScratchFolder folder;
    os::File journal = os::File::create(folder / "journal").value();
    journal.claim();
    EXPECT_FALSE(journal.write(0, bytes_in("edit")));
    EXPECT_TRUE(os::File::open(folder / "journal")->is_claimed());
    EXPECT_EQ(tactus::read_file(folder / "journal", 4).value(), "edit");
    journal = {};
    EXPECT_FALSE(os::File::open(folder / "journal")->is_claimed());
}

TEST(FolderLocks, MakeWritersTakeTurnsHoweverTheySpellTheFolder) {
    const ScratchFolder folder;
    const auto add_marks = [&](const fs::path& spelling) {
        for (int turn = 0; turn < 20; ++turn) {
            const FolderLock lock(spelling);
            EXPECT_TRUE(tactus::write_file(folder / "marks", read_file(folder / "marks") + '|'));
        }
    };
    std::jthread other(add_marks, folder.path / ".");
    add_marks(folder.path);
    other.join();
    EXPECT_EQ(read_file(folder / "marks").size(), 40U);
}

}  // namespace
}  // namespace tactus::tests
