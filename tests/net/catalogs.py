"""Makes catalogs, week by week, and writes them as XML or JSON.

A record is a tree of dicts, lists and Values. A path is a tuple of its steps, such as ("frame", "weight"). A step is
"@name" for an attribute and "{uri}name" in a namespace. No list lies inside another.
"""

import copy
import json
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from decimal import Decimal
from xml.sax.saxutils import escape, quoteattr

PREFIXES = {"urn:dc": "dc", "urn:net": "net", "urn:gross": "gross"}
TYPES = ["road", "cargo", "city"]
AWKWARD_TEXTS = [
    "O'Neil \"Pro\"", "'); DROP TABLE record; --", "back\\slash \\N \\t", "two\nlines\n\\.\n.quit", "tab\there, comma",
    "NULL", "Größe Цвет 自転車 🚲", "<b>&amp;</b> ]]>", "$$ :name ${x} %s ?", "=1+1 /* open", "",
]

# A record's slot decides its shape, so that every full delivery has the same paths, lists and digits.
SLOTS = range(12)
CHANGED_SLOTS = (0, 1, 2, 4)
RENEWED_SLOTS = (3, 7, 10, 11)


@dataclass(frozen=True)
class Value:
    text: str
    meaning: str | int | Decimal | date | datetime | None


def plain(meaning):
    return Value(str(meaning), meaning)


def day_first(day):
    return Value(day.strftime("%d/%m/%Y"), day)


def local_name(step):
    return step.rpartition("}")[2]


def namespace(step):
    return step.rpartition("}")[0][1:]


def leaves(node, path=(), ordinal=None):
    """Each value with its path and its place in a list, which is None outside of lists."""
    if isinstance(node, Value):
        yield path, ordinal, node
    elif isinstance(node, list):
        for number, item in enumerate(node, 1):
            yield from leaves(item, path, number)
    else:
        for step, child in node.items():
            yield from leaves(child, path if step == "#text" else (*path, step), ordinal)


@dataclass
class Delivery:
    format: str
    records: list
    root: str
    element: str
    key: tuple
    type: tuple
    prefixes: dict = field(default_factory=PREFIXES.copy)
    file_order: tuple = (0,)
    is_error_page: bool = False
    # It goes beside the first catalog, under a prefix of its own.
    is_neighbour: bool = False
    # The check also runs before the load, against last week's data.
    is_checked_early: bool = False
    # A text in the exported data, and what it is changed to before the load.
    damage: tuple | None = None

    @property
    def record_path(self):
        if self.format == "xml":
            return f"/{self.root}/{self.element}"
        return "/" if self.root == "catalog" else f"/{self.element}"

    def paths(self):
        """All paths of the records, those of groups included."""
        return {path[:end] for path, _, _ in leaves(self.records) for end in range(1, len(path) + 1)}

    def spelled(self, path):
        """The path as a user types it: with a prefix only where it has a namesake."""
        namesakes = [other for other in self.paths() if list(map(local_name, other)) == list(map(local_name, path))]
        return "".join("/" + (self.xml_name(step) if len(namesakes) > 1 else local_name(step)) for step in path)

    def xml_name(self, step):
        return f"{self.prefixes[namespace(step)]}:{local_name(step)}" if namespace(step) else step

    def xml(self, step, node):
        if isinstance(node, list):
            return "".join(self.xml(step, item) for item in node)
        members = {"#text": node} if isinstance(node, Value) else node
        attributes = "".join(f" {name[1:]}={quoteattr(one.text)}" for name, one in members.items() if name[0] == "@")
        content = "".join(escape(child.text) if name == "#text" else self.xml(name, child)
                          for name, child in members.items() if name[0] != "@")
        return f"<{self.xml_name(step)}{attributes}>{content}</{self.xml_name(step)}>"

    def document(self, records):
        if self.is_error_page and self.format == "xml":
            return "<error><status>503</status><message>Service Unavailable</message></error>"
        if self.is_error_page:
            return '{"error": {"status": 503, "message": "Service Unavailable"}}'
        if self.format == "json":
            return json_text(records if self.record_path == "/" else {self.element: records})
        if not records:
            return f"<{self.root}/>"
        bindings = "".join(f' xmlns:{prefix}="{uri}"' for uri, prefix in self.prefixes.items())
        lines = "".join(f"  {self.xml(self.element, record)}\n" for record in records)
        return f"<{self.root}{bindings}>\n{lines}</{self.root}>"

    def write(self, folder):
        """Writes the files, and returns them in the order in which they are given to Pathlens."""
        files = [folder / f"{folder.name}-{number}.{self.format}" for number in self.file_order]
        for number, file in zip(self.file_order, files):
            file.write_text(self.document(self.records[number::len(files)]) + "\n", encoding="utf-8")
        return files


