# Trajectory files to a tracks::Table.
find_package(Iconv REQUIRED)
find_package(simdjson REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(ZLIB REQUIRED)

add_library(jostle_readers STATIC
  byte_stream.cpp cells.cpp column_order.cpp comments.cpp fields.cpp gzip.cpp header.cpp
  jupedsim_sqlite.cpp layout.cpp line_reader.cpp read_file.cpp statements.cpp text_table.cpp
  trajnet.cpp unicode.cpp wkt.cpp)
jostle_target_defaults(jostle_readers)
target_link_libraries(jostle_readers
  PUBLIC jostle_tracks
  PRIVATE Iconv::Iconv simdjson::simdjson SQLite::SQLite3 ZLIB::ZLIB)
