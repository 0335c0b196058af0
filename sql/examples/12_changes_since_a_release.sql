-- Which figures have changed since I last trained?
-- This compares with the oldest release that the lake still holds. Old ones are pruned, so keep a copy of
-- current/parquet/ with each training set, and give the path of its impacts.parquet to read_parquet below.
set variable releases = (
    select parse_dirpath(parse_dirpath(path)) from duckdb_databases() where database_name = current_database()
);
set variable earlier = (select min(file) from glob(getvariable('releases') || '/*/parquet/impacts.parquet'));

select
    appeal_code,
    subject,
    effect,
    unit,
    case when earlier.rule is null then 'added' when today.rule is null then 'removed' else 'changed' end as change,
    earlier.value as earlier_value,
    today.value,
    today.rule
from impacts as today
full join read_parquet(getvariable('earlier')) as earlier using (appeal_code, subject, effect, unit)
where (earlier.value, earlier.low, earlier.high) is distinct from (today.value, today.low, today.high)
order by all
