"""Says which values of an input are in no cell of an output. It knows nothing of paths, folds or views."""

import datetime
import json
import re
import xml.etree.ElementTree as ET
from collections import Counter
from decimal import Decimal

NUMBER = r"-?\d*\.?\d+(?:[eE][-+]?\d+)?"
MADE_UP = re.compile(r"(first_|last_|parent_)?record_id|record_key|.*_ordinal")


def json_values(node):
    if isinstance(node, (dict, list)):
        for child in node.values() if isinstance(node, dict) else node:
            yield from json_values(child)
    elif node is not None:
        yield json.dumps(node) if isinstance(node, bool) else node


def xml_values(element):
    for node in element.iter():
        yield from node.attrib.values()
        if any((text or "").strip() for text in [node.text, *(child.tail for child in node)]):
            # Mixed content is one value, and outer white space with a line break is layout.
            yield re.sub(r"\A\s*\n\s*|\s*\n\s*\Z", "", "".join(node.itertext()))


def values_in(document):
    """Every text, number and boolean of an XML or JSON document, as written. Blank ones are none."""
    is_xml = document.lstrip()[:1] not in (b"{", b"[")
    values = xml_values(ET.fromstring(document)) if is_xml else json_values(
        json.loads(document, parse_int=str, parse_float=str))
    return [value for value in values if value.strip()]


def instant(moment):
    if isinstance(moment, datetime.datetime) and moment.tzinfo:
        return moment.astimezone(datetime.timezone.utc).replace(tzinfo=None)
    return moment


def meaning(cell):
    """The same for a typed cell as for its standard text."""
    if isinstance(cell, (int, float)):
        return Decimal(str(cell + 0))
    if not isinstance(cell, str):
        return cell
    text = cell.strip()
    if text in ("true", "false"):
        return Decimal(text == "true")
    if re.fullmatch(NUMBER, text) and not re.match(r"-?0\d", text) and len(text) < 100:
        return Decimal(text)
    if re.match(r"\d{4}-\d\d-\d\d|\d\d:\d\d", text) and not re.search(r"\.\d{7}", text):
        for kind in (datetime.date, datetime.datetime, datetime.time):
            try:
                return instant(kind.fromisoformat(text))
            except ValueError:
                pass
    return cell


def needs(value):
    """The ways in which a value may be held. Each is a list of cells."""
    yield [meaning(value)]
    text = value.strip()
    if text.lower() in ("yes", "no", "true", "false", "y", "n"):
        yield [Decimal(text.lower()[0] in "yt")]
    if re.fullmatch(r"-?[\d.]+,\d+", text):
        yield [Decimal(text.replace(".", "").replace(",", "."))]
    if day := re.fullmatch(r"(\d\d)\.(\d\d)\.(\d{4})", text):
        yield [meaning("-".join(reversed(day.groups())))]
    if re.fullmatch(r"[A-Z][a-z]{2} \d\d \d{4}", text):
        yield [datetime.datetime.strptime(text, "%b %d %Y").date()]
    if amount := re.fullmatch(rf"({NUMBER}) ?(\D.*)", text):
        yield [Decimal(amount[1]), amount[2]]


def missing(values, rows):
    """The values for which the rows have too few cells. Columns that Pathlens makes up do not count."""
    cells = Counter(meaning(cell) for row in rows for heading, cell in row.items()
                    if cell is not None and not MADE_UP.fullmatch(heading))
    return [value for value, count in Counter(values).items()
            if sum(min(cells[cell] for cell in way) for way in needs(value)) < count]
