# Profiles of XML of other shapes than the sample's, at about 4 and 40 MB, beside what xmllint needs only to parse it.
for name in ${SHAPES:-${shapes[*]} nested mixed cdata references table random quantities embedded}; do
    for divisor in 10 1; do
        shape "$name" $divisor
        file=$name-$divisor.xml
        RUNS=${RUNS:-$((divisor == 1 ? 5 : 21))} measure "$file" "pathlens-cli profile $file" "xmllint" "xmllint --stream --noout $file"
        figure "nanoseconds a byte" "1000 * ${seconds[$file]} / $(file_megabytes "$file")"
        target "against xmllint" "${seconds[$file]} / ${seconds[xmllint]}" 1.5
        rm "$file"
    done
    target "growth of $name" "${seconds[$name-1.xml]} / ${seconds[$name-10.xml]}" 12
done
