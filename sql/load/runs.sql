create or replace temporary table runs as
-- The run that writes a release is done by the time that anybody reads it.
select * replace (if(run_id = $publishing, 'done', outcome) as outcome)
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
