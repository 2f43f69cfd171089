// The rules for ids, gaps, heights and the ends of a contact.
#include "tracks/tracks.hpp"

#include "support.hpp"

namespace jostle::testing {
namespace {

using Rules = Command;

TEST(Ids, NumbersAreOneIdHoweverWrittenAndComeFirst) {
  tracks::Ids ids;
  for (const char* id :
       {"b", "10", "9", "9.0", "9.000e+00", "09", "-1", "1.5", "12e3", "90000000000", "9e+10"}) {
    ids.person(id);
  }
  Words names;
  for (const std::uint32_t person : ids.in_order()) names.push_back(ids.name(person));
  EXPECT_EQ(names, (Words{"-1", "1.5", "09", "9", "10", "12e3", "90000000000", "b"}));
}

TEST_F(Rules, AGapEndsOneContactAndBeginsAnother) {
  const std::string table =
      "id,t,x,y\n1,0,0,0\n1,1,0,0\n1,2,0,0\n1,3,0,0\n1,4,0,0\n"
      "2,0,0.4,0\n2,1,0.3,0\n2,3,0.4,0\n2,4,0.6,0\n";
  EXPECT_EQ(contacts(table).out,
            contacts_header +
                "1,2,0.000000000,1.000000000,0.300000000,appearance,disappearance\n"
                "1,2,3.000000000,3.500000000,0.400000000,appearance,separation\n");
  EXPECT_EQ(contacts(table, "--max-gap 2").out,
            contacts_header + "1,2,0.000000000,3.500000000,0.300000000,appearance,separation\n");
  EXPECT_EQ(parse_csv(contacts(table, "--min-duration 0.5").out).size(), 2U);
  EXPECT_EQ(parse_csv(contacts(table, "--min-duration 0.6").out).size(), 1U);
}

TEST_F(Rules, AContactCanLastAnInstant) {
  EXPECT_EQ(contacts("id,t,x,y\n1,0,0,0\n1,1,0,0\n2,1,0.1,0\n2,2,0.1,0\n").out,
            contacts_header + "1,2,1.000000000,1.000000000,0.100000000,appearance,disappearance\n");
  EXPECT_EQ(contacts("id,t,x,y\n1,0,0,0\n1,1,0,0\n2,0,-1,0.5\n2,1,1,0.5\n").out,
            contacts_header + "1,2,0.500000000,0.500000000,0.500000000,approach,separation\n");
}

TEST_F(Rules, HeightsCountWhenTheySpanMoreThanABody) {
  const auto count = [&](const std::string& height, const std::string& flags) {
    return parse_csv(contacts("id,t,x,y,z\n1,0,0,0,0\n2,0,0,0," + height + "\n", flags).out).size();
  };
  EXPECT_EQ(count("2.5", ""), 1U);
  EXPECT_EQ(count("2.6", ""), 0U);
  EXPECT_EQ(count("2.6", "--plane"), 1U);
  EXPECT_EQ(count("1", "--3d"), 0U);
  EXPECT_EQ(count("180", "--unit cm"), 1U);
  EXPECT_EQ(count("", ""), 1U);
}

TEST_F(Rules, ARadiusHoldsUntilTheNextSample) {
  const std::string table =
      "id,t,x,y,radius\n1,0,0,0,0.1\n1,1,0,0,0.9\n1,2,0,0,0.1\n1,3,0,0,0.1\n"
      "2,0,1,0,0.2\n2,1,1,0,0.2\n2,2,1,0,0.2\n2,3,1,0,0.2\n";
  EXPECT_EQ(run("contacts", {write("walk", table)}).out,
            contacts_header + "1,2,1.000000000,2.000000000,1.000000000,approach,separation\n");
}

TEST_F(Rules, MapCoordinatesKeepTheirPrecision) {
  const std::string rows = replaced(passing_rows("{id},{t},500000{x},{y}"), "500000-", "-");
  EXPECT_EQ(contacts("id,t,x,y\n" + rows).out, passing_contacts);
}

}  // namespace
}  // namespace jostle::testing
