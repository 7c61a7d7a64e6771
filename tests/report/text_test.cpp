#include "core/base/text.h"
#include "core/report/report.h"
#include "tests/support/describe.h"
#include "tests/support/inline_input.h"

#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;

class ReportTextTest : public QObject {
    Q_OBJECT

    static QString reportOf(const Profile& profile, const ReportOptions& options = {})
    {
        std::string report;
        writeTextReport(profile, options, [&](std::string_view piece) { report += piece; });
        return toQString(report);
    }

private Q_SLOTS:
    void anEmptyArrayIsNoItemThatLacksAPath()
    {
        const QString report =
            reportOf(*profileOf(R"([{"a":[{"x":1,"y":1},{"x":2}]},{"a":[]},{"a":[]}])", {.record = "/"}));
        QVERIFY2(report.contains("in every a") && report.contains("in 50% of a"), qPrintable(report));
    }

    void whatTheTypesShareIsSaidOnce()
    {
        const auto profile = profileOf(repeated(20, R"({"type":"a","price":#,"note":"n","wheels":2})", "\n") +
                                       repeated(20, R"({"type":"b","price":#,"note":null})", "\n") +
                                       repeated(20, R"({"type":"c","price":#,"note":"n"})", "\n"));
        const QString report = reportOf(*profile);
        const QString paths = report.mid(report.indexOf("Shared by all types: 60 records"));
        QCOMPARE(paths.count("/price"), 1);
        QVERIFY2(paths.indexOf("/price") < paths.indexOf("Type a"), qPrintable(report));
        QVERIFY2(paths.indexOf("/wheels") > paths.indexOf("Type a"), qPrintable(report));
        QCOMPARE(paths.count("/note"), 3);
        QVERIFY(reportOf(*profile, {.isComplete = true}).count("/price ") >= 3);
    }

    void everyPathOfATypesOwnIsNamed_data()
    {
        QTest::addColumn<int>("paths");
        QTest::newRow("on lines of their own") << 60;
        QTest::newRow("in a list of names") << 150;
    }

    void everyPathOfATypesOwnIsNamed()
    {
        QFETCH(int, paths);
        const std::string types = "abcdefgh";
        std::string input;
        for (const char type : types) {
            const std::string own = repeated(paths, std::string("\"") + type + R"(_#_x":1)", ",");
            input += repeated(3, std::string(R"({"type":")") + type + R"(","g":{)" + own + "}}", "\n");
        }
        const QString report = reportOf(*profileOf(input, {.type = "type", .findsFolds = false}));
        for (const char type : types) {
            for (int number = 1; number <= paths; ++number)
                QVERIFY2(report.contains(QString("%1_%2_x").arg(type).arg(number)), qPrintable(report));
        }
    }

    void aLongConditionIsListedOnlyOnRequest()
    {
        const std::string kinds = repeated(20, R"({"kind":"with a parent #","parent":1})", "\n") + '\n' +
                                  repeated(20, R"({"kind":"without #"})", "\n") + '\n';
        const auto profile = profileOf(repeated(10, kinds), {.type = "none"});
        const QString report = reportOf(*profile);
        QVERIFY2(report.contains("when /kind is one of 20 values"), qPrintable(report));
        QVERIFY(reportOf(*profile, {.isComplete = true}).contains("'with a parent 19', 'with a parent 2'"));
    }
};

QTEST_GUILESS_MAIN(ReportTextTest)
#include "text_test.moc"
