"""Reads what `convert` writes, with no code of Pathlens. A table is a list of rows, each a dictionary by heading."""

import csv
import datetime
import json
import os
import re
import sqlite3
import subprocess
import xml.etree.ElementTree as ET
import zipfile
from contextlib import closing
from decimal import Decimal
from pathlib import Path

DUCKDB = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "pathlens/engines/bin/duckdb"
SHEET = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
csv.field_size_limit(1 << 30)


def read_csv(folder):
    tables = {}
    for file in Path(folder).glob("*.csv"):
        with open(file, newline="", encoding="utf-8") as lines:
            header, *rows = csv.reader(lines, strict=True)
        assert len(set(header)) == len(header), f"{file} repeats a heading"
        tables[file.stem] = [dict(zip(header, (cell or None for cell in row), strict=True)) for row in rows]
    return tables


def read_sqlite(file):
    with closing(sqlite3.connect(file)) as database:
        database.row_factory = sqlite3.Row
        assert database.execute("PRAGMA integrity_check").fetchone()[0] == "ok"
        assert not database.execute("PRAGMA foreign_key_check").fetchall()
        names = [row[0] for row in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {name: [dict(row) for row in database.execute(f'SELECT * FROM "{name}"')] for name in names}


def duckdb(script):
    return subprocess.run([DUCKDB, "-no-init", "-bail", "-list", "-noheader"], input=script, check=True,
                          stdout=subprocess.PIPE, text=True).stdout


def read_parquet(folder):
    files = sorted(Path(folder).glob("*.parquet"))
    duckdb("SET TimeZone = 'UTC';" + "".join(f"COPY (FROM '{file}') TO '{folder}.{file.stem}.json';\n" for file in files))
    return {file.stem: [json.loads(line, parse_float=Decimal)
                        for line in Path(f"{folder}.{file.stem}.json").read_bytes().splitlines()] for file in files}


def sheet_value(cell, patterns):
    assert cell.find(SHEET + "f") is None, "a cell is a formula"
    text = "".join(cell.itertext())
    if cell.get("t") == "inlineStr":
        return re.sub("_x([0-9A-F]{4})_", lambda code: chr(int(code[1], 16)), text)
    if cell.get("t") == "b":
        return text == "1"
    pattern = patterns[int(cell.get("s", 0))]
    if "yy" not in pattern and "hh" not in pattern:
        return Decimal(f"{float(text):.15g}")
    moment = datetime.datetime(1899, 12, 30) + datetime.timedelta(milliseconds=round(float(text) * 86_400_000))
    return moment.date() if "hh" not in pattern else moment.time() if "yy" not in pattern else moment


def read_xlsx(file):
    """A text that is too long for its cell is put back there."""
    sheets = {}
    with zipfile.ZipFile(file) as parts:
        styles = ET.fromstring(parts.read("xl/styles.xml"))
        codes = {code.get("numFmtId"): code.get("formatCode") for code in styles.iter(SHEET + "numFmt")}
        patterns = [codes.get(style.get("numFmtId"), "") for style in styles.find(SHEET + "cellXfs")]
        for number, sheet in enumerate(ET.fromstring(parts.read("xl/workbook.xml")).iter(SHEET + "sheet"), 1):
            rows = ET.fromstring(parts.read(f"xl/worksheets/sheet{number}.xml")).iter(SHEET + "row")
            sheets[sheet.get("name")] = [{cell.get("r").rstrip("0123456789"): sheet_value(cell, patterns) for cell in row}
                                         for row in rows]
    for piece in sheets.pop("Long texts", [])[1:]:
        column, row = re.fullmatch(r"(\D+)(\d+)", piece["B"]).groups()
        cells = sheets[piece["A"]][int(row) - 1]
        cells[column] = (cells[column] if piece["C"] > 1 else "") + piece["D"]
    return {name: [{heading: row.get(column) for column, heading in header.items()} for row in rows]
            for name, (header, *rows) in sheets.items()}


READERS = {"xlsx": read_xlsx, "csv": read_csv, "sqlite": read_sqlite, "parquet": read_parquet}
