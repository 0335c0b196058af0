select distinct reader_version from documents order by reader_version
