#include "core/base/text.h"
#include "core/report/report.h"
#include "core/xsd/declared_rows.h"
#include "tests/support/inline_input.h"
#include "tests/support/scratch_folder.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;

class XsdReadingTest : public QObject {
    Q_OBJECT

    ScratchFolder m_folder;
    const std::string m_item = R"(<element name="item"><complexType><sequence>
        <element name="name" type="string"><annotation><documentation>What it
          is &lt;/script></documentation></annotation></element>
        <element name="size" type="int" minOccurs="0"/><element name="note" type="string" minOccurs="0"/>
        </sequence></complexType></element>)";

    /// Adds the prefix of XML Schema to tags and built-in types. The default namespace is the target.
    std::string write(const char* name, const std::string& body, const std::string& uri = {}) const
    {
        QString text = toQString(body);
        text.replace(QRegularExpression("<(/?)(?=[a-z])"), "<\\1xs:");
        text.replace(QRegularExpression("\"(string|int|decimal|date)\""), "\"xs:\\1\"");
        return m_folder.write(
            name,
            R"(<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:o="urn:o" elementFormDefault="qualified")" +
                (uri.empty() ? "" : " xmlns='" + uri + "' targetNamespace='" + uri + "'") + ">" + text.toStdString() +
                "</xs:schema>");
    }

    static QString fieldsOfRoot(const Xsd& xsd)
    {
        QStringList lines;
        for (const XsdField& field : xsd.types[xsd.elements.at(xsd.roots.at(0)).type].fields)
            lines << toQString((field.isAttribute ? "@" : "") + field.name.local + " " + describeOccurs(field) + " " +
                               describeType(xsd.types[field.type]) + (field.isRecursive ? " recursive" : ""));
        return lines.join("; ");
    }

    static QString errorOf(const std::string& file)
    try {
        return fieldsOfRoot(*readXsd(file));
    } catch (const Error& error) {
        return error.what();
    }

    QString remarks(const std::string& body, const std::string& document, const Settings& settings) const
    {
        const auto profile = profileOf(document, settings);
        QStringList lines;
        for (const DeclaredRow& row :
             declaredRows(*profile, *compareWithXsd(*profile, readXsd(write("a.xsd", body))))) {
            if (row.isRemarkable)
                lines << toQString(row.path + " " + row.status);
        }
        lines.sort();
        return lines.join("; ");
    }

    static Settings recordsAt(const char* path)
    {
        Settings settings;
        settings.record = path;
        return settings;
    }

