# Run by CPack on the staged files: what Debian's policy asks for beyond a plain installation.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
set(manual ${share}/doc/pathlens)

execute_process(COMMAND date --utc --rfc-email --date=${CPACK_PATHLENS_DATE}
    OUTPUT_VARIABLE date COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n- " "\n  * " changes "\n${CPACK_PATHLENS_CHANGES}")
file(WRITE ${manual}/changelog
    "pathlens (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n${changes}\n -- ${CPACK_PACKAGE_CONTACT}  ${date}")
file(CHMOD ${manual}/changelog PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)

file(GLOB pages ${share}/man/man1/*.1)
execute_process(COMMAND gzip --best --no-name ${pages} ${manual}/changelog COMMAND_ERROR_IS_FATAL ANY)

file(CREATE_LINK ../../common-licenses/GPL-3 ${manual}/LICENSE SYMBOLIC)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)

# These libraries are compiled in, so no dependency brings their notices along.
foreach(package IN ITEMS libabsl-dev libcli11-dev libfast-float-dev libyaml-cpp-dev nlohmann-json3-dev)
    configure_file(/usr/share/doc/${package}/copyright ${manual}/third-party/${package}.txt COPYONLY)
endforeach()
