// Ordinary mess gives the same result as a clean file.
#include <algorithm>
#include <random>

#include "readers/cells.hpp"
#include "support.hpp"

namespace jostle::testing {
namespace {

struct CleanFile {
  std::string header, rows, flags;
  std::string delimiter;
};

std::string as_utf16(std::string_view ascii, bool big_endian) {
  std::string wide;
  for (const char c : ascii) wide += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return wide;
}

std::string shuffled_lines(const std::string& text) {
  Words lines = split(text, '\n');
  std::shuffle(lines.begin(), lines.end(), std::mt19937(7));
  std::string result;
  for (const std::string& line : lines) result += line + "\n";
  return result;
}

std::map<std::string, std::string> messy_versions(const CleanFile& clean) {
  const auto& [header, rows, flags, delimiter] = clean;
  const std::string all = header + rows;
  std::string upper = all;
  for (char& c : upper) c = static_cast<char>(std::toupper(c));
  const std::string quoted =
      replaced(replaced(rows, delimiter, "\"" + delimiter + "\""), "\n", "\"\n\"");
  return {
      {"BOM", "\xEF\xBB\xBF" + all},
      {"UTF-16LE", "\xFF\xFE" + as_utf16(replaced(all, "\n", "\r\n"), false)},
      {"UTF-16BE", "\xFE\xFF" + as_utf16(all, true)},
      {"UTF-16 without a mark", as_utf16(all, false)},
      {"CRLF", replaced(all, "\n", "\r\n")},
      {"CR", replaced(all, "\n", "\r")},
      {"no last line end", all.substr(0, all.size() - 1)},
      {"decimal commas", replaced(replaced(all, delimiter, ";"), ".", ",")},
      {"decimal commas and tabs", replaced(replaced(all, delimiter, "\t"), ".", ",")},
      {"decimal commas and spaces", replaced(replaced(all, delimiter, " "), ".", ",")},
      {"commas", replaced(all, delimiter, ",")},
      {"quotes", header + "\"" + quoted.substr(0, quoted.size() - 1)},
      {"upper case", upper},
      {"stray spaces", replaced(replaced(all, delimiter, " " + delimiter + "  "), "\n", " \n ")},
      {"trailing delimiter", replaced(all, "\n", delimiter + "\n")},
      {"blank rows", "\n" + replaced(all, "\n", "\n\n  \n" + delimiter + delimiter + "\n")},
      {"title", "Run 3 of 12, filmed on 4 May 2024\n\n" + all},
      {"prose comment", "# Each row has a time and the x and y of one head\n" + all},
      {"any order", header + shuffled_lines(rows)},
      {"duplicates", all + rows},
      {"joined files", all + "\xEF\xBB\xBF" + all},
      {"typographic minus", header + replaced(rows, "-", "\xE2\x88\x92")},
      {"packed UTF-16", gzipped("\xFF\xFE" + as_utf16(all, false))},
  };
}

using Mess = Command;

TEST_F(Mess, GivesTheSameResult) {
  for (const CleanFile& clean :
       std::vector<CleanFile>{{"id,time,x,y\n", passing_rows("{id},{t},{x},{y}"), "", ","},
                              {"# framerate: 10\n# id\tframe\tx\ty\tz\n",
                               passing_rows("{id}\t{frame}\t{x}\t{y}\t1.7"), "", "\t"},
                              {"", passing_rows("{frame}.0\t{id}.0\t{x}\t{y}"), "--fps 10", "\t"},
                              {"", passing_rows("{id} {frame} {x} {y} 1.7"), "--fps 10", " "}}) {
    for (const auto& [name, content] : messy_versions(clean)) {
      const Outcome outcome = contacts(content, clean.flags);
      EXPECT_EQ(outcome.out, passing_contacts) << name << ":\n" << content << outcome.log;
    }
  }
}

TEST(Numbers, AreRoundedAsTheStandardLibraryRoundsThem) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 50'000; ++i) {
    std::string text = std::to_string(random()).substr(0, 1 + random() % 18);
    text.insert(random() % (text.size() + 1), 1, '.');
    if (i % 2 == 0) text.insert(0, 1, '-');
    ASSERT_EQ(readers::cell_number(text), std::stod(text)) << text;
  }
  for (const char* text : {".", "-.", "1.2.3", "1-", "--1"})
    EXPECT_FALSE(readers::cell_number(text));
}

TEST_F(Mess, UnitsRow) {
  const Outcome outcome =
      contacts("id;t;x;y\n;[ms];[cm];[cm]\n" + passing_rows("{id};{t}000;{x_cm};{y_cm}"));
  EXPECT_EQ(outcome.out, passing_contacts) << outcome.log;
}

TEST_F(Mess, LineEndsInsideQuotes) {
  const std::string rows = passing_rows("{id},{t},{x},{y},\"said \"\"hi\"\",\nand left\"");
  EXPECT_EQ(contacts("id,t,x,y,note\n" + rows).out, passing_contacts);
  expect_refusal("id,t,x,y,note\n" + rows + "1,9,?,0,\n", {"line 32"});
}

TEST_F(Mess, LineEndsAndCharactersThatStraddleABlock) {
  std::string text = "id,t,x,y\r\n";
  for (int copy = 0; copy < 8000; ++copy) text += "3,0,-9.5,7.25\r\n";
  for (const std::string& encoded : {text + "1,0,?,0", as_utf16(text + "1,0,?,0", false)}) {
    expect_refusal(encoded, {"line 8002"});
  }
  std::string emoji =
      as_utf16("id,t,x,y,note\n" + passing_rows("{id},{t},{x},{y},") + "3,0,-9.5,7.25,", false);
  for (const char* padding : {"", "a"}) {
    emoji += as_utf16(padding, false);
    for (int copy = 0; copy < 10'000; ++copy) emoji += std::string("\x3D\xD8\x00\xDE", 4);
  }
  EXPECT_EQ(contacts(emoji).out, passing_contacts);
}

TEST_F(Mess, EmptyPositionsAreMissingSamples) {
  const std::string clean = "id,t,x,y\n" + passing_rows("{id},{t},{x},{y}");
  for (const char* position : {",", "NaN,nan", "2.0,", "NA,0.0", "null,#N/A"}) {
    const std::string holed = replaced(clean, "1,2,2.0,0.0", std::string("1,2,") + position);
    const Outcome outcome = contacts(holed);
    EXPECT_EQ(outcome.out, contacts_header);
    EXPECT_TRUE(mentions(outcome.log, {"1 missing sample", "gaps       1", "--max-gap"}));
    EXPECT_EQ(contacts(holed, "--max-gap 2").out, passing_contacts);
  }
}

TEST_F(Mess, SkippedRowsAreCounted) {
  const std::string rows = passing_rows("{id},{t},{x},{y}");
  EXPECT_TRUE(mentions(contacts("Title\nid,t,x,y\n" + rows + "1,0,0,0\n#4,0,1,1\n").log,
                       {"1 duplicate row", "1 line above the table", "1 row commented out"}));
}

}  // namespace
}  // namespace jostle::testing