private Q_SLOTS:
    void spellsOutContent_data()
    {
        QTest::addColumn<QString>("content");
        QTest::addColumn<QString>("definitions");
        QTest::addColumn<QString>("fields");
        QTest::newRow("choice") << R"(<choice><element name="a" type="int"/><sequence><element name="b" type="int"/>
            <element name="a" type="int" maxOccurs="2"/></sequence></choice>)"
                                << ""
                                << "a 1..2 int; b 0..1 int";
        QTest::newRow("groups")
            << R"(<group ref="g" maxOccurs="unbounded"/><attributeGroup ref="h"/>)"
            << R"(<group name="g"><sequence><element name="a" type="int"/><element name="a" type="int"/>
            <element name="no" maxOccurs="0" minOccurs="0"/></sequence></group><attributeGroup name="h">
            <attribute name="id" type="date" use="required"/><attribute ref="xml:lang"/></attributeGroup>)"
            << "@id 1 date; @lang 0..1 string; a 2..n int";
        const QString base = R"(<complexType name="B"><sequence><element name="a" type="int" minOccurs="0"/></sequence>
            <attribute name="x" type="int"/><attribute name="y" type="int"/></complexType>)";
        QTest::newRow("extension") << R"(<complexContent><extension base="B"><sequence><element name="b" type="int"/>
            </sequence></extension></complexContent>)"
                                   << base << "@x 0..1 int; @y 0..1 int; a 0..1 int; b 1 int";
        QTest::newRow("restriction")
            << R"(<complexContent><restriction base="B"><sequence><element name="a" type="int"/>
            </sequence><attribute name="x" use="prohibited"/></restriction></complexContent>)"
            << base << "@y 0..1 int; a 1 int";
        QTest::newRow("substitution") << R"(<sequence><element ref="h"/></sequence>)"
                                      << R"(<element name="h" type="int" abstract="true"/>
            <element name="a" substitutionGroup="h"/><element name="b" substitutionGroup="a"/>)"
                                      << "a 0..1 int; b 0..1 int";
        QTest::newRow("simple types")
            << R"(<attribute name="d" type="D"/><attribute name="l" type="L"/><attribute name="u" type="U"/>)"
            << R"(<simpleType name="C"><restriction base="decimal"><totalDigits value="9"/></restriction></simpleType>
            <simpleType name="D"><restriction base="C"><fractionDigits value="2"/><minInclusive value="0"/></restriction>
            </simpleType><simpleType name="L"><list itemType="int"/></simpleType>
            <simpleType name="U"><union memberTypes="C xs:date"/></simpleType>)"
            << "@d 0..1 D: decimal(9, 2), >= 0; @l 0..1 L: list of int; @u 0..1 U: union";
    }

    void spellsOutContent()
    {
        QFETCH(QString, content);
        QFETCH(QString, definitions);
        const QString body = "<element name='r'><complexType>" + content + "</complexType></element>" + definitions;
        QTEST(fieldsOfRoot(*readXsd(write("a.xsd", body.toStdString()))), "fields");
    }

    void marksRecursionAndKeepsNestedData()
    {
        const std::string part = R"(<element name="part"><complexType><sequence><element ref="part" minOccurs="0"/>
            </sequence></complexType></element>)";
        QCOMPARE(fieldsOfRoot(*readXsd(write("a.xsd", part))), "part 0..1 group recursive");
        QCOMPARE(remarks(part, "<part><part><part><odd>1</odd></part></part></part>", recordsAt("/part")),
                 "/part optional, always present; /part/part optional, always present; /part/part/odd undeclared; "
                 "/part/part/part allowed, never used");
    }

    void readsEachTypeOfALongCycleOnce()
    {
        QString body = "<element name='r' type='T0'/>";
        for (int at = 0; at < 2000; ++at)
            body += QString("<complexType name='T%1'><all><element name='a' type='T%2'/><element name='b' type='T%2'/>"
                            "</all></complexType>")
                        .arg(at)
                        .arg((at + 1) % 2000);
        const auto xsd = readXsd(write("a.xsd", body.toStdString()));
        QCOMPARE(xsd->types.size(), 2000U);
        QCOMPARE(fieldsOfRoot(*xsd), "a 1 T1 recursive; b 1 T1 recursive");
    }

    void followsIncludesImportsAndRedefinitions()
    {
        write("sub/plain.xsd", R"(<simpleType name="S"><restriction base="string"><maxLength value="3"/></restriction>
            </simpleType><complexType name="T"><sequence><element name="a" type="S"/></sequence></complexType>)");
        write("other.xsd", R"(<include schemaLocation="other.xsd"/><element name="b" type="int"/>)", "urn:o");
        const auto xsd = readXsd(write("a.xsd", R"(<import namespace="urn:o" schemaLocation="urn:x/other.xsd"/>
            <redefine schemaLocation="sub/plain.xsd"><complexType name="T"><complexContent><extension base="T">
            <sequence><element ref="o:b"/></sequence></extension></complexContent></complexType></redefine>
            <element name="r" type="T"/>)",
                                       "urn:a"));
        QCOMPARE(fieldsOfRoot(*xsd), "a 1 S: string, at most 3 characters; b 1 int");
        QVERIFY(xsd->types[xsd->elements[0].type].find({Role::Child, "a", "urn:a"}));
        QCOMPARE(xsd->files.size(), 3U);
    }

    void namesWhatIsWrong()
    {
        const std::string missing = R"(<import namespace="urn:o" schemaLocation="gone.xsd"/>)";
        QVERIFY(errorOf(write("a.xsd", missing + "<element name='r' type='o:T'/>")).contains("imports gone.xsd"));
        QVERIFY(toQString(readXsd(write("a.xsd", missing))->notes.at(0)).contains("gone.xsd"));
        QVERIFY(errorOf(write("a.xsd", "<simpleType name='T'><restriction base='T'/></simpleType>"))
                    .contains("in terms of itself"));
        QVERIFY(errorOf(m_folder.write("a.xsd", "<a/>")).contains("no XSD"));
        QVERIFY(errorOf(m_folder.write("a.xsd", "<a>")).contains("not well-formed"));
    }

    void comparesDocumentsOrSingleRecords()
    {
        const std::string document =
            "<all><item><name>a</name><size>1</size></item><item><size>2</size><odd>x</odd></item></all>";
        const QString expected = "/name required, not always present; /note allowed, never used; /odd undeclared; "
                                 "/size optional, always present";
        QCOMPARE(remarks(m_item, document, recordsAt("/all/item")), expected);
        QCOMPARE(remarks(m_item + R"(<element name="all"><complexType><sequence><element ref="item" maxOccurs="9"/>
            </sequence></complexType></element>)",
                         document, recordsAt("/all/item")),
                 expected);
    }

    void followsInstanceTypesAndWildcards()
    {
        QCOMPARE(remarks(R"(<element name="r" type="B"/><complexType name="B"><anyAttribute namespace="##other"/>
            </complexType><complexType name="D"><complexContent><extension base="B"><sequence>
            <element name="d" type="int"/></sequence></extension></complexContent></complexType>)",
                         R"(<all xmlns:i="http://www.w3.org/2001/XMLSchema-instance" xmlns:o="urn:o">
            <r i:type="D"><d>1</d></r><r o:w="1" z="2"/></all>)",
                         recordsAt("/all/r")),
                 "/@w wildcard; /@z undeclared");
    }

    void comparesFoldedPaths()
    {
        Settings settings = recordsAt("/all/r");
        settings.pairs["/p"] = "@n";
        QCOMPARE(remarks(R"(<element name="r"><complexType><sequence><element name="p" maxOccurs="9"><complexType>
            <attribute name="n" use="required"/><attribute name="unit"/><attribute name="lang"/></complexType></element>
            </sequence></complexType></element>)",
                         R"(<all><r><p n="a" unit="g"/><p n="b" x="1"/></r><r><p n="a" unit="g"/></r></all>)",
                         settings),
                 "/p/@lang allowed, never used; /p[@n='a']/@unit optional, always present; /p[@n='b']/@x undeclared");
    }

    void reportsOneNamespaceMismatch()
    {
        const auto profile = profileOf("<item xmlns='urn:new'><name>a</name></item>", recordsAt("/item"));
        QVERIFY(!namespaceMismatch(*readXsd(write("a.xsd", m_item, "urn:new")), *profile->pathIndex));
        const auto xsd = readXsd(write("a.xsd", m_item, "urn:old"));
        const QString message = namespaceMismatch(*xsd, *profile->pathIndex).value_or(Error("none")).what();
        QVERIFY(message.contains("urn:new") && message.contains("urn:old"));
        const auto declared = compareWithXsd(*profile, xsd);
        QCOMPARE(declared->notes.size(), 1U);
        QCOMPARE(declared->count(Verdict::Undeclared), 0U);
    }

    void showsInReports()
    {
        const auto profile = profileOf("<item><name>a</name></item>", recordsAt("/item"));
        ReportOptions options;
        options.declared = compareWithXsd(*profile, readXsd(write("a.xsd", m_item)));
        const auto written = [&](decltype(&writeTextReport) report) {
            QByteArray bytes;
            report(*profile, options, [&](std::string_view piece) { bytes += std::string(piece).c_str(); });
            return bytes;
        };
        QVERIFY(written(writeTextReport).contains("allowed, never used"));
        QVERIFY(written(writeHtmlReport).contains("What it is &lt;/script&gt;"));
        const QJsonArray rows = QJsonDocument::fromJson(written(writeJsonReport)).object().value("declared").toArray();
        QCOMPARE(rows.last().toObject().value("documentation").toString(), "What it is </script>");
    }
};

QTEST_GUILESS_MAIN(XsdReadingTest)
#include "reading_test.moc"
