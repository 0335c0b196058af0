create or replace temporary table runs as
select *
from read_json($files, columns = {
    run_id: 'varchar',
    command: 'varchar',
    started_at: 'timestamp',
    seconds: 'double',
    outcome: 'varchar',
    error: 'varchar',
    listed: 'integer',
    downloaded: 'integer',
    read: 'integer',
    parsed: 'integer',
    failed: 'integer',
    figures: 'integer',
    stage_seconds: 'map(varchar, double)',
    warnings: 'varchar[]',
    version: 'varchar',
    reader_version: 'varchar'
}, hive_partitioning = false)
order by started_at
