# awk -v shape=NAME -v n=COUNT -f shapes.awk: writes XML of one shape, whose size grows with n.
function pick(bound) { return int(rand() * bound) }
function word() { return sprintf("%c%c%s%d", 97 + pick(26), 97 + pick(26), pick(2) ? "an" : "or", pick(500)) }
function words(count,    text) { while (count-- > 0) text = text word() " "; return text word() }

function cell(value, column) {
    return sprintf("<Cell%s><Data Type=\"%s\">%s</Data></Cell>", column ? " Index=\"" column "\"" : "",
        value ~ /^[0-9]/ ? "Number" : "String", value)
}

function node(depth,    children) {
    printf "<node id=\"%d\"><name>%s</name>", pick(2 ^ 30), word()
    for (children = depth ? pick(4) : 0; children > 0; --children) node(depth - 1)
    printf "</node>"
}

function anyElement(depth,    name, children) {
    name = sprintf("%celement", 97 + pick(12))
    printf "<%s>", name
    if (depth == 0 || pick(5) == 0) printf "%s", word()
    else for (children = 1 + pick(3); children > 0; --children) anyElement(depth - 1)
    printf "</%s>", name
}

function record(i,    j, t) {
    if (shape == "attributes") {
        printf "<row id=\"%d\" name=\"%s\" city=\"%s\" price=\"%d.%02d\" day=\"2020-%02d-%02d\" stock=\"%d\" ok=\"true\"/>\n",
            i, words(1), word(), pick(900), pick(100), 1 + pick(12), 1 + pick(28), pick(50)
    } else if (shape == "texts") {
        printf "<doc id=\"%d\"><title>%s</title><body>%s</body></doc>\n", i, words(4), words(600)
    } else if (shape == "deep") {
        for (j = 0; j < 60; ++j) printf "<l%d><v>%d</v>", j, pick(1000)
        for (j = 59; j >= 0; --j) printf "</l%d>", j
        print ""
    } else if (shape == "namespaces") {
        printf "<item id=\"%d\">", i
        for (j = 0; j < 10; ++j) { t = pick(200); printf "<n%d:f xmlns:n%d=\"urn:space:%d\">%s</n%d:f>", t, t, t, word(), t }
        print "</item>"
    } else if (shape == "sparse") {
        printf "<item id=\"%d\">", i
        for (j = 0; j < 20; ++j) { t = j * 1000 + pick(1000); printf "<f%d>%d</f%d>", t, pick(100), t }
        print "</item>"
    } else if (shape == "types") {
        t = pick(500)
        printf "<item id=\"%d\" type=\"class%d\">", i, t
        for (j = 0; j < 20; ++j) if (j < 15 || pick(2)) printf "<f%d>%d</f%d>", (t * 7 + j * 13) % 900, pick(100), (t * 7 + j * 13) % 900
        print "</item>"
    } else if (shape == "pairs") {
        printf "<item id=\"%d\">", i
        for (j = 0; j < 20; ++j) printf "<param name=\"Feature %d\">%d</param>", j * 250 + pick(250), pick(1000)
        print "</item>"
    } else if (shape == "quantities") {
        printf "<item id=\"%d\"><price>%d.%02d USD</price><list>$%d,%03d.%02d</list><net>%d,%02d €</net>", i,
            pick(900), pick(100), 1 + pick(9), pick(1000), pick(100), pick(900), pick(100)
        printf "<weight>%d.%d %s</weight><discount>%d %%</discount></item>\n", pick(90), pick(10), pick(3) ? "kg" : "lb", pick(60)
    } else if (shape == "list") {
        printf "<point x=\"%d\" y=\"%d\"/>\n", pick(100000), pick(100000)
    } else if (shape == "tiny") {
        printf "<r><v>%d</v></r>\n", pick(1000)
    } else if (shape == "nested") {
        node(6)
        print ""
    } else if (shape == "mixed") {
        printf "<section id=\"%d\">", i
        for (j = 0; j < 5; ++j) printf "<para>%s <b>%s</b> %s <i>%s</i>.</para>", words(7), words(1), words(5), word()
        print "</section>"
    } else if (shape == "cdata") {
        printf "<page id=\"%d\"><html><![CDATA[<p>%s</p>]]></html></page>\n", i, words(200)
    } else if (shape == "references") {
        if (i == 1) {
            print "<categories>"
            for (j = 1; j <= n / 100; ++j) printf "<category id=\"%d\" parentId=\"%d\">%s</category>\n", j, pick(j), words(1)
            print "</categories>"
        }
        printf "<offer id=\"%d\"><name>%s</name><categoryId>%d</categoryId><parentId>%d</parentId><price>%d</price></offer>\n",
            i, words(2), 1 + pick(n / 100), pick(4) ? 0 : pick(i), pick(900)
    } else if (shape == "embedded") {
        printf "<event id=\"%d\"><details>{\"sku\": \"%s\", \"qty\": %d, \"ship\": {\"town\": \"%s\"}}</details>", i, word(), pick(50), word()
        printf "<reply><![CDATA[<stock site=\"%s\"><free>%d</free><note>%s</note></stock>]]></reply></event>\n", word(), pick(900), words(4)
    } else if (shape == "table") {
        # A positional table: a header row, and cells that state their column after a gap.
        if (i == 1) print "<Row>" cell("Article") cell("Name") cell("Colour") cell("Price") cell("Stock") "</Row>"
        t = pick(5)
        print "<Row>" cell("A-" i) cell(words(1)) (t ? cell(word()) : "") cell(pick(90000) / 100, t ? "" : 4) cell(pick(50)) "</Row>"
    } else if (shape == "random") {
        printf "<doc id=\"%d\">", i
        anyElement(4)
        print "</doc>"
    }
}

BEGIN {
    srand(1)
    print shape == "list" ? "<c><track id=\"1\"><name>one</name>" : "<c>"
    for (i = 1; i <= n; ++i) record(i)
    print shape == "list" ? "</track></c>" : "</c>"
}
