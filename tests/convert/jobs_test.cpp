#include "core/convert/convert.h"
#include "tests/support/describe.h"
#include "tests/support/inline_input.h"
#include "tests/support/scratch_folder.h"

#include <QDirIterator>
#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;

/// A conversion as a job: its progress, its threads and its cancellation. formats.py looks at what it writes.
class JobsTest : public QObject {
    Q_OBJECT

    /// Enough cells for several tasks, and one record whose list alone fills several blocks.
    std::shared_ptr<const Profile> m_profile =
        profileOf("<r>" + repeated(5'000, "<i id='k#'><n>#</n><l>a#</l><l>b#</l></i>") + "<i id='last'>" +
                  repeated(30'000, "<l>c#</l>") + "</i></r>");

    static const ConvertFormat& formatNamed(const QString& id) { return *findConvertFormat(id.toStdString()); }

    static QMap<QString, QByteArray> contentsOf(const ScratchFolder& folder)
    {
        QMap<QString, QByteArray> contents;
        const QDir top(QString::fromStdString(folder.path()));
        QDirIterator entries(top.path(), QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot,
                             QDirIterator::Subdirectories);
        while (entries.hasNext()) {
            QFile file(entries.next());
            contents[top.relativeFilePath(file.fileName())] = file.open(QIODevice::ReadOnly) ? file.readAll() : "";
        }
        return contents;
    }

    static void addFormats()
    {
        QTest::addColumn<QString>("id");
        for (const char* id : {"xlsx", "csv", "sqlite"})
            QTest::newRow(id) << QString(id);
    }

private Q_SLOTS:
    void theOutputIsTheSameOnAnyNumberOfThreads_data() { addFormats(); }
    void theOutputIsTheSameOnAnyNumberOfThreads()
    {
        QFETCH(QString, id);
        const ScratchFolder one;
        const ScratchFolder many;
        std::vector<Progress> steps;
        const Job watched{.onProgress =
                              [&](const Progress& step) {
                                  if (step.total > 0)
                                      steps.push_back(step);
                              },
                          .threads = 4};
        convert(m_profile, formatNamed(id), {one.path("out")}, {.threads = 1});
        const ConvertResult result = convert(m_profile, formatNamed(id), {many.path("out")}, watched);
        QVERIFY(contentsOf(one) == contentsOf(many));
        QCOMPARE(result.tables.at(0).rows, 5'001U);
        QCOMPARE(result.tables.at(1).rows, 40'000U);
        QVERIFY(steps.size() > result.tables.size());
        QVERIFY(std::ranges::is_sorted(steps, {}, &Progress::done));
        QCOMPARE(steps.back().done, steps.back().total);
    }

    void aCancelledConversionChangesNothing_data() { addFormats(); }
    void aCancelledConversionChangesNothing()
    {
        QFETCH(QString, id);
        const ScratchFolder folder;
        const ConvertOptions options{.out = folder.path("out"), .replaces = true};
        for (const bool exists : {false, true}) {
            if (exists)
                convert(profileOf(R"([{"a": 1}])"), formatNamed(id), options);
            const auto before = contentsOf(folder);
            std::stop_source stop;
            const auto stopHalfWay = [&](const Progress& step) {
                if (2 * step.done > step.total)
                    stop.request_stop();
            };
            QVERIFY_THROWS_EXCEPTION(Cancelled,
                                     convert(m_profile, formatNamed(id), options, {stop.get_token(), stopHalfWay, 4}));
            QVERIFY(contentsOf(folder) == before);
        }
    }

    void aFailureOnOneThreadEndsTheOthers()
    {
        const ScratchFolder folder;
        const auto failHalfWay = [](const Progress& step) {
            if (2 * step.done > step.total)
                throw Error("no room");
        };
        QVERIFY_THROWS_EXCEPTION(Error,
                                 convert(m_profile, formatNamed("csv"), {folder.path("out")}, {{}, failHalfWay, 4}));
        QVERIFY(contentsOf(folder).isEmpty());
    }

    void aCatalogIsNamedAfterItsInput()
    {
        const auto nameOf = [](const std::vector<std::string>& names) {
            std::vector<Input> inputs;
            inputs.reserve(names.size());
            for (const std::string& name : names)
                inputs.push_back({name, "[1]"});
            return defaultCatalogName(*buildProfile(readTape(inputs)));
        };
        QCOMPARE(nameOf({"in/Spring Catalog.json.gz"}), "spring_catalog");
        QCOMPARE(nameOf({"2024.05.json"}), "catalog_2024_05");
        QCOMPARE(nameOf({"feeds/a/1.json", "feeds/ab/2.json"}), "feeds");
        QCOMPARE(nameOf({"1.json", "2.json"}), "catalog");
    }
};

QTEST_GUILESS_MAIN(JobsTest)
#include "jobs_test.moc"
