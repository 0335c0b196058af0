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
        from step_report_figures
        window same_thing as (partition by appeal_code, measure, target)
        qualify not is_repeat or bool_and(is_repeat) over same_thing or takes_peak(effect)
    )
),

-- The latest total, and the parts and sums that came after it. Of two sums over the same places, the later.
standing as (
    select
        *,
        max(value) over same_thing as highest,
        min(value) filter (value > 0 and has_total) over same_thing as lowest_total,
        bool_or(has_total and value is not null) over same_thing as any_total
    from ordered
    window same_thing as (partition by appeal_code, measure, target)
    qualify takes_peak(effect) or (
        recency >= coalesce(max(recency) filter (has_total and value is not null) over same_thing, 0)
        and (
            has_total or value is null or (places = [] and method = 'largest_part')
            or recency = max(recency) filter (value is not null) over (
                partition by appeal_code, measure, target, places, method
            )
        )
    )
)

select distinct on (appeal_code, measure, target)
    * exclude (exceeds_stated_total, highest, lowest_total, any_total),
    case
        when method <> 'total' then method
        when takes_peak(effect) then 'peak_total'
        else 'latest_total'
    end as rule,
    exceeds_stated_total or (any_total and not has_total) as exceeds_stated_total,
    coalesce(highest >= 100 * lowest_total, false) as has_hundredfold_jump
from standing
order by appeal_code, measure, target, value desc nulls last, not has_total, is_repeat, recency desc
