-- The reports' figure beside GO's last word. Counters and countries stay apart, and nothing is added up.
with last_counts as (
    select distinct on (appeal_code, effect, source, counted_by, countries) *
    from go_counts
    order by
        appeal_code, effect, source, counted_by, countries,
        list_contains(go_flags, 'other_period'),
        case when takes_peak(effect) then value end desc,
        -- A DREF form can be edited after a later one was filed, so its stage comes before its date.
        stage = 'Final Report' desc,
        stage = 'Application',
        try_cast(regexp_extract(stage, '\d+') as integer) desc,
        recorded_at desc,
        try_cast(go_record_id as bigint) desc,
        value desc, go_record_id, go_field
)

select
    appeal_code,
    subject,
    effect,
    unit,
    impacts.value as report_value,
    counts.value as go_value,
    case
        when not list_has_any(counts.go_flags, ['shared_event', 'other_area', 'other_period'])
            then round(impacts.value / counts.value, 3)
    end as ratio,
    impacts.coverage,
    counts.source,
    counts.counted_by,
    counts.stage,
    counts.recorded_at,
    counts.countries,
    counts.go_flags,
    counts.go_record_id
from last_counts as counts
left join impacts using (appeal_code, subject, effect, unit)
order by appeal_code, effect, counts.source, counts.counted_by, counts.countries
