#pragma once

#include <fmt/format.h>

#include <string>

namespace pathlens::testing {

/// Observations at `/data/Series/Obs`, in series whose identity is a name/value list. The first is in AT, the next in
/// BE.
[[nodiscard]] inline std::string seriesDocument(std::size_t series = 2)
{
    std::string document = "<data>";
    for (std::size_t at = 0; at < series; ++at) {
        document +=
            fmt::format(R"(<Series><SeriesKey><Value id="FREQ" value="A"/><Value id="AREA" value="{}"/></SeriesKey>)"
                        R"(<Attributes><Value id="DECIMALS" value="{}"/><Value id="SOURCE" value="s"/></Attributes>)",
                        at == 0 ? "AT" : "BE", at + 1);
        for (int year = 2001; year <= 2008; ++year)
            document +=
                fmt::format(R"(<Obs><Period>{}</Period><Amount>{}.5</Amount></Obs>)", year, at * 10 + year % 10);
        document += "</Series>";
    }
    return document + "</data>";
}

/// Six products at `/c/PRODUCT`, whose features have ids and parents of their own.
[[nodiscard]] inline std::string featureDocument()
{
    std::string document = "<c>";
    for (int at = 1; at <= 6; ++at) {
        document += fmt::format(
            "<PRODUCT><PID>p{0}</PID>"
            "<FEATURE><FNAME>Weight</FNAME><FVALUE>{0}.5</FVALUE><FID>{0}1</FID><FPARENT_ID>-1</FPARENT_ID></FEATURE>"
            "<FEATURE><FNAME>Colour</FNAME><FVALUE>red{0}</FVALUE><FID>{0}2</FID><FPARENT_ID>{0}1</FPARENT_ID></"
            "FEATURE>"
            "</PRODUCT>",
            at);
    }
    return document + "</c>";
}

} // namespace pathlens::testing
