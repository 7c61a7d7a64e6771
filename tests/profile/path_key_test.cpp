#include "core/profile/paths/path_key.h"
#include "tests/support/inline_input.h"

#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;

class PathKeyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyPathIsFoundByItsPrintedKey_data()
    {
        QTest::addColumn<QByteArray>("document");
        QTest::newRow("XML") << QByteArray(R"(<c xmlns:a="urn:a/{b}" v="1"><p a:id="1" id="2"><a:t/><t/>
            <f n="it's ['/x">1</f><f n="\">2</f><m><x>1</x></m></p></c>)");
        QTest::newRow("JSON") << QByteArray(
            R"({"c":{"p":[{"":1,"*":2,"@a":3,"a/b":{"[]":[[4]],"{u}":5,"@#key":6,"\\":7},
            "f":[{"@n":"x"}],"m":{"k":1}}]}})");
    }

    void everyPathIsFoundByItsPrintedKey()
    {
        QFETCH(QByteArray, document);
        const auto profile =
            profileOf(document.toStdString(),
                      {.record = "/c/p", .pairs = {{"/f", document[0] == '<' ? "@n" : "\\@n"}}, .maps = {"/m"}});
        QVERIFY(profile->paths().size() > 12);
        for (const PathId path : profile->paths().ids()) {
            const PathKey key = keyOf(*profile->pathIndex, path);
            QVERIFY2(PathKey::parse(key.text()) == key, key.text().c_str());
            QVERIFY2(findPath(*profile->pathIndex, key) == path, key.text().c_str());
        }
    }

    void aKeyDoesNotDependOnPrefixesOrSiblings()
    {
        const auto keyText = [](const char* document, const char* text) {
            const auto profile = profileOf(document, {.record = "/c/p"});
            return keyOf(*profile->pathIndex, profile->paths().find(text).value()).text();
        };
        QCOMPARE(keyText(R"(<c xmlns:a="u"><p><t/><a:t/></p></c>)", "/a:t"), "record:/{u}t");
        QCOMPARE(keyText(R"(<c xmlns:b="u"><p><b:t/></p></c>)", "/t"), "record:/{u}t");
    }

    void otherTextsAreNoKeys()
    {
        for (const char* text : {"/title", "title", "record:title", "record:/{u", "record:/f['x"})
            QVERIFY2(!PathKey::parse(text), text);
    }
};

QTEST_GUILESS_MAIN(PathKeyTest)
#include "path_key_test.moc"
