-- One row an operation that has a report in the lake. GO's catalogue comes first, then the latest report that knows.
with reported as (
    select
        appeal_code,
        arg_max(cover_title, report_number) as name,
        arg_max(iso3, report_number) as iso3,
        arg_max(hazard, report_number) as hazard,
        arg_max(glide, report_number) as glide,
        arg_max(storm_name, report_number) as storm_name,
        arg_max(disaster_date, report_number) as cover_date,
        -- The earliest month that a description gives, and in that month a day rather than none.
        arg_min(
            (start_date, start_precision),
            (date_trunc('month', start_date), start_precision <> 'day', start_date)
        ) filter (start_date is not null) as described_start,
        max(end_date) as end_date,
        -- A report of harm after the stated end reopens the event.
        max(start_date) as last_start
    from documents
    where appeal_code is not null
    group by appeal_code
),

listed as (
    select
        appeals.* exclude (hazard),
        hazards.hazard,
        -- GO files a regional appeal under the country of the office that runs it.
        regexp_matches(appeals.appeal_code, '^MDRS?\d+$') and appeals.iso3 is not null as is_filed_by_office
    from stored.appeals as appeals
    left join hazards on list_contains(hazards.go_names, appeals.hazard)
),

merged as (
    select
        reported.* exclude (name, iso3, hazard),
        coalesce(listed.name, reported.name) as name,
        coalesce(case when not listed.is_filed_by_office then listed.iso3 end, reported.iso3) as iso3,
        case when not listed.is_filed_by_office then listed.country end as country,
        case
            -- GO has one word for two hazards.
            when (listed.hazard, reported.hazard) in (('fire', 'wildfire'), ('storm surge', 'storm')) then reported.hazard
            else coalesce(nullif(listed.hazard, 'other'), reported.hazard, by_glide.hazard, 'other')
        end as hazard,
        coalesce(reported.described_start[1], reported.cover_date) as start_date,
        listed.go_event_id,
        listed.operation_start
    from reported
    left join listed using (appeal_code)
    left join hazards as by_glide on by_glide.glide_code = reported.glide[:2] and by_glide.glide_code not in ('OT', 'AC')
)

select
    merged.appeal_code,
    merged.name,
    merged.iso3,
    coalesce(merged.country, countries.country) as country,
    merged.hazard,
    -- Covers often leave out the country that ends a GLIDE number.
    nullif(regexp_extract(
        if(length(merged.glide) = 14, merged.glide || '-' || merged.iso3, merged.glide),
        '^(AC|AV|CE|CW|DR|EC|EP|EQ|ET|FA|FF|FL|FR|HT|IN|LS|MS|OT|SL|SS|ST|TC|TO|TS|VO|VW|WF|WV)-\d{4}-\d{6}-[A-Z]{3}$'
    ), '') as glide,
    case when merged.hazard in ('cyclone', 'storm', 'storm surge', 'flood', 'flash flood', 'landslide') then storm_name end
        as storm_name,
    merged.start_date,
    coalesce(merged.described_start[2], case when merged.cover_date is not null then 'day' end) as start_precision,
    case when merged.end_date >= merged.last_start then merged.end_date end as end_date,
    merged.operation_start,
    merged.go_event_id
from merged
left join countries using (iso3)
order by merged.appeal_code
