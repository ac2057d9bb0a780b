#include <random>

#include <tactus/core/utf8.hpp>
#include <tactus/ui/glyph_source.hpp>

#include "support/scratch_folder.hpp"
#include "ui/screen.hpp"

namespace tactus::tests {
namespace {

/// A source with no glyph ids of its own, as a browser's has none. Each character is a square of the text's size, and
/// its shade tells which it is, so that a screenshot can be read.
class Squares final : public ui::GlyphSource {
public:
    Result<ui::FontId> add_font(std::shared_ptr<const Bytes>) override { return fail("it takes no fonts"); }
    ui::FontMetrics metrics(ui::FontId, float size) override { return {size, 0}; }
    void shape(std::string_view word, bool right_to_left, std::span<const ui::FontId>, float size,
               std::vector<ui::ShapedGlyph>& glyphs) override {
        const auto first = std::ssize(glyphs);
        for (std::uint32_t at = 0, end = 1; at < word.size(); at = end++) {
            while (end < word.size() && (word[end] & 0xc0) == 0x80) ++end;
            const std::string_view letter = word.substr(at, end - at);
            if (!std::ranges::contains(letters, letter)) letters.emplace_back(letter);
            glyphs.push_back(
                {static_cast<std::uint32_t>(std::ranges::find(letters, letter) - letters.begin()), at, size});
        }
        if (right_to_left) std::reverse(glyphs.begin() + first, glyphs.end());
    }
    ui::GlyphImage rasterise(std::uint32_t id, float size, float) override {
        const auto side = static_cast<std::uint32_t>(size);
        pixels_.assign(std::size_t{side} * side, static_cast<std::uint8_t>(id));
        return {0, -static_cast<int>(side), side, side, pixels_};
    }

    std::vector<std::string> letters{" "};

private:
    Bytes pixels_;
};

struct SquareText : testing::Test {
    /// From left to right as it is drawn in a box of ten squares, with a bar after each line.
    std::string shown(const std::string& words) {
        label.set_text(words);
        const Picture2D picture(screen);
        std::string seen;
        for (int y = 5; y < static_cast<int>(screen.state.rect(label).max.y); y += 10) {
            for (int x = 4; x < 80; x += 8) seen += source->letters.at(picture.red(x, y));
            while (seen.ends_with(' ')) seen.pop_back();
            seen += '|';
        }
        return seen;
    }

