#include <gmock/gmock.h>

#include <tactus/core/type.hpp>

namespace tactus {
namespace {

struct Door {};
template <class... Ts>
struct Box {};

TEST(TypeNames, AreTheSameWithWhicheverCompilerThisIs) {
    EXPECT_EQ(type_name<Door>(), "Door");
    EXPECT_EQ((type_name<Box<unsigned long long, short, const char*, Box<Door>>>()),
              "Box<long long unsigned int, short int, const char*, {anonymous}::Box<{anonymous}::Door> >");
}

TEST(TypeNames, AreReadFromEachCompilersSignature) {
    for (const char* signature : {
             "std::string_view tactus::type_name() [with T = game::Box<{anonymous}::belong, Box<long unsigned int> >; "
             "std::string_view = std::basic_string_view<char>]",
             "std::string_view __cdecl tactus::type_name(void) "
             "[T = game::Box<(anonymous namespace)::belong, Box<unsigned long>>]",
             "class std::basic_string_view<char,struct std::char_traits<char> > __cdecl tactus::type_name<"
             "struct game::Box<enum `anonymous namespace'::belong,class Box<unsigned long> > >(void)",
         }) {
        EXPECT_EQ(detail::type_name_in(signature), "Box<{anonymous}::belong, Box<long unsigned int> >") << signature;
    }
    EXPECT_EQ(detail::type_name_in("class std::string_view __cdecl tactus::type_name<struct Door>(void)"), "Door");
}

}  // namespace
}  // namespace tactus
