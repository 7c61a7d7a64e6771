#pragma once

#include "core/profile/counts/profile.h"

namespace pathlens::testing {

/// Mappings for one input, each of which a view must evaluate as `extract` does.
struct MappingCase {
    const char* name;
    std::string document;
    Settings settings;
    std::vector<std::string> mappings;
};

inline constexpr const char* ordersXml = R"(<all xmlns:p="urn:p"><head>h</head>
<order id="1" kind="a"><who><name>O'Neil \ "é"</name></who><p:tag>t1</p:tag><paid>True</paid><at>2024-02-03T04:05</at>
  <line sku="x"><qty> 2</qty><price cur="EUR">1.50</price><f n="Colour">red</f><f n="It's">5</f><note/></line>
  <line sku="y"><qty>3</qty><price cur="USD">20</price><f n="It's">6</f><f n="Colour">blue</f></line>
  <line sku="Y"><qty/><price>0.125</price><note>n</note></line></order>
<order id="2" kind="b"><who><name>Bo</name></who><paid>false</paid><at>2024-12-31T23:59:58</at>
  <line sku="y"><qty>4</qty><f n="Colour">green</f></line></order>
<order id="3" kind="a"/></all>)";

inline constexpr const char* ordersJson =
    R"({"id": 1, "a b": "x", "l": [{"s": "a", "t": ["u", "v"], "n": 1.25}, {"s": null, "t": "w"}], "g": [[1, 2], [3]],
        "m": {"k1": {"v": 1}, "k2": {"v": 2}}}
       {"id": 2, "a b": "", "l": {"s": "a", "t": [], "n": -3}, "m": {"k2": {"v": 3}}}
       {"id": 3, "l": [], "q\"": true})";

[[nodiscard]] inline std::vector<MappingCase> mappingCases()
{
    const std::string lines = "repeatingElement.xpath=/all/order/line";
    return {
        {"xml",
         ordersXml,
         {.record = "/all/order", .type = "none", .pairs = {{"/line/f", "@n"}}},
         {lines + "\nid.xpath=../@id\nid.type=integer\nwho.xpath=/all/order/who/name\nsku.xpath=@sku\nqty.xpath=qty\n"
                  "qty.type=integer\nprice.xpath=price\nprice.type=decimal\ncur.xpath=price/@cur\nnote.xpath=note\n"
                  "said.xpath=note/text()\ncolour.xpath=f[@n='Colour']\nits.xpath=f[@n=concat('It', \"'\", 's')]\n"
                  "second.xpath=f[2]/@n\nnone.xpath=qty[2]\ntag.xpath=../p:tag\nfirst.xpath=../line[1]/@sku",
          "namespace.own=urn:p\nrepeatingElement.xpath=/all/order[@kind='a' or @kind='b']\ntag.xpath=own:tag\n"
          "paid.xpath=paid\npaid.type=boolean\nmoment.xpath=at\nmoment.type=timestamp\n"
          "y.xpath=line[@sku='y']/qty\nusd.xpath=line[price/@cur='USD'][1]/@sku\nname.xpath=local-name()",
          "repeatingElement.xpath=/all/order[@kind='a']/line[@sku='y' or @sku='Y'][2]\nsku.xpath=@sku",
          lines + "[2]/f\nf.xpath=.\nsku.xpath=../@sku\nid.xpath=/all/order/@id"}},
        {"json",
         ordersJson,
         {.record = "/", .type = "none", .maps = {"/m"}},
         {std::string("repeatingElement.xpath=/l\n") +
              "id.xpath=/id\nab.xpath=/*[name()='a b']\ns.xpath=s\nt.xpath=t[2]\nn.xpath=n\n"
              "n.type=decimal\nk.xpath=../m/k2/v",
          "repeatingElement.xpath=/record/l/t\nt.xpath=.\nid.xpath=/record/id",
          "id.xpath=id\nq.xpath=/*[local-name()='q\"']\nq.type=boolean\nt.xpath=/l[s='a']/t[1]\ng.xpath=g[1]/item[2]",
          "repeatingElement.xpath=/g/item\ni.xpath=.",
          "repeatingElement.xpath=/m/*\nk.xpath=local-name(.)\nv.xpath=v"}},
        {"documents",
         "<o n='1'><v>a</v></o><o n='2'/>",
         {.record = "/", .type = "none"},
         {"n.xpath=/o/@n\nv.xpath=o/v"}},
        {"records of several names",
         "<d><a><t>1</t></a><b><t>2</t></b><a/></d>",
         {.record = "/d/*"},
         {"repeatingElement.xpath=/d/a\nt.xpath=t", "repeatingElement.xpath=/d/*\nt.xpath=t\nn.xpath=local-name()"}},
    };
}

} // namespace pathlens::testing
