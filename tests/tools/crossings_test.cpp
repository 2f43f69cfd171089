#include "support.hpp"

namespace jostle::testing {
namespace {

class Crossings : public Command {
 protected:
  // The rows below the header, for "id,frame,x,y" at 2 fps.
  std::string rows(const std::string& table, const std::string& flags) {
    const Outcome outcome =
        run("crossings --fps 2 " + flags, {write("walk", "id,frame,x,y\n" + table)});
    EXPECT_TRUE(outcome.out.starts_with("id,gate,time,frame,direction\n")) << outcome.log;
    return outcome.out.substr(outcome.out.find('\n') + 1);
  }
};

TEST_F(Crossings, BackAndForthThroughTwoGates) {
  const std::string walk = "a,10,0,-1\na,11,0,3\na,12,0,-1\n";
  const std::string gates = "--gate -1,0,1,0 --gate 1,2,-1,2";
  EXPECT_EQ(
      rows(walk, gates),
      "a,1,5.125000000,11,1\na,2,5.375000000,11,-1\na,2,5.625000000,12,1\na,1,5.875000000,12,-1\n");
  EXPECT_EQ(rows(walk, gates + " --first"), "a,1,5.125000000,11,1\na,2,5.375000000,11,-1\n");
}

TEST_F(Crossings, TimeIsWhenTheCenterLeavesTheLine) {
  EXPECT_EQ(rows("1,0,0,-1\n1,1,0,0\n1,2,0,0\n1,3,0,1\n", "--gate -1,0,1,0"),
            "1,1,1.000000000,3,1\n");
}

TEST_F(Crossings, NoneForATurnOnTheLineOrBesideThePostsOrInAGap) {
  const std::string walks = "1,0,0,-1\n1,1,0,0\n1,2,0,-1\n2,0,2,-1\n2,1,2,1\n3,0,0,-1\n3,4,0,1\n";
  EXPECT_EQ(rows(walks, "--gate -1,0,1,0"), "");
  EXPECT_EQ(rows(walks, "--gate -1,0,1,0 --max-gap 2"), "3,1,1.000000000,4,1\n");
}

TEST_F(Crossings, FirstHoldsAcrossAGap) {
  EXPECT_EQ(rows("1,0,0,-1\n1,1,0,1\n1,8,0,1\n1,9,0,-1\n", "--gate -1,0,1,0 --first"),
            "1,1,0.250000000,1,1\n");
}

TEST_F(Crossings, FrameComesFromTheFileOrCountsSamples) {
  const std::string line = "crossings --up y --gate -1,0,1,0";
  EXPECT_TRUE(
      mentions(run(line, {write("a", "id,t,x,y,z\n1,7,0,1,-3\n1,8,0,1,-1\n1,9,0,1,1\n")}).out,
               {"\n1,1,8.500000000,2,1\n"}));
  EXPECT_TRUE(mentions(run(line, {write("a", "id,t,frame,x,z\n1,8,80,0,-1\n1,9,90,0,1\n")}).out,
                       {"\n1,1,8.500000000,90,1\n"}));
  const Words two_rates = {write("a", "#fps 2\nid,frame,x,z\n1,4,0,-1\n1,6,0,1\n"),
                           write("b", "#fps 10\nid,frame,x,z\n2,0,0,-1\n2,10,0,1\n")};
  EXPECT_TRUE(
      mentions(run(line, two_rates).out, {"\n2,1,0.500000000,10,1\n1,1,2.500000000,6,1\n"}));
}

}  // namespace
}  // namespace jostle::testing
