-- One row an operation that has a report in the lake. The latest cover that gives a fact is believed.
with covers as (
    select
        appeal_code,
        arg_max(glide, report_number) filter (regexp_matches(glide, '-[A-Z]{3}$')) as glide,
        arg_max(disaster_date, report_number) as start_date
    from documents
    where appeal_code is not null
    group by appeal_code
),

given_countries as (
    select appeal_code, min(iso3) as iso3
    from stored.sources
    group by appeal_code
)

select
    covers.appeal_code,
    appeals.name,
    coalesce(appeals.iso3, given_countries.iso3) as iso3,
    appeals.country,
    appeals.hazard,
    covers.glide,
    null::varchar as storm_name,
    covers.start_date,
    case when covers.start_date is not null then 'day' end as start_precision,
    null::date as end_date,
    appeals.operation_start
from covers
left join stored.appeals as appeals using (appeal_code)
left join given_countries using (appeal_code)
order by covers.appeal_code
