#include "core/base/text.h"
#include "core/database/database.h"
#include "core/export/export.h"
#include "core/profile/build_profile.h"
#include "core/read/read.h"
#include "tests/export/fixtures.h"
#include "tests/support/engine.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;

/// Runs the job once on a local cluster of two executors, and holds its tables against one desktop run.
class SparkJobTest : public QObject {
    Q_OBJECT

    /// Runs the job, and then the queries, which need its session's catalog.
    static constexpr std::string_view driver = R"(
import json, sys
from pyspark import cloudpickle
from pyspark.sql import SparkSession
sys.path.insert(0, "out/job")
import shred_job
cloudpickle.register_pickle_by_value(shred_job)
spark = SparkSession.builder.getOrCreate()
results = {"exit": shred_job.run(spark, shred_job.parse_options(["in", "--out", "parquet", "--cli", sys.argv[1]]))}
for query in open("queries.txt").read().splitlines():
    results[query] = [row[0] for row in spark.sql(query.replace(" FROM ", " FROM own_")).collect()]
results["names"] = [table.name for table in spark.catalog.listTables() if not table.isTemporary]
results["executors"] = len(spark.sparkContext._jsc.sc().statusTracker().getExecutorInfos()) - 1
json.dump(results, open("results.json", "w"))
)";

    ScratchFolder m_folder;
    std::shared_ptr<const Model> m_desktop;
    QJsonObject m_results;

    static QString joined(const QString& columns, const QString& from)
    {
        QStringList cells;
        for (const QString& column : columns.split(' '))
            cells.append(QString("COALESCE('' || %1, 'NULL')").arg(column));
        return "SELECT " + cells.join(" || '|' || ") + " FROM " + from;
    }

    const QString m_inventory =
        joined("record_type path records type_records value_count null_count empty_count distinct_count",
               "inventory WHERE path <> '/'");
    const QString m_records = joined("record_id record_key record_type source line", "record");
    const QString m_envelope = joined("source path value first_record_id last_record_id", "envelope_value");
    const QString m_books = joined("record_id record_key pages colour tag_1 tag_2", "v_book");
    const QString m_tags = joined("record_id tag", "v_book_tag");
    const QString m_pairs = joined("record_id name value", "v_param_pairs");
    const QString m_lamps = joined("record_key INT(watts*100) watts_unit", "v_lamp WHERE record_key LIKE 'z%'");
    const QString m_surprises = joined("kind subject occurrences", "surprise");

    [[nodiscard]] QStringList theirs(const QString& query) const
    {
        QStringList lines = m_results[query].toVariant().toStringList();
        lines.sort();
        return lines;
    }

    [[nodiscard]] QStringList ours(const QString& sql) const
    {
        Database database(m_desktop);
        QStringList lines;
        for (QSqlQuery query = database.run(sql); database.next(query);)
            lines.append(query.value(0).toString());
        lines.sort();
        return lines;
    }

private Q_SLOTS:
    void initTestCase()
    {
        if (!hasCondaProgram("spark-submit"))
            QSKIP("Spark is not installed");
        const std::string sample = m_folder.write(
            "in/1.xml",
            "<c v='1'>" +
                repeated(
                    20,
                    "<p id='b#' type='book'><pages>#</pages><tag>a</tag><tag>b#</tag><param name='Colour'>red #</param>"
                    "<param name='Size'>#</param></p><p id='l#' type='lamp'><watts>#,5 W</watts></p>") +
                "</c>");
        // Alone, these would be read otherwise: one record, no list, no fold, no key and no type.
        m_folder.write("in/2.xml",
                       "<c v='2'><p id='x' type='book'><tag>only</tag><param name='Colour'>it's</param></p></c>");
        m_folder.write("in/3.xml", "<c><p><pages/></p></c>");
        m_folder.write("in/4.xml", "<c><p id='z1' type='lamp'><watts>1000,25 kW</watts><new>1</new></p>"
                                   "<p id='z2' type='lamp'><watts>dim</watts></p>"
                                   "<p id='z3' type='lamp'><watts>1,5</watts><watts>9,5</watts></p></c>");
        const Settings settings{.record = "/c/p", .key = "@id", .type = "@type", .pairs = {{"/param", "@name"}}};
        writeExport(buildProfile(readTape({{sample, std::nullopt}}), settings), {.target = "spark", .prefix = "own"},
                    m_folder.path("out"));
        m_desktop = buildModel(buildProfile(readTape({{m_folder.path("in"), std::nullopt}}), settings));

        const QStringList queries{m_inventory, m_records, m_envelope, m_books, m_tags, m_pairs, m_lamps, m_surprises};
        m_folder.write("queries.txt", queries.join('\n').toStdString());
        m_folder.write("driver.py", driver);
        QProcess spark;
        spark.setProcessEnvironment(sparkEnvironment());
        spark.setWorkingDirectory(toQString(m_folder.path()));
        spark.setProcessChannelMode(QProcess::MergedChannels);
        spark.start(condaProgram("spark-submit"),
                    {"--master", "local-cluster[2,1,1024]", "--conf", "spark.ui.enabled=false", "--conf",
                     "spark.sql.shuffle.partitions=2", "--conf", "spark.log.level=ERROR", "--conf",
                     "spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1", "--driver-java-options",
                     "-XX:TieredStopAtLevel=1", "driver.py",
                     QCoreApplication::applicationDirPath() + "/../bin/pathlens-cli"});
        QVERIFY(spark.waitForFinished(280'000));
        QVERIFY2(spark.exitCode() == 0, spark.readAll().right(900));
        m_results = QJsonDocument::fromJson(QByteArray::fromStdString(m_folder.read("results.json"))).object();
        QCOMPARE(m_results["executors"].toInt(), 2);
    }

    void countsWhatOneDesktopRunCounts()
    {
        for (const QString& query : {m_inventory, m_records, m_envelope})
            QCOMPARE(theirs(query), ours(query));
    }

    void viewsShowFilesThatLackTheSamplesShape()
    {
        for (const QString& query : {m_books, m_tags, m_pairs})
            QCOMPARE(theirs(query), ours(query));
    }

    void everyNameHasThePrefix()
    {
        const QStringList names = theirs("names");
        QVERIFY(names.contains("own_path_value"));
        for (const QString& name : names)
            QVERIFY2(name.startsWith("own_"), qPrintable(name));
    }

    void reportsWhatTheViewsCannotShow()
    {
        QCOMPARE(m_results["exit"].toInt(), 1);
        QCOMPARE(theirs(m_surprises), QStringList({"new path|/new|1", "new repeat|/watts|1", "new type|(none)|1",
                                                   "other data type|/watts|1"}));
        QCOMPARE(theirs(m_lamps), QStringList({"z1|100025|kW", "z2|NULL|NULL", "z3|150|NULL"}));
    }
};

QTEST_GUILESS_MAIN(SparkJobTest)
#include "spark_job_test.moc"