def json_text(node):
    """Unlike json.dumps, this keeps every digit of a decimal."""
    if isinstance(node, Value):
        return node.text if isinstance(node.meaning, int | Decimal) else json.dumps(node.text, ensure_ascii=False)
    if isinstance(node, list):
        return "[" + ", ".join(map(json_text, node)) + "]"
    return "{" + ", ".join(f'"{name}": {json_text(child)}' for name, child in node.items()) + "}"


class Catalog:
    """Bikes. From week to week some records change, some make way for new ones, and the rest stay as they are."""

    root, element = "catalog", "product"

    def __init__(self, random, format, renews_all_keys, has_long_decimals):
        self.random, self.format = random, format
        self.renews_all_keys, self.has_long_decimals = renews_all_keys, has_long_decimals
        self.id, self.type = self.attribute("id"), self.attribute("type")
        self.week = 0
        self.keys, self.records, self.delivered = {}, {}, {}
        self.unused_keys = random.sample(range(10000, 100000), 200)

    def attribute(self, name):
        return "@" + name if self.format == "xml" else name

    def digits(self, count):
        return self.random.randrange(10 ** (count - 1), 10 ** count)

    def word(self, start):
        """A text that occurs nowhere else, so that it can be searched for."""
        return plain(start + "-" + "".join(self.random.choices("ghjkmnpqrstvwxz", k=8)))

    def decimal(self, before, after, mark="."):
        number = Decimal(f"{self.digits(before)}.{self.digits(after - 1)}{self.random.randrange(1, 10)}")
        return Value(str(number).replace(".", mark), number)

    def common_fields(self, slot):
        # Two days could be read month first, and two could not. The last is a new one each week.
        days = [date(2024, 4, 3), date(2024, 6, 5), date(2024, 1, 31), date(2024, 3, 13 + self.week)]
        return {self.id: plain(f"K{self.keys[slot]}"), self.type: plain(TYPES[slot % 3]),
                "day": day_first(days[slot % 4])}

    def new_record(self, slot):
        is_xml = self.format == "xml"
        name, value = self.attribute("name"), "#text" if is_xml else "value"
        record = self.common_fields(slot) | {
            "name": plain(AWKWARD_TEXTS[slot - 1]) if slot else self.word("name"),
            "stock": plain(self.digits(7)),
            "price": self.decimal(3, 2, "," if is_xml else "."),
            "depot": plain(self.digits(5)),
            "vendor": self.word("vendor"),
            "contact": {"mail": self.word("mail"), "town": self.word("town")},
            "frame": {"material": self.word("steel"), "weight": self.decimal(2, 3)},
            "tags": {"tag": [self.word("tag") for _ in range(3 - slot // 4)]},
            "parts": {"part": [{"label": self.word("part"), "count": plain(self.digits(2))}
                               for _ in range(2 + slot // 9 * 4)]},
            "param": [{name: plain("Colour"), value: self.word("red")},
                      {name: plain("Gears"), value: plain(self.digits(2))}],
            ["aero", "payload", "basket"][slot % 3]: self.word("own"),
        }
        if slot % 2 == 0:
            record["remark"] = self.word("remark")
        if self.has_long_decimals:
            record["serial"] = self.decimal(14, 9)
        if is_xml:
            record |= {"title": self.word("own"), "{urn:dc}title": self.word("dc"), "{urn:net}cost": self.decimal(3, 2)}
        return record

    def next_week(self, edit=None, slots=SLOTS, unstamped=(), **fields):
        """`edit(record, slot)` alters this delivery only. A record that has changed gets a new timestamp, unless its
        slot is among the `unstamped`."""
        self.week += 1
        for slot in SLOTS:
            is_new = self.week == 1 or self.renews_all_keys or slot in RENEWED_SLOTS
            if is_new:
                self.keys[slot] = self.unused_keys.pop()
            if is_new or slot in CHANGED_SLOTS:
                self.records[slot] = self.new_record(slot)
        for slot in slots:
            record = copy.deepcopy(self.records[slot])
            if edit:
                edit(record, slot)
            last = self.delivered.get(slot, {})
            record["modified"] = last.get("modified")
            if record != last and slot not in unstamped:
                moment = datetime(2024, 7, 1, 8, slot, 30) + timedelta(weeks=self.week)
                record["modified"] = Value(moment.isoformat(), moment)
            self.delivered[slot] = record
        records = [self.delivered[slot] for slot in slots]
        fields = {"key": (self.id,), "type": (self.type,)} | fields
        return Delivery(self.format, records, self.root, self.element, **fields)


class Dealers(Catalog):
    """Another catalog altogether."""

    root, element = "network", "dealer"

    def common_fields(self, slot):
        return super().common_fields(slot) | {self.id: plain(f"D{self.keys[slot]}")}

    def new_record(self, slot):
        return self.common_fields(slot) | {"firm": self.word("firm"), "phone": [self.word("phone"), self.word("fax")]}