    Squares* source = nullptr;
    Screen screen{{[this](Services& services) { source = &services.provide<ui::GlyphSource, Squares>(); }},
                  Screen::sized(80, 48)};
    ui::Element board = blackboard(screen.all), label = board.label("", {.size = 8, .colour = ui::white});
};

TEST_F(SquareText, LinesBreakAndRunsAreOrderedAsTheirScriptsHaveIt) {
    EXPECT_EQ(shown("one two three four"), "one two|three four|");
    EXPECT_EQ(shown("a\r\n\nwell-meaning"), "a||well-|meaning|");
    EXPECT_EQ(shown("a unbreakableword"), "a|unbreakabl|eword|");
    EXPECT_EQ(shown("in\u00adcom\u00adpre\u00adhen\u00adsi\u00adble"), "incompre-|hensible|");
    EXPECT_EQ(shown("abcde\u00adfghij\u00adk"), "abcde-|fghijk|") << "the hyphen needs room too";
    EXPECT_EQ(shown("abcdef 10\u00a0kg"), "abcdef|10\u00a0kg|");
    EXPECT_EQ(shown("一二三四五六七八九十百"), "一二三四五六七八九十|百|");
    EXPECT_EQ(shown("一二三四五六七八九十。"), "一二三四五六七八九|十。|");
    EXPECT_EQ(shown("一二三四五六七八九「十」"), "一二三四五六七八九|「十」|");
    EXPECT_EQ(shown("a\xc3(\xed\xa0\x80z\xf0\x9f"), "a\uFFFD(\uFFFD\uFFFD\uFFFDz\uFFFD\uFFFD|");

    // Hebrew's first letters, by name so that no editor reorders them.
    const std::string a = "\u05d0", b = "\u05d1", c = "\u05d2";
    EXPECT_EQ(shown("x " + a + b + " " + c + " y"), "x " + c + " " + b + a + " y|");
    EXPECT_EQ(shown(a + b + " 1.5 xy!"), "!xy 1.5 " + b + a + "|");
    EXPECT_EQ(shown(a + b + " xxxxx yy " + c), "  xxxxx " + b + a + "|      " + c + " yy|");
}

TEST_F(SquareText, BracketsNumbersIsolatesAndOverridesFollowUnicode) {
    const std::string a = "\u05d0", b = "\u05d1", alef = "\u0627";
    const auto control = [](char32_t code) {
        std::string bytes;
        append_utf8(bytes, code);
        return bytes;
    };
    const std::string rli = control(0x2067), lri = control(0x2066), pdi = control(0x2069), rlo = control(0x202e);
    const auto visible = [&](const std::string& words) {
        std::string seen = shown(words);
        for (const std::string& mark : {rli, lri, pdi, rlo, std::string(" ")}) {
            while (seen.contains(mark)) seen.erase(seen.find(mark), mark.size());
        }
        return seen;
    };
    EXPECT_EQ(visible(a + " x(y) " + b), b + "x(y)" + a + "|") << "brackets go with the word before them";
    EXPECT_EQ(visible(a + " 1-2"), "1-2" + a + "|");
    EXPECT_EQ(visible(alef + " 1-2"), "2-1" + alef + "|") << "after Arabic, a hyphen does not join numbers";
    EXPECT_EQ(visible("x " + a + b + " 12"), "x12" + b + a + "|");
    EXPECT_EQ(visible("x " + rli + a + b + pdi + " 12"), "x" + b + a + "12|");
    EXPECT_EQ(visible("x" + rlo + "abc"), "xcba|");
    EXPECT_EQ(visible(a + lri + "x" + a + b + "y" + pdi + b), b + "x" + b + a + "y" + a + "|") << "three levels";
}

TEST_F(SquareText, AFullAtlasIsEmptiedOrGrownAndNothingGoesMissing) {
    for (int size = 100; size < 130; ++size) {
        label.get<ui::Label>() = {"abc", {.size = static_cast<float>(size), .colour = ui::white, .wrap = false}};
        ASSERT_EQ(Picture2D(screen).red(40, 40), 1) << size;
    }
    std::string many;
    for (char letter = 'z'; letter >= 'a'; --letter) many += letter;
    const auto pile = [&](float size) {
        for (const char letter : many)
            board.label({letter}, {.size = size, .colour = ui::white}, {.anchor = ui::Anchor::centre});
    };
    pile(200);
    screen.run();
    EXPECT_EQ(screen.state.stats().quads, 28U);
    EXPECT_THAT(screen.log, testing::Not(testing::Contains(testing::HasSubstr("left out"))));
    pile(1000);
    screen.run(2);
    EXPECT_THAT(screen.log, testing::Contains(testing::HasSubstr("left out")).Times(1));
    board.clear();
    label = board.label("", {.size = 8, .colour = ui::white});
    EXPECT_EQ(shown("well again"), "well again|");
}

TEST(Text, AnyBytesAreLaidOutAndMarksTakeNoRoom) {
    Screen screen;
    const ui::Element root = ui::root(screen.all, {.width = 200, .align = ui::Align::start});
    const ui::Element label = root.label("e"), field = root.text_field({});
    screen.run();
    const Rect bare = screen.state.rect(label);
    label.set_text("e\u0323\u0301");
    screen.click(field);
    EXPECT_EQ(screen.state.rect(label), bare);

    const std::vector<std::string> pieces{" ",      "\n",     "a",  "7",  "(",    ")",        "\u05d0", "\u0644",
                                          "\u0301", "\u200d", "漢", "😀", "\xff", "\xe2\x80", {'\0'}};
    constexpr Key keys[] = {Key::left, Key::right, Key::backspace, Key::delete_forward, Key::home, Key::end};
    std::mt19937 random(1);
    for (int round = 0; round < 300; ++round) {
        std::string noise;
        for (auto count = random() % 40; count > 0; --count) noise += pieces[random() % pieces.size()];
        label.set_text(noise);
        field.set_text(noise);
        screen.chord(random() % 2 ? Key::left_shift : Key::left_control, keys[random() % std::size(keys)]);
        screen.type(U"\u05d1");
        const std::string edited = field.get<const ui::TextField>().text;
        ASSERT_THAT(edited, testing::HasSubstr("\u05d1"));
        ASSERT_FALSE(edited.contains('\xff'));
        ASSERT_GE(screen.state.rect(label).size().y,
                  bare.size().y * static_cast<float>(1 + std::ranges::count(noise, '\n')));
    }
}

TEST(Text, FallbackFontsFillInAndABrokenOneIsNamed) {
    if (!std::filesystem::exists(TACTUS_FALLBACK_FONT)) GTEST_SKIP() << "this test needs DejaVu Sans";
    ScratchFolder folder;
    std::filesystem::copy_file(TACTUS_FALLBACK_FONT, folder / "wide font.ttf");
    write_file(folder / "broken.ttf", "<html>");
    Settings settings = Screen::sized(800, 600);
    settings.asset_root = folder.path;
    Screen screen({provide_dry_gpu}, settings);
    const ui::Element label = ui::root(screen.all).label("");
    const auto width = [&](const char* words) {
        label.set_text(words);
        screen.run();
        return screen.state.rect(label).size().x;
    };
    const float latin = width("Latin"), boxes = width("\u0633\u0633\u0633");
    screen.all.resource<ui::Theme>().fallback_fonts = {"broken.ttf", "wide font.ttf"};
    EXPECT_EQ(width("Latin"), latin);
    const float joined = width("\u0633\u0633\u0633");
    EXPECT_NE(joined, boxes);
    EXPECT_LT(joined, 2.7F * width("\u0633")) << "Arabic letters join";
    EXPECT_NEAR(width("Latin∮Latin"), 2 * latin + width("∮"), 2) << "one word in two fonts";
    screen.all.resource<ui::Theme>().font = "wide font.ttf";
    EXPECT_GT(width("Latin"), latin);
    EXPECT_THAT(screen.log, testing::Contains(testing::HasSubstr("broken.ttf: it is not a TrueType")).Times(1));
}

TEST(Text, InputMethodsAreToldWhereTheFieldIsAndFollowIt) {
    Screen screen;
    const ui::Element root = ui::root(screen.all, {.margin = 50, .width = 300});
    const ui::Element first = root.text_field({}), second = root.text_field({});
    const auto told = [&] {
        screen.run();
        const auto [corner, size] = screen.window().text_area();
        return Rect{corner, corner + size};
    };
    EXPECT_TRUE(told().empty());
    for (const ui::Element field : {first, second}) {
        screen.click(field);
        EXPECT_EQ(told(), screen.state.rect(field));
    }
    root.get<ui::Node>().margin = 90;
    const Rect moved = told();
    EXPECT_EQ(moved.min.x, 90);
    EXPECT_EQ(moved, screen.state.rect(second));
}

}  // namespace
}  // namespace tactus::tests
