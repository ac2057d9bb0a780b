#include <string>

#include <gmock/gmock.h>

#include <tactus/core/clock.hpp>
#include <tactus/core/services.hpp>

namespace tactus {
namespace {

template <char Letter>
struct Signs {
    std::string& record;
    ~Signs() { record += Letter; }
};

TEST(Services, AreDestroyedInReverse) {
    std::string record;
    {
        Services services;
        services.provide<Signs<'a'>>(record);
        services.provide<Signs<'b'>>(record);
        services.provide<Signs<'c'>>(record);
    }
    EXPECT_EQ(record, "cba");
}

TEST(Services, ADefaultYieldsToWhatIsAlreadyProvided) {
    Services services;
    Clock& manual = services.provide<Clock, ManualClock>();
    EXPECT_EQ((&services.provide_default<Clock, SystemClock>()), &manual);
}

TEST(Services, MisuseNamesTheService) {
    Services services;
    EXPECT_THAT([&] { services.get<Clock>(); }, testing::ThrowsMessage<Misuse>(testing::EndsWith("service Clock")));
    services.provide<Clock, ManualClock>();
    EXPECT_THAT(([&] { services.provide<Clock, SystemClock>(); }),
                testing::ThrowsMessage<Misuse>(testing::HasSubstr("Clock is already provided")));
}

}  // namespace
}  // namespace tactus
