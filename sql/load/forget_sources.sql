-- A new reader may find another appeal code on a cover, and the old one must then go. The next upsert drops the
-- documents that no source leads to.
delete from stored.sources where source_key in (select unnest($source_keys::varchar[]));
