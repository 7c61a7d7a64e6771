# The sample and ten times its records as finished files, reading included, beside pandas. pandas reads the JSON form,
# since it cannot flatten XML, and leaves each list in one cell.
install_engines
flatten="/usr/bin/python3 $sections/../peers/flatten.py"
sample sample.jsonl
sample tenfold.jsonl --records 30000
for size in sample tenfold; do
    convert="pathlens-cli convert $size.jsonl --out"
    commands=("$size as a workbook" "$convert converted.xlsx" "$size as CSV" "$convert converted.csv"
        "$size as SQLite" "sh -c 'rm -f converted.sqlite; $convert converted.sqlite'")
    [[ ! -x $engines/bin/duckdb ]] || commands+=("$size as Parquet" "$convert converted.parquet")
    WARMUP=1 RUNS=${RUNS:-3} measure "${commands[@]}"
    # They take minutes on the larger file, and are far enough behind for one run to tell.
    WARMUP=0 RUNS=1 measure "$size by pandas and XlsxWriter" "$flatten $size.jsonl pandas.xlsx" \
        "$size by json_normalize and to_csv" "$flatten $size.jsonl pandas.csv"
    target "workbook against pandas" "${seconds[$size as a workbook]} / ${seconds[$size by pandas and XlsxWriter]}" 0.2
    target "CSV against pandas" "${seconds[$size as CSV]} / ${seconds[$size by json_normalize and to_csv]}" 0.2
    [[ $size != sample ]] || target "seconds for SQLite" "${seconds[sample as SQLite]}" 1.5

    rm -r converted.* pandas.*
    profile=$(peak_megabytes pathlens-cli profile "$size.jsonl")
    for format in xlsx csv sqlite; do
        peak=$(peak_megabytes pathlens-cli convert "$size.jsonl" --out "converted.$format" 2>convert.log)
        target "memory for $format against profile" "$peak / $profile" 1.5
    done
    rm -r converted.*
done
