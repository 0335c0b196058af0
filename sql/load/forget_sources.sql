delete from stored.sources where row_id in (select unnest(getvariable('forgotten_rows')));
delete from stored.attempts where row_id in (select unnest(getvariable('forgotten_rows')));
