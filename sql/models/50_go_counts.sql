-- GO's own counts for the lake's events. A second source: no figure of `impacts` comes from here.
select
    counts.appeal_code,
    'people' as subject,
    counts.effect,
    'count' as unit,
    counts.value,
    counts.source,
    counts.counted_by,
    counts.stage,
    counts.recorded_at,
    counts.countries,
    counts.flags || list_filter([
        -- A regional operation has no one country, so no count by country is known to cover it.
        case when events.iso3 is null or counts.countries <> [events.iso3] then 'other_area' end,
        -- Authors sometimes attach a field report to a similar event of years ago.
        case
            when counts.source = 'field_report' and date_diff(
                'day', coalesce(events.operation_start, events.start_date), counts.recorded_at
            ) not between -365 and 730 then 'other_period'
        end
    ], lambda flag: flag is not null) as go_flags,
    counts.go_event_id,
    counts.go_record_id,
    counts.go_field
from stored.go_counts as counts
inner join events using (appeal_code)
order by counts.appeal_code, counts.effect, counts.source, counts.recorded_at, counts.go_record_id, counts.go_field
