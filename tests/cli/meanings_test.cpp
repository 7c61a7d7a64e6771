#include "tests/support/shell.h"

#include <QTest>

using namespace pathlens::testing;

/// The options `--meanings` and `--cast`, with the real program.
class MeaningOptionsTest : public QObject {
    Q_OBJECT

    std::optional<ScratchFolder> m_folder;

    ShellResult run(const QString& line) { return runShell(*m_folder, line); }

    QString types(const QString& input)
    {
        const QString query =
            "SELECT group_concat(data_type, ' ') FROM inventory WHERE path IN ('/n', '/sale', '/zip')";
        return run(QString(R"(pathlens-cli sql %1 --format csv --query "%2" | tail -1)").arg(input, query))
            .out.trimmed();
    }

private Q_SLOTS:
    void init()
    {
        m_folder.emplace();
        m_folder->write("one.json",
                        R"([{"id": 1, "n": 5, "sale": "Y", "zip": 10115}, {"id": 2, "n": 6, "sale": "N"}])");
        m_folder->write("two.json",
                        R"([{"id": 3, "n": "many", "sale": "N", "zip": 80331}, {"id": 4, "n": 7, "sale": "N"}])");
    }

    void theReportGivesTheReasons()
    {
        for (const char* format : {"text", "csv", "json"}) {
            const QString report = run(QString("pathlens-cli profile one.json --format ") + format).out;
            QVERIFY2(report.contains("words for yes and no") && report.contains("postal code"), qPrintable(report));
        }
    }

    void anOlderProjectIsOnlyOfferedThem()
    {
        QCOMPARE(types("one.json"), "integer boolean text");
        QCOMPARE(run("pathlens-cli profile one.json --save p.pathlens && "
                     R"(sed -i '/finds_meanings/d; s/^ "version": 3/ "version": 2/' p.pathlens)")
                     .exitCode,
                 0);
        QCOMPARE(types("--project p.pathlens"), "integer text integer");
        QVERIFY(run("pathlens-cli profile --project p.pathlens").err.contains("/sale as boolean, /zip as text"));
        QCOMPARE(run("pathlens-cli profile --project p.pathlens --save p.pathlens").exitCode, 0);
        QCOMPARE(types("--project p.pathlens"), "integer text integer");
        QVERIFY(
            run("pathlens-cli profile --project p.pathlens --meanings auto --save p.pathlens").err.contains("already"));
        QCOMPARE(types("--project p.pathlens"), "integer boolean text");
    }

    void aCastHoldsInTheProject()
    {
        QCOMPARE(types("one.json --cast /n=decimal --cast zip=integer"), "decimal boolean integer");
        QCOMPARE(run("pathlens-cli profile one.json --cast /n=decimal --save p.pathlens").exitCode, 0);
        QCOMPARE(
            run("pathlens-cli export --project p.pathlens --target sqlite --cast /sale=text --out o --save p.pathlens")
                .exitCode,
            0);
        QCOMPARE(types("--project p.pathlens"), "decimal text text");
        QCOMPARE(types("--project p.pathlens --cast /n=text"), "text text text");

        QVERIFY(run("pathlens-cli profile two.json --project p.pathlens").out.contains("'many' would be lost"));
        const ShellResult refused = run("pathlens-cli export two.json --project p.pathlens --out o");
        QCOMPARE(refused.exitCode, 2);
        QVERIFY(refused.err.contains("'many' would be lost"));
    }

    void aWrongCastIsRefused()
    {
        for (const char* cast : {"/n=integer", "/none=text", "/n=number", "/n"})
            QCOMPARE(run(QString("pathlens-cli profile two.json --cast ") + cast).exitCode, 2);
    }

    void driftGoesByMeaningsAndCasts()
    {
        const QString drift = run("pathlens-cli diff one.json two.json").out;
        QVERIFY2(drift.contains("integer became text") && !drift.contains("boolean became"), qPrintable(drift));
        QCOMPARE(run("pathlens-cli diff one.json two.json --cast /n=text").exitCode, 0);
    }
};

QTEST_GUILESS_MAIN(MeaningOptionsTest)
#include "meanings_test.moc"
