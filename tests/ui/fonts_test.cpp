#include <map>

#include "support/scratch_folder.hpp"
#include "ui/screen.hpp"

namespace tactus::tests {
namespace {

/// OpenType tables by their tags, in 16-bit words.
using FontTables = std::map<std::string, std::vector<int>>;

/// An em of 1,000, and one glyph for U+1F600 that advances by that much.
std::string font_file(FontTables tables) {
    tables.merge(FontTables{
        {"head", {1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1000, 1000, 0, 8, 2, 0, 0}},
        {"hhea", {1, 0, 1000, 0, 0, 1000, 0, 0, 1000, 1, 0, 0, 0, 0, 0, 0, 0, 2}},
        {"maxp", {1, 0, 2, 4, 1, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0}},
        {"hmtx", {1000, 0, 1000, 0}},
        {"cmap", {0, 1, 3, 10, 0, 12, 12, 0, 0, 28, 0, 0, 0, 1, 1, 0xf600, 1, 0xf600, 0, 1}}});
    const auto bytes = [](const std::vector<int>& words) {
        std::string made;
        for (const int word : words) made += {static_cast<char>(word >> 8), static_cast<char>(word)};
        return made;
    };
    const int count = static_cast<int>(tables.size());
    std::string directory = bytes({1, 0, count, 0, 0, 0}), body;
    for (const auto& [tag, words] : tables) {
        directory += tag;
        directory +=
            bytes({0, 0, 0, 12 + 16 * count + static_cast<int>(body.size()), 0, 2 * static_cast<int>(words.size())});
        body += bytes(words);
        body.resize((body.size() + 3) / 4 * 4);
    }
    return directory + body;
}

/// The glyph is a bar 200 wide.
FontTables with_outline(FontTables tables) {
    tables["glyf"] = {1, 0, 0, 200, 1000, 3, 0, 0x0101, 0x0101, 0, 0, 200, 0, 0, 1000, 0, -1000};
    tables["loca"] = {0, 0, 17};
    return tables;
}

struct MadeFont : testing::Test {
    Settings settings() const {
        Settings made = Screen::sized(120, 80);
        made.asset_root = folder.path;
        return made;
    }
    ui::Element show(FontTables tables, ui::TextStyle style) {
        write_file(folder / "made.ttf", font_file(std::move(tables)));
        screen.all.resource<ui::Theme>().fallback_fonts = {"made.ttf"};
        style.size = 40;
        style.colour = ui::white;
        return blackboard(screen.all).label("😀", std::move(style), {.anchor = ui::Anchor::top_left, .margin = 10});
    }

    ScratchFolder folder;
    Screen screen{{}, settings()};
};

TEST_F(MadeFont, AVariableOneIsDrawnAtWeightsOf400And700) {
    // Its weight runs from 100, the default, to 1,100, where the bar and the advance are 1,000 wider.
    const ui::Element label =
        show(with_outline({{"fvar", {1, 0, 16, 2, 1, 20, 0, 8, 0x7767, 0x6874, 100, 0, 100, 0, 1100, 0, 0, 256}},
                           {"gvar", {1,      0,  1,  0,      0,      26, 2,    0, 0, 26,    0, 0, 15,  // the header
                                     1,      10, 19, 0xa000, 0x4000,  // one peak, at the heaviest
                                     0x0047, 0,  0,  1000,   1000,   0,  1000, 0, 0, 0x8700}}}),  // all points' deltas
             {});
    for (const auto& [bold, gain] : {std::pair{false, 12}, {true, 24}}) {
        label.get<ui::Label>().style.bold = bold;
        const Picture2D picture(screen);
        EXPECT_NEAR(screen.state.rect(label).size().x, 40 + gain, 1);
        EXPECT_EQ(picture.red(10 + 8 + gain - 2, 30), 255);
        EXPECT_EQ(picture.red(10 + 8 + gain + 2, 30), 0);
    }
}

TEST_F(MadeFont, LayersKeepTheirColoursInsideAnOutline) {
    show(with_outline(
             {{"COLR", {0, 1, 0, 14, 0, 20, 1, 1, 0, 1, 1, 0}}, {"CPAL", {0, 1, 1, 1, 0, 14, 0, 0x2080, 0xffff}}}),
         {.outline = 4, .outline_colour = ui::rgb(0x0000ff)});
    const Picture2D picture(screen);
    EXPECT_EQ(picture.hex(14, 30), 0xff8020U);
    EXPECT_EQ(picture.hex(20, 30), 0x0000ffU);
}

TEST_F(MadeFont, ColourPicturesAreScaledToTheText) {
    // One red picture of 2 by 2, for an em of 2 pixels.
    show({{"CBLC", {3, 0, 0, 1, 0, 56, 0,      24,     0, 1, 0, 0, 0x0200, 0x0200, 0, 0, 0, 0, 0, 0,
                    0, 0, 0, 0, 1, 1,  0x0202, 0x2001, 1, 1, 0, 8, 1,      1,      0, 4, 0, 0, 0, 21}},
          {"CBDT", {3, 0, 0x0202, 0x0002, 0x0200, 0x00ff, 0xff00, 0x00ff, 0xff00, 0x00ff, 0xff00, 0x00ff, 0xff00}}},
         {});
    EXPECT_EQ(Picture2D(screen).count(0xff0000), 40 * 40);
}

}  // namespace
}  // namespace tactus::tests
