-- One figure an event, target and measure, out of all its reports. Nothing is added across reports.
with ordered as (
    select
        *,
        -- By the date that it is stated for, where every report has a date, and then by report.
        row_number() over (
            partition by appeal_code, measure, target
            order by case when all_dated then coalesce(as_of, published) end, report_number
        ) as recency
    from (
        select *, bool_and(coalesce(as_of, published) is not null) over same_thing as all_dated
        from step_covering
        window same_thing as (partition by appeal_code, measure, target)
        qualify not is_repeat or bool_and(is_repeat) over same_thing or takes_peak(effect)
    )
),

-- A total for the whole replaces all before it. One under a quarter of an earlier one does so only if it is
-- dated, or called a revision or a total: otherwise it is more likely the toll of one more landslide.
weighed as (
    select
        *,
        has_total and value is not null and not leaves_places_out and (
            is_revision or is_overall or as_of is not null or effect = 'missing'
            or 4 * value >= coalesce(max(value) filter (has_total) over so_far, 0)
        ) as replaces_all,
        max(value) over same_thing as highest,
        min(value) filter (value > 0 and has_total) over same_thing as lowest_total
    from ordered
    window
        same_thing as (partition by appeal_code, measure, target),
        so_far as (same_thing order by recency)
),

standing as (
    select *, bool_or(replaces_all) over (partition by appeal_code, measure, target) as any_total
    from weighed as earlier
    where takes_peak(effect) or not exists (
        from weighed as later
        where
            (later.appeal_code, later.measure, later.target) = (earlier.appeal_code, earlier.measure, earlier.target)
            and later.recency > earlier.recency
            and later.value is not null
            -- A count for some places replaces one for the same places, or for fewer.
            and (later.replaces_all or (earlier.places <> [] and list_has_all(later.places, earlier.places)))
    )
)

select
    * exclude (exceeds_stated_total, highest, lowest_total, any_total),
    case
        when method <> 'total' then method
        when takes_peak(effect) then 'peak_total'
        else 'latest_total'
    end as rule,
    exceeds_stated_total or (any_total and not has_total) as exceeds_stated_total,
    coalesce(highest >= 100 * lowest_total, false) as has_hundredfold_jump
from standing
qualify 1 = row_number() over (
    partition by appeal_code, measure, target order by value desc nulls last, not has_total, is_repeat, recency desc
)
