# What `cmake --install` copies, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)

install(TARGETS seckill)
install(PROGRAMS packaging/seckillctl TYPE SBIN)
install(FILES packaging/seckill.service DESTINATION lib/systemd/system)
install(FILES packaging/sysusers.conf DESTINATION lib/sysusers.d RENAME seckill.conf)
install(FILES packaging/tmpfiles.conf DESTINATION lib/tmpfiles.d RENAME seckill.conf)
install(FILES packaging/seckill.toml packaging/nginx.conf packaging/alerts.yml DESTINATION ${CMAKE_INSTALL_DATADIR}/seckill)
install(FILES LICENSE TYPE DOC RENAME copyright)

# Only the package writes to /etc: dpkg keeps an operator's edits, where `cmake --install` would overwrite them.
install(FILES packaging/seckill.toml DESTINATION /etc/seckill COMPONENT conffiles EXCLUDE_FROM_ALL)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} seckill ALL / ${PROJECT_BINARY_DIR} seckill conffiles /)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The seckill maintainers" CACHE STRING "The package's Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "flash-sale server that runs beside a shop")
set(CPACK_PACKAGE_DESCRIPTION [[
It takes the crowd, decides who gets each unit, and hands the orders over to
the shop. It runs alone on SQLite, or as many nodes on Redis and MySQL.]])
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION web)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS
  ca-certificates
  tzdata
  # The old zone names that browsers still use, which tzdata had before Debian 13.
  "tzdata-legacy | base-files (<< 13)"
  "systemd-standalone-sysusers | systemd-sysusers"
  "systemd-standalone-tmpfiles | systemd-tmpfiles")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS nginx)
file(GLOB CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/packaging/debian/*)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
