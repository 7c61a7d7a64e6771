#pragma once

#include "core/sample/sample.h"
#include "tests/support/describe.h"

#include <fmt/format.h>

namespace pathlens::testing {

inline std::string sampleDocument(std::uint32_t records)
{
    std::string document;
    writeSample({.records = records}, [&](std::string_view piece) { document += piece; });
    return document;
}

/// Texts that some client, loader or literal syntax would change, as JSON strings.
inline constexpr std::array awkwardTexts{R"("")",
                                         R"(" ")",
                                         R"(" padded ")",
                                         R"("NULL")",
                                         R"("\\N")",
                                         R"x("(null)")x",
                                         R"("a\n\\.\nb")",
                                         R"("\\.")",
                                         R"("cr\r\nlf\r")",
                                         R"("tab\tback\\slash\\")",
                                         R"("back\\\nslash")",
                                         R"("it's \"quoted\"")",
                                         R"("'); DROP TABLE record; --")",
                                         R"x(":x :'x' $(x) ${x} &x $$ {} %s")x",
                                         R"("a;\nGO\n/\n.quit\n\\q\n:r x\nb")",
                                         R"("\ufeffGr\u00f6\u00dfe \ud83d\udeb2")",
                                         R"("nul\u0000\\0")",
                                         R"("\u001a\u007f")",
                                         R"("[1, {\"a\": 2}]")",
                                         "null",
                                         "[]",
                                         "{}"};

/// The texts as values, keys, types and member names, in enough columns for either shape of view.
inline std::string awkwardDocument(int padding)
{
    std::string document;
    for (const std::string_view text : awkwardTexts) {
        document += fmt::format(R"({{"id": {0}, "text": {0}, "list": [{{"a": {0}}}, {{"a": "b"}}], {1} "select": 1)",
                                text, repeated(padding, R"("pad#": #,)"));
        if (text.front() == '"')
            document += fmt::format(R"(, {0}: {0})", text);
        document += R"(, "Size": 1, "size": 2, "size_1": 3, "record_id": "own", "xmin": 4})"
                    "\n";
    }
    return document;
}

inline constexpr std::string_view typedDocument = R"(<c version="2"><head><made>3.12.2021</made></head>
<p><no>1</no><flag>true</flag><cap>True</cap><n>70000001 </n><big>9300000000000000001</big><zip>00420</zip>
  <huge>1234567890123456789012345678901234567890.5</huge><net>1.234,50</net><rev>2.10</rev><e>1.5e10</e>
  <day>31.01.2021</day><iso>2021-02-03</iso><at>04:05:06</at><made>2021-02-03 04:05:06.250</made>
  <zoned>2022-06-01T10:00:00+09:00</zoned><nano>2021-02-03T04:05:06.123456789</nano><d>H<sub>2</sub>O</d>
  <cost>1 299,50 €</cost><area>2.5 m2</area></p>
<p><no>2</no><flag>false</flag><cap>FALSE</cap><n>-9223372036854775807</n><big>1</big><zip>01067</zip>
  <huge>0.1</huge><net>8,05</net><rev>-0.5</rev><e>2.5E-3</e>
  <day>3.2.2021</day><iso>1999-12-31</iso><at>23:59:59.5</at><made>2021-02-04T07:08:09</made>
  <zoned>2022-06-01T10:00:00Z</zoned><nano>2021-02-03T04:05:06.1</nano><d/>
  <cost>-$5</cost><area>30 sq ft.</area></p>
<p><no>3</no><flag/><n> </n><net/><day/><zip/><at>04:05</at><made>2021-02-03T04:05</made>
  <zoned>2022-06-01 10:00-0330</zoned></p>
</c>)";

/// The types read `v` and `day` differently from each other, and from the view of all types.
inline std::string twoReadingsDocument()
{
    return "<c>" + repeated(6, R"(<p type="a"><v>1.234,5</v><day>31/01/2021</day><w>7 </w><x>#</x></p>)") +
           repeated(6, R"(<p type="A"><v>1.234</v><day>03/04/2021</day><w>seven</w><y>#</y></p>)") + "</c>";
}

inline constexpr std::string_view nestedDocument = R"(
{"no": 1, "m": [[1], [2, 3], []], "parts": [], "tags": ["a", null, ""], "box": [{"in": [{"deep": [1, 2]}, {"deep": [3]}]}]}
{"no": 2, "m": [[4, 5, 6, 7, 8, 9]], "parts": [{"n": "bolt"}, {}], "tags": null, "box": [{"in": []}, {"in": {"deep": 4}}]}
{}
)";

inline std::string foldedDocument()
{
    const std::string params = R"(<param name="Colour">red #</param><param name="Weight" unit="g">#,5</param>)"
                               R"(<param name="Tag">a</param><param name="Tag">b</param><param name="It's">#</param>)";
    const std::string header = "<header>" + repeated(20, "<h#>#</h#>") + "</header>" +
                               repeated(7, R"(<brand no="#"><name>b#</name><code>x</code><code>y</code></brand>)");
    return "<c>" + header +
           repeated(2, R"(<shelf no="#">)" + repeated(20, "<p id='#'>" + params + "</p>") + "</shelf>") + "</c>";
}

inline std::string wideDocument(int columns)
{
    return repeated(2, "{" + repeated(columns, R"("f#": #)", ",") + "}\n");
}

} // namespace pathlens::testing
