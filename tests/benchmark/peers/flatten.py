"""flatten.py IN.jsonl OUT.xlsx|OUT.csv: one row for each record, as an analyst would get it from pandas."""

import json
import sys

import pandas

source, out = sys.argv[1:]
with open(source, encoding="utf-8") as lines:
    table = pandas.json_normalize([json.loads(line) for line in lines])
if out.endswith(".xlsx"):
    table.to_excel(out, index=False, engine="xlsxwriter")
else:
    table.to_csv(out, index=False)
